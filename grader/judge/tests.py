"""Decides the checks that are an author's tests. Those of one folder run in one go."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property

from grader.course.model import MAIN, Check, Form
from grader.execution.runner import Runner
from grader.judge.compare import examine
from grader.judge.failure import Failure
from grader.judge.outline import Outline
from grader.script import wire
from grader.script.observations import Observation, Raised
from grader.script.requests import Probe
from grader.script.steps import Test


class Tests:
    """With `fail_fast`, the first failure stands for the tests after it."""

    def __init__(self, checks: Sequence[Check], runner: Runner, fail_fast: bool) -> None:
        self._checks, self._runner, self._fail_fast = checks, runner, fail_fast
        self._failures: dict[str, Failure | None] = {}

    def failure_of(self, check: Check) -> Failure | None:
        if check.name not in self._failures:
            problems = self._runner.load_problems
            self._run(next(session for session in sessions(self._checks) if check in session))
            if check.hidden:  # What a program raises beside hidden tests may quote them.
                self._runner.load_problems = problems
        return self._failures[check.name]

    def _run(self, pending: list[Check]) -> None:
        """A test that stops its worker costs only itself: a new one goes on with the next."""
        while pending:
            for check, reply in replies(pending, self._runner):
                failure = examine(check.cases[0], reply) or self._lacks_target(check)
                self._failures[check.name] = failure
                if failure and self._fail_fast:
                    self._failures = {later.name: failure for later in pending} | self._failures
                    return
            pending = [check for check in pending if check.name not in self._failures]

    def _lacks_target(self, check: Check) -> Failure | None:
        """A test that expects any error is also content with that of a missing name."""
        if check.target == MAIN or not self._names.isdisjoint((check.target.split(".")[-1], "*")):
            return None
        raised = Raised(("NameError",), f"name {check.target!r} is not defined")
        return examine(check.cases[0], wire.write_reply([Observation(raised=raised)]))

    @cached_property
    def _names(self) -> set[object]:
        """All that the program defines, imports or uses."""
        trees = (Outline(text).tree for text in self._runner.job.sources.values())
        nodes = [node for tree in trees for node in ast.walk(tree)]
        return {getattr(node, field, None) for node in nodes for field in ("id", "name", "asname")}


def sessions(checks: Sequence[Check]) -> list[list[Check]]:
    """The public tests, and the hidden ones, each in pytest's order."""
    tests = [check for check in checks if check.form is Form.TEST]
    tests.sort(key=lambda check: test_of(check).position)
    groups = ([check for check in tests if check.hidden is hidden] for hidden in (False, True))
    return list(filter(None, groups))


def test_of(check: Check) -> Test:
    (step,) = check.cases[0].steps
    assert isinstance(step, Test)
    return step


def replies(
    session: Sequence[Check], runner: Runner, probes: tuple[Probe, ...] = ()
) -> Iterator[tuple[Check, bytes]]:
    """Up to one that stops."""
    scripts = [check.cases[0].script for check in session]
    request = session[0].request._replace(probes=probes)
    return zip(session, runner.run(scripts, request), strict=False)
