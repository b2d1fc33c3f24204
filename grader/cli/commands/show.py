"""`grader show` shows an exercise's statement."""

from argparse import ArgumentParser, Namespace

from grader.cli import screen
from grader.cli.arguments import add_exercise, exercise_meant
from grader.cli.context import PASSED, open_course
from grader.course.errors import shown_path
from grader.course.locate import read_statement
from grader.course.native.folders import module_files
from grader.course.progress import hints
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.report.statement import print_statement
from grader.words import say


def configure(parser: ArgumentParser) -> None:
    add_exercise(parser)


def run(options: Namespace, workers: Workers) -> int:
    exercise = exercise_meant(open_course(options, workers), options, "show")
    print_statement(hints.left_out_of(read_statement(exercise, options.lang)), screen.style())
    file = visible(", ".join([shown_path(exercise.stub), *module_files(exercise)]))
    print("\n" + say(options.lang, "student.show.edit", file=file, exercise=exercise.handle))
    return PASSED
