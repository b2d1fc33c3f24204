"""What can be wrong with a Dodona exercise's files."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.course.errors import CourseError, UserError, shown_path


class UnsupportedError(UserError):
    def __init__(self, feature: str) -> None:
        super().__init__(feature)
        self.feature, self.where = feature, "the exercise"

    def __str__(self) -> str:
        return f"{self.where} uses {self.feature}, which this grader does not support"


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """A test file can be wrong in any way that data can be."""
    try:
        yield
    except UnsupportedError as error:
        error.where = shown_path(path)
        raise
    except KeyError as error:
        raise CourseError(path, None, f"the key {error} is missing") from error
    except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError, re.error) as error:
        raise CourseError(path, None, f"cannot be understood: {error}") from error
