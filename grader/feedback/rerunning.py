"""Runs a failing case again: to make it smaller, and to follow it. No verdict depends on this."""

import contextlib
from collections.abc import Sequence

from grader.course.model import Check, Exercise, Form, Suite
from grader.course.work.submission import Submission
from grader.execution.errors import WorkerError
from grader.execution.workers import Workers
from grader.judge.compare import examine
from grader.judge.failure import Failure, Mismatch
from grader.judge.isolation import open_runner
from grader.script.case import Case
from grader.script.effects import effects_of
from grader.script.observations import Observation, StopReason
from grader.script.requests import Probe
from grader.script.trace import Trace, read_trace

TRACE = Probe("trace", ("3000",))
"""It follows so many lines of one step."""
# Far more than that many lines take. It ends a loop whose `except` swallows the end of the budget.
_TRACED_SECONDS = 0.5
_WORTH_TRACING = (StopReason.TIME, StopReason.MEMORY, StopReason.INPUT, StopReason.OUTPUT)
_SHARE_OF_LIMIT = 1 / 8


def for_a_search(suite: Suite) -> Suite:
    """With less time for a case. A search only drops what hangs, so it need not wait that out."""
    limits = suite.limits._replace(seconds=suite.limits.seconds * _SHARE_OF_LIMIT)
    return suite._replace(limits=limits)


class Rerunner:
    """With a `solved` exercise, which has its reference, smaller inputs are searched for.

    A property needs none for that.
    """

    def __init__(
        self, suite: Suite, submission: Submission, solved: Exercise | None, workers: Workers
    ) -> None:
        self._suite, self._workers = suite, workers
        self._submission, self._solved = submission, solved

    def minimised(self, check: Check, failure: Failure) -> Failure:
        if failure.case and failure.case.sample:  # One run cannot show that the odds are wrong.
            return failure
        with contextlib.suppress(WorkerError):
            failure = self._shrunk(check, failure)
            failure = self._pruned(check, failure)
        return failure

    def traces(self, check: Check, failure: Failure) -> tuple[Trace, ...]:
        return tuple(map(_trace_in, self.followed(check, failure)))

    def followed(self, check: Check, failure: Failure) -> Sequence[Observation]:
        """Each step with its trace, or none where the program cannot be followed to the last."""
        stopped = failure.stopped
        if not failure.steps or failure.mismatch is Mismatch.FORBIDDEN:
            return ()
        if stopped and (stopped.from_outside or stopped.reason not in _WORTH_TRACING):
            return ()
        request = check.request._replace(probes=(TRACE,), seconds=_TRACED_SECONDS)
        suite = self._suite._replace(total_seconds=None)
        try:
            with open_runner(suite, self._submission, self._workers) as runner:
                observed = runner.observe(failure.steps, request)
                runner.hand_on()
        except WorkerError:
            return ()
        is_cut_early = any(_trace_in(seen).is_cut for seen in observed[:-1])
        return () if is_cut_early or len(observed) != len(failure.steps) else observed

    def _shrunk(self, check: Check, failure: Failure) -> Failure:
        can_decide = self._solved or check.form is Form.PROPERTY
        is_first_case = failure.case and failure.case.script == check.cases[0].script
        is_repeatable = failure.steps and not (failure.after_earlier_calls or failure.is_fatal)
        if not (can_decide and check.drawn and is_repeatable) or is_first_case:
            return failure
        if any(case.sample for case in check.cases):  # One run says nothing about odds.
            return failure
        # Both import Hypothesis, which takes longer than a whole check.
        with open_runner(for_a_search(self._suite), self._submission, self._workers) as student:
            if self._solved and check.form is not Form.PROPERTY:
                from grader.feedback.smaller_inputs import smallest_fair

                return smallest_fair(self._solved, self._suite, check, failure, student)
            from grader.search.shrinking import smallest_of_property

            return smallest_of_property(self._suite, check, failure, student)

    def _pruned(self, check: Check, failure: Failure) -> Failure:
        """Without the steps that only look at an object, where it fails without them too."""
        earlier = failure.steps[:-1]
        kept = [at for at, step in enumerate(earlier) if not effects_of(step).only_looks]
        if len(kept) == len(earlier) or not (check.standard and failure.expected):
            return failure
        if failure.stopped:
            return failure
        short = failure.with_only([*kept, len(earlier)])
        case = Case.recorded(short.steps, short.expected, check.standard)
        with open_runner(self._suite, self._submission, self._workers) as runner:
            again = examine(case, runner.run_one(case.script, check.request))
            runner.hand_on()
        if again and again.mismatch is failure.mismatch and len(again.steps) == len(short.steps):
            return again._replace(after_earlier_calls=failure.after_earlier_calls)
        return failure


def _trace_in(seen: Observation) -> Trace:
    return read_trace(seen.probed.get("trace"))
