"""The zip that a site hands in: a folder for each exercise, and a manifest.

A student can write anything in a manifest. So it only orders their own zips, and tells what the
site called the zip from what was added to that name.
"""

import re
from collections.abc import Sequence

from grader.batch.intake.download import MANIFEST, unpacked
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.files import File
from grader.report.folding import key_of

_LONGEST_PART = 60
"""Of the zip's name, as `web/site/work/hand_in.tsx` cuts it."""
# Saving again adds `-2`, ` (1)` or ` - Copy (2)`. A student's number has more digits.
_ADDED = r"\d?(?:copy|kopie|copie)*\d{0,2}"


def in_their_folders(files: list[File], exercises: Exercises) -> list[File]:
    """A file in such a zip is for the exercise of its folder. A later zip is a later attempt."""
    saved = {
        file.location[:-1]: file.entry.field("saved") for file in files if file.name == MANIFEST
    }
    times = sorted(set(saved.values()))  # They are in UTC, and written so that they sort.

    def placed(file: File) -> File:
        path = file.location
        start = next((start for start in range(len(path))[::-1] if path[:start] in saved), None)
        if start is None:
            return file
        if times[1:]:
            file = file.amended(attempt=(*file.receipt.attempt, times.index(saved[path[:start]])))
        folders = ("/".join(path[start:end]) for end in range(len(path) - 1, start, -1))
        name = next((folder for folder in folders if folder in exercises.by_name), None)
        return file.amended(titles=(name,)) if name else file

    return [placed(file) for file in files if file.name != MANIFEST] if saved else files


def student_in(name: str, files: Sequence[File]) -> str:
    """Whom the `files` under this name are from. The site calls its zip `COURSE - STUDENT`."""
    manifests = (file.entry for file in unpacked(files) if file.name == MANIFEST)
    if not (manifest := next(manifests, None)):
        return name
    course, typed = (manifest.field(part)[:_LONGEST_PART] for part in ("course", "student"))
    if key_of(typed) and re.fullmatch(key_of(f"{course} {typed}") + _ADDED, key_of(name)):
        return typed
    head, _, renamed = name.rpartition(" - ")
    return renamed if head and key_of(head) == key_of(course) else name
