"""Every action of every marker, as lines of JSON in the folder `marks`.

Each sitting adds to a file of its own, so nothing is ever overwritten. A change names the actions
whose value it replaces. Merging is thus taking all actions together, and a subject that is left
with two values is a conflict, whatever the markers' clocks say.
"""

import json
import os
import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from grader.batch.marked.records import ITEM, RubricItem, Subject, Value, from_json, to_json, typed
from grader.course.errors import UserError
from grader.words import Phrase

VERSION = 1
MARKS = "marks"
MAX_BYTES = 200 * 2**20
_HEADER = {"format": "grader-marks", "version": VERSION}


class Amendment(NamedTuple):
    subject: Subject
    value: Value
    after: tuple[str, ...]
    """The actions whose value it replaces."""
    by: str


class MarkerAction(NamedTuple):
    """One press of a key: all of its changes hold, or none."""

    id: str
    time: str
    changes: tuple[Amendment, ...]


class Version(NamedTuple):
    """A value that a subject has had."""

    action: str
    by: str
    value: Value


class Journal:
    def __init__(self, results: Path, marker: str = "") -> None:
        self.folder, self.marker = results / MARKS, marker
        self.actions: dict[str, MarkerAction] = {}
        self.revision = 0
        """How many of the actions may bear on a grade."""
        self._versions: dict[Subject, list[Version]] = {}
        self._replaced: dict[Subject, set[str]] = defaultdict(set)
        self._sizes: dict[Path, int] = {}
        self._own: Path | None = None
        self.refresh()

    def refresh(self) -> list[MarkerAction]:
        """Reads what others have added to the folder, and gives that."""
        if self._own and not self._is_whole(self._own):
            # Such as by a copy of the folder that came back, with an earlier state of that file.
            self._own = None
            self._append(list(self.actions.values()))
        found: list[MarkerAction] = []
        for path in files_in(self.folder):
            if (size := path.stat().st_size) != self._sizes.get(path):
                found += self._learn(actions_in(path))
                self._sizes[path] = size
        return found

    def subjects(self, kind: str) -> list[Subject]:
        return [subject for subject in self._versions if subject[0] == kind]

    def history(self, subject: Subject) -> Sequence[Version]:
        return self._versions.get(subject, ())

    def latest(self, subject: Subject) -> list[Version]:
        """Those that nothing has replaced: several, where markers did not know of each other."""
        replaced = self._replaced.get(subject, ())
        return [version for version in self.history(subject) if version.action not in replaced]

    def standing(self, subject: Subject) -> list[Version]:
        """The latest that differ. A mark that was taken back contradicts no other."""
        found: list[Version] = []
        for version in self.latest(subject):
            if version.value is not None and all(version.value != other.value for other in found):
                found.append(version)
        return found

    def items(self, name: str) -> list[RubricItem]:
        """The rubric's item with this id; in a conflict, each marker's."""
        return [
            version.value
            for version in self.standing((ITEM, name))
            if isinstance(version.value, RubricItem)
        ]

    def change(self, subject: Subject, value: Value) -> Amendment:
        """One that replaces all that is known of the subject."""
        after = dict.fromkeys(version.action for version in self.latest(subject))
        return Amendment(subject, value, tuple(after), self.marker)

    def record(self, changes: Iterable[Amendment]) -> MarkerAction:
        action = MarkerAction(secrets.token_hex(6), now(), tuple(changes))
        self.add([action])
        return action

    def add(self, actions: Iterable[MarkerAction]) -> list[MarkerAction]:
        """Gives those that are new. They are on the disk when this returns."""
        new = list(
            {action.id: action for action in actions if action.id not in self.actions}.values()
        )
        if new:
            self._append(new)
        return self._learn(new)

    def _is_whole(self, path: Path) -> bool:
        return path.exists() and path.stat().st_size == self._sizes[path]

    def _append(self, actions: list[MarkerAction]) -> None:
        # Unset meanwhile, so that no line ever follows one that a full disk has cut short.
        path, self._own = self._own, None
        if path:
            text = "".join(map(_line, actions))
        else:
            self.folder.mkdir(exist_ok=True)
            name = re.sub(r"\W+", "-", self.marker, flags=re.ASCII)[:30].strip("-")
            stem = f"{datetime.now():%Y-%m-%d-%H%M%S}-{name}-{secrets.token_hex(3)}"
            path, text = self.folder / f"{stem}.jsonl", as_text(actions)
        with path.open("ab") as file:
            file.write(text.encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
            self._sizes[path] = file.tell()
        self._own = path

    def _learn(self, actions: Iterable[MarkerAction]) -> list[MarkerAction]:
        new = []
        for action in (action for action in actions if action.id not in self.actions):
            new.append(action)
            self.actions[action.id] = action
            self.revision += any(
                change.after or change.subject[0] != ITEM for change in action.changes
            )
            for subject, value, after, by in action.changes:
                self._versions.setdefault(subject, []).append(Version(action.id, by, value))
                self._replaced[subject].update(after)
        return new


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def files_in(folder: Path) -> list[Path]:
    """Without those that macOS adds to a copy."""
    return sorted(path for path in folder.glob("*.jsonl") if not path.name.startswith("."))


def as_text(actions: Iterable[MarkerAction]) -> str:
    """A whole file."""
    return json.dumps(_HEADER) + "\n" + "".join(map(_line, actions))


def actions_in(path: Path) -> list[MarkerAction]:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(Phrase("mark.too-large", path=path, most=MAX_BYTES // 2**20))
    return list(parse(path.read_bytes(), path))


def parse(data: bytes, path: Path | str) -> Iterator[MarkerAction]:
    """Raises UserError. A last line that was cut short never counted as saved, and is left out."""
    lines = data.splitlines(keepends=True)
    for number, line in enumerate(lines, 1):
        try:
            fields = json.loads(line) if line.strip() else None
            if isinstance(fields, dict) and fields.get("format") == _HEADER["format"]:
                if fields["version"] > VERSION:
                    raise UserError(Phrase("mark.newer", path=path))
            elif fields is not None:
                yield _action(**fields)
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            if number == len(lines) and not line.endswith(b"\n"):
                return
            key = "mark.no-marks" if number == 1 else "mark.damaged"
            raise UserError(Phrase(key, path=path, line=number)) from error


def _line(action: MarkerAction) -> str:
    changes = [
        {"on": subject, "value": to_json(value), "by": by, "after": after}
        for subject, value, after, by in action.changes
    ]
    return json.dumps(action._asdict() | {"changes": changes}, ensure_ascii=False) + "\n"


def _action(id: str, time: str, changes: list[dict[str, Any]]) -> MarkerAction:
    return MarkerAction(
        typed(id, str), typed(time, str), tuple(_change(**change) for change in changes)
    )


def _change(on: list[str], value: Any, by: str, after: list[str]) -> Amendment:
    subject, replaced = (tuple(typed(part, str) for part in parts) for parts in (on, after))
    return Amendment(subject, from_json(subject, value), replaced, typed(by, str))
