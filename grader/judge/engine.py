"""Takes one submission through all checks of a suite."""

from collections.abc import Sequence
from importlib import import_module

from grader.course.model import MAIN, Check, Form, KnownMistake, Suite
from grader.course.work.project import imported_by
from grader.course.work.submission import Submission
from grader.execution.errors import WorkerError
from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.judge import rules
from grader.judge.compare import examine
from grader.judge.failure import Failure, Mismatch
from grader.judge.isolation import open_runner
from grader.judge.outline import Outline, compiles
from grader.judge.replay import replay
from grader.judge.tests import Tests
from grader.judge.verdict import Outcome, Status, Verdict
from grader.script.observations import StopReason
from grader.script.requests import Request
from grader.script.steps import module_name


def judge(
    suite: Suite, submission: Submission, workers: Workers, fail_fast: bool = False
) -> Verdict:
    """With `fail_fast`, all that follows the first failure is skipped.

    Where a worker fails for no cause in the program, all is tried once more. Raises WorkerError.
    """
    if not suite.checks:
        raise ValueError(f"{suite.exercise} has no checks")
    if submission.unreadable:
        return Verdict(submission, _all_fail(suite.checks, Mismatch.UNREADABLE))
    decide = _best_of_variants if suite.variants else _judge
    try:
        return decide(suite, submission, workers, fail_fast)
    except WorkerError:
        return decide(suite, submission, workers, fail_fast)


def _best_of_variants(
    suite: Suite, submission: Submission, workers: Workers, fail_fast: bool
) -> Verdict:
    from grader.judge.dodona.variants import readings  # Only Dodona needs `difflib`.

    # Some Dodona tests expect silence, and a pass needs a positive answer.
    if _is_all_blank(submission, Outline.of(submission)):
        return Verdict(submission, _all_fail(suite.checks, Mismatch.NOT_STARTED))
    verdicts = []
    for reading in readings(suite, submission.source):
        verdicts.append(verdict := _judge(reading, submission, workers, fail_fast))
        if verdict.syntax or verdict.all_pass:
            return verdict
        if any(map(_timed_out, verdict.outcomes)):
            break  # The time is for the whole submission, and it has been used.
    return max(verdicts, key=lambda verdict: verdict.passes)


def _judge(suite: Suite, submission: Submission, workers: Workers, fail_fast: bool) -> Verdict:
    with open_runner(suite, submission, workers) as runner:
        broken = _behind_a_syntax_error(suite, submission) if runner.syntax else []
        is_stub = _is_stub(suite, submission)
        if runner.syntax and (is_stub or len(broken) == len(suite.checks)):
            mismatch = Mismatch.NOT_STARTED if is_stub else Mismatch.SYNTAX
            return Verdict(submission, _all_fail(suite.checks, mismatch), runner.syntax)
        settled = _by_name(_all_fail(broken, Mismatch.SYNTAX))
        # One failure shows that a stub is not started, and a new student has a course full.
        fail_fast = fail_fast or is_stub
        outcomes: list[Outcome] = []
        tests = Tests(suite.checks, runner, fail_fast)
        for check in suite.checks:
            failed = [outcome for outcome in outcomes if outcome.failure]
            blocking = [outcome for outcome in failed if fail_fast or _blocks(outcome, check)]
            if check.name in settled:
                outcomes.append(settled[check.name])
            elif blocking:
                outcomes.append(Outcome(check, Status.SKIPPED, explained_by=blocking[0].check.name))
            else:
                check = _with_free_questions(check, failed)
                outcomes.append(_decide(suite, check, runner, tests, outcomes))
        problems = runner.load_problems
        if not any(outcome.failure for outcome in outcomes):
            runner.hand_on()  # It may be tried on more cases.
            return Verdict(submission, tuple(outcomes), None, problems)
        runner.require_room()
        known = () if fail_fast else suite.mistakes
        mistakes = tuple(mistake for mistake in known if _is_made(mistake, outcomes, runner))
        runner.hand_on()  # The failure will be shrunk and traced.
    marked = _mark_blank(suite, submission, outcomes)
    return Verdict(submission, marked, runner.syntax, problems, mistakes)


def _behind_a_syntax_error(suite: Suite, submission: Submission) -> list[Check]:
    """The checks whose target is in a file that does not compile, or in one that imports it."""
    sources = submission.sources
    broken = {file for file, text in sources.items() if not compiles(text)}
    if len(sources) == 1 or not broken:
        return list(suite.checks)
    imports = {
        file: imported_by(file, text.encode(errors="replace")) for file, text in sources.items()
    }
    while importers := {file for file in imports if broken.intersection(imports[file])} - broken:
        broken |= importers
    homes = {
        target: file
        for file, names in suite.modules
        for check in suite.checks
        if (target := check.target) in names or target.rpartition(".")[0] == module_name(file)
    }
    return [
        check
        for check in suite.checks
        if homes.get(check.target, submission.entry) in broken
        or (check.form.is_rule and check.target == MAIN)
    ]


def _with_free_questions(check: Check, failed: list[Outcome]) -> Check:
    """The words of a question cost one check at most."""
    has_cost = any(
        outcome.check.target == check.target
        or (outcome.failure and outcome.failure.mismatch is Mismatch.PROMPT)
        for outcome in failed
    )
    return check.with_standard(questions=()) if has_cost and check.standard else check


def _decide(
    suite: Suite, check: Check, runner: Runner, tests: Tests, earlier: list[Outcome]
) -> Outcome:
    related = [outcome for outcome in earlier if check.target in (outcome.check.target, MAIN)]
    cause = next((outcome.check.name for outcome in related if outcome.failure), None)
    changed = False
    try:
        if check.form.is_rule:
            failure = rules.broken(suite, check, runner)
            if _says_nothing(check.form, failure, related):
                return Outcome(check, Status.SKIPPED, explained_by=cause)
        elif check.form.is_planned:
            if cause:
                return Outcome(check, Status.SKIPPED, explained_by=cause)
            planned = import_module(f"grader.judge.planned.{check.form}")
            failure = planned.first_failure(check, runner)
        elif check.form is Form.TEST:
            failure = tests.failure_of(check)
        else:
            fixed = check._replace(cases=tuple(case for case in check.cases if not case.sample))
            failure, changed = replay(suite, fixed, runner) if fixed.cases else (None, False)
            if not failure and len(fixed.cases) < len(check.cases):
                from grader.judge.chance import odds  # Slow to import, and few checks need it.

                failure = odds.first_failure(check, runner)
    except WorkerError:
        raise
    except Exception as error:
        runner.retire()
        return Outcome(check, Status.ERROR, error=error)
    status = Status.FAILED if failure else Status.PASSED
    return Outcome(check, status, failure, changed_arguments=changed)


def _says_nothing(rule: Form, failure: Failure | None, related: list[Outcome]) -> bool:
    if not failure:  # A way of writing earns points only in code that does something right.
        return rule is not Form.CALLS and all(
            outcome.status is not Status.PASSED for outcome in related
        )
    # Code that breaks down may never get to what is required.
    unreached = not failure.steps if rule is Form.CALLS else rule is Form.REQUIRES and failure.place
    return bool(unreached) and any(outcome.failure for outcome in related)


def _timed_out(outcome: Outcome) -> bool:
    stopped = outcome.failure and outcome.failure.stopped
    return bool(stopped and (stopped.reason.is_timeout or stopped.reason is StopReason.MEMORY))


def _blocks(failed: Outcome, check: Check) -> bool:
    """Whether a timeout makes it pointless to wait for `check` as well."""
    if not _timed_out(failed) or failed.check.target != check.target or check.form is Form.FORBIDS:
        return False
    if Form.TEST in (failed.check.form, check.form):
        return False
    from grader.script.effects import effects_of  # Only a failure needs it.

    assert failed.failure
    # One method that hangs leaves the checks that never call it their points.
    methods = [callee.name for callee in effects_of(failed.failure.steps[-1]).calls if callee.owner]
    if not methods or not check.cases:
        return True
    steps = (step for case in check.cases for step in case.steps)
    return any(callee.name == methods[0] for step in steps for callee in effects_of(step).calls)


def _all_fail(checks: Sequence[Check], mismatch: Mismatch) -> tuple[Outcome, ...]:
    return (
        *(Outcome(check, Status.FAILED, Failure(mismatch)) for check in checks[:1]),
        *(Outcome(check, Status.SKIPPED, explained_by=checks[0].name) for check in checks[1:]),
    )


def _by_name(outcomes: Sequence[Outcome]) -> dict[str, Outcome]:
    return {outcome.check.name: outcome for outcome in outcomes}


def _is_stub(suite: Suite, submission: Submission) -> bool:
    return submission.digest in suite.stub_digest.split()


def _is_all_blank(submission: Submission, outline: Outline) -> bool:
    return outline.is_all_blank() and not any(submission.broken_cells())


def _mark_blank(
    suite: Suite, submission: Submission, outcomes: list[Outcome]
) -> tuple[Outcome, ...]:
    """What has not been begun earns nothing, though doing nothing may satisfy a property."""
    outline = Outline.of(submission)
    # A docstring may be all that there is to a file of tests.
    is_read = any(outcome.failure and outcome.failure.complaint for outcome in outcomes)
    if (_is_all_blank(submission, outline) and not is_read) or _is_stub(suite, submission):
        return _all_fail(suite.checks, Mismatch.NOT_STARTED)
    by_name = _by_name(outcomes)
    for target in {outcome.check.target for outcome in outcomes if outcome.failure}:
        is_broken = any(cell.defines(target) for cell, _ in submission.broken_cells())
        if outline.is_blank(target) and not is_broken:
            checks = tuple(check for check in suite.checks if check.target == target)
            by_name |= _by_name(_all_fail(checks, Mismatch.NOT_STARTED))
    return tuple(by_name.values())


def _is_made(mistake: KnownMistake, outcomes: list[Outcome], runner: Runner) -> bool:
    failed = [
        outcome
        for outcome in outcomes
        if outcome.failure and outcome.check.target == mistake.target
    ]
    if not (failed and (case := mistake.case)):
        return bool(failed)
    if any(outcome.failure and outcome.failure.stopped for outcome in failed):
        return False
    check = failed[0].check
    reply = runner.run_one(case.script, Request() if check.form is Form.TEST else check.request)
    return not examine(case._replace(how=check.standard or case.how), reply)
