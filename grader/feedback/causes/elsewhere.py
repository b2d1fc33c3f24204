"""Notices a file that answers another exercise."""

import contextlib
from collections.abc import Iterator, Set

from grader.course import locate, recording
from grader.course.errors import UserError
from grader.course.model import MAIN, Course, handle_of
from grader.feedback.cause import Cause, Facts
from grader.feedback.ranking import Finding


def for_another_exercise(findings: list[Finding], facts: Facts, course: Course) -> list[Finding]:
    """With that as the one cause, where the file defines what another exercise asks for."""
    defined = facts.outline.definitions.keys() - {MAIN}
    asked = {outcome.check.target for outcome in facts.verdict.outcomes}
    if not defined or defined & asked or facts.verdict.passes or course.is_imported:
        return findings
    shares = {name: len(defined & wanted) / len(wanted) for name, wanted in _targets(course)}
    best = max(shares, key=shares.__getitem__, default=None)
    if best is None or not shares[best]:
        return findings
    first, *rest = (finding._replace(root=findings[0].check.name) for finding in findings)
    values = {"other": best, "number": handle_of(best)}
    cause = Cause(first.cause.diagnosis, "cause.other-exercise", values, is_final=True)
    return [first._replace(cause=cause), *rest]


def _targets(course: Course) -> Iterator[tuple[str, Set[str]]]:
    """Of each exercise that is recorded."""
    if course.targets is not None:
        yield from course.targets
        return
    for exercise in locate.exercises(course):
        with contextlib.suppress(recording.StaleError, UserError):
            yield exercise.name, {check.target for check in recording.read(exercise).checks}
