"""Replays a check's cases against a program. Every format comes through here."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import lru_cache
from typing import NamedTuple

from grader.course.model import Check, Form, Suite
from grader.execution.runner import Runner
from grader.judge.compare import Objection, examine
from grader.judge.failure import Failure
from grader.script import wire
from grader.script.case import Case
from grader.script.observations import StopReason
from grader.script.requests import Start

_EARLIER_CASES_TRIED = 4
_MAX_REMEMBERED = 2000
"""In bytes of a script and its reply."""

Attempt = Callable[[Case], Failure | None]


class Replayed(NamedTuple):
    failure: Failure | None
    changed_arguments: bool = False
    """The program changed an argument where the reference did not, and that is not graded."""


def replay(suite: Suite, check: Check, runner: Runner) -> Replayed:
    if not check.cases:
        raise ValueError(f"the check {check.name} has no cases")
    with ExitStack() as stack:
        objection = None
        if not check.standard and any(case.asks_oracle for case in check.cases):
            from grader.judge.dodona.oracles import Oracles

            objection = stack.enter_context(closing(Oracles(suite, runner))).objection
        return _replay(suite, check, runner, objection)


def _replay(suite: Suite, check: Check, runner: Runner, objection: Objection | None) -> Replayed:
    def attempt(case: Case) -> Failure | None:
        return examine(case, runner.run_one(case.script, check.request), objection)

    # Some tasks allow several answers, so where one differs a property itself decides.
    doubts: list[tuple[Case, Failure | None]] = []
    failure, changed = None, False
    replies = runner.run([case.script for case in check.cases], check.request)
    for index, (case, reply) in enumerate(zip(check.cases, replies, strict=True)):
        if reply == case.answers != wire.EMPTY and not objection:
            continue
        found = None
        if case.script != wire.EMPTY:
            found, changes = _examined(case, reply, objection)
            changed |= changes
        if check.form is Form.PROPERTY and found and _wants_other_input(found):
            doubts += [(later, None) for later in check.cases[index:]]
            break
        if check.form is Form.PROPERTY and not (found and found.is_fatal):
            doubts += [(case, found)] if found or case.script == wire.EMPTY else []
        elif found:
            runner.start_over()
            if index and _may_be_left_over(found, check, runner) and not attempt(case):
                runner.isolates = True
                return _replay(suite, check, runner, objection)
            failure = _with_what_comes_first(found, check, index, attempt)
            break
    if doubts:
        from grader.judge.scenarios.properties import Property

        failure = Property(suite, check).first_failure(runner, doubts) or failure
    return Replayed(failure, changed and not failure)


def _examined(case: Case, reply: bytes, objection: Objection | None) -> Replayed:
    if case.standard and len(case.script) + len(reply) < _MAX_REMEMBERED:
        return _remembered(case, reply)
    failure = examine(case, reply, objection)
    return Replayed(failure, not failure and _changes_arguments(case, reply))


@lru_cache(maxsize=4096)
def _remembered(case: Case, reply: bytes) -> Replayed:
    """Many in a class give the same reply, such as a right answer with its list sorted in place."""
    failure = examine(case, reply)
    return Replayed(failure, not failure and _changes_arguments(case, reply))


def _wants_other_input(failure: Failure) -> bool:
    """The recorded lines answer the reference's questions. A dialogue may answer the program's."""
    return bool(failure.stopped and failure.stopped.reason is StopReason.INPUT)


def _changes_arguments(case: Case, reply: bytes) -> bool:
    if not case.standard or case.standard.arguments:
        return False
    pairs = zip(case.shown, wire.read_reply(reply), strict=False)
    return any(seen.changed and not shown.changed for shown, seen in pairs)


def _may_be_left_over(failure: Failure, check: Check, runner: Runner) -> bool:
    """Whether an earlier run of the program in the same worker could be the cause."""
    if check.request.start is not Start.NOTHING or runner.isolates:
        return False
    reason = failure.stopped.reason if failure.stopped else None
    # Even a module without settings may hold on to a run's objects, as the caches of `typing` do.
    return reason is StopReason.MEMORY or not (runner.forgets or (reason and reason.is_timeout))


def _with_what_comes_first(failure: Failure, check: Check, index: int, attempt: Attempt) -> Failure:
    """A student who tries the failing call must see it fail, so find what has to come first."""
    case, standard = check.cases[index], check.standard
    if not standard:
        from grader.judge.relevance import narrowed

        return narrowed(failure)
    if not index or failure.is_fatal or check.request.start is Start.NOTHING or attempt(case):
        return failure
    earlier = check.cases[:index]
    for other in dict.fromkeys((*earlier[:_EARLIER_CASES_TRIED], earlier[-1])):
        both = Case.recorded(other.steps + case.steps, other.shown + case.shown, standard)
        if found := attempt(both):
            return found._replace(after_earlier_calls=True)
    return failure._replace(after_earlier_calls=True)
