"""Replays a check's recorded cases against a program."""

from collections.abc import Callable
from typing import NamedTuple

from grader.course.model import MAIN, Case, Check, Form, Suite
from grader.judge.compare import Failure, Mismatch, first_failure
from grader.judge.observation import read_frame
from grader.judge.runner import Mode, Runner
from grader.worker import wire

_EARLIER_CASES_TRIED = 4


class Replayed(NamedTuple):
    failure: Failure | None
    changed_arguments: bool = False
    """The program changed an argument where the reference did not, and that is not graded."""


def mode_for(target: str) -> Mode:
    return Mode.PLAIN if target == MAIN else Mode.LOAD


def replay(suite: Suite, check: Check, runner: Runner) -> Replayed:
    if not check.cases:
        raise ValueError(f"the check {check.name} has no cases")
    doubts: list[tuple[int, Failure | None]] = []
    changed = False
    replies = runner.run([case.script for case in check.cases], mode_for(check.target))
    for index, (case, reply) in enumerate(zip(check.cases, replies, strict=True)):
        if reply == case.expected != b"[]":
            continue
        failure = examine(check, case, reply) if case.script != b"[]" else None
        changed |= b'"changed":' in reply and b'"changed":' not in case.expected
        if check.form is Form.LAW and (failure or case.script == b"[]") and not _fatal(failure):
            doubts.append((index, failure))
        elif failure:
            runner.retire()
            return _ask_law(suite, check, runner, doubts) or Replayed(
                _in_isolation(check, index, failure, runner)
            )
    return _ask_law(suite, check, runner, doubts) or Replayed(None, changed)


def examine(check: Check, case: Case, reply: bytes) -> Failure | None:
    steps = wire.loads(case.script)
    observed = read_frame(reply, len(steps))
    failure = first_failure(steps, read_frame(case.expected), observed, check.comparison)
    return failure._replace(seed=case.seed) if failure else None


def _fatal(failure: Failure | None) -> bool:
    return bool(failure and failure.mismatch in (Mismatch.STOPPED, Mismatch.FORBIDDEN))


def _ask_law(
    suite: Suite, check: Check, runner: Runner, doubts: list[tuple[int, Failure | None]]
) -> Replayed | None:
    """Some tasks allow several answers, so where one differs the law itself decides."""
    if not doubts:
        return None
    from grader.judge.laws import Law

    law = Law(suite, check)
    for index, found in doubts:
        if failure := law.decide(runner, check.cases[index], found):
            runner.retire()
            return Replayed(failure._replace(seed=check.cases[index].seed))
    return None


def _in_isolation(check: Check, index: int, failure: Failure, runner: Runner) -> Failure:
    """A student who tries the failing call must see it fail, so find what has to come first."""
    if index == 0 or _fatal(failure) or check.target == MAIN:
        return failure
    case = check.cases[index]

    def attempt(candidate: Case) -> Failure | None:
        return examine(check, candidate, runner.run_one(candidate.script, Mode.LOAD))

    if attempt(case):
        return failure
    shown = _after_one_other(case, check.cases[:index], attempt) or failure
    return shown._replace(after_earlier_calls=True)


def _after_one_other(
    case: Case, earlier: tuple[Case, ...], attempt: Callable[[Case], Failure | None]
) -> Failure | None:
    for other in dict.fromkeys((*earlier[:_EARLIER_CASES_TRIED], earlier[-1])):
        script = other.script[:-1] + b"," + case.script[1:]
        expected = other.expected[:-1] + b"," + case.expected[1:]
        if failure := attempt(case._replace(script=script, expected=expected)):
            return failure
    return None
