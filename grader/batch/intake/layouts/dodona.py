"""Dodona's export, and any other download with a folder for each exercise."""

import re
from dataclasses import replace

from grader.batch.errors import StopError
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.filenames import stem_of
from grader.batch.intake.files import File, Person, Platform, Reason, RefusedError
from grader.batch.tables import table, times
from grader.report.folding import words_of

_INFO = "info.csv"
_COLUMNS = frozenset(("filename", "id", "fullname", "submissionid", "namenl", "nameen"))
_SLUG = re.compile(r"[a-z0-9_]+(-[a-z0-9_]+)*")


def by_info(files: list[File], at: int) -> list[File] | None:
    """As the export's `info.csv` says; None if there is none at this depth."""
    info = next((file for file in files if file.location[at:] == (_INFO,)), None)
    rows = _rows(info) if info else {}
    if not rows:
        return None
    return [
        file.refused(Reason.CLUTTER) if file is info else _described(file, at, rows)
        for file in files
    ]


def _rows(info: File) -> dict[str, dict[str, str]]:
    try:
        found = table.read_table(info.read(table.MAX_BYTES + 1), _COLUMNS, info.path)
    except (RefusedError, StopError):
        return {}
    records = found.records() if found else []
    return {row["filename"]: row for row in records if row.keys() >= _COLUMNS}


def _described(file: File, at: int, rows: dict[str, dict[str, str]]) -> File:
    path = "/".join(file.location[at:])
    if not (row := rows.get(path)):
        return file
    logins = tuple(filter(None, (row.get("username"), row.get("email"))))
    number = int(row["submissionid"]) if row["submissionid"].isdecimal() else 0
    moments = times.readings(row.get("createdat", ""))
    file = replace(
        file,
        owner=Person(row["fullname"] or row["id"], Platform.DODONA, row["id"], logins),
        parts=file.location[-1:],
        named_by_student=False,
        titles=(row["namenl"], row["nameen"]),
        attempt=(number,),
        time=moments[0] if len(moments) == 1 else None,
        reply_prefix=f"{stem_of(path)}_",
    )
    return file if number or file.size else file.refused(Reason.PLACEHOLDER)


def by_exercise(files: list[File], at: int, exercises: Exercises) -> list[File] | None:
    """For `[series/]exercise/Student.py` and `.../Student/4711.py`; None for other layouts."""
    for depth in (at, at + 1):
        below = [one for one in files if len(one.location) > depth + 1 and not one.refusal]
        folders = {one.location[depth] for one in below}
        known = {folder for folder in folders if exercises.called(folder)}
        if depth == at:
            # `oef2` is an exercise, but `Lotte oef2` and `2` are students.
            known |= {
                one for one in folders if len(words_of(one)) == 2 and exercises.numbered_in(one)
            }
        # An export has slugs above and people's names below. A student's folder has neither.
        exported = all(
            _SLUG.fullmatch(part) for one in below for part in one.location[at : depth + 1]
        )
        people = sum(" " in one.location[depth + 1] for one in below) * 2 > len(below)
        mostly = depth == at and 2 * len(known) > len(folders)
        if known and (mostly or (exported and people)):
            return [_owned(file, at, depth) for file in files]
    return None


def _owned(file: File, at: int, depth: int) -> File:
    title, *below = file.location[depth:] or ("",)
    is_loose_clutter = file.refusal is Reason.CLUTTER and below[1:] in ([], [""])
    if not below or not below[0] or is_loose_clutter:
        return file
    number = stem_of(below[-1])
    numbered = len(below) == 2 and number.isdecimal()
    has_folder = len(below) > 1
    student = below[0] if has_folder else stem_of(below[0])
    folder = "/".join(file.location[at : depth + 1])
    file = replace(
        file,
        owner=Person(student),
        parts=tuple(below[1:] or below),
        attempt=(int(number),) if numbered else (),
        titles=(title,),
        named_by_student=has_folder and not numbered,
        reply_prefix=f"{folder}/{student}/" if has_folder else f"{folder}/{student}_",
    )
    empty = below[-1] and not (file.size or file.refusal or file.named_by_student)
    return file.refused(Reason.PLACEHOLDER) if empty else file
