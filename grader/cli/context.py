"""What a command works with: its options, the course, the language, and the exit statuses."""

import os
from argparse import Namespace
from functools import cached_property
from pathlib import Path

from grader.cli import screen
from grader.course import locate
from grader.course.errors import CourseError, UserError
from grader.course.model import Course, Exercise
from grader.course.visible import visible
from grader.execution.errors import WorkerError
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.words import Phrase, Words

PASSED = 0
FAILED = 1
BROKEN = 2
"""Wrong use, or a broken course."""
FAULT = 3
"""Of the grader or the machine."""
CLOSED_PIPE = 141
"""As a shell reports SIGPIPE."""


class Context:
    def __init__(self, options: Namespace, workers: Workers) -> None:
        self.options, self.workers = options, workers
        self.near: Path | None = None
        """Where to look for the course before the current folder."""

    @cached_property
    def course(self) -> Course:
        """Opening it also settles `--lang`, and puts the course out of reach of student code."""
        course = locate.find_course(self.options.course, self.near)
        self.options.lang = self.options.lang or course.language
        self.workers.protect(course.root)
        return course

    @property
    def language(self) -> str:
        return self.options.lang or self.course.language

    @property
    def words(self) -> Words:
        return Words(self.language)

    @property
    def flags(self) -> str:
        """What a suggested command needs to mean this course and language, each after a space."""
        folder = f" --course {quoted(self.options.course)}" if self.options.course else ""
        language = f" --lang {self.language}" if self.language != self.course.language else ""
        return folder + language

    def exercise(self, command: str) -> Exercise:
        """The one that is named, or else the one whose folder this is."""
        if self.options.exercise is not None:
            return locate.find_exercise(self.course, self.options.exercise)
        if here := locate.exercise_at(self.course, Path.cwd()):
            return here
        first = locate.selection(self.course, None)[0]
        raise UserError(Phrase("error.which-exercise", command=command, exercise=first.handle))

    def tell(self, *texts: object) -> None:
        """Prints each as `Words.show` words it. Nothing in them can act on the terminal."""
        for text in texts:
            print(visible(self.words.show(text)), flush=True)

    def complain(self, *problems: object) -> None:
        for problem in problems:
            screen.complain(self.words.show(problem))

    def describe(self, error: Exception) -> str:
        """Any fault as one line that names its cause, also where there is no course."""
        # A course.toml with a mistake in it may still have said its language.
        of_course = error.language if isinstance(error, UserError) else None
        words = Words(self.options.lang or of_course or system_language())
        if isinstance(error, CourseError):
            text = words("error.course", problem=error)
        elif isinstance(error, WorkerError):
            text = words("result.fault", problem=error)
        elif isinstance(error, UserError):
            text = words.show(error)
        elif isinstance(error, OSError) and error.strerror:
            text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
        else:
            text = words("error.internal", problem=f"{type(error).__name__}: {error}")
        return visible(text, keep="")

    def refused(self, exercise: str, error: UserError) -> Result:
        """The `error` result of an exercise that could not be checked."""
        return Result(None, exercise, Status.ERROR, 0, 0, message=self.describe(error))


def exit_status(result: Result) -> int:
    return {Status.PASSED: PASSED, Status.ERROR: FAULT}.get(result.status, FAILED)


def system_language() -> str:
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
    return "en" if locale.startswith("en") else "nl"


def quoted(argument: object) -> str:
    """For a suggested command. Double quotes serve in every shell."""
    text = visible(str(argument), keep="")
    return text if all(letter.isalnum() or letter in "_-./\\:" for letter in text) else f'"{text}"'
