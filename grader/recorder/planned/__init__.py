"""A module for each form of planned check, and what the recorder hands to it."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.course.declarations import Declaration
from grader.course.errors import CourseError
from grader.course.model import Check, Exercise
from grader.recorder.reference import Reference
from grader.words import Phrase


class Brief(NamedTuple):
    """A module's `planned` takes one. It gives the plan and notes, or raises CourseError."""

    declaration: Declaration
    path: str
    """Of the file that declares it."""
    check: Check
    """It lacks only its plan."""
    others: Sequence[Check]
    """Of the same target, with their cases."""
    exercise: Exercise
    reference: Reference

    def fault(self, key: str, **values: object) -> CourseError:
        problem = Phrase(key, target=self.check.target, **values)
        return CourseError(self.path, self.declaration.line, problem)
