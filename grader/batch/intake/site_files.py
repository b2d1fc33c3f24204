"""The zip that a site hands in: a folder for each exercise, and a manifest.

Of the manifest only the time is read, and only to order one student's own zips.
"""

import json
import re
from collections.abc import Sequence

from grader.batch.intake.exercises import Exercises
from grader.batch.intake.files import File
from grader.report.folding import key_of

MANIFEST = ".grader-hand-in.json"
_LONGEST_TITLE = 60
"""As `web/site/work/hand_in.tsx` cuts it."""
# What a browser adds to a name that it has saved before. `-2` could be the number of a seat.
_COPY = re.compile(r"(\s*\(\d+\))+$")


def in_their_folders(files: Sequence[File], exercises: Exercises) -> list[File]:
    """A file in such a zip is for the exercise of its folder. A later zip is a later attempt."""
    saved = {file.location[:-1]: _time_in(file) for file in files if file.name == MANIFEST}
    times = sorted(set(saved.values()))

    def placed(file: File) -> File:
        path, receipt = file.location, file.receipt
        start = next((start for start in range(len(path))[::-1] if path[:start] in saved), None)
        if start is None:
            return file
        if times[1:]:
            receipt = receipt._replace(attempt=(*receipt.attempt, times.index(saved[path[:start]])))
        folders = ("/".join(path[start:end]) for end in range(len(path) - 1, start, -1))
        name = next((folder for folder in folders if folder in exercises.by_name), None)
        return file._replace(receipt=receipt._replace(titles=(name,)) if name else receipt)

    return [placed(file) for file in files if file.name != MANIFEST] if saved else list(files)


def student_in(name: str, exercises: Exercises) -> str:
    """The zip is called `COURSE - STUDENT`."""
    head, _, student = name.rpartition(" - ")
    courses = (exercise.course for exercise in exercises.by_name.values())
    titles = next(courses).titles.values() if head and exercises.by_name else ()
    is_ours = any(key_of(head) == key_of(title[:_LONGEST_TITLE]) for title in titles)
    return (is_ours and _COPY.sub("", student).strip()) or name


def _time_in(manifest: File) -> str:
    """In UTC, written so that it sorts. Empty where it cannot be read."""
    try:
        return str(json.loads(manifest.peek())["saved"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
