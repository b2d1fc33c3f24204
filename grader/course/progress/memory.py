"""What the student's commands remember, in `.grader/` in the course. Losing it does no harm."""

import json
from typing import Any, NamedTuple

from grader.course.model import Course

VERSION = 1
_FOLDER = ".grader"


class Store(NamedTuple):
    """A file, and the field in it that holds the content."""

    file: str
    field: str


def read(course: Course, store: Store) -> dict[str, Any]:
    """Empty where the file is missing, damaged, or of another version."""
    try:
        fields = json.loads((course.root / _FOLDER / store.file).read_bytes())
        return dict(fields[store.field]) if fields["version"] == VERSION else {}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def write(course: Course, store: Store, content: dict[str, Any]) -> bool:
    """Whether it could be stored."""
    folder = course.root / _FOLDER
    try:
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
        (folder / store.file).write_text(json.dumps({"version": VERSION, store.field: content}))
    except OSError:
        return False
    return True
