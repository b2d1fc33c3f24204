"""Where a student stands: the result for their own file, whatever state the course is in."""

import os
import sys
from binascii import crc32

from grader import pipeline
from grader.cli.context import Context
from grader.course import locate
from grader.course.errors import UserError, shown_path
from grader.course.filenames import SETTINGS
from grader.course.model import Exercise
from grader.course.progress import memory
from grader.course.work.project import read_work
from grader.feedback.result import Result, from_json, to_json
from grader.judge.verdict import Status
from grader.version import VERSION


def standing(context: Context, exercise: Exercise) -> Result:
    """A file that is not there counts as not started, and a broken exercise as an `error`."""
    workers, language = context.workers, context.language
    try:
        suite = pipeline.suite_for(exercise, workers)
        untouched = {suite.filename: b""}, exercise.stub
        files, entry = read_work(suite, exercise) if os.path.exists(exercise.stub) else untouched
    except UserError as error:
        return context.refused(exercise.name, error)
    shown_as = shown_path(entry)
    return pipeline.grade(suite, files, workers, language, shown_as=shown_as, exercise=exercise)


def standings(context: Context) -> list[Result]:
    """An exercise is judged again only if one of its files has changed."""
    course, memo = context.course, memory.Memo(context.course, "standings.json", "results")
    known, kept, results = memo.read(), {}, []
    for exercise in locate.selection(course, None):
        key = f"{exercise.name} {_stamp(exercise)}"
        try:
            result = from_json(known[key])
        except (LookupError, TypeError, ValueError):
            result = standing(context, exercise)
        if result.status is not Status.ERROR:
            kept[key] = to_json(result)
        results.append(result)
    # Nothing is written into a teacher's Dodona repository.
    if kept.keys() != known.keys() and not course.is_imported:
        memo.write(kept)
    return results


def _stamp(exercise: Exercise) -> int:
    """Of all that a verdict hangs on. Python's caches come and go by themselves."""
    paths = [str(exercise.course.folder / SETTINGS)]
    for top in {exercise.folder, exercise.reference.parent}:
        for folder, inner, names in os.walk(top):
            inner[:] = [name for name in inner if name != "__pycache__" and name[0] != "."]
            paths += [os.path.join(folder, name) for name in names]
    found = [VERSION, sys.version, *map(str, map(_state_of, sorted(paths)))]
    return crc32("\n".join(found).encode(errors="backslashreplace"))


def _state_of(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
