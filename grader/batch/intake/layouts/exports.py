"""The downloads that say in a file whose work each is: Dodona's, Gradescope's, Classroom 50's.

Each reader looks for that file at the depth `at`, and gives None if this is another download.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from grader.batch.errors import StopError
from grader.batch.intake.filenames import stem_of
from grader.batch.intake.files import Entry, File, Person, Platform, Reason, Receipt
from grader.batch.tables import cells, table

_INFO, _METADATA = "info.csv", "submission_metadata.yml"
INDEXES = (_INFO, _METADATA, "scores.csv", "index.html")
"""What platforms put beside the students' work."""
_COLUMNS = frozenset(("filename", "id", "fullname", "submissionid", "namenl", "nameen"))
_BETWEEN_DOCUMENTS = re.compile(rb"^(?:---|\.\.\.|%YAML)(?:[ \t\r].*)?$", re.MULTILINE)


def _dodona(entries: list[Entry], at: int) -> list[File | Entry] | None:
    if not (info := _named(entries, at, _INFO)):
        return None
    try:
        found = table.read_table(info.peek(table.MAX_BYTES + 1), _COLUMNS, info.path)
    except StopError:  # A student's file may have this name.
        return None
    records = found.records() if found else []
    rows = {row["filename"]: row for row in records if row.keys() >= _COLUMNS}

    def described(entry: Entry) -> File | Entry:
        if not (row := rows.get(path := "/".join(entry.location[at:]))):
            return entry
        logins = tuple(filter(None, (row.get("username"), row.get("email"))))
        number = int(row["submissionid"]) if row["submissionid"].isdecimal() else 0
        receipt = Receipt(
            Person(row["fullname"] or row["id"], Platform.DODONA, row["id"], logins),
            reply_prefix=f"{stem_of(path)}_",
            titles=(row["namenl"], row["nameen"]),
            attempt=(number,),
            time=cells.only_reading(row.get("createdat", "")),
        )
        file = File(entry, receipt, entry.location[-1:], named_by_student=False)
        return file if number or entry.size else file.refused(Reason.PLACEHOLDER)

    return list(map(described, entries)) if rows else None


def _gradescope(entries: list[Entry], at: int) -> list[File | Entry] | None:
    """A group's file is there once for each member."""
    if not (metadata := _named(entries, at, _METADATA)):
        return None
    if metadata.size > table.MAX_BYTES:
        raise StopError("table-too-large", path=metadata.path, most=table.MAX_BYTES >> 20)
    if not isinstance(submissions := _from_yaml(metadata.peek(table.MAX_BYTES)), dict):
        raise StopError("damaged-download", path=metadata.path)
    receipts = {folder: _submitters(folder, details) for folder, details in submissions.items()}
    return _in_folders(entries, at, receipts, added=["metadata.yml"])


def _classroom_50(entries: list[Entry], at: int) -> list[File | Entry] | None:
    """What `gh teacher download` writes: a clone for each student, each with its last result."""
    inside = {entry.location[at:]: entry for entry in entries if any(entry.location[at + 1 :])}
    folders = {path[0] for path in inside}
    if 2 * sum((folder, ".classroom50.yaml") in inside for folder in folders) <= len(folders):
        return None
    receipts = {}
    for folder in folders:
        result = inside.get((folder, "result.json"))
        # Classroom 50 goes by this too: the time of the commit that it graded last.
        time = cells.only_reading(result.field("datetime")) if result else None
        receipts[folder] = [Receipt(Person(folder, Platform.CLASSROOM_50), f"{folder}/", time=time)]
    return _in_folders(entries, at, receipts, ["result.json", "results.json", "release-body.md"])


READERS = {
    Platform.DODONA: _dodona,
    Platform.GRADESCOPE: _gradescope,
    Platform.CLASSROOM_50: _classroom_50,
}


def _named(entries: list[Entry], at: int, name: str) -> Entry | None:
    return next((entry for entry in entries if entry.location[at:] == (name,)), None)


def _in_folders(
    entries: list[Entry], at: int, receipts: Mapping[str, Sequence[Receipt]], added: Collection[str]
) -> list[File | Entry]:
    """`added` is what the platform puts in each folder."""
    found: list[File | Entry] = []
    for entry in entries:
        folder, parts = entry.location[at], entry.location[at + 1 :]
        entry = entry.refused(Reason.CLUTTER) if "/".join(parts) in added else entry
        owned = [File(entry, receipt, parts) for receipt in receipts.get(folder, ()) if parts]
        found += owned or [entry]
    return found


def _from_yaml(data: bytes) -> Any:
    """As texts, lists and dicts; None where it is damaged.

    It may be several documents in one, and PyYAML's loaders refuse an anchor that comes again.
    """
    import yaml  # Slow to import, and only Gradescope needs it.

    anchors: dict[str | None, Any] = {}

    def value_from(start: Any, events: Iterator[Any]) -> Any:
        if isinstance(start, yaml.AliasEvent):
            return anchors.get(start.anchor, "")
        if isinstance(start, yaml.ScalarEvent):
            value: Any = start.value
        else:
            inside = takewhile(lambda event: not isinstance(event, yaml.CollectionEndEvent), events)
            value = [value_from(event, events) for event in inside]
        if isinstance(start, yaml.MappingStartEvent):
            value = dict(zip(map(_text, value[::2]), value[1::2], strict=True))
        anchors[start.anchor] = value
        return value

    text = _BETWEEN_DOCUMENTS.sub(b"", data.removeprefix(b"\xef\xbb\xbf"))
    try:
        events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        return first and value_from(first, events)
    except (yaml.YAMLError, RecursionError):
        return None


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _submitters(folder: str, details: Any) -> list[Receipt]:
    if not isinstance(details, dict):
        return []
    people = []
    for fields in (item for item in details.get(":submitters", ()) if isinstance(item, dict)):
        name, number, email = (_text(fields.get(key)) for key in (":name", ":sid", ":email"))
        logins = tuple(filter(None, (number, email)))
        if name or logins:
            people.append(Person(name or logins[0], Platform.GRADESCOPE, number or email, logins))
    group = " & ".join(person.name for person in people) if len(people) > 1 else ""
    time = cells.only_reading(_text(details.get(":created_at")))
    attempt = time.utctimetuple()[:6] if time else ()
    return [
        Receipt(person._replace(group=group), f"{folder}/", attempt=attempt, time=time)
        for person in people
    ]
