"""Replays a check's cases against a program. Every format comes through here."""

from collections.abc import Callable
from contextlib import closing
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
from grader.script.steps import Write, source_of

_EARLIER_CASES_TRIED = 4
_MAX_REMEMBERED = 2000
"""In bytes of a script and its reply."""

_TryCase = Callable[[Case], Failure | None]


class Replayed(NamedTuple):
    failure: Failure | None
    changed_arguments: bool = False
    """The program changed an argument where the reference did not, and that is not graded."""


def replay(suite: Suite, check: Check, runner: Runner) -> Replayed:
    if not check.cases:
        raise ValueError(f"the check {check.name} has no cases")
    if check.standard or not any(case.asks_oracle for case in check.cases):
        return _replay(suite, check, runner, None)
    from grader.judge.dodona.oracles import Oracles  # Slow to import, and few checks need it.

    with closing(Oracles(suite, runner)) as oracles:
        return _replay(suite, check, runner, oracles.objection)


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
            is_small = case.standard and len(case.script) + len(reply) < _MAX_REMEMBERED
            found, changes = (_remembered if is_small else _examined)(case, reply, objection)
            changed |= changes
        if check.form is Form.PROPERTY and found and _wants_other_input(found):
            doubts += [(later, None) for later in check.cases[index:]]
            break
        if check.form is Form.PROPERTY and not (found and found.is_fatal):
            doubts += [(case, found)] if found or case.script == wire.EMPTY else []
        elif found:
            runner.start_over()
            if index and _may_be_left_over(found, check, runner) and not attempt(case):
                runner.keep_apart(check.request.start)
                return _replay(suite, check, runner, objection)
            failure = _with_what_comes_first(found, check, index, attempt)
            break
    if doubts:
        from grader.judge.scenarios.properties import Property  # As for Oracles.

        failure = Property(suite, check).first_failure(runner, doubts) or failure
    return Replayed(failure, changed and not failure)


def _examined(case: Case, reply: bytes, objection: Objection | None) -> Replayed:
    failure = examine(case, reply, objection)
    if failure or not case.standard or case.standard.arguments:
        return Replayed(failure)
    pairs = zip(case.shown, wire.read_reply(reply), strict=False)
    return Replayed(None, any(seen.changed and not shown.changed for shown, seen in pairs))


# Many in a class give the same reply, such as a right answer with its list sorted in place.
_remembered = lru_cache(maxsize=4096)(_examined)


def _wants_other_input(failure: Failure) -> bool:
    """The recorded lines answer the reference's questions. A dialogue may answer the program's."""
    return bool(failure.stopped and failure.stopped.reason is StopReason.INPUT)


def _may_be_left_over(failure: Failure, check: Check, runner: Runner) -> bool:
    """Whether an earlier case in the same worker could be the cause, and may not count."""
    if not runner.may_share(check.request.start):
        return False
    reason = failure.stopped.reason if failure.stopped else None
    # The limit is for one case, and a cache holds on to those before it.
    if reason is StopReason.MEMORY:
        return True
    is_a_run = check.request.start is Start.NOTHING
    return is_a_run and not (runner.forgets or (reason and reason.is_timeout))


def _with_what_comes_first(
    failure: Failure, check: Check, index: int, attempt: _TryCase
) -> Failure:
    """A student who tries the failing call must see it fail, so find what has to come first."""
    case, standard = check.cases[index], check.standard
    if not standard:
        return _narrowed(failure)
    if not index or failure.is_fatal or check.request.start is Start.NOTHING or attempt(case):
        return failure
    earlier = check.cases[:index]
    for other in dict.fromkeys((*earlier[:_EARLIER_CASES_TRIED], earlier[-1])):
        both = Case.recorded(other.steps + case.steps, other.shown + case.shown, standard)
        if found := attempt(both):
            return found._replace(after_earlier_calls=True)
    return failure._replace(after_earlier_calls=True)


def _narrowed(failure: Failure) -> Failure:
    """Of a long script: the last step, and those that share a variable, file or seed with it."""
    from grader.script.effects import effects_of  # Only a failure needs it.

    steps = failure.steps
    effects = list(map(effects_of, steps))
    variables = frozenset().union(*(effect.binds for effect in effects))
    *earlier, last = range(len(steps))
    kept, needed, seeded = [last], effects[last].reads & variables, False
    for at in reversed(earlier):
        step, effect = steps[at], effects[at]
        seeds = effect.seeds and not seeded
        writes = isinstance(step, Write) and step.name in source_of(steps[last])
        if seeds or writes or needed & (effect.reads | effect.binds):
            seeded |= seeds
            kept.append(at)
            needed = (needed - effect.binds) | (effect.reads & variables)
    return failure.with_only(kept[::-1])
