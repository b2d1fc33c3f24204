"""What an instructor asks of one run."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.batch.gradebook.columns import Wishes
from grader.batch.gradebook.upload import OldGrades
from grader.course import filenames
from grader.course.model import Course
from grader.course.sets import ExerciseSet
from grader.course.visible import visible
from grader.execution.sandboxes import Sandbox


class Order(NamedTuple):
    course: Course
    submissions: Path
    out: Path
    language: str
    sandbox: Sandbox
    exercises: tuple[str, ...] = ()
    """Their names; empty for all of the set, or for all that were handed in."""
    exercise_set: ExerciseSet | None = None
    deadline: datetime | None = None
    pattern: str | None = None
    roster: Path | None = None
    groups: Path | None = None
    adjust: Path | None = None
    wishes: Wishes = Wishes()
    seed: int | None = None
    days_late: int | None = None
    """How late work is that has no time, or that is only marked as late."""
    shows_hidden: bool = False
    keeps_guesses: bool = False
    """Whether the questions that the class raises are settled by leaving things as they are."""
    kept: Sequence[tuple[str, str]] = ()
    """The keys of the polls for which that was chosen one by one."""
    forgets_options: bool = False
    old_grades: OldGrades | None = None
    arguments: tuple[str, ...] = ()
    """Those of a command that does the same from any folder, but for `--out`."""

    @property
    def own_paths(self) -> list[Path]:
        """The instructor's: they are no submission, and no submission may read them."""
        course = self.course
        folders = [self.out, course.root, course.folder, course.root / filenames.SOLUTIONS]
        return folders + [path for path in (self.roster, self.groups, self.adjust) if path]

    @property
    def grading_options(self) -> dict[str, str]:
        """Those that change grades, and that are easily forgotten when a class is graded again."""
        given = {
            "--adjust": self.adjust,
            "--deadline": self.deadline and self.deadline.isoformat("T", "minutes"),
            "--days-late": None if self.days_late is None else str(self.days_late),
            "--groups": self.groups,
            "--out-of": self.wishes.out_of and f"{self.wishes.out_of:g}",
        }
        return {flag: visible(str(value), keep="") for flag, value in given.items() if value}
