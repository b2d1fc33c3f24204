"""What one step of `grader verify` has to say."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from grader.course.errors import CourseError


class Level(Enum):
    PROVEN = auto()
    NOTE = auto()
    WARNING = auto()
    PROBLEM = auto()


class Conclusion(NamedTuple):
    level: Level
    text: str
    details: tuple[str, ...] = ()


def proven(text: str) -> Conclusion:
    return Conclusion(Level.PROVEN, text)


def warning(path: Path | str, line: int | None, text: str, *details: str) -> Conclusion:
    return problem(path, line, text, *details)._replace(level=Level.WARNING)


def problem(path: Path | str, line: int | None, text: str, *details: str) -> Conclusion:
    return Conclusion(Level.PROBLEM, str(CourseError(path, line, text)), details)
