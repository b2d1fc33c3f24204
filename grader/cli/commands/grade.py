"""Grade a class's submissions, and write grades, feedback and a report.

SUBMISSIONS is a zip or a folder: the download of Moodle, Canvas, Brightspace,
Blackboard, Dodona or Gradescope, or a folder or a file for each student. The
same command goes on where it stopped, and grades only what changed.

examples:
  grader grade download.zip --out results
  grader grade download.zip --out week1 --set week1 --roster gradebook.csv
  grader grade download.zip --out week1 --set week1 --adjust corrections.xlsx
  grader grade files/ --out results --exercise 2 --deadline "2026-10-05 23:59"
  grader grade files/ --out results --pattern "{student}-{exercise}.py"
"""

import errno
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

from grader.batch import run as batch
from grader.batch.errors import StopError
from grader.batch.gradebook.columns import Wishes
from grader.batch.grading import local
from grader.batch.grading.jobs import Answer, Backend
from grader.batch.request import Request
from grader.batch.tables.numbers import read_number
from grader.batch.tables.times import read_time
from grader.cli import screen
from grader.cli.arguments import add_submissions, exercises_asked
from grader.cli.context import BROKEN, FAILED, FAULT, PASSED, open_course
from grader.course.errors import UserError
from grader.course.model import Course
from grader.execution.runner import can_confine
from grader.execution.workers import Workers
from grader.words import Words

_MAX_JOBS = 256


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, metavar="DIR", type=Path, help="where the results go")
    add_submissions(parser)
    add("--set", metavar="NAME", help="a set of course.toml, with its weights and deadline")
    add("--deadline", metavar="WHEN", help='as in "2026-10-05 23:59"; default: the set\'s')
    add("--adjust", metavar="FILE", type=Path, help="your own scores, extensions and comments")
    add("--roster", metavar="FILE", type=Path, help="an exported gradebook, to be filled in")
    add("--groups", metavar="FILE", type=Path, help="a list of students, each with a group")
    add("--column", metavar="NAME", help="the roster's column to fill in, if it has several")
    add("--out-of", metavar="N", help="what a full score becomes; default: as the roster says")
    add("--scale", metavar="LABELS", help='for a Moodle scale, in percent: "Fail=0,Pass=50"')
    add("--seed", metavar="N", type=int, help="draw other private cases")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--jobs", metavar="N", type=_jobs, help="files at once; default: the number of cores")
    where("--cluster", metavar="ADDRESS", help="grade on this Dask scheduler's workers")
    add("--unconfined", action="store_true", help="grade even where code cannot be confined")


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    try:
        outcome = _graded(options, course, workers)
    except StopError as error:
        raise UserError(error.worded(options.lang)) from error
    print(outcome.summary)
    for problem in outcome.problems:
        screen.complain(problem)
    if outcome.problems:
        return BROKEN
    if outcome.has_faults:
        return FAULT
    return FAILED if outcome.has_open_grades else PASSED


def _graded(options: Namespace, course: Course, workers: Workers) -> batch.Outcome:
    request, words = _request(options, course), Words(options.lang)
    progress = partial(_progress, words("summary.grading"))
    try:
        with _backend(options, workers, words) as backend:
            return batch.run(request, workers, backend, progress)
    except KeyboardInterrupt:
        screen.complain(words("stop.interrupted"))
        raise
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise StopError("full-disk", problem=error.strerror) from error


def _request(options: Namespace, course: Course) -> Request:
    for flag in ("column", "scale"):
        if getattr(options, flag) and not options.roster:
            raise StopError("needs-roster", flag=f"--{flag}")
    chosen = None if options.set is None else course.term.find(options.set)
    if options.set is not None and not chosen:
        names = ", ".join(one.name for one in course.term.sets) or "-"
        raise StopError("no-set", name=options.set, names=names)
    out_of = None if options.out_of is None else read_number(options.out_of)
    if out_of is not None and out_of <= 0:
        raise StopError("bad-out-of")
    return Request(
        course=course,
        submissions=options.submissions,
        out=options.out,
        language=options.lang,
        exercises=exercises_asked(course, options),
        exercise_set=chosen,
        deadline=None if options.deadline is None else read_time(options.deadline),
        pattern=options.pattern,
        roster=options.roster,
        groups=options.groups,
        adjust=options.adjust,
        wishes=Wishes(options.column, out_of, options.scale),
        seed=options.seed,
        must_confine=not options.unconfined,
    )


def _jobs(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MAX_JOBS:
        raise ArgumentTypeError(f"must be a number from 1 to {_MAX_JOBS}")
    return int(text)


def _backend(options: Namespace, workers: Workers, words: Words) -> AbstractContextManager[Backend]:
    if options.cluster:
        try:
            from grader.batch.grading import cluster
        except ImportError as error:
            raise StopError("no-dask") from error
        return nullcontext(partial(cluster.grade, options.cluster))
    if not can_confine(workers):
        if not options.unconfined:
            raise StopError("unconfined")
        screen.complain(words("summary.unconfined"))
    return local.backend(options.jobs or local.cores())


def _progress(title: str, answers: Iterable[Answer], count: int) -> Iterable[Answer]:
    if not sys.stderr.isatty():
        yield from answers
        return
    from rich import progress
    from rich.console import Console

    parts = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(title, *parts, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=count)
        for answer in answers:
            yield answer
            bar.advance(task)
