"""Decides the checks that are about how a program is written."""

from grader.course.model import MAIN, Check, Suite
from grader.judge.compare import Failure, Mismatch
from grader.judge.observation import read_frame
from grader.judge.replay import mode_for
from grader.judge.runner import Runner
from grader.worker import wire

_CASES_WATCHED = 24


def watch_call(suite: Suite, check: Check, runner: Runner) -> Failure | bool:
    """True if the call was seen, False if no case ran far enough to tell.

    One call is enough: an early `return` for an easy input is no way around the rule.
    """
    scripts = []
    for other in suite.checks:
        if other.target == check.target:
            cases = other.cases[:: len(other.cases) // _CASES_WATCHED + 1]
            scripts += [case.script for case in cases if case.script != b"[]"]
    failure: Failure | bool = False
    for batch in (scripts[:1], scripts[1:]):
        replies = runner.run(batch, mode_for(check.target), check.names[0]) if batch else ()
        for script, reply in zip(batch, replies, strict=False):
            steps = wire.loads(script)
            observed = read_frame(reply, len(steps))
            if any(seen.called for seen in observed):
                return True
            if not failure and not any(seen.raised or seen.stopped for seen in observed):
                failure = Failure(Mismatch.NO_CALL, steps, (), observed, check.names[0])
    return failure


def find_forbidden(check: Check, source: str) -> Failure | None:
    from grader.judge.constructs import first_use
    from grader.judge.outline import Outline

    found = first_use(Outline(source), check.names, None if check.target == MAIN else check.target)
    return Failure(Mismatch.CONSTRUCT, note=found[1], line=found[0]) if found else None
