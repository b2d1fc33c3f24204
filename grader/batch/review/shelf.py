"""The graded work, as `grade` leaves it in its output folder: readable without the course."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from grader.batch.errors import StopError
from grader.batch.gradebook.marks import Marker
from grader.batch.grading.jobs import Graded, Traits, Work
from grader.batch.grading.suites import Prepared
from grader.batch.grading.traits import compared_cases
from grader.batch.intake.download import STORE
from grader.batch.intake.hand_ins import HandIn, shown
from grader.course.errors import UserError
from grader.feedback.messages.evidence import case_of
from grader.feedback.result import Result, from_json
from grader.judge.verdict import Status
from grader.report.cohort.model import Adjustment, Cohort, Lateness, Listing, Mark
from grader.words import Phrase

SHELF = ".grader-work.sqlite"
VERSION = 1

# It is written as a draft, so it needs no journal. All but the files is JSON.
_TABLES = f"""
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA user_version = {VERSION};
    CREATE TABLE about (cohort, seed, exercises);
    CREATE TABLE pieces (student, exercise, piece, traits, result, listings);
    CREATE UNIQUE INDEX by_name ON pieces (student, exercise);
    CREATE TABLE files (digest, path, data, PRIMARY KEY (digest, path));
"""


class Piece(NamedTuple):
    """One student's work on one exercise."""

    student: str
    student_id: str
    team: str
    """The group in which they handed it in, if any."""
    exercise: str
    digest: str
    """Of its files; empty where there are none."""
    status: Status
    """Of the automatic result."""
    automatic: float | None
    scores: tuple[float, ...]
    """The automatic one of each check."""
    repeats_examples: bool
    late: Lateness | None
    adjustments: tuple[Adjustment, ...]


class ShelvedExercise(NamedTuple):
    fingerprint: str
    """Of all that decided its results."""
    maxima: dict[str, float]
    """By target."""
    cases: dict[str, list[str]]
    """By target, the inputs that `Traits.answers` are for."""


class Shelf:
    """It holds no file open, so that `grade` can replace it. Its methods raise UserError."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        if not (folder / SHELF).is_file():
            key = "review.old-folder" if (folder / STORE).exists() else "review.no-folder"
            raise UserError(Phrase(key, folder=folder))
        if self._rows("PRAGMA user_version")[0][0] > VERSION:
            raise StopError("other-store", folder=folder)
        cohort, seed, exercises = map(json.loads, self._rows("SELECT * FROM about")[0])
        self.cohort = Cohort(*cohort)._replace(deadline=_moment(cohort[4]))
        self.seed: int | None = seed
        self.exercises = {name: ShelvedExercise(*fields) for name, fields in exercises.items()}
        rows = self._rows("SELECT piece FROM pieces ORDER BY rowid")
        self.pieces = [_piece(json.loads(text)) for (text,) in rows]

    def maxima(self, exercise: str) -> dict[str, float]:
        return self.exercises[exercise].maxima

    def result(self, piece: Piece) -> Result:
        """As the teacher sees it."""
        return from_json(self._field("result", piece))

    def listings(self, piece: Piece) -> tuple[Listing, ...]:
        return tuple(Listing(*fields) for fields in self._field("listings", piece))

    def traits(self, exercise: str) -> dict[str, Traits]:
        """By student."""
        rows = self._rows("SELECT student, traits FROM pieces WHERE exercise = ?", exercise)
        return {student: Traits(*json.loads(text)) for student, text in rows}

    def traits_of(self, piece: Piece) -> Traits:
        return Traits(*self._field("traits", piece))

    def work(self, piece: Piece) -> Work:
        query = "SELECT path, data FROM files WHERE digest = ? ORDER BY rowid"
        return {json.loads(path): data for path, data in self._rows(query, piece.digest)}

    def _field(self, column: str, piece: Piece) -> Any:
        query = f"SELECT piece, {column} FROM pieces WHERE student = ? AND exercise = ?"
        for about, text in self._rows(query, piece.student, piece.exercise):
            if _piece(json.loads(about)).digest == piece.digest:
                return json.loads(text)
        raise UserError(Phrase("review.replaced", folder=self.folder))

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            with closing(sqlite3.connect(self.folder / SHELF)) as connection:
                return connection.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise UserError(Phrase("review.damaged", path=self.folder / SHELF)) from error


class Shelver:
    def __init__(self, connection: sqlite3.Connection, marker: Marker) -> None:
        self._connection, self._results = connection, marker.results
        self._exercises = {exercise.name: exercise for exercise in marker.exercises}

    def add(self, hand_in: HandIn, mark: Mark, result_text: str) -> None:
        student, result, graded, digest = hand_in.student, mark.result, Graded(b""), ""
        for file, *_ in hand_in.attempts.get(result.exercise, ()):
            if shown(file.path) == mark.path and mark.digest in ("", file.digest.hex()):
                graded = self._results.graded_of(self._exercises[result.exercise], file)
                digest = file.digest.hex()
                files = ((digest, json.dumps(path), data) for path, data in file.read().items())
                self._connection.executemany("INSERT OR IGNORE INTO files VALUES (?, ?, ?)", files)
        repeats = result.status is Status.FAILED and bool(graded.traits.repeating)
        piece = Piece(
            *(student.label, student.id, student.group, result.exercise, digest),
            *(result.status, mark.automatic, tuple(check.score for check in result.checks)),
            *(repeats, mark.late, mark.adjustments),
        )
        texts = (_as_json(piece), graded.traits_text, result_text, _as_json(mark.listings))
        row = (student.label, result.exercise, *texts)
        self._connection.execute("INSERT INTO pieces VALUES (?, ?, ?, ?, ?, ?)", row)


@contextmanager
def shelving(path: Path, marker: Marker, seed: int | None) -> Iterator[Shelver]:
    exercises = {exercise.name: _shelved(exercise) for exercise in marker.exercises}
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(_TABLES)
        with connection:
            about = tuple(map(_as_json, (marker.cohort, seed, exercises)))
            connection.execute("INSERT INTO about VALUES (?, ?, ?)", about)
            yield Shelver(connection, marker)


def _shelved(exercise: Prepared) -> ShelvedExercise:
    suite, maxima = exercise.suite, dict[str, float]()
    for check in suite.checks:
        maxima[check.target] = maxima.get(check.target, 0) + check.points
    cases = {
        target: [case_of(case.steps) for _, own in compared_cases(suite, target) for case in own]
        for target in maxima
    }
    fingerprint = exercise.packed.fingerprint.hex() if exercise.packed else ""
    return ShelvedExercise(fingerprint, maxima, cases)


def _plain(value: datetime | timedelta) -> str | float:
    return value.isoformat() if isinstance(value, datetime) else value.total_seconds()


_as_json = json.JSONEncoder(default=_plain).encode


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _piece(fields: list[Any]) -> Piece:
    piece = Piece(*fields)
    by, percent = fields[-2] or (None, 0)
    late = Lateness(None if by is None else timedelta(seconds=by), percent)
    return piece._replace(
        status=Status(piece.status),
        scores=tuple(piece.scores),
        late=piece.late and late,
        adjustments=tuple(
            Adjustment(*row)._replace(deadline=_moment(row[2])) for row in fields[-1]
        ),
    )
