"""`.grader/private-cases.json` beside a reference: the cases that were drawn for `grade` alone."""

import contextlib
import hashlib
import json
import os
from collections.abc import Mapping, Sequence

from grader.course.decoding import read_bytes
from grader.course.model import Check, Exercise
from grader.recorder.reference import Reference
from grader.script.case import Case
from grader.version import VERSION as GRADER_VERSION

VERSION = 1

CasesByCheck = Mapping[str, Sequence[Case]]


class KeptCases:
    """They hold as long as the checks, the reference, the teacher's answers and the seed do."""

    def __init__(self, exercise: Exercise, reference: Reference, seed: int) -> None:
        suite, answers = reference.suite, exercise.calibration
        self._path = exercise.reference.parent / ".grader" / "private-cases.json"
        self._checks = {check.name: check for check in suite.checks}
        sources = (
            (GRADER_VERSION, seed, suite.checks, suite.files, suite.given),
            [source and source.text for source in (suite.declarations, suite.hidden_declarations)],
            reference.submission.sources,
            read_bytes(answers) if answers.exists() else b"",
        )
        self._digest = hashlib.sha256(ascii(sources).encode()).hexdigest()

    def read(self) -> CasesByCheck | None:
        """None where they must be drawn: the file is absent, damaged, or for other sources."""
        try:
            kept = json.loads(self._path.read_bytes())
            if (kept["version"], kept["sources"]) != (VERSION, self._digest):
                return None
            return {
                name: [_case(self._checks[name], *row) for row in rows]
                for name, rows in kept["cases"].items()
            }
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None

    def write(self, cases: CasesByCheck) -> None:
        """In a course that cannot be written to, each run draws the same cases anew."""
        rows = {name: list(map(_row, own)) for name, own in cases.items()}
        draft = self._path.with_suffix(f".{os.getpid()}")
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(exist_ok=True)
            # The course's own .gitignore may not name this folder.
            self._path.with_name(".gitignore").write_text("*\n")
            try:
                draft.write_text(
                    json.dumps({"version": VERSION, "sources": self._digest, "cases": rows})
                )
                draft.replace(self._path)
            finally:
                draft.unlink(missing_ok=True)


def _row(case: Case) -> tuple[str, str, str, int | None]:
    return case.script.decode(), case.answers.decode(), case.given.decode(), case.seed


def _case(check: Check, script: str, answers: str, given: str, seed: int | None) -> Case:
    return Case(script.encode(), answers.encode(), check.cases[0].how, given.encode(), seed)
