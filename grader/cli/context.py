"""What all commands share: the course, the language, and the meaning of an exit status."""

import os
from argparse import Namespace
from pathlib import Path

from grader.course.errors import CourseError, UserError
from grader.course.locate import find_course
from grader.course.model import Course
from grader.course.visible import visible
from grader.execution.errors import WorkerError
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.words import say

PASSED = 0
FAILED = 1
BROKEN = 2
"""Wrong use, or a broken course."""
FAULT = 3
"""Of the grader or the machine."""
CLOSED_PIPE = 141
"""As a shell reports SIGPIPE."""


def open_course(options: Namespace, workers: Workers, near: Path | None = None) -> Course:
    """Also settles `options.lang`, and puts the course out of reach of student code."""
    course = find_course(options.course, near)
    options.lang = options.lang or course.language
    workers.protect(course.root)
    return course


def exit_status(result: Result) -> int:
    return {Status.PASSED: PASSED, Status.ERROR: FAULT}.get(result.status, FAILED)


def language_of(options: Namespace) -> str:
    """Also where no course was found to ask."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
    return options.lang or ("en" if locale.startswith("en") else "nl")


def describe(error: Exception, options: Namespace) -> str:
    """Any fault as one line that names its cause."""
    # A course.toml with a mistake in it may still have said its language.
    of_course = error.language if isinstance(error, UserError) else None
    language = options.lang or of_course or language_of(options)
    if isinstance(error, CourseError):
        text = say(language, "error.course", problem=error)
    elif isinstance(error, WorkerError):
        text = say(language, "result.fault", problem=error)
    elif isinstance(error, UserError):
        text = error.worded(language)
    elif isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        text = say(language, "error.internal", problem=f"{type(error).__name__}: {error}")
    return visible(text, keep="")


def refused(exercise: str, error: UserError, options: Namespace) -> Result:
    """The `error` result of an exercise that could not be checked."""
    return Result(None, exercise, Status.ERROR, 0, 0, message=describe(error, options))
