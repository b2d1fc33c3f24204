"""What the judge decided, before it is put into words."""

from enum import StrEnum
from typing import NamedTuple

from grader.course.model import Check, Mistake
from grader.judge import scripts
from grader.judge.compare import Failure, Mismatch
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

    @property
    def shrinkable(self) -> bool:
        """Whether a smaller input might show the same failure."""
        failure, check = self.failure, self.check
        if not failure or not failure.steps or not check.drawn or failure.after_earlier_calls:
            return False
        if failure.mismatch in (Mismatch.STOPPED, Mismatch.FORBIDDEN):
            return False
        return not check.cases[0].script.startswith(scripts.frame(failure.steps)[:-1])


class Verdict(NamedTuple):
    submission: Submission
    outcomes: tuple[Outcome, ...]
    syntax: SyntaxProblem | None = None
    load_problems: tuple[Observation, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    """The known mistakes whose example the program follows, or that have none."""
