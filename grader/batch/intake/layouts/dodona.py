"""Dodona's export, and any other download with a folder for each exercise."""

import re

from grader.batch.errors import StopError
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.filenames import stem_of
from grader.batch.intake.files import Entry, File, Person, Platform, Reason, Receipt
from grader.batch.tables import cells, table
from grader.report.folding import words_of

_INFO = "info.csv"
_COLUMNS = frozenset(("filename", "id", "fullname", "submissionid", "namenl", "nameen"))
_SLUG = re.compile(r"[a-z0-9_]+(-[a-z0-9_]+)*")


def by_info(entries: list[Entry], at: int) -> list[File | Entry] | None:
    """As the export's `info.csv` says; None if there is none at this depth."""
    info = next((entry for entry in entries if entry.location[at:] == (_INFO,)), None)
    rows = _rows(info) if info else {}
    if not rows:
        return None
    return [
        entry.refused(Reason.CLUTTER) if entry is info else _described(entry, at, rows)
        for entry in entries
    ]


def _rows(info: Entry) -> dict[str, dict[str, str]]:
    try:
        found = table.read_table(info.peek(table.MAX_BYTES + 1), _COLUMNS, info.path)
    except StopError:  # A student's file may have this name.
        return {}
    records = found.records() if found else []
    return {row["filename"]: row for row in records if row.keys() >= _COLUMNS}


def _described(entry: Entry, at: int, rows: dict[str, dict[str, str]]) -> File | Entry:
    path = "/".join(entry.location[at:])
    if not (row := rows.get(path)):
        return entry
    logins = tuple(filter(None, (row.get("username"), row.get("email"))))
    number = int(row["submissionid"]) if row["submissionid"].isdecimal() else 0
    receipt = Receipt(
        Person(row["fullname"] or row["id"], Platform.DODONA, row["id"], logins),
        reply_prefix=f"{stem_of(path)}_",
        titles=(row["namenl"], row["nameen"]),
        attempt=(number,),
        time=cells.only_reading(row.get("createdat", "")),
    )
    file = File(entry, receipt, entry.location[-1:], named_by_student=False)
    return file if number or entry.size else file.refused(Reason.PLACEHOLDER)


def by_exercise(entries: list[Entry], at: int, exercises: Exercises) -> list[File | Entry] | None:
    """For `[series/]exercise/Student.py` and `.../Student/4711.py`; None for other layouts."""
    for depth in (at, at + 1):
        paths = [own.location for own in entries if own.location[depth + 1 :] and not own.refusal]
        folders = {path[depth] for path in paths}
        known = {folder for folder in folders if exercises.called(folder)}
        if depth == at:
            # `oef2` is an exercise, but `Lotte oef2` and `2` are students.
            short = (folder for folder in folders if len(words_of(folder)) == 2)
            known.update(filter(exercises.numbered_in, short))
        if not known:
            continue
        # An export has slugs above and people's names below. A student's folder has neither.
        exported = all(_SLUG.fullmatch(part) for path in paths for part in path[at : depth + 1])
        people = sum(" " in path[depth + 1] for path in paths) * 2 > len(paths)
        if (depth == at and 2 * len(known) > len(folders)) or (exported and people):
            return [_owned(entry, at, depth) for entry in entries]
    return None


def _owned(entry: Entry, at: int, depth: int) -> File | Entry:
    title, *below = entry.location[depth:] or ("",)
    is_loose_clutter = entry.refusal is Reason.CLUTTER and below[1:] in ([], [""])
    if not below or not below[0] or is_loose_clutter:
        return entry
    number = stem_of(below[-1])
    numbered = len(below) == 2 and number.isdecimal()
    has_folder = len(below) > 1
    student = below[0] if has_folder else stem_of(below[0])
    prefix = "/".join((*entry.location[at : depth + 1], student)) + ("/" if has_folder else "_")
    receipt = Receipt(Person(student), prefix, (title,), (int(number),) if numbered else ())
    file = File(entry, receipt, tuple(below[1:] or below), has_folder and not numbered)
    empty = below[-1] and not (entry.size or entry.refusal or file.named_by_student)
    return file.refused(Reason.PLACEHOLDER) if empty else file
