"""What the judge decided, before it is put into words."""

from enum import StrEnum
from typing import NamedTuple

from grader.course.model import Check, Mistake
from grader.judge.compare import Failure
from grader.judge.observation import Observation
from grader.judge.runner import SyntaxProblem
from grader.judge.submission import Submission


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    """For a check: an earlier failure explains it."""
    MISSING = "missing"
    """For a result: nothing was handed in."""
    ERROR = "error"


class Outcome(NamedTuple):
    check: Check
    status: Status
    failure: Failure | None = None
    explained_by: str | None = None
    error: Exception | None = None
    changed_arguments: bool = False


class Verdict(NamedTuple):
    submission: Submission
    outcomes: tuple[Outcome, ...]
    syntax: SyntaxProblem | None = None
    load_problems: tuple[Observation, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    """The known mistakes whose example the program follows, or that have none."""
