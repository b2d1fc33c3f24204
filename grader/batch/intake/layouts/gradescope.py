"""Gradescope's export: a folder for each submission, and a file that says whose each is."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import yaml

from grader.batch.errors import StopError
from grader.batch.intake.files import Entry, File, Person, Platform, Reason, Receipt, RefusedError
from grader.batch.tables import cells

_METADATA, _OWN_METADATA = "submission_metadata.yml", "metadata.yml"
_MAX_BYTES = 64 << 20
_BETWEEN_DOCUMENTS = re.compile(rb"^(?:---|\.\.\.|%YAML)(?:[ \t\r].*)?$", re.MULTILINE)


def by_metadata(entries: list[Entry], at: int) -> list[File | Entry] | None:
    """A group's file is there once for each member. None if this is no such export."""
    metadata = next((entry for entry in entries if entry.location[at:] == (_METADATA,)), None)
    if not metadata:
        return None
    receipts = {folder: _receipts(folder, details) for folder, details in _read(metadata).items()}
    found: list[File | Entry] = []
    for entry in entries:
        folder, parts = entry.location[at], entry.location[at + 1 :]
        if entry is metadata or parts == (_OWN_METADATA,):
            entry = entry.refused(Reason.CLUTTER)
        owned = [File(entry, receipt, parts) for receipt in receipts.get(folder, ()) if parts]
        found += owned or [entry]
    return found


def _read(metadata: Entry) -> dict[str, Any]:
    """The file may be several documents, joined with or without the lines that begin them."""
    if metadata.size > _MAX_BYTES:
        raise StopError("table-too-large", path=metadata.path, most=_MAX_BYTES >> 20)
    try:
        text = _BETWEEN_DOCUMENTS.sub(b"", metadata.read(_MAX_BYTES).removeprefix(b"\xef\xbb\xbf"))
        events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        submissions = first and _value(first, events, {})
    except (RefusedError, yaml.YAMLError, RecursionError) as error:
        raise StopError("damaged-download", path=metadata.path) from error
    if not isinstance(submissions, dict):
        raise StopError("damaged-download", path=metadata.path)
    return submissions


def _value(start: Any, events: Iterator[Any], anchors: dict[str, Any]) -> Any:
    """As plain text, lists and dicts. PyYAML's loaders refuse an anchor that comes again."""
    if isinstance(start, yaml.AliasEvent):
        return anchors.get(str(start.anchor), "")
    if isinstance(start, yaml.ScalarEvent):
        value: Any = start.value
    else:
        inside = takewhile(lambda event: not isinstance(event, yaml.CollectionEndEvent), events)
        value = [_value(event, events, anchors) for event in inside]
    if isinstance(start, yaml.MappingStartEvent):
        value = {_text(key): item for key, item in zip(value[::2], value[1::2], strict=True)}
    anchors[start.anchor] = value
    return value


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _receipts(folder: str, details: Any) -> list[Receipt]:
    """One for each submitter."""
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
