"""Tells an author what was assumed of inferred inputs, and what a newer course would infer."""

from collections.abc import Iterable, Iterator

from grader.authoring.proof.finding import Finding, Level
from grader.course.errors import CourseError
from grader.course.model import Exercise, Form, Suite
from grader.execution.workers import Workers
from grader.recorder.inputs.account import Account
from grader.recorder.suite import record
from grader.report.plural import counted


def accounted_for(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Finding]:
    """Inputs are drawn alike each time, so recording again gives the account of this suite."""
    is_tried = exercise.course.version > 1 and _has_bare_target(suite)
    if is_tried or any(check.is_inferred for check in suite.checks):
        yield from told(record(exercise, workers).accounts)


def told(accounts: Iterable[Account]) -> Iterator[Finding]:
    for one in accounts:
        yield Finding(Level.NOTE, one.headline, tuple(one.details))
        yield from (Finding(Level.WARNING, text) for text in one.warnings)


def added_by_version_2(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Finding]:
    """For a course of version 1, where some target has nothing but examples."""
    if exercise.course.version > 1 or not _has_bare_target(suite):
        return
    later = exercise._replace(course=exercise.course._replace(version=2))
    try:
        checks = record(later, workers).suite.checks
    except CourseError:
        return  # Version 2 reads files that this course need not have in order.
    known = {one.name for one in suite.checks}
    if added := [one for one in checks if one.is_inferred and one.name not in known]:
        yield Finding(
            Level.NOTE,
            "`version = 2` in course.toml would add checks with inputs inferred from the examples",
            tuple(
                f"{one.name}: {counted(len(one.cases), 'case')}, {counted(one.points, 'point')}"
                for one in added
            ),
        )


def _has_bare_target(suite: Suite) -> bool:
    drawn = {one.target for one in suite.checks if one.cases and one.form is not Form.EXAMPLES}
    return any(one.cases and one.target not in drawn for one in suite.checks)
