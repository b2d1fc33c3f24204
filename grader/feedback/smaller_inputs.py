"""Makes the input of a failure smaller, with the reference to say what each one should give."""

import contextlib
from functools import partial

from grader.course.declarations import Declaration
from grader.course.errors import CourseError
from grader.course.model import Check, Exercise, Suite
from grader.execution.runner import Runner
from grader.judge.compare import examine
from grader.judge.failure import Failure
from grader.judge.scenarios.conversation import Conversation, Interrupted
from grader.judge.scenarios.properties import declaration_of
from grader.recorder.inputs.forms.base import CannotInferError
from grader.recorder.inputs.inferrer import Inferrer
from grader.recorder.reference import Reference
from grader.recorder.suite import open_reference
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.search import drawing
from grader.search.annotations import with_strategies
from grader.search.shrinking import ever_smaller


def smallest_fair(
    exercise: Exercise, suite: Suite, check: Check, failure: Failure, student: Runner
) -> Failure:
    """The smallest fair failure of the same kind that can be found; else the one given."""
    # A reference may break down on a new input, and an earlier grader may have inferred more.
    with contextlib.suppress(CourseError, CannotInferError):
        with open_reference(exercise, suite, student.workers) as reference:
            if check.is_inferred:
                return _inferred(Inferrer(exercise, reference), check, failure, student)
            return _declared(reference, check, failure, student)
    return failure


def _inferred(inferrer: Inferrer, check: Check, first: Failure, student: Runner) -> Failure:
    assert first.case
    found: dict[bytes, Failure] = {}
    has_hung = False

    def fails(case: Case) -> bool:
        nonlocal has_hung  # From then on it is not asked, as each case may cost its whole limit.
        if not has_hung and (failure := examine(case, student.run_one(case.script, check.request))):
            has_hung = bool(failure.stopped)
            if failure.mismatch is first.mismatch:
                found[case.script] = failure
        return case.script in found

    case = inferrer.smallest(check, first.case.seed or 0, fails)
    return found[case.script] if case and len(case.script) < len(first.case.script) else first


def _declared(reference: Reference, check: Check, first: Failure, student: Runner) -> Failure:
    source, declaration = declaration_of(reference.suite, check)
    declaration = with_strategies(declaration, reference.outline)
    attempt = partial(_failure_on, reference, check, declaration, student)
    _, *found = ever_smaller(declaration, source.path, first, attempt)
    cases = [smaller.case for smaller in found if smaller.case]
    unfair = reference.fairness(check.request).unfair(cases)
    return [first, *(smaller for smaller in found if smaller.case not in unfair)][-1]


def _failure_on(
    reference: Reference,
    check: Check,
    declaration: Declaration,
    student: Runner,
    drawn: drawing.Drawn,
) -> Failure | None:
    standard, teacher = check.standard or Standard(), reference.runner
    talk = Conversation(teacher, check.request, standard, reference.outline.procedures())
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
