"""Writes the shelf: the graded work, for `grader mark` to read."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from grader.batch.gradebook.marks import Marker
from grader.batch.grading.jobs import Graded
from grader.batch.grading.suites import Prepared
from grader.batch.grading.traits import compared_cases
from grader.batch.intake.hand_ins import HandIn, shown
from grader.batch.review.shelf import VERSION, Piece, ShelvedExercise
from grader.feedback.messages.evidence import case_of
from grader.judge.verdict import Status
from grader.report.cohort.model import Mark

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
