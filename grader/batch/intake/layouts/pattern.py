"""`--pattern`: a layout that the instructor describes."""

import re

from grader.batch.errors import StopError
from grader.batch.intake.filenames import stem_of
from grader.batch.intake.files import Entry, File, Person, Receipt

_FIELDS = ("student", "exercise", "attempt")
_MAX_PATH = 400


def by_pattern(entries: list[Entry], pattern: str) -> list[File | Entry]:
    expression = _compiled(pattern)
    owned = [_owned(entry, expression) for entry in entries]
    if not any(isinstance(item, File) for item in owned):
        example = next((entry.path for entry in entries if not entry.refusal), "")
        raise StopError("idle-pattern", pattern=pattern, example=example)
    return owned


def _compiled(pattern: str) -> re.Pattern[str]:
    fields = re.findall(r"\{(\w*)\}", pattern)
    if "student" not in fields or not set(fields) <= set(_FIELDS) or len(set(fields)) < len(fields):
        raise StopError("bad-pattern")
    pieces = re.split(r"(\{\w+\}|\*+)", pattern.replace("\\", "/").strip("/"))
    translated = "".join(
        _wildcard(piece) if position % 2 else re.escape(piece)
        for position, piece in enumerate(pieces)
    )
    return re.compile(rf"(?:^|/){translated}(?:/(?P<rest>.*))?$", re.IGNORECASE)


def _wildcard(piece: str) -> str:
    """The expression for `*`, or for a field such as `{student}`."""
    return "[^/]*" if piece.startswith("*") else f"(?P<{piece[1:-1]}>[^/]+?)"


def _owned(entry: Entry, expression: re.Pattern[str]) -> File | Entry:
    found = expression.search(entry.path[:_MAX_PATH])
    if not found or (entry.refusal and found["student"].startswith((".", "__MACOSX"))):
        return entry
    fields = found.groupdict()
    is_folder = fields["rest"] is not None
    receipt = Receipt(
        Person(fields["student"].strip()),
        reply_prefix=entry.path[: found.start("rest")] if is_folder else f"{stem_of(entry.path)}_",
        titles=(fields["exercise"],) if "exercise" in fields else (),
        attempt=tuple(map(int, re.findall(r"\d+", fields.get("attempt", "")))),
    )
    parts = tuple(fields["rest"].split("/")) if is_folder else entry.location[-1:]
    return File(entry, receipt, parts, named_by_student=is_folder)
