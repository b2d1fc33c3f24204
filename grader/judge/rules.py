"""Decides the checks that are about how a program is written."""

import ast
from collections.abc import Iterator, Sequence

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


def broken(suite: Suite, check: Check, runner: Runner) -> Failure | None:
    """Of something that is lacking, the failure has no steps if no case ran far enough to tell."""
    is_of_all = check.target == MAIN and check.form is not Form.CALLS
    related = [other for other in suite.checks if is_of_all or other.target == check.target]
    if check.form is Form.CALLS:
        # One call is enough: an early `return` for an easy input is no way around the rule.
        probe = Probe("recursion" if check.names[0] == check.target else "calls", check.names)
        return _unless_seen(Failure(Mismatch.NO_CALL, note=check.names[0]), related, probe, runner)
    outline = Outline.of(Submission(runner.job.sources, runner.job.entry))
    code = outline.tree.body if is_of_all else outline.code_of(check.target)
    rule = _forbidden_use if check.form is Form.FORBIDS else _missing_construct
    return rule(check.names, outline, code, related, runner)


def _missing_construct(
    names: Sequence[str],
    outline: Outline,
    code: list[ast.stmt],
    related: list[Check],
    runner: Runner,
) -> Failure | None:
    """A construct counts where it is written in the code, and a case runs it."""
    runs_main = any(check.target == MAIN and check.standard for check in related)
    watched = [outline.tree] if runs_main else outline.functions()
    in_sight = {node for root in watched for node in ast.walk(root)}
    for name in names:
        uses = [
            use
            for use in uses_of(outline, [name], code)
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


def _forbidden_use(
    names: Sequence[str],
    outline: Outline,
    code: list[ast.stmt],
    related: list[Check],
    runner: Runner,
) -> Failure | None:
    """From the program's text; and from a run, where the text may not show all."""
    if uses := uses_of(outline, names, code):
        return Failure(Mismatch.CONSTRUCT, note=uses[0].name, place=uses[0].place)
    # Only a run tells `self.left.size()` in `size` from `self.items.append(x)` in `append`.
    if functions := watched_for_recursion(code) if "recursion" in names else []:
        probe = Probe(
            "recursion", tuple(getattr(function, "name", "<lambda>") for function in functions)
        )
        for place in map(wire.read_place, _findings(related, probe, runner)):
            if place and any(_holds(function, place) for function in functions):
                return Failure(Mismatch.CONSTRUCT, note="recursion", place=place)
    if may_hide_names(outline) or len(outline.trees) > 1:
        for found in _findings(related, Probe("uses", tuple(names)), runner):
            match found:
                case [str(name), where] if name in names:
                    return Failure(Mismatch.CONSTRUCT, note=name, place=wire.read_place(where))
    return None


def _holds(function: Function | ast.Lambda, place: Place) -> bool:
    start = place_of(function)
    is_after = start is not None and start.file == place.file and start.line <= place.line
    return is_after and place.line <= (function.end_lineno or 0)


def _findings(checks: list[Check], probe: Probe, runner: Runner) -> Iterator[object]:
    shown = (seen for _, observed in _watched(checks, probe, runner) for seen in observed)
    return filter(None, (seen.probed.get(probe.name) for seen in shown))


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
