"""Keeps each result the moment that it comes, so that no run has to repeat another's work."""

import math
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from grader.batch.errors import StopError
from grader.batch.grading.jobs import Graded
from grader.batch.intake.download import STORE
from grader.course.errors import UserError
from grader.judge.verdict import Status
from grader.words import Phrase

VERSION = 2

# An exclusive lock keeps a second run out, and lets the log work without shared memory, which
# network drives lack. The log survives a killed process without a sync for each result.
_SETTINGS = ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL")
# This is the migration of version 1 too. A result counts only for the grader that gave it, so its
# `answers` can never be used; what it wrote to the folder, and with which options, still holds.
_TABLES = f"""
    BEGIN EXCLUSIVE;
    DROP TABLE IF EXISTS answers;
    CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, result, public, traits);
    CREATE TABLE IF NOT EXISTS written (name TEXT, digest BLOB, PRIMARY KEY (name, digest));
    CREATE TABLE IF NOT EXISTS options (flag TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE IF NOT EXISTS kept (exercise, question, PRIMARY KEY (exercise, question));
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class ResultStore:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def has(self, key: bytes) -> bool:
        """A row that is damaged, or that holds an `error`, counts as none."""
        try:
            if not (graded := self.get(key)).result_text:
                return False
            result, *_ = graded.result, graded.public, graded.traits
            points = sum(check.score for check in result.checks)
        except (ValueError, TypeError, LookupError, AttributeError):
            return False
        return (
            result.status in (Status.PASSED, Status.FAILED)
            and all(check.status is not Status.ERROR for check in result.checks)
            and math.isclose(points, result.score, abs_tol=1e-5)
        )

    def add(self, graded: Graded) -> None:
        row = (graded.key, graded.result_text, graded.public_text, graded.traits_text)
        with self._connection:
            self._connection.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", row)

    def get(self, key: bytes) -> Graded:
        """Without a result where there is no such row."""
        columns = "CAST(result AS BLOB), CAST(public AS BLOB), CAST(traits AS BLOB)"
        found = self._connection.execute(f"SELECT {columns} FROM results WHERE key = ?", (key,))
        return Graded(key, *(data.decode() for data in found.fetchone() or ()))

    def kept_questions(self, more: Iterable[tuple[str, str]] = ()) -> set[tuple[str, str]]:
        """Each with its exercise: those for which the teacher chose to leave things as they are."""
        with self._connection:
            self._connection.executemany("REPLACE INTO kept VALUES (?, ?)", more)
        return set(self._connection.execute("SELECT exercise, question FROM kept"))

    def options_left_out(self, given: Mapping[str, str], forget: bool) -> dict[str, str]:
        """Those that earlier runs had and this one has not. It notes this run's."""
        with self._connection:
            if forget:
                self._connection.execute("DELETE FROM options")
            self._connection.executemany("REPLACE INTO options VALUES (?, ?)", given.items())
        known = self._connection.execute("SELECT flag, value FROM options ORDER BY flag")
        return {flag: value for flag, value in known if flag not in given}

    def written(self) -> set[tuple[str, bytes]]:
        """The name and digest of the files that runs have put in the folder."""
        return set(self._connection.execute("SELECT name, digest FROM written"))

    def note_written(self, files: set[tuple[str, bytes]], *, only: bool = False) -> None:
        with self._connection:
            if only:
                self._connection.execute("DELETE FROM written")
            self._connection.executemany("REPLACE INTO written VALUES (?, ?)", files)


@contextmanager
def open_store(folder: Path) -> Iterator[ResultStore]:
    path = folder / STORE
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            for setting in _SETTINGS:
                connection.execute(f"PRAGMA {setting}")
            if connection.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise StopError("other-store", folder=folder)
            connection.executescript(_TABLES)
            yield ResultStore(connection)
    except sqlite3.DatabaseError as error:
        kind = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if kind in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StopError("busy-store", folder=folder) from error
        if kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StopError("damaged-store", path=path) from error
        if kind in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
            raise UserError(Phrase("class.read-only", path=path)) from error
        raise StopError("full-store", path=path, problem=error) from error
