"""The folder that results go to. A file appears whole or not at all, and nobody's edit is lost."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from grader.batch import store
from grader.course.errors import UserError

RESULTS, GRADES, WORKBOOK, REPORT = "results.jsonl", "grades.csv", "grades.xlsx", "report.html"
NOT_GRADED, FEEDBACK, GRADEBOOK = "not-graded.csv", "feedback", "gradebook"

_OURS = (RESULTS, GRADES, WORKBOOK, REPORT, NOT_GRADED, FEEDBACK)
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def refuse_unsafe(folder: Path, submissions: Path) -> None:
    """Before any work is done. Other files may be in the folder, as long as none is in the way."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"--out {folder} is a file; name a folder")
    if submissions.resolve().is_relative_to(folder.resolve() / FEEDBACK):
        raise UserError(f"the submissions lie where the feedback goes, in {folder / FEEDBACK}")
    if folder.resolve() == submissions.resolve():
        raise UserError(f"--out {folder} is the folder with the submissions; name a new folder")
    if not folder.exists() or (folder / store.FILENAME).exists():
        return
    if folder.resolve().is_relative_to(submissions.resolve()) and any(folder.iterdir()):
        raise UserError(f"--out {folder} is part of the submissions; name a new folder")
    for name in _OURS:
        if os.path.lexists(folder / name):
            raise UserError(f"{folder / name} is not from `grader grade`; name another --out")


class Output:
    """`set_aside` lists the new names of files that someone else wrote or changed."""

    def __init__(self, folder: Path, ledger: store.Store) -> None:
        self.set_aside: list[str] = []
        self._folder, self._ledger = folder, ledger
        self._earlier = ledger.written()
        self._written: set[tuple[str, bytes]] = set()
        self._feedback_names: set[str] = set()
        (folder / FEEDBACK).mkdir(exist_ok=True)

    @contextmanager
    def draft(self, name: str) -> Iterator[Path]:
        """A path to write to, which then takes the place of `name`."""
        draft = self._folder / f".{name}.part"
        try:
            yield draft
            digest = _digest(draft)
            self._ledger.note_written({(name, digest)})
            self._place(draft, name, digest)
        finally:
            with suppress(OSError):
                draft.unlink()

    def feedback(self, student: str, text: str) -> None:
        name = f"{FEEDBACK}/{self._feedback_name(student)}.txt"
        data = text.encode()
        digest = hashlib.sha256(data).digest()
        if _digest(self._folder / name) == digest:
            self._written.add((name, digest))
            return
        draft = self._folder / FEEDBACK / ".part"
        draft.write_bytes(data)
        self._place(draft, name, digest)

    def finish(self) -> None:
        """Removes what an earlier run wrote and this one did not, unless it was changed since."""
        # By folded name, for a disk on which `Ada.txt` is `ada.txt`.
        current = {(name.casefold(), digest) for name, digest in self._written}
        for name, digest in self._earlier:
            if (name.casefold(), digest) not in current and _digest(self._folder / name) == digest:
                (self._folder / name).unlink()
        self._ledger.note_written(self._written, only=True)

    def _place(self, draft: Path, name: str, digest: bytes) -> None:
        path = self._folder / name
        present = _digest(path)
        if present and present != digest and (name, present) not in self._earlier:
            spares = (path.with_name(f"{path.stem}.edited-{n}{path.suffix}") for n in count(1))
            spare = path.rename(next(one for one in spares if not os.path.lexists(one)))
            self.set_aside.append(spare.relative_to(self._folder).as_posix())
        try:
            draft.replace(path)
        except OSError as error:
            advice = "close it if it is open, and run the same command again"
            raise UserError(f"{path} cannot be replaced ({error.strerror}); {advice}") from error
        self._written.add((name, digest))

    def _feedback_name(self, student: str) -> str:
        """One that every system can store, also where capitals make no difference."""
        safe = re.sub(r'[<>:"/\\|?*]', "_", student).encode()[:180].decode(errors="ignore")
        safe = safe.strip(". ") or "_"
        safe = name = f"_{safe}" if _DEVICES.match(safe) else safe
        for number in count(2):
            if name.casefold() not in self._feedback_names:
                break
            name = f"{safe} ({number})"
        self._feedback_names.add(name.casefold())
        return name


def _digest(path: Path) -> bytes:
    """Empty where there is no file."""
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except FileNotFoundError:
        return b""
