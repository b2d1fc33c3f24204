"""Has Hypothesis shrink a failure against the student's code."""

import contextlib
import copy
import time
from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import Any, TypeVar

from hypothesis import strategies as st

from grader.course.declarations import CASES, Declaration
from grader.course.model import Check, Form, Suite
from grader.course.work.submission import Submission
from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.judge.compare import examine
from grader.judge.failure import Failure
from grader.judge.fairness import Fairness
from grader.judge.isolation import open_runner
from grader.judge.outline import Outline
from grader.judge.scenarios.conversation import Conversation, Interrupted
from grader.judge.scenarios.properties import Property, declaration_of
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.steps import Seed
from grader.search import drawing
from grader.search.annotations import with_strategies

_SECONDS = 3
_T = TypeVar("_T")
_Size = tuple[int, int]
"""In steps, and then in bytes."""
_Attempt = Callable[[_T, _Size | None], Failure | None]
"""Need not try what is larger than that size."""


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
    if check.is_inferred:  # Its recording has each way to go wrong at its smallest.
        return failure
    with contextlib.ExitStack() as stack:
        student = stack.enter_context(open_runner(suite, submission, workers))
        if check.form is Form.PROPERTY:
            own = Property(suite, check)
            return _declared(own.declaration, failure, partial(_by_property, own, student))[-1]
        assert reference
        teacher = stack.enter_context(open_runner(suite, reference, workers))
        outline = Outline.of(reference)
        declaration = with_strategies(declaration_of(suite, check)[1], outline)
        attempt = _ByReference(check, failure, declaration, outline.procedures(), student, teacher)
        found = _declared(declaration, failure, attempt)
    cases = [smaller.case for smaller in found[1:] if smaller.case]
    unfair = Fairness(suite, reference, workers, check.request).unfair(cases)
    return [failure, *(smaller for smaller in found[1:] if smaller.case not in unfair)][-1]


def _size(failure: Failure) -> _Size:
    return len(failure.steps), len(wire.write_script(failure.steps))


def _declared(
    declaration: Declaration, failure: Failure, attempt: _Attempt[drawing.Drawn]
) -> list[Failure]:
    seeded = any(isinstance(step, Seed) for step in failure.steps)
    search = _Search(drawing.inputs(declaration, seeded), failure, attempt)
    return search.run(failure.case and failure.case.seed, declaration.cases or CASES)


class _Search:
    def __init__(
        self,
        strategy: st.SearchStrategy[_T],
        failure: Failure,
        attempt: _Attempt[_T],
    ) -> None:
        self._strategy: st.SearchStrategy[Any] = strategy
        self._attempt: _Attempt[Any] = attempt
        self._found = [failure]
        self._deadline = time.monotonic() + _SECONDS

    def run(self, seed: int | None, examples: int) -> list[Failure]:
        """The given failure, and then ever smaller ones. Hypothesis drew it under `seed`."""
        (first,) = self._found
        # An author's function may break down on a new input. The recorded case then stands.
        with contextlib.suppress(Exception, Interrupted):
            if seed is not None:
                # Under its seed the failing case is soon drawn again. Nothing larger need count.
                test = partial(self._test, _size(first))
                drawing.search(self._strategy, test, seed, drawing.SHORT_RUN)
            # Another version of Hypothesis draws other cases, and has to find a failure of its own.
            drawing.search(self._strategy, partial(self._test, None), 0, examples)
        return self._found

    def _test(self, largest: _Size | None, drawn: object) -> None:
        if time.monotonic() > self._deadline:
            raise drawing.Enough
        failure, best = self._attempt(drawn, largest), self._found[-1]
        if failure and failure.stopped:
            raise Interrupted
        if failure and failure.mismatch is best.mismatch:
            if _size(failure) <= _size(best):
                self._found.append(failure)
            if largest is None or _size(failure) <= largest:
                raise _StillFailsError


def _by_property(
    own: Property, student: Runner, drawn: drawing.Drawn, _: _Size | None
) -> Failure | None:
    return own.test(student, drawn.opening, copy.deepcopy(drawn.arguments))


class _ByReference:
    """Tries drawn inputs. Hypothesis draws many a script twice, and the recorded ones again."""

    def __init__(
        self,
        check: Check,
        failure: Failure,
        declaration: Declaration,
        procedures: set[str],
        student: Runner,
        reference: Runner,
    ) -> None:
        self._check, self._declaration, self._procedures = check, declaration, procedures
        self._student, self._reference = student, reference
        self._standard = check.standard or Standard()
        passed = takewhile(lambda case: case != failure.case, check.cases if failure.case else ())
        self._known: dict[bytes, Failure | None] = dict.fromkeys(case.script for case in passed)

    def __call__(self, drawn: drawing.Drawn, largest: _Size | None) -> Failure | None:
        talk = Conversation(self._reference, self._check.request, self._standard, self._procedures)
        steps = drawing.script_for(self._declaration, drawn, talk)
        script = wire.write_script(steps)
        # A longer script may still fail at an early step.
        if largest and len(steps) == 1 and (1, len(script)) > largest:
            return None
        if script not in self._known:
            may_raise = bool(self._declaration.raises or talk.steps)
            self._known[script] = self._tried(script, may_raise)
        return self._known[script]

    def _tried(self, script: bytes, may_raise: bool) -> Failure | None:
        request = self._check.request
        case = Case(script, self._reference.run_one(script, request), self._standard)
        shown = case.shown
        if shown[-1].stopped:
            raise Interrupted
        if any(seen.raised for seen in shown) and not may_raise:
            return None
        if examine(case, case.answers):  # It has an answer that cannot be compared.
            return None
        return examine(case, self._student.run_one(script, request))
