"""`report.html`: one file that needs no network.

The students' pages are packed in blocks that the report opens when a student is picked, so its
size hardly affects how fast it loads.
"""

import base64
import hashlib
import json
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.report.cohort.model import Cluster, Cohort, Grade, Notice, UnusedFile
from grader.report.cohort.tally import Tally
from grader.report.cohort.templating import asset, environment_for
from grader.report.cohort.text import standing
from grader.report.folding import PLAIN_LETTERS, key_of
from grader.words import Words

VERSION = 2
_BLOCK_STUDENTS = 100
_MOST = {"top": 5, "mistakes": 200, "cases": 4, "files": 1000}


class Overview:
    """Takes the students' pages in the order of `Tally.grades`."""

    def __init__(self, cohort: Cohort) -> None:
        self._cohort, self._words = cohort, Words(cohort.language)
        self._blocks = tempfile.TemporaryFile("w+", encoding="ascii")
        self._pending: list[str] = []

    def close(self) -> None:
        self._blocks.close()

    def add(self, body: str) -> None:
        self._pending.append(body)
        if len(self._pending) == _BLOCK_STUDENTS:
            self._pack()

    def write(
        self,
        path: Path,
        tally: Tally,
        notices: Sequence[Notice],
        skipped: Sequence[UnusedFile],
        clusters: Sequence[Cluster],
    ) -> None:
        script = asset("report.js")
        data = {
            "students": [self._row(grade) for grade in tally.grades],
            "blockSize": _BLOCK_STUDENTS,
            "plainLetters": PLAIN_LETTERS,
            "words": {key: self._words(f"report.{key}") for key in ("of", "automatic")},
        }
        template = environment_for(self._cohort.language).get_template("report.html")
        parts = template.generate(
            version=VERSION,
            cohort=self._cohort,
            tally=tally,
            notices=notices,
            routine=[file for file in skipped if file.routine],
            clusters=clusters,
            most=_MOST,
            data=data,
            blocks=self._packed(),
            style=asset("base.css", "student.css", "report.css"),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
        with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            file.writelines(parts)

    def _row(self, grade: Grade) -> dict[str, object]:
        words = self._words
        kind = standing(grade.status, grade.total)
        status, tags = words(f"standing.{kind}"), [words("report.adjusted")] * grade.adjusted
        if grade.late:
            tags.insert(0, f"{words.show(grade.late.by or '')} {words('report.late')}".strip())
        others = dict.fromkeys((grade.full_name, grade.id, grade.group))
        details = [detail for detail in others if detail not in grade.student]
        return {
            "name": grade.student,
            "group": grade.group,
            "details": " · ".join(details),
            "keys": " ".join(map(key_of, (grade.student, *details, status, *tags))),
            "kind": kind,
            "status": status,
            "tags": tags,
            "scores": [*grade.scores, grade.total],
            "automatic": grade.automatic,
        }

    def _pack(self) -> None:
        packed = zlib.compress(json.dumps(self._pending).encode(), 3)
        self._blocks.write(base64.b64encode(packed).decode() + "\n")
        self._pending = []

    def _packed(self) -> Iterator[str]:
        self._pack()
        self._blocks.seek(0)
        return map(str.rstrip, self._blocks)
