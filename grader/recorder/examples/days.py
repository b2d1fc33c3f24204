"""Asks for the day of an example whose answer hangs on the clock."""

from collections.abc import Sequence
from datetime import date

from grader.course.errors import CourseError
from grader.recorder.reference import Reference
from grader.script import wire
from grader.script.case import Case
from grader.script.requests import Request
from grader.script.steps import Run, Step
from grader.search.days import first_stated
from grader.words import Phrase


def require_moment(
    steps: Sequence[Step], request: Request, reference: Reference, path: str, line: int
) -> None:
    """Raises CourseError, which shows what to add."""
    case = Case(wire.write_script(steps), wire.EMPTY)
    if reference.fairness(request._replace(probes=())).hanging_on_clock([case]):
        fence, stated = "console" if isinstance(steps[-1], Run) else "pycon", first_stated(steps)
        key = "clock.no-time" if stated else "clock.no-day"
        raise CourseError(
            path, line, Phrase(key, fence=fence, day=f"{stated or date.today():%Y-%m-%d}")
        )
