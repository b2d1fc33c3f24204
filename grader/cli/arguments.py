"""The arguments that several commands take."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.course import locate
from grader.course.errors import UserError
from grader.course.model import Course, Exercise
from grader.words import Phrase


def add_exercise(parser: ArgumentParser) -> None:
    parser.add_argument("exercise", nargs="?", metavar="EXERCISE")


def add_work(parser: ArgumentParser) -> None:
    """Which exercise is meant, and whose work."""
    add_exercise(parser)
    parser.add_argument("file", nargs="?", metavar="PATH", type=Path)


def add_submissions(parser: ArgumentParser) -> None:
    """A class's download, and what to take from it."""
    add = parser.add_argument
    add("submissions", metavar="SUBMISSIONS", type=Path)
    add("--exercise", action="append", dest="exercises", metavar="EXERCISE")
    add("--pattern")


def exercise_meant(course: Course, options: Namespace, command: str) -> Exercise:
    """The exercise that is named, or else the one whose folder this is."""
    if options.exercise is not None:
        return locate.find_exercise(course, options.exercise)
    if here := locate.exercise_at(course, Path.cwd()):
        return here
    first = locate.selection(course, None)[0]
    raise UserError(Phrase("error.which-exercise", command=command, exercise=first.handle))


def exercises_asked(course: Course, options: Namespace) -> tuple[str, ...]:
    """The full name for each `--exercise`."""
    return tuple(locate.find_exercise(course, name).name for name in options.exercises or ())
