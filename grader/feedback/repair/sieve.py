"""Tries many edits on a few cases, in one worker. What gets through still has to be judged."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, partial
from operator import call

from grader.course.model import Check, Form
from grader.execution.errors import WorkerError
from grader.execution.runner import Runner
from grader.feedback.repair.edits import Edited
from grader.judge.compare import ending_failure, examine
from grader.script import wire
from grader.script.case import Case
from grader.script.observations import StopReason
from grader.script.requests import Probe, Request, Start
from grader.script.steps import Edit
from grader.worker.probes.coverage import OverBudget

_MAX_STOPS = 4


class Fate(Enum):
    RIGHT = auto()
    WRONG = auto()
    OVER_BUDGET = auto()


class Sieve:
    """An edit that makes a step take over `lines` lines is taken for an endless loop."""

    def __init__(self, runner: Runner, lines: int) -> None:
        self._runner, self.lines = runner, lines
        self._stops = 0

    def passing(
        self, candidates: Sequence[Edited], check: Check, cases: Sequence[Case]
    ) -> list[Edited]:
        """A case that takes too many lines says nothing, as long as some other one is right."""
        found = self.fates(candidates, check, cases).items()
        return [
            edited for edited, fates in found if Fate.RIGHT in fates and Fate.WRONG not in fates
        ]

    def fates(
        self, candidates: Sequence[Edited], check: Check, cases: Sequence[Case]
    ) -> dict[Edited, list[Fate]]:
        """Of each edit that can be run. It gives up after a few have taken their worker down."""
        loads = check.request.start is Start.DEFINITIONS
        probe = Probe("fuse", (str(self.lines),))
        request = check.request._replace(start=Start.NOTHING, probes=(probe,))
        judges = [cache(partial(_judged, check, case)) for case in cases]  # Most replies repeat.
        found = {}
        while candidates and self._stops < _MAX_STOPS:
            scripts = []
            for _, file, source in candidates:
                scripts += [wire.write_script([Edit(file, source, loads)])]
                scripts += [case.script for case in cases]
            replies = self._replies(scripts, request)
            starts = range(0, len(replies), len(cases) + 1)
            for candidate, start in zip(candidates, starts, strict=False):
                editing, *answers = own = replies[start : start + len(cases) + 1]
                if own[-1].startswith(wire.LAST):
                    self._stops += 1
                elif not wire.read_reply(editing, 1)[0].raised:
                    found[candidate] = list(map(call, judges, answers))
            candidates = candidates[len(starts) :]
        return found

    def _replies(self, scripts: Sequence[bytes], request: Request) -> list[bytes]:
        """An edit may harm its worker, or end it: `open(5)` is the way to the judge."""
        replies: list[bytes] = []
        try:
            replies += self._runner.run(scripts, request)
        except WorkerError:
            replies.append(wire.write_stop(StopReason.CRASH))
        self._runner.retire()
        return replies


def _judged(check: Check, case: Case, reply: bytes) -> Fate:
    expectations = case.expectations
    observed = wire.read_reply(reply, len(expectations))
    if any(seen.raised and seen.raised.kind == OverBudget.__name__ for seen in observed):
        return Fate.OVER_BUDGET
    if check.form is Form.PROPERTY or case.asks_oracle:  # Another answer may be right too.
        fails = any(map(ending_failure, expectations, observed))
    else:
        fails = bool(examine(case, reply))
    return Fate.WRONG if fails else Fate.RIGHT
