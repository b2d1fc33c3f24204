"""How a folder was graded, so that `grader mark` can have its grades written again."""

import json
from pathlib import Path
from typing import NamedTuple

from grader.batch.errors import StopError
from grader.batch.marked.journal import Journal
from grader.course.decoding import write_whole

VERSION = 1
LAST_RUN = ".grader-run.json"


class LastRun(NamedTuple):
    arguments: tuple[str, ...] = ()
    """Of `grade`, with whole paths, and without `--out`."""
    submissions: str = ""
    course: str = ""
    revision: int = 0
    """Of the journal, as the grades have it."""
    sandbox: str = "auto"


def read_last_run(folder: Path) -> LastRun:
    """Without a file that can be used, nothing is known."""
    try:
        fields = json.loads((folder / LAST_RUN).read_bytes())
        is_known = fields.pop("version") == VERSION
        return LastRun(**fields) if is_known else LastRun()
    except (FileNotFoundError, ValueError, TypeError, LookupError, AttributeError):
        return LastRun()


def require_marks(folder: Path, journal: Journal) -> None:
    """Raises StopError if marks that the grades had are gone."""
    if journal.revision < read_last_run(folder).revision:
        raise StopError("marks-lost", folder=folder, marks=journal.folder)


def write_last_run(folder: Path, run: LastRun) -> None:
    fields = {"version": VERSION, **run._asdict()}
    write_whole(folder / LAST_RUN, json.dumps(fields, indent=1).encode())
