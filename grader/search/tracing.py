"""Runs a failing case once more, and follows its lines. No verdict depends on this."""

from grader.course.model import Check, Suite
from grader.course.work.submission import Submission
from grader.execution.errors import WorkerError
from grader.execution.workers import Workers
from grader.judge.failure import Failure, Mismatch
from grader.judge.isolation import open_runner
from grader.script.observations import StopReason
from grader.script.requests import Probe
from grader.script.trace import Trace, read_trace

MAX_LINES = 3000
"""Of one step."""
# Far more than that many lines take. It ends a loop whose `except` swallows the end of the budget.
_SECONDS = 0.5
_WORTH_WAITING_FOR = (StopReason.TIME, StopReason.MEMORY, StopReason.INPUT, StopReason.OUTPUT)


def traces_of(
    suite: Suite, check: Check, failure: Failure, submission: Submission, workers: Workers
) -> tuple[Trace, ...]:
    """One for each step, or none where the program cannot be followed to the last."""
    stopped = failure.stopped
    if not failure.steps or failure.mismatch is Mismatch.FORBIDDEN:
        return ()
    if stopped and (stopped.from_outside or stopped.reason not in _WORTH_WAITING_FOR):
        return ()
    probe = Probe("trace", (str(MAX_LINES),))
    request = check.request._replace(probes=(probe,), seconds=_SECONDS)
    try:
        with open_runner(suite._replace(total_seconds=None), submission, workers) as runner:
            observed = runner.observe(failure.steps, request)
            runner.hand_on()
    except WorkerError:
        return ()
    traces = tuple(read_trace(seen.probed.get("trace")) for seen in observed)
    is_whole = len(traces) == len(failure.steps) and not any(one.is_cut for one in traces[:-1])
    return traces if is_whole else ()
