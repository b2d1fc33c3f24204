"""Faults that are the user's to mend. Each ends a command with one line and exit status 2."""

from pathlib import Path


class UserError(Exception):
    """Wrong use, said in English: for instructors and authors."""


class StudentError(UserError):
    """Wrong use that a student can meet. `key` names its wording in the catalogues."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values


class CourseError(UserError):
    """A mistake in one of the course's own files."""

    def __init__(self, path: Path | str, line: int | None, problem: str) -> None:
        super().__init__(path, line, problem)
        self.path, self.line, self.problem = Path(path), line, problem

    def __str__(self) -> str:
        line = f":{self.line}" if self.line else ""
        return f"{shown_path(self.path)}{line}: {self.problem}"


def shown_path(path: Path) -> str:
    """A path as the user would type it from where they are."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)
