"""Dodona's export, and any other download with a folder for each exercise."""

import csv
import io
import re
from dataclasses import replace

from grader.batch import tables
from grader.batch.entries import Entry, RefusedError
from grader.batch.exercises import Exercises
from grader.batch.filed import Filed, Owner
from grader.batch.names import composed, stem_of
from grader.batch.unpacking import refused
from grader.batch.words import Reason
from grader.course.decoding import decode

DODONA = "Dodona"
_INFO = "info.csv"
_MAX_INFO_BYTES = 128 << 20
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
    found: dict[str, tuple[Owner, tuple[str, ...], int]] = {}
    try:
        text = composed(decode(info.read(_MAX_INFO_BYTES))[0])
        delimiter = max(tables.DELIMITERS, key=text.partition("\n")[0].count)
        for row in csv.DictReader(io.StringIO(text), delimiter=delimiter, restval=""):
            logins = tuple(filter(None, (row.get("username"), row.get("email"))))
            owner = Owner(row["full_name"].strip() or row["id"], DODONA, row["id"], logins)
            number = row.get("submission_id", "")
            titles = (row["name_nl"], row["name_en"])
            found[row["filename"]] = owner, titles, int(number) if number.isdecimal() else 0
    except (RefusedError, csv.Error, KeyError):
        return {}
    return found


def by_exercise(entries: list[Entry], at: int, exercises: Exercises) -> list[Filed] | None:
    """For `[series/]exercise/Student.py` and `.../Student/4711.py`; None for other layouts."""
    for depth in (at, at + 1):
        below = [one for one in entries if len(one.parts) > depth + 1 and not one.refusal]
        folders = {one.parts[depth] for one in below}
        known = {folder for folder in folders if exercises.called(folder)}
        if depth == at:
            known |= {
                folder
                for folder in folders
                if folder[0].isalpha() and exercises.numbered_in(folder)
            }
        # An export has slugs above and people's names below. A student's folder has neither.
        exported = all(_SLUG.fullmatch(part) for one in below for part in one.parts[at : depth + 1])
        people = sum(" " in one.parts[depth + 1] for one in below) * 2 > len(below)
        if known and ((exported and people) or (depth == at and _are_classes(below, at, known))):
            return [_filed(entry, depth) for entry in entries]
    return None


def _are_classes(entries: list[Entry], at: int, known: set[str]) -> bool:
    """Folders such as `Lotte oef2` name an exercise too, but they are students."""
    bare = {name for name in known if not re.search(r"\w\w[ _-]+[a-z]+ ?\d+$", name, re.IGNORECASE)}
    return 2 * len(bare) > len({entry.parts[at] for entry in entries})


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
