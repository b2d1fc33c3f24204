"""`report.html`: one file that needs no network.

The students' pages are packed in blocks that the report opens when a student is picked, so its
size hardly affects how fast it loads.
"""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.report.cohort.model import Cluster, Grade, Notice, UnusedFile
from grader.report.cohort.pages import BLOCK_STUDENTS, MAX_CODE, asset, templates
from grader.report.cohort.tally import Tally
from grader.report.cohort.text import standing
from grader.report.folding import PLAIN_LETTERS, key_of
from grader.words import Words

_MOST = {"top": 5, "mistakes": 200, "cases": 4, "files": 1000, "code": MAX_CODE}


def write_report(
    path: Path,
    tally: Tally,
    blocks: Iterable[str],
    notices: Sequence[Notice] = (),
    skipped: Sequence[UnusedFile] = (),
    clusters: Sequence[Cluster] = (),
) -> None:
    """The `blocks` hold the students in the order of `tally.grades`."""
    words, script = Words(tally.cohort.language), asset("report.js")
    data = {
        "students": [_row(grade, words) for grade in tally.grades],
        "blockSize": BLOCK_STUDENTS,
        "plainLetters": PLAIN_LETTERS,
        "words": {key: words(f"report.{key}") for key in ("of", "automatic")},
    }
    template = templates(words.language).get_template("report.html")
    parts = template.generate(
        cohort=tally.cohort,
        tally=tally,
        notices=notices,
        routine=[file for file in skipped if file.routine],
        clusters=clusters,
        most=_MOST,
        data=data,
        blocks=blocks,
        style=asset("base.css", "student.css", "report.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        file.writelines(parts)


def _row(grade: Grade, words: Words) -> dict[str, object]:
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
