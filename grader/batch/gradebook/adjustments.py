"""`--adjust`: the instructor's own scores, extra points, extensions and comments."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from grader.batch.errors import StopError
from grader.batch.gradebook.directory import BY_LOGIN, BY_NAME, Directory
from grader.batch.gradebook.identities import described
from grader.batch.intake.deadlines import MAX_DAYS_LATE, Deadline
from grader.batch.intake.files import Person
from grader.batch.intake.scope import Scope
from grader.batch.intake.students import Student
from grader.batch.notices import Notices, Topic
from grader.batch.tables.cells import read_number, read_time
from grader.batch.tables.table import Spreadsheet, open_table, trimmed
from grader.course.visible import visible
from grader.report.cohort.model import Adjustment, Cohort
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
_Cell = TypeVar("_Cell")
_TOTAL = ("total", "totaal")
WHOLE = ""
"""Stands for the exercise of an adjustment that concerns the total."""


class _Row(NamedTuple):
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
        """Rows that cannot be used are noted, for `require_fit` to name with its own."""
        self._path = path
        self._all: list[_Row] = []
        self._rows: dict[str, list[_Row]] = defaultdict(list)
        self._faults: dict[tuple[int, str], StopError] = {}
        if path:
            self._read(path, _Addressees(students), scope, notices)

    @property
    def has_faults(self) -> bool:
        return bool(self._faults)

    def of(self, student: str, exercise: str) -> tuple[Adjustment, ...]:
        rows = self._rows.get(student, ())
        return tuple(row.adjustment for row in rows if row.exercise == exercise)

    def has_score(self, student: str, exercise: str) -> bool:
        return any(row.adjustment.score is not None for row in self._about(student, exercise))

    def deadline(self, student: Student, exercise: str, usual: Deadline) -> Deadline:
        if not (rows := self._about(student.label, exercise)):
            return usual
        extension = next(filter(None, (row.adjustment.deadline for row in rows)), None)
        days = next((row.days_late for row in rows if row.days_late is not None), None)
        return usual.extended_to(extension)._replace(days_late=days)

    def require_fit(self, cohort: Cohort, has_total: bool) -> None:
        """Raises one StopError for all rows that cannot be used.

        `has_total` is False where the gradebook takes only the scores of the exercises.
        """
        for row in self._all:
            most = cohort.exercises[row.exercise] if row.exercise else cohort.max_score
            score, extra = row.adjustment.score, row.adjustment.extra
            with self._in_row(row.number):
                # An exercise that is broken has no maximum.
                if score is not None and all(cohort.exercises.values()) and not 0 <= score <= most:
                    raise StopError("score-range", score=score, most=most)
            with self._in_row(row.number):
                if extra and most and abs(extra) > most:
                    raise StopError("extra-range", extra=extra, most=most)
                if not (row.exercise or has_total) and (score is not None or extra):
                    raise StopError("no-total")
        self._refuse_faults()

    def _about(self, student: str, exercise: str) -> list[_Row]:
        """The exercise's own rows, and then those for the whole."""
        rows = self._rows.get(student, ())
        return [row for name in (exercise, WHOLE) for row in rows if row.exercise == name]

    def _read(self, path: Path, addressees: "_Addressees", scope: Scope, notices: Notices) -> None:
        for_other_runs, without_set = [], []
        for number, cells in _records(path, scope, notices):
            exercise: str | None = WHOLE
            is_named = False
            with self._in_row(number):
                exercise, is_named = _exercise(cells["exercise"], scope), True
            if exercise is None:
                for_other_runs.append(str(number))
                continue
            row = self._row(number, exercise, cells, scope, notices)
            self._all += [row] if is_named else []
            if not cells["exercise"]:
                without_set.append((row, cells["student"]))
            with self._in_row(number):
                for student in addressees.find(cells["student"]):
                    if is_named:
                        self._add(student.label, row)
        if for_other_runs:
            notices.add(Topic.OTHER_ADJUSTMENTS, path=path, rows=", ".join(for_other_runs))
        # In a file for the whole term, a row without a set would count in every week.
        for row, name in without_set if for_other_runs or len(scope.term.sets) > 1 else ():
            with self._in_row(row.number):
                if row.adjustment.extra or any(own is not None for own in row.statements):
                    raise StopError("every-set")
            notices.add(Topic.EVERY_SET, student=name, row=row.number)

    def _row(
        self, number: int, exercise: str, cells: Mapping[str, str], scope: Scope, notices: Notices
    ) -> _Row:
        """Without the cells that cannot be read."""

        def cell(name: str, read: Callable[[str], _Cell]) -> _Cell | None:
            with self._in_row(number):
                return read(cells[name]) if cells[name] else None
            return None

        extension = cell("deadline", lambda text: read_time(text, scope.deadline))
        about = {"student": cells["student"], "row": number}
        if extension and scope.common_deadline.is_after(extension):
            with self._in_row(number):
                # Only a row that names no work can be left from an earlier week.
                if cells["exercise"] and key_of(cells["exercise"]) not in _TOTAL:
                    raise StopError("early-extension", time=extension)
            notices.add(Topic.EARLY_EXTENSION, **about, time=extension)
            extension = None
        elif extension and not scope.deadline:
            notices.add(Topic.IDLE_EXTENSION, **about)
        # Emoji, and some scripts, are written with joiners.
        comment = visible(cells["comment"].replace("\xa0", " "), keep="\n\u200c\u200d")
        own = Adjustment(cell("score", _score), cell("extra", read_number), extension, comment)
        return _Row(number, exercise, own, cell("days late", _days))

    def _add(self, student: str, row: _Row) -> None:
        """Raises StopError if the row repeats or contradicts one of this student's."""
        for earlier in (own for own in self._rows[student] if own.exercise == row.exercise):
            if earlier.adjustment == row.adjustment and row.adjustment.extra:
                raise StopError("repeated-row", other=earlier.number)
            for old, new in zip(earlier.statements, row.statements, strict=True):
                if None not in (old, new) and old != new:
                    raise StopError("conflict", student=student, other=earlier.number)
        self._rows[student].append(row)

    @contextmanager
    def _in_row(self, number: int) -> Iterator[None]:
        try:
            yield
        except StopError as error:
            self._faults[number, str(error)] = error

    def _refuse_faults(self) -> None:
        if self._faults:
            in_order = sorted(self._faults.items(), key=lambda fault: fault[0][0])
            ((first, _), problem), *others = in_order[:_MAX_FAULTS]
            for (number, _), fault in others:
                problem = StopError("and-row", earlier=problem, row=number, problem=fault)
            raise StopError("in-row", path=self._path, row=first, problem=problem)


def _records(path: Path, scope: Scope, notices: Notices) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that adjusts something: its number, and its cells by our name for the column."""
    table = open_table(path, _COLUMNS.keys())
    positions = _positions(table, path, scope, notices) if table else {}
    if not table or "student" not in positions:
        raise StopError("no-adjustments", path=path)
    for number, row in zip(table.numbers, table.rows, strict=True):
        cells = {name: trimmed(row[position]) for name, position in positions.items()}
        # A class list with nothing filled in for most is a natural start for this file.
        if any(text for name, text in cells.items() if name not in ("student", "exercise")):
            yield number, defaultdict(str, cells)


def _positions(table: Spreadsheet, path: Path, scope: Scope, notices: Notices) -> Mapping[str, int]:
    """Of each of our columns that the table has."""
    positions: dict[str, int] = {}
    for position, title in enumerate(table.header):
        name = _COLUMNS.get(key_of(title))
        cells = list(filter(None, (trimmed(row[position]) for row in table.rows)))
        if title.startswith("#") or not (name or cells):
            continue
        telling = [cell for cell in cells if name or _may_change_grade(cell, scope)]
        if name and name not in positions:
            positions[name] = position
        elif name or telling:
            raise StopError("unknown-column", path=path, title=title, cell="".join(telling[:1]))
        else:
            notices.add(Topic.UNUSED_COLUMN, path=path, title=title, cell=cells[0])
    return positions


def _may_change_grade(cell: str, scope: Scope) -> bool:
    """Then its column may be one of ours, misspelled."""
    has_digit = any(map(str.isdecimal, cell))
    return has_digit or bool(scope.exercises.called(cell) or scope.term.find(cell))


def _exercise(text: str, scope: Scope) -> str | None:
    """None for an exercise or a set that this run does not grade."""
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
        return WHOLE if named_set == scope.exercise_set else None
    found = found.intersection(scope.graded) or found
    if len(found) != 1 or named_set:
        raise StopError("no-exercise", text=text, names=", ".join(scope.graded))
    (name,) = found
    return name if name in scope.graded else None


def _score(cell: str) -> float:
    if cell.startswith("+"):
        raise StopError("signed-score", text=cell)
    return read_number(cell)


def _days(cell: str) -> int:
    """A day that has begun counts in full, as under a late rule."""
    if not 0 <= read_number(cell) <= MAX_DAYS_LATE:
        raise StopError("bad-days", text=cell)
    return math.ceil(read_number(cell))


class _Addressees:
    """Finds who a cell in the column `student` means."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._students = students
        self._directory = Directory(
            (position, Person(person.name, logins=(*person.logins, person.id)))
            for position, student in enumerate(students)
            for person in student.people
        )

    def find(self, text: str) -> list[Student]:
        """One student, or all members of a group."""
        found = self._students_called(text)
        people = ", ".join(described(student.people[-1]) for student in found)
        if len(found) > 1:
            raise StopError("several-students", text=text, people=people)
        members = self._members_of(text)
        if text.isdecimal() and found and members and found != members:
            raise StopError("group-or-student", text=text, people=people)
        if not (found or members):
            raise StopError("no-student", text=text)
        return found or members

    def _students_called(self, text: str) -> list[Student]:
        """By a user name, a number or a name; else by the label that the output gives them."""
        sought = Person(text.removesuffix(".0"))
        positions = self._directory.fitting(sought, ways=(BY_LOGIN, BY_NAME))
        found = [self._students[position] for position in sorted(positions)]
        exact = [own for own in found if any(person.name == text for person in own.people)]
        return exact or found or [own for own in self._students if own.label == text]

    def _members_of(self, group: str) -> list[Student]:
        """Of the group with exactly this name, else of the only one that is spelled alike."""
        if exact := [member for member in self._students if group and member.group == group]:
            return exact
        key = key_of(group)
        members = [member for member in self._students if key and key_of(member.group) == key]
        return members if len({member.group for member in members}) == 1 else []
