"""What the student's commands remember, in `.grader/` in the course. Losing it does no harm."""

import json
from typing import Any, NamedTuple

from grader.course.model import Course

VERSION = 1
_FOLDER = ".grader"


class Memo(NamedTuple):
    """A file, and the field in it that holds the content."""

    file: str
    field: str


def read(course: Course, memo: Memo) -> dict[str, Any]:
    """Empty where the file is missing, damaged, or of another version."""
    try:
        fields = json.loads((course.root / _FOLDER / memo.file).read_bytes())
        return dict(fields[memo.field]) if fields["version"] == VERSION else {}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def write(course: Course, memo: Memo, content: dict[str, Any]) -> bool:
    """Whether it could be stored."""
    folder = course.root / _FOLDER
    try:
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
        (folder / memo.file).write_text(json.dumps({"version": VERSION, memo.field: content}))
    except OSError:
        return False
    return True
