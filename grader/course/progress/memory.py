"""What the student's commands remember, in `.grader/` in the course. Losing it does no harm."""

import json
from pathlib import Path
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
        fields = json.loads((folder_of(course) / memo.file).read_bytes())
        return dict(fields[memo.field]) if fields["version"] == VERSION else {}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def write(course: Course, memo: Memo, content: dict[str, Any]) -> bool:
    """Whether it could be stored."""
    text = json.dumps({"version": VERSION, memo.field: content})
    return store(folder_of(course) / memo.file, text)


def folder_of(course: Course) -> Path:
    return course.root / _FOLDER


def store(path: Path, text: str) -> bool:
    """In a folder that git is to ignore. Whether it could be stored."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        (path.parent / ".gitignore").write_text("*\n")
        path.write_text(text, encoding="utf-8")
    except OSError:
        return False
    return True
