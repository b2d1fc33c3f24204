"""`--adjust`: the instructor's own scores, extra points, extensions and comments."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from grader.batch.errors import StopError
from grader.batch.gradebook.directory import BY_LOGIN, BY_NAME, Directory
from grader.batch.intake.deadlines import MAX_DAYS_LATE, Deadline
from grader.batch.intake.files import Person
from grader.batch.intake.scope import Scope
from grader.batch.intake.students import Student
from grader.batch.notices import Notices, Topic
from grader.batch.tables.cells import read_number, read_time
from grader.batch.tables.table import Spreadsheet, open_table, trimmed
from grader.report.cohort.model import Adjustment, Cohort, as_comment
from grader.report.folding import key_of

_COLUMNS = {
    **dict.fromkeys(("student", "leerling", "name", "naam"), "student"),
    **dict.fromkeys(("exercise", "oefening"), "exercise"),
    **dict.fromkeys(("score", "punten"), "score"),
    "extra": "extra",
    "deadline": "deadline",
    **dict.fromkeys(("dayslate", "dagentelaat"), "days late"),
    **dict.fromkeys(("comment", "comments", "opmerking", "commentaar"), "comment"),
}
_MAX_FAULTS = 20
_Read = TypeVar("_Read")
_TOTAL = ("total", "totaal")
WHOLE = ""
"""Stands for the exercise of an adjustment that concerns the total."""


class _AdjustmentRow(NamedTuple):
    number: int
    exercise: str
    adjustment: Adjustment
    days_late: int | None

    @property
    def statements(self) -> tuple[object, ...]:
        """What another row for the same work may repeat, and not contradict."""
        return self.adjustment.score, self.adjustment.deadline, self.days_late


class Adjustments:
    """Those that apply to this run. Without a path there are none."""

    def __init__(
        self, path: Path | None, students: Sequence[Student], scope: Scope, notices: Notices
    ) -> None:
        self.faults: dict[tuple[int, str], StopError] = {}
        """By row and text. `require_fit` names them, with its own."""
        self._path, self._scope, self._notices = path, scope, notices
        self._all: list[_AdjustmentRow] = []
        self._rows: dict[tuple[str, str], list[_AdjustmentRow]] = {}
        """By student and exercise."""
        if path:
            self._read(path, students)

    def of(self, student: str, exercise: str) -> tuple[Adjustment, ...]:
        return tuple(row.adjustment for row in self._rows.get((student, exercise), ()))

    def has_score(self, student: str, exercise: str) -> bool:
        return any(row.adjustment.score is not None for row in self._about(student, exercise))

    def deadline(self, student: str, exercise: str, usual: Deadline) -> Deadline:
        rows = self._about(student, exercise)
        extension = next(filter(None, (row.adjustment.deadline for row in rows)), None)
        days = next((row.days_late for row in rows if row.days_late is not None), None)
        return usual.extended_to(extension)._replace(days_late=days)

    def require_fit(self, cohort: Cohort, has_total: bool) -> None:
        """Raises one StopError for all rows that cannot be used.

        `has_total` is False where the gradebook takes only the scores of the exercises.
        """
        for number, exercise, (score, extra, *_), _ in self._all:
            most = cohort.exercises[exercise] if exercise else cohort.max_score
            # An exercise that is broken has no maximum.
            if score is not None and all(cohort.exercises.values()) and not 0 <= score <= most:
                self._refuse(number, StopError("score-range", score=score, most=most))
            if extra and most and abs(extra) > most:
                self._refuse(number, StopError("extra-range", extra=extra, most=most))
            elif not (exercise or has_total) and (score is not None or extra):
                self._refuse(number, StopError("no-total"))
        if in_order := sorted(self.faults.items(), key=lambda fault: fault[0][0]):
            ((first, _), problem), *others = in_order[:_MAX_FAULTS]
            for (number, _), fault in others:
                problem = StopError("and-row", earlier=problem, row=number, problem=fault)
            raise StopError("in-row", path=self._path, row=first, problem=problem)

    def _about(self, student: str, exercise: str) -> list[_AdjustmentRow]:
        """The exercise's own rows, and then those for the whole."""
        return [row for name in (exercise, WHOLE) for row in self._rows.get((student, name), ())]

    def _read(self, path: Path, students: Sequence[Student]) -> None:
        scope, for_other_runs, without_set = self._scope, [], []
        directory = Directory(
            (position, Person(person.name, logins=(*person.logins, person.id)))
            for position, student in enumerate(students)
            for person in student.people
        )
        for number, cells in _records(path, scope, self._notices):
            exercise = self._tried(number, _exercise, cells["exercise"], scope)
            if exercise is not None and exercise not in (WHOLE, *scope.graded):
                for_other_runs.append(str(number))
                continue
            row = self._row(number, exercise or WHOLE, cells)
            addressees = self._tried(number, _addressees, cells["student"], students, directory)
            if exercise is not None:
                self._add(row, addressees or ())
            if not cells["exercise"]:
                without_set.append((row, cells["student"]))
        if for_other_runs:
            self._notices.add(Topic.OTHER_ADJUSTMENTS, path=path, rows=", ".join(for_other_runs))
        # In a file for the whole term, a row without a set would count in every week.
        for row, name in without_set if for_other_runs or len(scope.term.sets) > 1 else ():
            if row.adjustment.extra or any(statement is not None for statement in row.statements):
                self._refuse(row.number, StopError("every-set"))
            self._notices.add(Topic.EVERY_SET, student=name, row=row.number)

    def _row(self, number: int, exercise: str, cells: Mapping[str, str]) -> _AdjustmentRow:
        """Without the cells that cannot be read."""

        def cell(name: str, read: Callable[..., _Read], *more: object) -> _Read | None:
            return self._tried(number, read, cells[name], *more) if cells[name] else None

        extension = cell("deadline", read_time, self._scope.deadline)
        about = {"student": cells["student"], "row": number, "time": extension}
        if extension and self._scope.common_deadline.is_after(extension):
            # Only a row that names no work can be left from an earlier week.
            if cells["exercise"] and key_of(cells["exercise"]) not in _TOTAL:
                self._refuse(number, StopError("early-extension", time=extension))
            self._notices.add(Topic.EARLY_EXTENSION, **about)
            extension = None
        elif extension and not self._scope.deadline:
            self._notices.add(Topic.IDLE_EXTENSION, **about)
        points = cell("score", _score), cell("extra", read_number)
        own = Adjustment(*points, extension, as_comment(cells["comment"]))
        return _AdjustmentRow(number, exercise, own, cell("days late", _days))

    def _add(self, row: _AdjustmentRow, students: Sequence[Student]) -> None:
        """It may not repeat or contradict an earlier row for one of them."""
        self._all.append(row)
        for student in students:
            rows = self._rows.setdefault((student.label, row.exercise), [])
            for earlier in rows:
                pairs = zip(earlier.statements, row.statements, strict=True)
                about = {"student": student.label, "other": earlier.number}
                if earlier.adjustment == row.adjustment and row.adjustment.extra:
                    self._refuse(row.number, StopError("repeated-row", **about))
                elif any(None not in (old, new) and old != new for old, new in pairs):
                    self._refuse(row.number, StopError("conflict", **about))
            rows.append(row)

    def _tried(self, number: int, read: Callable[..., _Read], *given: object) -> _Read | None:
        try:
            return read(*given)
        except StopError as error:
            self._refuse(number, error)
            return None

    def _refuse(self, number: int, fault: StopError) -> None:
        self.faults[number, str(fault)] = fault


def _records(path: Path, scope: Scope, notices: Notices) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that adjusts something: its number, and its cells by our name for the column."""
    table = open_table(path, _COLUMNS.keys()) or Spreadsheet([], [], [])
    positions: dict[str, int] = {}
    for position, title in enumerate(table.header):
        name = _COLUMNS.get(key_of(title))
        column = list(filter(None, (trimmed(row[position]) for row in table.rows)))
        if title.startswith("#") or not (name or column):
            continue
        telling = [cell for cell in column if name or _may_change_grade(cell, scope)]
        if name and name not in positions:
            positions[name] = position
        elif name or telling:
            raise StopError("unknown-column", path=path, title=title, cell="".join(telling[:1]))
        else:
            notices.add(Topic.UNUSED_COLUMN, path=path, title=title, cell=column[0])
    if "student" not in positions:
        raise StopError("no-adjustments", path=path)
    for number, row in zip(table.numbers, table.rows, strict=True):
        cells = {name: trimmed(row[position]) for name, position in positions.items()}
        # A class list with nothing filled in for most is a natural start for this file.
        if any(text for name, text in cells.items() if name not in ("student", "exercise")):
            yield number, defaultdict(str, cells)


def _may_change_grade(cell: str, scope: Scope) -> bool:
    """Then its column may be one of ours, misspelled."""
    has_digit = any(map(str.isdecimal, cell))
    return has_digit or bool(scope.exercises.called(cell) or scope.term.find(cell))


def _exercise(text: str, scope: Scope) -> str:
    """Its name, or that of a set; `WHOLE` for the total and for the set of this run."""
    if not text:
        return WHOLE
    text = text.removesuffix(".0").removesuffix(",0").removesuffix(".py")
    named_set = scope.term.find(text)
    found = scope.exercises.called(text)
    if not found and (text.isdecimal() or not named_set):
        found = scope.exercises.numbered(text)
    if key_of(text) in _TOTAL and not (found or named_set):
        return WHOLE
    if named_set and not found:
        if not scope.exercise_set:
            raise StopError("needs-set", name=named_set.name)
        return WHOLE if named_set == scope.exercise_set else named_set.name
    found = found.intersection(scope.graded) or found
    if len(found) != 1 or named_set:
        raise StopError("no-exercise", text=text, names=", ".join(scope.graded))
    return found.pop()


def _score(cell: str) -> float:
    if cell.startswith("+"):
        raise StopError("signed-score", text=cell)
    return read_number(cell)


def _days(cell: str) -> int:
    """A day that has begun counts in full, as under a late rule."""
    if not 0 <= read_number(cell) <= MAX_DAYS_LATE:
        raise StopError("bad-days", text=cell)
    return math.ceil(read_number(cell))


def _addressees(text: str, students: Sequence[Student], directory: Directory) -> list[Student]:
    """The student or the group that a cell means. An exact name goes before one that is alike."""
    positions = directory.fitting(Person(text.removesuffix(".0")), ways=(BY_LOGIN, BY_NAME))
    found = [students[position] for position in sorted(positions)]
    exact = [student for student in found if any(person.name == text for person in student.people)]
    found = exact or found or [student for student in students if student.label == text]
    people = ", ".join(student.people[-1].described for student in found)
    if len(found) > 1:
        raise StopError("several-students", text=text, people=people)
    alike = {
        student.group
        for student in students
        if student.group and key_of(student.group) == key_of(text)
    }
    members = [student for student in students if {student.group} == (alike & {text} or alike)]
    if text.isdecimal() and found and members and found != members:
        raise StopError("group-or-student", text=text, people=people)
    if not (found or members):
        raise StopError("no-student", text=text)
    return found or members
