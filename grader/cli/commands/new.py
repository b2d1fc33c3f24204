"""`grader new` adds a small working exercise to a course."""

from argparse import ArgumentParser, Namespace

from grader.authoring import scaffold
from grader.authoring.files import write_new
from grader.cli.context import PASSED, open_course
from grader.course import locate
from grader.course.errors import shown_path
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.recorder.suite import build
from grader.words import say


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    name, files = scaffold.new_exercise(course, options.name, options.lang)
    write_new(course.root, files, {})
    exercise = locate.find_exercise(course, name)
    build(exercise, workers)
    paths = "\n".join(f"  {shown_path(course.root / path)}" for path in files)
    print(
        visible(say(options.lang, "scaffold.added", name=name, paths=paths, handle=exercise.handle))
    )
    return PASSED
