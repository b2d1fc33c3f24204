"""Has Hypothesis shrink a failure against the student's code. No verdict depends on it."""

import contextlib
import copy
import time
from functools import partial

from grader.course.declarations import Declaration
from grader.course.model import Case, Check, Form, Suite
from grader.judge import drawing, scripts
from grader.judge.annotations import with_strategies
from grader.judge.compare import Failure, Mismatch
from grader.judge.laws import Law, declaration_of
from grader.judge.outline import Outline
from grader.judge.proxy import Conversation, Interrupted
from grader.judge.replay import examine, mode_for
from grader.judge.runner import Runner
from grader.judge.workers import Workers

_SECONDS = 3


class _StillFailsError(Exception):
    pass


def shrink(
    suite: Suite,
    check: Check,
    failure: Failure,
    source: str,
    reference: str | None,
    workers: Workers,
) -> Failure:
    """The smallest failure of the same kind that can be found; else the one given."""
    # Whatever goes wrong in here, the recorded case still stands.
    with contextlib.suppress(Exception, Interrupted), contextlib.ExitStack() as stack:
        search: _Search
        student = stack.enter_context(Runner(workers, suite, source))
        if check.form is Form.LAW:
            search = _LawSearch(suite, check, failure, student)
        else:
            assert reference is not None
            teacher = stack.enter_context(Runner(workers, suite, reference))
            search = _Agreement(suite, check, failure, student, teacher, Outline(reference))
        with contextlib.suppress(Exception, Interrupted):
            search.run()
        return search.best
    return failure


def size(failure: Failure) -> tuple[int, int]:
    return len(failure.steps), len(scripts.frame(failure.steps))


class _Search:
    def __init__(self, check: Check, declaration: Declaration, failure: Failure) -> None:
        self.best = failure
        self._check, self._declaration = check, declaration
        self._deadline = time.monotonic() + _SECONDS

    def attempt(self, drawn: drawing.Drawn) -> Failure | None:
        raise NotImplementedError

    def run(self) -> None:
        seeded = any(step[0] == "seed" for step in self.best.steps)
        strategy = drawing.inputs(self._declaration, seeded)
        if self.best.seed is not None:
            # Under its seed the failing case is soon drawn again. Nothing larger need count.
            test = partial(self._test, size(self.best))
            drawing.search(strategy, test, self.best.seed, drawing.SHORT_RUN)
        # Another version of Hypothesis draws other cases, and has to find a failure of its own.
        drawing.search(strategy, partial(self._test, None), 0, self._declaration.cases)

    def _test(self, largest: tuple[int, int] | None, drawn: drawing.Drawn) -> None:
        if time.monotonic() > self._deadline:
            raise drawing.Enough
        failure = self.attempt(drawn)
        if failure and failure.mismatch is Mismatch.STOPPED:
            raise Interrupted
        if failure and failure.mismatch is self.best.mismatch:
            if size(failure) <= size(self.best):
                self.best = failure
            if largest is None or size(failure) <= largest:
                raise _StillFailsError


class _LawSearch(_Search):
    def __init__(self, suite: Suite, check: Check, failure: Failure, student: Runner) -> None:
        self._law, self._student = Law(suite, check), student
        super().__init__(check, self._law.declaration, failure)

    def attempt(self, drawn: drawing.Drawn) -> Failure | None:
        return self._law.test(self._student, drawn.opening, copy.deepcopy(drawn.arguments))


class _Agreement(_Search):
    def __init__(
        self,
        suite: Suite,
        check: Check,
        failure: Failure,
        student: Runner,
        reference: Runner,
        outline: Outline,
    ) -> None:
        declaration = Declaration(Form.REFERENCE, 0, check.target, 0, {})
        if check.declaration is not None:
            declaration = declaration_of(suite, check)[1]
        super().__init__(check, with_strategies(declaration, outline), failure)
        self._student, self._reference = student, reference
        self._procedures = outline.procedures()

    def attempt(self, drawn: drawing.Drawn) -> Failure | None:
        talk = Conversation(self._reference, self._procedures)
        script = scripts.frame(drawing.script_for(self._declaration, drawn, talk))
        mode = mode_for(self._check.target)
        case = Case(script, self._reference.run_one(script, mode))
        if b'"stopped":' in case.expected:
            raise Interrupted
        if b'"raised":' in case.expected and not (self._declaration.raises or talk.steps):
            return None
        return examine(self._check, case, self._student.run_one(script, mode))
