"""The zip that a site hands in: a folder for each exercise. Its manifest is never read."""

from collections.abc import Sequence

from grader.batch.intake.exercises import Exercises
from grader.batch.intake.files import File
from grader.report.folding import key_of

MANIFEST = ".grader-hand-in.json"
_LONGEST_TITLE = 60
"""As `web/site/work/hand_in.tsx` cuts it."""


def in_their_folders(files: Sequence[File], exercises: Exercises) -> list[File]:
    """A file in such a zip is for the exercise of its folder, whatever its name or its code."""
    roots = {file.location[:-1] for file in files if file.name == MANIFEST}

    def placed(file: File) -> File:
        path = file.location
        starts = (start for start in range(len(path)) if path[:start] in roots)
        folders = (
            "/".join(path[start:end]) for start in starts for end in range(len(path), start, -1)
        )
        name = next((folder for folder in folders if folder in exercises.by_name), None)
        return file._replace(receipt=file.receipt._replace(titles=(name,))) if name else file

    return list(map(placed, files)) if roots else list(files)


def student_in(name: str, exercises: Exercises) -> str:
    """The zip is called `COURSE - STUDENT`."""
    head, _, student = name.rpartition(" - ")
    courses = (exercise.course for exercise in exercises.by_name.values())
    titles = next(courses).titles.values() if head and exercises.by_name else ()
    is_ours = any(key_of(head) == key_of(title[:_LONGEST_TITLE]) for title in titles)
    return student if is_ours and student.strip() else name
