"""Writes the shelf: the graded work, for `grader mark` to read."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from grader.batch.gradebook.marks import Marker
from grader.batch.grading.jobs import Graded
from grader.batch.grading.suites import Prepared
from grader.batch.grading.traits import compared_cases
from grader.batch.intake.hand_ins import HandIn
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


@contextmanager
def shelving(
    path: Path, marker: Marker, seed: int | None
) -> Iterator[Callable[[HandIn, Mark, str], None]]:
    """Gives what takes each mark, with its line of `results.jsonl`."""
    exercises = {exercise.name: exercise for exercise in marker.exercises}

    def shelve(hand_in: HandIn, mark: Mark, result_text: str) -> None:
        student, result, graded = hand_in.student, mark.result, Graded(b"")
        works = {
            attempt.file.digest.hex(): attempt.file
            for attempt in hand_in.attempts.get(result.exercise, ())
        }
        if file := works.get(mark.digest):
            graded = marker.results.graded_of(exercises[result.exercise], file)
            files = ((mark.digest, json.dumps(name), data) for name, data in file.read().items())
            shelf.executemany("INSERT OR IGNORE INTO files VALUES (?, ?, ?)", files)
        repeats = result.status is Status.FAILED and bool(graded.traits.repeating)
        piece = Piece(
            *(student.label, student.id, student.group, result.exercise, mark.digest),
            *(result.status, mark.automatic, tuple(check.score for check in result.checks)),
            *(repeats, mark.late, mark.adjustments),
        )
        texts = (_as_json(piece), graded.traits_text, result_text, _as_json(mark.listings))
        row = (student.label, result.exercise, *texts)
        shelf.execute("INSERT INTO pieces VALUES (?, ?, ?, ?, ?, ?)", row)

    about = (
        marker.cohort,
        seed,
        {name: _shelved(exercise) for name, exercise in exercises.items()},
    )
    with closing(sqlite3.connect(path)) as shelf:
        shelf.executescript(_TABLES)
        with shelf:
            shelf.execute("INSERT INTO about VALUES (?, ?, ?)", tuple(map(_as_json, about)))
            yield shelve


def _shelved(exercise: Prepared) -> ShelvedExercise:
    suite, maxima = exercise.suite, dict[str, float]()
    for check in suite.checks:
        maxima[check.target] = maxima.get(check.target, 0) + check.points
    cases = {
        target: [
            case_of(case.steps)
            for _, compared in compared_cases(suite, target)
            for case in compared
        ]
        for target in maxima
    }
    fingerprint = exercise.packed.fingerprint.hex() if exercise.packed else ""
    return ShelvedExercise(fingerprint, maxima, cases)


def _plain(value: datetime | timedelta) -> str | float:
    return value.isoformat() if isinstance(value, datetime) else value.total_seconds()


_as_json = json.JSONEncoder(default=_plain).encode
