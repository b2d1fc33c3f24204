"""The graded work, as `grade` leaves it in its output folder: readable without the course."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from grader.batch.errors import StopError
from grader.batch.grading.jobs import Traits, Work
from grader.batch.intake.download import STORE
from grader.course.errors import UserError
from grader.feedback.result import Result, from_json
from grader.judge.verdict import Status
from grader.report.cohort.model import Adjustment, Cohort, Lateness, Listing
from grader.words import Phrase

SHELF = ".grader-work.sqlite"
VERSION = 1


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
