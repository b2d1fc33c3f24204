"""Tells an author what was assumed of inferred inputs, and what a newer course would infer."""

from collections.abc import Iterable, Iterator

from grader.authoring.proof.conclusion import Conclusion, Level
from grader.course.errors import CourseError
from grader.course.model import Exercise, Form, Suite
from grader.execution.workers import Workers
from grader.judge.scenarios.properties import declaration_of
from grader.recorder.checks import targets_with_examples_only
from grader.recorder.inputs.account import Account
from grader.recorder.suite import record
from grader.report.plural import counted
from grader.search.annotations import has_inputs


def accounted_for(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """Inputs are drawn alike each time, so recording again gives the account of this suite."""
    is_tried = exercise.course.version > 1 and targets_with_examples_only(suite.checks)
    if is_tried or asks_for_inference(suite):
        yield from told(record(exercise, workers).accounts)


def asks_for_inference(suite: Suite) -> bool:
    """Whether a check has inferred inputs, or was declared to have them."""
    agreements = (one for one in suite.checks if one.form is Form.REFERENCE)
    declared = (declaration_of(suite, one)[1] for one in agreements if one.declaration is not None)
    return any(one.is_inferred for one in suite.checks) or not all(map(has_inputs, declared))


def told(accounts: Iterable[Account]) -> Iterator[Conclusion]:
    for one in accounts:
        yield Conclusion(Level.NOTE, one.headline, tuple(one.details))
        yield from (Conclusion(Level.WARNING, text) for text in one.warnings)


def added_by_version_2(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """For a course of version 1, where some target has nothing but examples."""
    if exercise.course.version > 1 or not targets_with_examples_only(suite.checks):
        return
    later = exercise._replace(course=exercise.course._replace(version=2))
    try:
        checks = record(later, workers).suite.checks
    except CourseError:
        return  # Version 2 reads files that this course need not have in order.
    known = {one.name for one in suite.checks}
    if added := [one for one in checks if one.is_inferred and one.name not in known]:
        yield Conclusion(
            Level.NOTE,
            "`version = 2` in course.toml would add checks with inputs inferred from the examples",
            tuple(
                f"{one.name}: {counted(len(one.cases), 'case')}, {counted(one.points, 'point')}"
                for one in added
            ),
        )
