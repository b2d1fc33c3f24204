"""A check on its own, for readers that show each as a test."""

from grader.course.model import MAIN
from grader.course.visible import visible
from grader.feedback.catalogue import say
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status


def label(check: CheckResult, language: str) -> str:
    """What to call a check outside the table that groups it under its target."""
    target = say(language, "title.main") if check.target == MAIN else visible(check.target)
    return f"{target}: {check.title}"


def explanation(check: CheckResult, result: Result, language: str) -> str:
    """Why it did not pass: its own message, or else the first line of what explains it."""
    if check.message or check.status is Status.PASSED:
        return check.message
    for cause in result.checks:
        if cause.name == check.explained_by:
            return f"{label(cause, language)}: {cause.summary}"
    return visible(result.message) or say(language, "status.error")
