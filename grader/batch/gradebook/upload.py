"""The roster with the grades filled in, in the form that its platform takes back."""

import csv
from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path

from grader.batch.errors import StopError
from grader.batch.gradebook import headers
from grader.batch.gradebook.columns import Column
from grader.batch.gradebook.roster import Roster
from grader.batch.intake.files import Platform
from grader.batch.notices import Notices, Topic
from grader.batch.tables.cells import read_number
from grader.batch.tables.table import trimmed
from grader.course.model import tidy
from grader.report.cohort.model import Cohort, Grade, Scaled
from grader.report.cohort.sheets import as_text
from grader.report.folding import key_of

_HALF_A_HUNDREDTH = 0.005
_EXCUSED = "ex"
_NO_GRADE = ("", "needsgrading", "inprogress")


class OldGrades(StrEnum):
    """What becomes of another grade that the roster already has."""

    KEEP = "keep"
    REPLACE = "replace"


_ON_ANOTHER_GRADE = {
    None: Topic.WOULD_REPLACE,
    OldGrades.KEEP: Topic.NOT_REPLACED,
    OldGrades.REPLACE: Topic.REPLACED,
}


class Upload:
    """A cell for which there is no grade stays as it was."""

    def __init__(
        self, roster: Roster, columns: Sequence[Column], old: OldGrades | None, notices: Notices
    ) -> None:
        self.roster, self.columns = roster, columns
        self._old, self._notices = old, notices
        self._cells: dict[tuple[int, Column], str] = {}

    @property
    def filled(self) -> int:
        """How many rows got a grade."""
        return len({row for row, _ in self._cells})

    @property
    def suffix(self) -> str:
        return ".xls" if self._has_tabs else ".csv"

    def enter(self, row: int, grade: Grade, cohort: Cohort) -> tuple[Scaled, ...]:
        """Gives back what was entered."""
        each = ((column, _scaled(grade, column, cohort)) for column in self.columns)
        return tuple(filter(None, (new and self._enter(row, column, new) for column, new in each)))

    def write(self, path: Path) -> None:
        platform = self.roster.platform
        with path.open("w", encoding="utf-16" if self._has_tabs else "utf-8", newline="") as file:
            csv.writer(
                file,
                delimiter="\t" if self._has_tabs else ",",
                quoting=csv.QUOTE_ALL if platform is Platform.BLACKBOARD else csv.QUOTE_MINIMAL,
            ).writerows(zip(*self._all_columns(), strict=True))

    @property
    def _has_tabs(self) -> bool:
        """Blackboard's `.xls` is text with tabs."""
        return self.roster.platform is Platform.BLACKBOARD and self.roster.table.delimiter == "\t"

    def _enter(self, row: int, column: Column, new: Scaled) -> Scaled | None:
        """What the cell now holds; None where it must stay as it was."""
        roster, position = self.roster, column.position
        old = "" if position is None else trimmed(roster.table.rows[row][position])
        note = partial(self._notices.add, student=roster.people[row].name, column=column.title)
        is_excused = roster.platform is Platform.CANVAS and key_of(old) == _EXCUSED
        if is_excused or key_of(roster.cell(row, headers.CHANGEABLE)) in headers.NO:
            note(Topic.KEPT, old=old or "-", new=new.value)
            return None
        # Moodle skips a row above the maximum, and Brightspace cuts it off unseen.
        if new.maximum and float(new.value) > new.maximum:
            note(Topic.ABOVE_MAXIMUM, grade=new.value, most=new.maximum)
            new = new._replace(value=tidy(new.maximum))
        if _differ(old, new.value):
            note(_ON_ANOTHER_GRADE[self._old], old=old, new=new.value)
            if self._old is OldGrades.KEEP:
                return None
        self._cells[row, column] = str(new.value)
        return new

    def _all_columns(self) -> list[list[str]]:
        """Each with its header first."""
        table, platform = self.roster.table, self.roster.platform
        own = {column.position: column for column in self.columns}
        # A platform reads this file back, and takes any change to a cell for an edit.
        guard = str if platform else as_text
        found = []
        for position, title in enumerate(table.header):
            cells = [guard(row[position]) for row in table.rows]
            if position in own:
                found.append([guard(title), *self._filled_in(own[position], cells)])
            elif self._is_kept(title):
                found.append([guard(title), *cells])
        end = []
        if platform is Platform.BRIGHTSPACE:  # Each of its rows must end in a `#`.
            last_title, *last_cells = found[-1]
            has_end = key_of(last_title) in headers.END_OF_LINE or set(last_cells) == {"#"}
            end = [found.pop() if has_end else ["End-of-Line Indicator"] + ["#"] * len(table.rows)]
        if new := own.get(None):
            found.append([as_text(new.title), *self._filled_in(new, [""] * len(table.rows))])
        return found + end

    def _filled_in(self, column: Column, cells: list[str]) -> list[str]:
        return [self._cells.get((row, column), cell) for row, cell in enumerate(cells)]

    def _is_kept(self, title: str) -> bool:
        """Another assignment's column would undo the grades that were entered since the export."""
        match self.roster.platform:
            case Platform.CANVAS:
                return key_of(title) in headers.CANVAS_OWN
            case Platform.BRIGHTSPACE:
                return not headers.BRIGHTSPACE_GRADE.search(title)
            case Platform.BLACKBOARD:
                return not headers.BLACKBOARD_COLUMN.fullmatch(title)
            case _:
                return True


def _scaled(grade: Grade, column: Column, cohort: Cohort) -> Scaled | None:
    """None where there is no grade."""
    score, most = grade.total, cohort.max_score
    if column.exercise:
        score = grade.scores[list(cohort.exercises).index(column.exercise)]
        most = cohort.exercises[column.exercise]
    if score is None or not most:
        return None
    if column.scale:
        reached = [label for least, label in column.scale if least <= round(100 * score / most, 6)]
        return Scaled(reached[-1], None, column.exercise)
    value = score * column.maximum / most if column.maximum else score
    return Scaled(tidy(round(value, 2)), column.maximum, column.exercise)


def _differ(old: str, new: float | str) -> bool:
    """Whether the cell holds another grade."""
    if key_of(old) in _NO_GRADE:
        return False
    if isinstance(new, str):
        return old != trimmed(new)
    try:
        return abs(read_number(old) - new) >= _HALF_A_HUNDREDTH
    except StopError:
        return True
