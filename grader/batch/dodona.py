"""Dodona's export, and any other download with a folder for each exercise."""

import re
from dataclasses import replace

from grader.batch import tables
from grader.batch.entries import Entry, RefusedError
from grader.batch.exercises import Exercises
from grader.batch.filed import Filed, Owner
from grader.batch.names import stem_of, words_of
from grader.batch.unpacking import refused
from grader.batch.words import Reason

DODONA = "Dodona"
_INFO = "info.csv"
_COLUMNS = frozenset(("filename", "id", "fullname", "submissionid", "namenl", "nameen"))
_SLUG = re.compile(r"[a-z0-9_]+(-[a-z0-9_]+)*")


def by_info(entries: list[Entry], at: int) -> list[Filed] | None:
    """Filed as the export's `info.csv` says; None if there is none at this depth."""
    info = next((entry for entry in entries if entry.parts[at:] == (_INFO,)), None)
    rows = _rows(info) if info else {}
    if not rows:
        return None
    files = []
    for entry in entries:
        file = Filed(entry, None, entry.parts[-1:], named_by_student=False)
        if known := rows.get("/".join(entry.parts[at:])):
            owner, titles, number = known
            file = replace(file, owner=owner, titles=titles, attempt=(number,))
            file = file if number or entry.size else refused(file, Reason.PLACEHOLDER)
        files.append(refused(file, Reason.CLUTTER) if entry is info else file)
    return files


def _rows(info: Entry) -> dict[str, tuple[Owner, tuple[str, ...], int]]:
    try:
        table = tables.read_table(info.read(tables.MAX_BYTES + 1), _COLUMNS)
    except (RefusedError, tables.TableError):
        return {}
    found: dict[str, tuple[Owner, tuple[str, ...], int]] = {}
    for row in table.records() if table else ():
        if row.keys() >= _COLUMNS:
            logins = tuple(filter(None, (row.get("username"), row.get("email"))))
            owner = Owner(row["fullname"] or row["id"], DODONA, row["id"], logins)
            number = int(row["submissionid"]) if row["submissionid"].isdecimal() else 0
            found[row["filename"]] = owner, (row["namenl"], row["nameen"]), number
    return found


def by_exercise(entries: list[Entry], at: int, exercises: Exercises) -> list[Filed] | None:
    """For `[series/]exercise/Student.py` and `.../Student/4711.py`; None for other layouts."""
    for depth in (at, at + 1):
        below = [one for one in entries if len(one.parts) > depth + 1 and not one.refusal]
        folders = {one.parts[depth] for one in below}
        known = {folder for folder in folders if exercises.called(folder)}
        if depth == at:
            # `oef2` is an exercise, but `Lotte oef2` and `2` are students.
            known |= {
                one for one in folders if len(words_of(one)) == 2 and exercises.numbered_in(one)
            }
        # An export has slugs above and people's names below. A student's folder has neither.
        exported = all(_SLUG.fullmatch(part) for one in below for part in one.parts[at : depth + 1])
        people = sum(" " in one.parts[depth + 1] for one in below) * 2 > len(below)
        mostly = depth == at and 2 * len(known) > len(folders)
        if known and (mostly or (exported and people)):
            return [_filed(entry, depth) for entry in entries]
    return None


def _filed(entry: Entry, depth: int) -> Filed:
    title, *below = entry.parts[depth:] or ("",)
    if not below or not below[0] or (entry.refusal is Reason.CLUTTER and below[1:] in ([], [""])):
        return Filed(entry, None, entry.parts)
    number = stem_of(below[-1])
    numbered = len(below) == 2 and number.isdecimal()
    file = Filed(
        entry,
        Owner(below[0] if below[1:] else stem_of(below[0])),
        tuple(below[1:] or below),
        attempt=(int(number),) if numbered else (),
        titles=(title,),
        named_by_student=len(below) > 1 and not numbered,
    )
    empty = below[-1] and not (entry.size or entry.refusal or file.named_by_student)
    return refused(file, Reason.PLACEHOLDER) if empty else file
