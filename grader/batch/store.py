"""Keeps each result the moment that it comes, so that no run has to repeat another's work."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.batch.jobs import Answer
from grader.course.errors import UserError

FILENAME = ".grader-store.sqlite"
VERSION = 1

# An exclusive lock keeps a second run out, and lets the log work without shared memory, which
# network drives lack. The log survives a killed process without a sync for each result.
_SETTINGS = ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL")
_TABLES = f"""
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, fault TEXT, result TEXT);
    CREATE TABLE IF NOT EXISTS written (name TEXT, digest BLOB, PRIMARY KEY (name, digest));
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def settled(self) -> set[bytes]:
        """The keys that need no grading. An `error` is never among them."""
        return {
            key for (key,) in self._connection.execute("SELECT key FROM answers WHERE fault = ''")
        }

    def add(self, answer: Answer) -> None:
        with self._connection:
            row = (answer.key, answer.fault, answer.result)
            self._connection.execute("REPLACE INTO answers VALUES (?, ?, ?)", row)

    def answer(self, key: bytes) -> Answer:
        query = "SELECT result, fault FROM answers WHERE key = ?"
        return Answer(key, *self._connection.execute(query, (key,)).fetchone())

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
    path = folder / FILENAME
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            for setting in _SETTINGS:
                connection.execute(f"PRAGMA {setting}")
            if connection.execute("PRAGMA user_version").fetchone()[0] not in (0, VERSION):
                raise UserError(f"another version of grader wrote {folder}; use another --out")
            connection.executescript(_TABLES)
            yield Store(connection)
    except sqlite3.DatabaseError as error:
        kind = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if kind in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise UserError(f"another `grader grade` is writing to {folder}") from error
        if kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise UserError(f"{path} is damaged; use another --out to grade anew") from error
        advice = "once there is room to write, the same command goes on where it stopped"
        raise UserError(f"{path}: {error}; {advice}") from error
