"""Add a small working exercise, to edit into your own. Nothing is overwritten.

examples:
  grader new word_count       gets the next free number
  grader new 07_word_count
"""

from argparse import ArgumentParser, Namespace

from grader.authoring import scaffold
from grader.authoring.destination import write_new
from grader.cli.context import PASSED, open_course
from grader.course import locate
from grader.course.errors import shown_path
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.recorder.suite import build


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="also the name of the student's file")


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    name, files = scaffold.new_exercise(course, options.name, options.lang)
    write_new(course.root, files, {})
    exercise = locate.find_exercise(course, name)
    build(exercise, workers)
    print(f"Made {name}. Edit:")
    for path in files:
        print(visible(f"  {shown_path(course.root / path)}"))
    print(f"Then:\n  grader build {exercise.handle}\n  grader verify {exercise.handle}")
    return PASSED
