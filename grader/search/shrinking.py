"""Has Hypothesis shrink a failure against the student's code."""

import copy
import time
import traceback
from collections.abc import Callable
from contextlib import closing
from functools import partial

from hypothesis.errors import HypothesisException

from grader.course.declarations import CASES, Declaration
from grader.course.errors import CourseError
from grader.course.model import Check, Form, Suite
from grader.course.work.submission import Submission
from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.judge.compare import examine
from grader.judge.failure import Failure
from grader.judge.fairness import DisturbedReference, Fairness
from grader.judge.isolation import open_runner
from grader.judge.outline import Outline
from grader.judge.scenarios.conversation import Conversation, Interrupted
from grader.judge.scenarios.properties import Property, declaration_of
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.steps import Seed
from grader.search import days, drawing
from grader.search.annotations import with_strategies

_SECONDS = 3
_Attempt = Callable[[drawing.Drawn], Failure | None]


class _StillFailsError(Exception):
    pass


def shrink(
    suite: Suite,
    check: Check,
    failure: Failure,
    submission: Submission,
    reference: Submission | None,
    workers: Workers,
) -> Failure:
    """The smallest fair failure of the same kind that can be found; else the one given."""
    # Inferred inputs are recorded at their smallest, and one run says nothing about odds.
    if check.is_inferred or any(case.sample for case in check.cases):
        return failure
    source, declaration = declaration_of(suite, check)
    with open_runner(suite, submission, workers) as student:
        if check.form is Form.PROPERTY:
            attempt = partial(_by_property, Property(suite, check), student)
            return _smaller(declaration, source.path, failure, attempt)[-1]
        assert reference
        outline = Outline.of(reference)
        declaration = with_strategies(declaration, outline)
        with open_runner(suite, reference, workers) as teacher:
            attempt = partial(_by_reference, check, declaration, outline, student, teacher)
            _, *found = _smaller(declaration, source.path, failure, attempt)
    with closing(DisturbedReference(suite, reference, workers)) as disturbed:
        cases = [smaller.case for smaller in found if smaller.case]
        unfair = Fairness(disturbed, check.request).unfair(cases)
    return [failure, *(smaller for smaller in found if smaller.case not in unfair)][-1]


def _smaller(
    declaration: Declaration, path: str, first: Failure, attempt: _Attempt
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


def _by_property(own: Property, student: Runner, drawn: drawing.Drawn) -> Failure | None:
    return own.test(student, drawn.opening, copy.deepcopy(drawn.arguments))


def _by_reference(
    check: Check,
    declaration: Declaration,
    outline: Outline,
    student: Runner,
    teacher: Runner,
    drawn: drawing.Drawn,
) -> Failure | None:
    standard = check.standard or Standard()
    talk = Conversation(teacher, check.request, standard, outline.procedures())
    try:
        script = wire.write_script(drawing.script_for(declaration, drawn, talk))
    except TypeError:  # As `build` would have said, had it drawn this input.
        return None
    case = Case(script, teacher.run_one(script, check.request), standard)
    if case.shown[-1].stopped:
        raise Interrupted
    is_unwanted = any(seen.raised for seen in case.shown) and not (declaration.raises or talk.steps)
    if is_unwanted or examine(case, case.answers):  # Or it has an answer that cannot be compared.
        return None
    return examine(case, student.run_one(script, check.request))
