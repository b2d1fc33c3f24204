"""Write the zip to upload as a Gradescope autograder. It holds references: keep it private.

examples:
  grader gradescope autograder.zip         all exercises
  grader gradescope week2.zip 2 3          only these
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.authoring.destination import write_new
from grader.authoring.shipping import requirements
from grader.authoring.shipping.bundle import bundle
from grader.cli.context import PASSED, open_course
from grader.course import locate
from grader.course.errors import UserError
from grader.course.visible import visible
from grader.execution.workers import Workers


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("zip", metavar="ZIP", type=Path, help="the file to write")
    parser.add_argument("exercises", nargs="*", metavar="EXERCISE", help="number, name or folder")


def run(options: Namespace, workers: Workers) -> int:
    course, path = open_course(options, workers), options.zip
    if path.suffix.lower() != ".zip":
        raise UserError(f"the first argument is the file to write, such as autograder.zip: {path}")
    named = (locate.find_exercise(course, name) for name in options.exercises)
    chosen = list({one.name: one for one in named}.values()) or locate.selection(course, None)
    packages = requirements.of_course(course)
    content, points = bundle(course, chosen, packages.lines, options.lang, workers)
    write_new(path.parent, {path.name: content}, {})
    for line in packages.left_out:
        print(visible(line))
    print(visible(f"Wrote {path}. In Gradescope, set the autograder's points to {points}."))
    return PASSED
