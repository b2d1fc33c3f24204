"""Takes one submission through all checks of a suite."""

import re

from grader.course.model import MAIN, Check, Form, Mistake, Suite
from grader.course.recording import digest
from grader.judge import rules, scripts
from grader.judge.compare import Failure, Mismatch
from grader.judge.observation import TIMEOUTS
from grader.judge.replay import examine, mode_for, replay
from grader.judge.runner import Runner
from grader.judge.submission import Submission
from grader.judge.verdict import Outcome, Status, Verdict
from grader.judge.workers import Workers


def judge(
    suite: Suite, submission: Submission, workers: Workers, fail_fast: bool = False
) -> Verdict:
    """With `fail_fast`, all that follows the first failure is skipped. Raises WorkerError."""
    if not suite.checks:
        raise ValueError(f"{suite.exercise} has no checks")
    if submission.unreadable:
        return Verdict(submission, _all_fail(suite.checks, Mismatch.UNREADABLE))
    if not suite.variants:
        return _judge(suite, submission, workers, fail_fast)
    return _best_of_variants(suite, submission, workers, fail_fast)


def _best_of_variants(
    suite: Suite, submission: Submission, workers: Workers, fail_fast: bool
) -> Verdict:
    from grader.judge.dodona.variants import readings
    from grader.judge.outline import Outline

    # Some Dodona tests expect silence, and a pass needs a positive answer.
    if Outline(submission.source).is_all_blank():
        return Verdict(submission, _all_fail(suite.checks, Mismatch.NOT_STARTED))
    verdicts = []
    for reading in readings(suite, submission.source):
        verdicts.append(verdict := _judge(reading, submission, workers, fail_fast))
        if verdict.syntax or all(one.status is Status.PASSED for one in verdict.outcomes):
            return verdict
    return max(verdicts, key=lambda one: sum(o.status is Status.PASSED for o in one.outcomes))


def _judge(suite: Suite, submission: Submission, workers: Workers, fail_fast: bool) -> Verdict:
    with Runner(workers, suite, submission.source) as runner:
        if runner.syntax:
            untouched = _is_stub(suite, submission)
            mismatch = Mismatch.NOT_STARTED if untouched else Mismatch.SYNTAX
            return Verdict(submission, _all_fail(suite.checks, mismatch), runner.syntax)
        outcomes: list[Outcome] = []
        for check in suite.checks:
            failed = [outcome for outcome in outcomes if outcome.failure]
            cause = next((one for one in failed if fail_fast or _blocks(one, check)), None)
            if cause:
                outcomes.append(Outcome(check, Status.SKIPPED, explained_by=cause.check.name))
            else:
                outcomes.append(_decide(suite, check, submission, runner, outcomes))
        if not any(outcome.failure for outcome in outcomes):
            return Verdict(submission, tuple(outcomes), None, runner.load_problems)
        problems = runner.load_problems
        mistakes = () if fail_fast else _known_mistakes(suite, outcomes, runner)
    return Verdict(submission, _mark_blank(suite, submission, outcomes), None, problems, mistakes)


def _decide(
    suite: Suite, check: Check, submission: Submission, runner: Runner, earlier: list[Outcome]
) -> Outcome:
    related = [one for one in earlier if check.target in (one.check.target, MAIN)]
    skipped = Outcome(
        check, Status.SKIPPED, explained_by=next((o.check.name for o in related if o.failure), None)
    )
    changed = False
    try:
        if check.form is Form.FORBIDS:
            failure = rules.find_forbidden(check, submission.source)
            # Leaving something out earns points only in code that does something right.
            if not failure and not any(one.status is Status.PASSED for one in related):
                return skipped
        elif check.form is Form.CALLS:
            seen = rules.watch_call(suite, check, runner)
            if seen is False and skipped.explained_by:
                return skipped
            never_ran = Failure(Mismatch.NO_CALL, note=check.names[0])
            failure = None if seen is True else seen or never_ran
        elif check.from_dodona:
            from grader.judge.dodona import replay as dodona

            failure = dodona.replay(suite, check, runner, submission.source)
        else:
            failure, changed = replay(suite, check, runner)
    except Exception as error:
        runner.retire()
        return Outcome(check, Status.ERROR, error=error)
    status = Status.FAILED if failure else Status.PASSED
    return Outcome(check, status, failure, changed_arguments=changed)


def _blocks(failed: Outcome, check: Check) -> bool:
    """Whether a timeout makes it pointless to wait for `check` as well."""
    assert failed.failure
    stopped = failed.failure.observed[-1].stopped if failed.failure.observed else None
    if not stopped or stopped.reason not in (*TIMEOUTS, "memory"):
        return False
    if failed.check.target != check.target or check.form is Form.FORBIDS:
        return False
    # One method that hangs leaves the checks that never call it their points.
    method = re.search(r"\.\w+\(", scripts.source(failed.failure.steps[-1]))
    if not method or failed.failure.steps[-1][0] == "call" or not check.cases:
        return True
    return any(method[0].encode() in case.script for case in check.cases)


def _all_fail(checks: tuple[Check, ...], mismatch: Mismatch) -> tuple[Outcome, ...]:
    first, *rest = checks
    return (
        Outcome(first, Status.FAILED, Failure(mismatch)),
        *(Outcome(check, Status.SKIPPED, explained_by=first.name) for check in rest),
    )


def _is_stub(suite: Suite, submission: Submission) -> bool:
    return digest(submission.source.encode("utf-8", "replace")) == suite.stub_digest


def _mark_blank(
    suite: Suite, submission: Submission, outcomes: list[Outcome]
) -> tuple[Outcome, ...]:
    """What has not been begun earns nothing, though doing nothing may satisfy a law."""
    from grader.judge.outline import Outline

    outline = Outline(submission.source)
    if outline.is_all_blank() or _is_stub(suite, submission):
        return _all_fail(suite.checks, Mismatch.NOT_STARTED)
    by_name = {outcome.check.name: outcome for outcome in outcomes}
    for target in {one.check.target for one in outcomes if one.failure}:
        if outline.is_blank(target):
            checks = tuple(check for check in suite.checks if check.target == target)
            by_name |= {one.check.name: one for one in _all_fail(checks, Mismatch.NOT_STARTED)}
    return tuple(by_name.values())


def _known_mistakes(suite: Suite, outcomes: list[Outcome], runner: Runner) -> tuple[Mistake, ...]:
    found = []
    for mistake in suite.mistakes:
        failed = [one for one in outcomes if one.failure and one.check.target == mistake.target]
        if not failed:
            continue
        if mistake.case:
            if any(one.failure and one.failure.mismatch is Mismatch.STOPPED for one in failed):
                continue
            reply = runner.run_one(mistake.case.script, mode_for(mistake.target))
            if examine(failed[0].check, mistake.case, reply):
                continue
        found.append(mistake)
    return tuple(found)
