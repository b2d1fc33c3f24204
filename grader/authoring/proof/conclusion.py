"""What one step of `grader verify` has to say."""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.words import Phrase


class Level(Enum):
    PROVEN = auto()
    NOTE = auto()
    QUESTION = auto()
    WARNING = auto()
    PROBLEM = auto()


class Conclusion(NamedTuple):
    """Its text and details are what `Words.show` takes."""

    level: Level
    text: object
    details: Sequence[object] = ()


def proven(text: Phrase) -> Conclusion:
    return Conclusion(Level.PROVEN, text)


def warning(path: Path | str, line: int | None, text: Phrase, *details: object) -> Conclusion:
    return Conclusion(Level.WARNING, CourseError(path, line, text), details)


def problem(path: Path | str, line: int | None, text: Phrase, *details: object) -> Conclusion:
    return Conclusion(Level.PROBLEM, CourseError(path, line, text), details)
