"""Keeps each result the moment that it comes, so that no run has to repeat another's work."""

import math
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from grader.batch.errors import StopError
from grader.batch.grading.jobs import Answer
from grader.batch.intake.download import STORE
from grader.judge.verdict import Status

VERSION = 1

# An exclusive lock keeps a second run out, and lets the log work without shared memory, which
# network drives lack. The log survives a killed process without a sync for each result.
_SETTINGS = ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL")
_TABLES = f"""
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, fault TEXT, result TEXT);
    CREATE TABLE IF NOT EXISTS written (name TEXT, digest BLOB, PRIMARY KEY (name, digest));
    CREATE TABLE IF NOT EXISTS options (flag TEXT PRIMARY KEY, value TEXT);
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def has(self, key: bytes) -> bool:
        """A row that is damaged, or that holds an `error`, counts as none."""
        try:
            result = self.answer(key).result
            points = sum(check.score for check in result.checks)
            return (
                result.status in (Status.PASSED, Status.FAILED)
                and all(check.status is not Status.ERROR for check in result.checks)
                and math.isclose(points, result.score, abs_tol=1e-5)
            )
        except (ValueError, TypeError, LookupError, AttributeError):
            return False

    def add(self, answer: Answer) -> None:
        with self._connection:
            row = (answer.key, answer.text)
            self._connection.execute("REPLACE INTO answers VALUES (?, '', ?)", row)

    def answer(self, key: bytes) -> Answer:
        query = "SELECT CAST(result AS BLOB) FROM answers WHERE key = ?"
        (data,) = self._connection.execute(query, (key,)).fetchone() or (b"",)
        return Answer(key, data.decode())

    def options_left_out(self, given: Mapping[str, str]) -> dict[str, str]:
        """Those that earlier runs had and this one has not. It notes this run's."""
        with self._connection:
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
def open_store(folder: Path) -> Iterator[Store]:
    path = folder / STORE
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            for setting in _SETTINGS:
                connection.execute(f"PRAGMA {setting}")
            if connection.execute("PRAGMA user_version").fetchone()[0] not in (0, VERSION):
                raise StopError("other-store", folder=folder)
            connection.executescript(_TABLES)
            yield Store(connection)
    except sqlite3.DatabaseError as error:
        kind = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if kind in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StopError("busy-store", folder=folder) from error
        if kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StopError("damaged-store", path=path) from error
        raise StopError("full-store", path=path, problem=error) from error
