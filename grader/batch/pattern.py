"""`--pattern`: a layout that the instructor describes."""

import re

from grader.batch.entries import Entry
from grader.batch.filed import Filed, Owner
from grader.course.errors import UserError

_FIELDS = ("student", "exercise", "attempt")
_MAX_PATH = 400


def by_pattern(entries: list[Entry], pattern: str) -> list[Filed]:
    expression = _compiled(pattern)
    files = [_filed(entry, expression) for entry in entries]
    if not any(file.owner for file in files):
        example = next((entry.path for entry in entries if not entry.refusal), "")
        raise UserError(f"--pattern {pattern} fits no file; one of them is {example}")
    return files


def _compiled(pattern: str) -> re.Pattern[str]:
    fields = re.findall(r"\{(\w*)\}", pattern)
    if "student" not in fields or not set(fields) <= set(_FIELDS) or len(set(fields)) < len(fields):
        raise UserError("--pattern takes {student}, and may take {exercise}, {attempt} and *")
    pieces = re.split(r"(\{\w+\}|\*+)", pattern.replace("\\", "/").strip("/"))
    translated = "".join(
        re.escape(piece)
        if position % 2 == 0
        else "[^/]*"
        if piece.startswith("*")
        else f"(?P<{piece[1:-1]}>[^/]+?)"
        for position, piece in enumerate(pieces)
    )
    return re.compile(rf"(?:^|/){translated}(?:/(?P<rest>.*))?$", re.IGNORECASE)


def _filed(entry: Entry, expression: re.Pattern[str]) -> Filed:
    found = expression.search(entry.path[:_MAX_PATH])
    if not found or (entry.refusal and found["student"].startswith((".", "__MACOSX"))):
        return Filed(entry, None, entry.parts)
    fields = found.groupdict()
    is_folder = fields["rest"] is not None
    return Filed(
        entry,
        Owner(fields["student"].strip()),
        tuple(fields["rest"].split("/")) if is_folder else entry.parts[-1:],
        attempt=tuple(map(int, re.findall(r"\d+", fields.get("attempt", "")))),
        titles=(fields["exercise"],) if "exercise" in fields else (),
        named_by_student=is_folder,
    )
