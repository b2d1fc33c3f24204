"""A check on its own, for readers that show each as a test."""

from grader.course.visible import visible
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status
from grader.report.terminal import target_name
from grader.words import say


def label(check: CheckResult, result: Result, language: str) -> str:
    """What to call a check outside the table that groups it under its target."""
    known = [other for other in result.checks if check.hidden or not other.hidden]
    return f"{target_name(check.target, known, language)}: {check.title}"


def explanation(check: CheckResult, result: Result, language: str) -> str:
    """Why it did not pass: its own message, or else the first line of what explains it."""
    if check.message or check.status is Status.PASSED:
        return check.message
    for cause in result.checks:
        if cause.name == check.explained_by:
            if cause.hidden and not check.hidden:
                return say(language, "work.hidden-cause")
            return f"{label(cause, result, language)}: {cause.summary}"
    return visible(result.message) or say(language, "status.error")
