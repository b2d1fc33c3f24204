"""Has Hypothesis shrink a failure against the student's code."""

import copy
import time
import traceback
from collections.abc import Callable

from hypothesis.errors import HypothesisException

from grader.course.declarations import CASES, Declaration
from grader.course.errors import CourseError
from grader.course.model import Check, Suite
from grader.execution.runner import Runner
from grader.judge.failure import Failure
from grader.judge.scenarios.conversation import Interrupted
from grader.judge.scenarios.properties import Property, declaration_of
from grader.script import wire
from grader.script.steps import Seed
from grader.search import days, drawing

_SECONDS = 3
_TryInput = Callable[[drawing.Drawn], Failure | None]


class _StillFailsError(Exception):
    pass


def smallest_of_property(suite: Suite, check: Check, failure: Failure, student: Runner) -> Failure:
    """The property itself decides, so this needs no reference."""
    own, (source, declaration) = Property(suite, check), declaration_of(suite, check)

    def attempt(drawn: drawing.Drawn) -> Failure | None:
        return own.test(student, drawn.opening, copy.deepcopy(drawn.arguments))

    return ever_smaller(declaration, source.path, failure, attempt)[-1]


def ever_smaller(
    declaration: Declaration, path: str, first: Failure, attempt: _TryInput
) -> list[Failure]:
    """The given failure, and then ever smaller ones. `path` is that of the author's file."""
    found, deadline = [first], time.monotonic() + _SECONDS

    def test(drawn: drawing.Drawn) -> None:
        failure = attempt(drawn)
        if time.monotonic() > deadline or (failure and failure.stopped):
            raise Interrupted
        if failure and failure.mismatch is first.mismatch:
            if _size(failure) <= _size(found[-1]):
                found.append(failure)
            raise _StillFailsError

    is_seeded = any(isinstance(step, Seed) for step in first.steps)
    strategy = drawing.inputs(declaration, is_seeded, days.first_stated(first.steps))
    try:
        # Under its seed the failing case is soon drawn again, unless Hypothesis has changed.
        if first.case and first.case.seed is not None:
            drawing.search(strategy, test, first.case.seed, drawing.SHORT_RUN)
        drawing.search(strategy, test, 0, declaration.cases or CASES)
    except (_StillFailsError, Interrupted, CourseError, HypothesisException):
        pass
    except Exception as error:
        # An author's own code may break down on a new input. What was found then stands.
        frames = traceback.walk_tb(error.__traceback__)
        if not any(frame.f_code.co_filename == path for frame, _ in frames):
            raise
    return found


def _size(failure: Failure) -> tuple[int, int]:
    return len(failure.steps), len(wire.write_script(failure.steps))
