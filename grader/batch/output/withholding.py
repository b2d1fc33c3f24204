"""Keeps the hidden checks out of what a student gets back.

A program can put whatever it has seen in an error, a printed line or a variable, so nothing is
filtered: all words come from a run of the public checks alone. Of the run that gave the grade,
only each check's status and points are told.
"""

from grader.feedback.blocks import Paragraph
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status
from grader.report.cohort.model import Feedback
from grader.words import Words


def for_student(feedback: Feedback, words: Words) -> Feedback:
    marks = (
        mark._replace(result=_told(mark.result, mark.public, words), public=None)
        for mark in feedback.marks
    )
    return feedback._replace(marks=tuple(marks))


def _told(result: Result, public: Result | None, words: Words) -> Result:
    """Without `public`, no public check has anything to say."""
    if not public and not any(check.hidden for check in result.checks):
        return result
    public = public or result
    own = {check.name: check for check in public.checks if not check.hidden}
    roots = {check.name: check.explained_by or check.name for check in result.checks}
    # A public failure with the same cause, such as a syntax error, has the better words for it.
    stands_for = {roots.get(cause.name): cause.name for cause in public.causes if not cause.hidden}
    checks = []
    for check in result.checks:
        if (told := own.get(check.name)) and _agree(told, check):
            checks.append(told)
        else:
            explained_by = stands_for.get(roots[check.name], check.explained_by)
            title = told.title if told else words("class.hidden.title")
            checks.append(_wordless(check, title, explained_by, words))
    return result._replace(checks=tuple(checks), remarks=public.remarks, message=public.message)


def _agree(check: CheckResult, other: CheckResult) -> bool:
    return (check.status is Status.PASSED) == (other.status is Status.PASSED)


def _wordless(
    check: CheckResult, title: str, explained_by: str | None, words: Words
) -> CheckResult:
    """It is built up, not blanked, so that a field that is added later stays out."""
    name, kind, target, _, status, score, max_score, *_ = check
    bare = CheckResult(name, kind, target, title, status, score, max_score, hidden=check.hidden)
    if status is Status.PASSED:
        return bare
    if status is not Status.FAILED or explained_by:
        return bare._replace(explained_by=explained_by)
    summary = words("class.hidden.fails" if check.hidden else "class.hidden.fails-beside")
    blocks = (Paragraph(summary), Paragraph(words("class.hidden.advice")))
    return bare._replace(summary=summary, blocks=blocks)
