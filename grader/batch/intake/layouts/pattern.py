"""`--pattern`: a layout that the instructor describes."""

import re
from dataclasses import replace

from grader.batch.errors import StopError
from grader.batch.intake.filenames import stem_of
from grader.batch.intake.files import File, Person

_FIELDS = ("student", "exercise", "attempt")
_MAX_PATH = 400


def by_pattern(files: list[File], pattern: str) -> list[File]:
    expression = _compiled(pattern)
    owned = [_owned(file, expression) for file in files]
    if not any(file.owner for file in owned):
        example = next((file.path for file in files if not file.refusal), "")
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


def _owned(file: File, expression: re.Pattern[str]) -> File:
    found = expression.search(file.path[:_MAX_PATH])
    if not found or (file.refusal and found["student"].startswith((".", "__MACOSX"))):
        return file
    fields = found.groupdict()
    is_folder = fields["rest"] is not None
    return replace(
        file,
        owner=Person(fields["student"].strip()),
        parts=tuple(fields["rest"].split("/")) if is_folder else file.location[-1:],
        attempt=tuple(map(int, re.findall(r"\d+", fields.get("attempt", "")))),
        titles=(fields["exercise"],) if "exercise" in fields else (),
        named_by_student=is_folder,
        reply_prefix=file.path[: found.start("rest")] if is_folder else f"{stem_of(file.path)}_",
    )
