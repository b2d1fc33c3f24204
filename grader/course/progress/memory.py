"""What the student's commands remember, in `.grader/` in the course. Losing it does no harm."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from grader.course.model import Course

VERSION = 1


class Memo(NamedTuple):
    course: Course
    file: str
    field: str
    """The one in that file which holds the content."""

    def read(self) -> dict[str, Any]:
        """Empty where the file is missing, damaged, or of another version."""
        try:
            fields = json.loads((folder_of(self.course) / self.file).read_bytes())
            return dict(fields[self.field]) if fields["version"] == VERSION else {}
        except (OSError, ValueError, LookupError, TypeError):
            return {}

    def write(self, content: dict[str, Any]) -> bool:
        """Whether it could be stored."""
        text = json.dumps({"version": VERSION, self.field: content})
        return store(folder_of(self.course) / self.file, text)


def folder_of(course: Course) -> Path:
    return course.root / ".grader"


def store(path: Path, text: str) -> bool:
    """In a folder that git is to ignore. Whether it could be stored."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        (path.parent / ".gitignore").write_text("*\n")
        path.write_text(text, encoding="utf-8")
    except OSError:
        return False
    return True
