"""What is drawn for `grade` alone, kept in `.grader/` beside the reference: no handout has that."""

import contextlib
import hashlib
import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from grader.course.decoding import read_bytes
from grader.course.model import Check, Exercise
from grader.recorder.reference import Reference
from grader.script.case import Case
from grader.version import VERSION as GRADER_VERSION

VERSION = 1
_Read = TypeVar("_Read")


class Kept:
    """One file. It holds as long as the checks, the reference, the answers and the seed do."""

    def __init__(self, name: str, exercise: Exercise, reference: Reference, seed: int = 0) -> None:
        suite, answers = reference.suite, exercise.calibration
        self._path = exercise.reference.parent / ".grader" / name
        sources = (
            (GRADER_VERSION, seed, suite.checks, suite.files, suite.given),
            [source and source.text for source in (suite.declarations, suite.hidden_declarations)],
            reference.submission.sources,
            read_bytes(answers) if answers.exists() else b"",
        )
        self._digest = hashlib.sha256(ascii(sources).encode()).hexdigest()

    def read(self, parse: Callable[[Any], _Read]) -> _Read | None:
        """None where the file is absent, damaged, or for other sources."""
        try:
            kept = json.loads(self._path.read_bytes())
            is_current = (kept["version"], kept["sources"]) == (VERSION, self._digest)
            return parse(kept["content"]) if is_current else None
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None

    def write(self, content: object) -> None:
        """In a course that cannot be written to, each run draws the same anew."""
        text = json.dumps({"version": VERSION, "sources": self._digest, "content": content})
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(exist_ok=True)
            # The course's own .gitignore may not name this folder.
            self._path.with_name(".gitignore").write_text("*\n")
            self._path.write_text(text)


def rows_of(cases: Iterable[Case]) -> list[tuple[str, str, str, int | None]]:
    return [
        (case.script.decode(), case.answers.decode(), case.given.decode(), case.seed)
        for case in cases
    ]


def cases_in(rows: Iterable[Any], check: Check) -> tuple[Case, ...]:
    """They are compared as the check's own are."""
    how = check.cases[0].how
    return tuple(
        Case(script.encode(), answers.encode(), how, given.encode(), seed)
        for script, answers, given, seed in rows
    )
