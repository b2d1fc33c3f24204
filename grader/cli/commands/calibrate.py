"""Learn from a class which assumptions about inferred inputs are real conditions.

Each assumption is broken in turn, on the files that pass everything else. One
that a tenth of them rely on stays; the others only hide bugs. SUBMISSIONS is
what `grader grade` takes. With --write the result is stored beside the
reference, in calibration.toml, and the cases are recorded anew.

examples:
  grader calibrate download.zip
  grader calibrate last-year/ --exercise 2 --write
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from rich.console import Console

from grader import pipeline
from grader.batch.calibrating.run import Survey, calibrate
from grader.batch.calibrating.storing import store
from grader.batch.calibrating.telling import lines_about
from grader.batch.calibrating.weighing import LEAST_FILES
from grader.batch.errors import StopError
from grader.batch.pool import cores
from grader.batch.request import Request
from grader.cli.arguments import add_submissions, exercises_asked
from grader.cli.context import PASSED, open_course
from grader.course.errors import UserError, shown_path
from grader.course.model import Course
from grader.execution.runner import can_confine
from grader.execution.workers import Workers
from grader.report.formats.github import inert


def configure(parser: ArgumentParser) -> None:
    add_submissions(parser)
    add = parser.add_argument
    add("--write", action="store_true", help="store the result in the course")
    add("--unconfined", action="store_true", help="run even where code cannot be confined")


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    is_worth_storing = False
    try:
        if not options.unconfined and not can_confine(workers):
            raise StopError("unconfined")
        for survey in _patiently(calibrate(_request(options, course), workers, cores())):
            for line in lines_about(survey):
                _say(line)
            if options.write:
                _write(survey, workers)
            is_worth_storing |= survey.clean >= LEAST_FILES
    except StopError as error:
        raise UserError(error.worded(options.lang)) from error
    if is_worth_storing and not options.write:
        print("\nNothing was written. With --write, what can go is no longer assumed.")
    return PASSED


def _patiently(exercises: Iterator[Survey]) -> Iterator[Survey]:
    """A large class takes a minute, so a terminal shows that work goes on."""
    terminal = Console(stderr=True, quiet=not sys.stderr.isatty())
    while True:
        with terminal.status("Trying the class"):
            survey = next(exercises, None)
        if not survey:
            return
        yield survey


def _write(survey: Survey, workers: Workers) -> None:
    if store(survey):
        pipeline.suite_for(survey.exercise, workers)  # It finds the recording stale.
        _say(f"  Wrote {shown_path(survey.exercise.calibration)}, and recorded the cases anew.")


def _say(line: str) -> None:
    print(inert(line), flush=True)


def _request(options: Namespace, course: Course) -> Request:
    return Request(
        course=course,
        submissions=options.submissions,
        out=course.folder,  # Like a folder of results, it holds no submissions.
        language=options.lang,
        exercises=exercises_asked(course, options),
        pattern=options.pattern,
        must_confine=not options.unconfined,
    )
