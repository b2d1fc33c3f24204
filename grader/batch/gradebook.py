"""The roster with the grades filled in, in the form that its platform takes back."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.batch import output
from grader.batch.columns import Column
from grader.batch.names import key_of
from grader.batch.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS
from grader.batch.roster import END_OF_LINE, Roster
from grader.course.model import tidy
from grader.report.cohort import Cohort, Grade
from grader.report.sheets import as_text

_EXCUSED = "EX"


@dataclass(frozen=True)
class Gradebook:
    roster: Roster
    columns: list[Column]
    students: dict[int, str]
    """The label of the student on each row that has one."""

    @property
    def filename(self) -> str:
        return output.GRADEBOOK + (".xls" if self._tabs else ".csv")

    @property
    def _tabs(self) -> bool:
        """Blackboard's `.xls` is text with tabs."""
        return self.roster.platform == BLACKBOARD and self.roster.table.delimiter == "\t"

    def write(self, path: Path, cohort: Cohort, grades: Sequence[Grade]) -> int:
        """Returns how many rows got a grade. A cell for which there is none stays as it was."""
        table, platform = self.roster.table, self.roster.platform
        rows = [[as_text(cell) for cell in row] for row in (table.header, *table.rows)]
        if platform == BRIGHTSPACE and key_of(rows[0][-1]) not in END_OF_LINE:
            if any(row[-1] != "#" for row in table.rows):
                _insert(rows, len(rows[0]), "End-of-Line Indicator", "#")
        by_label, filled = {grade.student: grade for grade in grades}, set()
        for column in self.columns:
            position = column.position
            if position is None:
                position = len(rows[0]) - (platform == BRIGHTSPACE)
                _insert(rows, position, as_text(column.title), "")
            for number, label in self.students.items():
                points, row = _points(by_label[label], column, cohort), rows[number + 1]
                if points is not None and not (platform == CANVAS and row[position] == _EXCUSED):
                    row[position] = str(points)
                    filled.add(number)
        with path.open("w", encoding="utf-16" if self._tabs else "utf-8", newline="") as file:
            csv.writer(
                file,
                delimiter="\t" if self._tabs else ",",
                quoting=csv.QUOTE_ALL if platform == BLACKBOARD else csv.QUOTE_MINIMAL,
            ).writerows(rows)
        return len(filled)


def _insert(rows: list[list[str]], position: int, title: str, cell: str) -> None:
    for number, row in enumerate(rows):
        row.insert(position, cell if number else title)


def _points(grade: Grade, column: Column, cohort: Cohort) -> float | None:
    """Scaled to the column's maximum, where the roster states one."""
    score, most = grade.total, cohort.max_score
    if column.exercise:
        score = grade.scores[list(cohort.exercises).index(column.exercise)]
        most = cohort.exercises[column.exercise]
    if score is None:
        return None
    return tidy(round(score * column.maximum / most if column.maximum and most else score, 2))
