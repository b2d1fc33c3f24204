"""Faults that are the user's to mend. Each ends a command with one line and exit status 2."""

from pathlib import Path

from grader.words import Phrase


class UserError(Exception):
    """Wrong use."""

    language: str | None = None
    """That of a course which this fault keeps from being read, if it got as far as naming one."""

    def __init__(self, problem: Phrase) -> None:
        super().__init__(problem)
        self.problem = problem

    def worded(self, language: str) -> str:
        return self.problem.worded(language)

    def __str__(self) -> str:
        return self.worded("en")


class CourseError(UserError):
    """A mistake in one of the course's own files."""

    def __init__(self, path: Path | str, line: int | None, problem: Phrase) -> None:
        super().__init__(problem)
        self.path, self.line = Path(path), line

    def worded(self, language: str) -> str:
        line = f":{self.line}" if self.line else ""
        return f"{shown_path(self.path)}{line}: {super().worded(language)}"


def shown_path(path: Path) -> str:
    """A path as the user would type it from where they are."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)
