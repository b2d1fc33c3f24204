"""Decides the checks that are about how a program is written."""

import ast
from collections.abc import Iterator

from grader.course.model import MAIN, Check, Form, Suite
from grader.course.work.submission import Submission
from grader.execution.runner import Runner
from grader.judge import tests
from grader.judge.constructs import COMPREHENSIONS, may_hide_names, uses_of, watched_for_recursion
from grader.judge.failure import Failure, Mismatch
from grader.judge.outline import Function, Outline, place_of
from grader.script import wire
from grader.script.case import Case
from grader.script.observations import Observation, Place
from grader.script.requests import Probe

_NEVER_RUN = (ast.Global, ast.Nonlocal)


def missing_call(suite: Suite, check: Check, runner: Runner) -> Failure | None:
    """The failure has no steps if no case ran far enough to tell.

    One call is enough: an early `return` for an easy input is no way around the rule.
    """
    name = check.names[0]
    own = _checks_of(suite, check.target)
    probe = Probe("recursion" if name == check.target else "calls", check.names)
    return _unless_seen(Failure(Mismatch.NO_CALL, note=name), own, probe, runner)


def missing_construct(suite: Suite, check: Check, runner: Runner) -> Failure | None:
    """A construct counts where it is written in the target, and a case runs it."""
    outline, target = _outline_in(runner), _target_of(check)
    related = _checks_of(suite, target)
    runs_main = any(check.target == MAIN and check.standard for check in related)
    watched = [outline.tree] if runs_main else outline.functions()
    in_sight = {node for root in watched for node in ast.walk(root)}
    for name in check.names:
        uses = [
            use
            for use in uses_of(outline, [name], target)
            if name == "comprehension" or not isinstance(use.node, COMPREHENSIONS)
        ]
        failure = Failure(Mismatch.NO_CONSTRUCT, note=name)
        if name == "recursion":
            probe = Probe("recursion")
        elif not uses:
            return failure
        elif any(use.node not in in_sight or isinstance(use.node, _NEVER_RUN) for use in uses):
            continue  # No step is watched while the file is loaded.
        else:
            probe = Probe("reaches", tuple(f"{use.place.line}:{use.place.file}" for use in uses))
        if found := _unless_seen(failure, related, probe, runner):
            return found._replace(place=uses[0].place if uses else None)
    return None


def forbidden_use(suite: Suite, check: Check, runner: Runner) -> Failure | None:
    """From the program's text; and from a run, where the text may not show all."""
    outline, target = _outline_in(runner), _target_of(check)
    if uses := uses_of(outline, check.names, target):
        return Failure(Mismatch.CONSTRUCT, note=uses[0].name, place=uses[0].place)
    related = _checks_of(suite, target)
    if "recursion" in check.names:
        if call := _recursive_call(watched_for_recursion(outline, target), related, runner):
            return Failure(Mismatch.CONSTRUCT, note="recursion", place=call)
    if may_hide_names(outline) or len(outline.trees) > 1:
        for _, observed in _watched(related, Probe("uses", check.names), runner):
            for seen in observed:
                match seen.probed.get("uses"):
                    case [str(name), place] if name in check.names:
                        return Failure(Mismatch.CONSTRUCT, note=name, place=wire.read_place(place))
    return None


def _recursive_call(
    functions: list[Function | ast.Lambda], checks: list[Check], runner: Runner
) -> Place | None:
    """Only a run tells `self.left.size()` in `size` from `self.items.append(x)` in `append`."""
    if not functions:
        return None
    probe = Probe("recursion", tuple(getattr(own, "name", "<lambda>") for own in functions))
    for _, observed in _watched(checks, probe, runner):
        for found in filter(None, (seen.probed.get("recursion") for seen in observed)):
            place = wire.read_place(found)
            if place and any(_holds(function, place) for function in functions):
                return place
    return None


def _holds(function: Function | ast.Lambda, place: Place) -> bool:
    start = place_of(function)
    is_after = start is not None and start.file == place.file and start.line <= place.line
    return is_after and place.line <= (function.end_lineno or 0)


def _checks_of(suite: Suite, target: str | None) -> list[Check]:
    return [check for check in suite.checks if target in (None, check.target)]


def _outline_in(runner: Runner) -> Outline:
    return Outline.of(Submission(runner.job.sources, runner.job.entry))


def _target_of(check: Check) -> str | None:
    """None for a rule about the whole program."""
    return None if check.target == MAIN else check.target


def _unless_seen(
    failure: Failure, checks: list[Check], probe: Probe, runner: Runner
) -> Failure | None:
    """None once the probe sees something; else `failure`, with the first case that ran through."""
    for case, observed in _watched(checks, probe, runner):
        if any(seen.probed for seen in observed):
            return None
        if not failure.steps and not any(seen.raised or seen.stopped for seen in observed):
            failure = failure._replace(steps=case.steps, observed=observed)
    return failure


def _watched(
    checks: list[Check], probe: Probe, runner: Runner
) -> Iterator[tuple[Case, tuple[Observation, ...]]]:
    """The cases of each check, up to one that stops. The first often settles it."""
    for session in tests.sessions(checks):
        for test, reply in tests.replies(session, runner, (probe,)):
            yield test.cases[0], wire.read_reply(reply, 1)
    for check in checks:
        if check.form is Form.TEST:
            continue
        cases = [case for case in check.cases if case.script != wire.EMPTY]
        for batch in filter(None, (cases[:1], cases[1:])):
            request = check.request._replace(probes=(probe,))
            replies = list(runner.run([case.script for case in batch], request))
            for case, reply in zip(batch, replies, strict=False):
                yield case, (observed := wire.read_reply(reply, len(case.steps)))
                if observed[-1].stopped:
                    return
