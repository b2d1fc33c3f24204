"""Where a student stands: the result for their own file, whatever state the course is in."""

import os
import sys
from argparse import Namespace
from binascii import crc32

from grader import pipeline
from grader.cli.context import refused
from grader.course import locate
from grader.course.errors import UserError, shown_path
from grader.course.filenames import SETTINGS
from grader.course.model import Course, Exercise
from grader.course.progress import memory
from grader.course.work.project import read_own_work
from grader.execution.workers import Workers
from grader.feedback.result import Result, from_json, to_json
from grader.judge.verdict import Status
from grader.version import VERSION

_STANDINGS = memory.Memo("standings.json", "results")


def standing(exercise: Exercise, options: Namespace, workers: Workers) -> Result:
    """A file that is not there counts as not started, and a broken exercise as an `error`."""
    try:
        suite = pipeline.suite_for(exercise, workers)
        files, entry = read_own_work(suite, exercise)
    except UserError as error:
        return refused(exercise.name, error, options)
    shown_as = shown_path(entry)
    return pipeline.grade(suite, files, workers, options.lang, shown_as=shown_as, exercise=exercise)


def standings(course: Course, options: Namespace, workers: Workers) -> list[Result]:
    """An exercise is judged again only if one of its files has changed."""
    known, kept, results = memory.read(course, _STANDINGS), {}, []
    for exercise in locate.selection(course, None):
        key = f"{exercise.name} {_stamp(exercise)}"
        try:
            result = from_json(known[key])
        except (LookupError, TypeError, ValueError):
            result = standing(exercise, options, workers)
        if result.status is not Status.ERROR:
            kept[key] = to_json(result)
        results.append(result)
    # Nothing is written into a teacher's Dodona repository.
    if kept.keys() != known.keys() and not course.is_imported:
        memory.write(course, _STANDINGS, kept)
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
