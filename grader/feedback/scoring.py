"""Turns a verdict into a result: points, titles and remarks. Failures are explained elsewhere."""

from grader.course.model import MAIN, Check, Form, Suite, in_language, tidy
from grader.course.visible import visible
from grader.feedback.blocks import Paragraph
from grader.feedback.remarks import remarks
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Outcome, Status, Verdict
from grader.words import Words, say


def scored(suite: Suite, verdict: Verdict, language: str, file: str) -> Result:
    checks = [_scored(outcome, language) for outcome in verdict.outcomes]
    errors = [check.summary for check in checks if check.status is Status.ERROR]
    status = Status.PASSED if verdict.all_pass else Status.FAILED
    return Result(
        None,
        suite.exercise,
        Status.ERROR if errors else status,
        tidy(sum(check.score for check in checks)),
        suite.max_score,
        tuple(checks),
        file,
        remarks(verdict, language),
        errors[0] if errors else "",
    )


def ungraded(suite: Suite, status: Status, message: str, language: str) -> Result:
    """An `error` or `missing` result, which still lists every check."""
    each = Status.ERROR if status is Status.ERROR else Status.SKIPPED
    checks = tuple(_scored(Outcome(check, each), language) for check in suite.checks)
    return Result(None, suite.exercise, status, 0, suite.max_score, checks, message=message)


def title_of(check: Check, language: str) -> str:
    if check.title:
        return visible(in_language(check.title, language), keep="")
    key = f"result.title.{check.form}"
    if check.form is Form.REFERENCE and check.target == MAIN:
        key = "result.title.reference-main"
    names = (
        name if check.form is Form.CALLS else construct(name, language) for name in check.names
    )
    return say(language, key, names=", ".join(names))


def construct(name: str, language: str) -> str:
    """What a rule is about. A keyword or a name of Python's is the same in each language."""
    return Words(language).find(f"result.construct.{name}") or name


def _scored(outcome: Outcome, language: str) -> CheckResult:
    check = outcome.check
    fault = ""
    if outcome.error:
        problem = Words(language).show(outcome.error) or type(outcome.error).__name__
        fault = say(language, "result.fault", problem=visible(problem, keep=""))
    return CheckResult(
        check.name,
        check.kind,
        check.target,
        title_of(check, language),
        outcome.status,
        check.points if outcome.status is Status.PASSED else 0,
        check.points,
        summary=fault,
        blocks=(Paragraph(fault),) if fault else (),
        explained_by=outcome.explained_by,
        hidden=check.hidden,
    )
