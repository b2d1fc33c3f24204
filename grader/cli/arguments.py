"""The arguments that several commands take."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.course import locate
from grader.course.errors import StudentError
from grader.course.model import Course, Exercise


def add_exercise(parser: ArgumentParser) -> None:
    parser.add_argument("exercise", nargs="?", metavar="EXERCISE", help="number, name or folder")


def add_work(parser: ArgumentParser) -> None:
    """Which exercise is meant, and whose work."""
    add_exercise(parser)
    parser.add_argument(
        "file",
        nargs="?",
        metavar="PATH",
        type=Path,
        help="a file, notebook or folder; default: the stub",
    )


def add_submissions(parser: ArgumentParser) -> None:
    """A class's download, and what to take from it."""
    add = parser.add_argument
    add("submissions", metavar="SUBMISSIONS", type=Path, help="a zip or a folder")
    add("--exercise", action="append", help="may be repeated; default: all that were handed in")
    add("--pattern", help="a path with {student}, and if need be {exercise}, {attempt} and *")


def exercise_meant(course: Course, options: Namespace, command: str) -> Exercise:
    """The exercise that is named, or else the one whose folder this is."""
    if options.exercise is not None:
        return locate.find_exercise(course, options.exercise)
    if here := locate.exercise_at(course, Path.cwd()):
        return here
    first = locate.selection(course, None)[0]
    raise StudentError("error.which-exercise", command=command, exercise=first.handle)


def exercises_asked(course: Course, options: Namespace) -> tuple[str, ...]:
    """The full name for each `--exercise`."""
    return tuple(locate.find_exercise(course, one).name for one in options.exercise or ())
