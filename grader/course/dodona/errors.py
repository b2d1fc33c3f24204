"""What can be wrong with a Dodona exercise's files."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.course.errors import CourseError, UserError, shown_path
from grader.words import Phrase


class UnsupportedError(UserError):
    """`feature` is a key under `dodona.feature`, and `name` says which one the exercise uses."""

    def __init__(self, feature: str, name: object = "") -> None:
        self.feature = Phrase(f"dodona.feature.{feature}", name=name)
        super().__init__(Phrase("dodona.unsupported", feature=self.feature))


def invalid(key: str, name: object = "") -> ValueError:
    """For `reading` to put in a CourseError. `key` is one under `dodona.invalid`."""
    return ValueError(Phrase(f"dodona.invalid.{key}", name=name))


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """A test file can be wrong in any way that data can be."""
    try:
        yield
    except UnsupportedError as error:
        where = shown_path(path)
        error.problem = Phrase("dodona.unsupported-in", path=where, feature=error.feature)
        raise
    except KeyError as error:
        raise CourseError(path, None, Phrase("dodona.missing-key", name=str(error))) from error
    except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError, re.error) as error:
        problem = next((part for part in error.args if isinstance(part, Phrase)), str(error))
        raise CourseError(path, None, Phrase("dodona.not-understood", problem=problem)) from error
