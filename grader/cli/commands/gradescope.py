"""`grader gradescope` writes the zip of a Gradescope autograder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.authoring.shipping.bundle import for_gradescope
from grader.authoring.shipping.selection import Selection
from grader.cli.context import PASSED, open_course
from grader.course.errors import UserError
from grader.course.visible import visible
from grader.execution.sandboxes import Sandbox
from grader.execution.workers import Workers
from grader.words import Phrase


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("zip", metavar="ZIP", type=Path)
    parser.add_argument("exercises", nargs="*", metavar="EXERCISE")
    parser.add_argument("--set", metavar="NAME")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--show-hidden", action="store_true")
    parser.add_argument("--sandbox", choices=[own.value for own in Sandbox], default=Sandbox.AUTO)


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    asked = Selection(options.set, options.all, options.exercises)
    if options.zip.suffix.lower() != ".zip":
        raise UserError(Phrase("shipping.no-zip", path=options.zip))
    said = for_gradescope(
        course, options.zip, asked, options.show_hidden, options.lang, workers, options.sandbox
    )
    for line in said:
        print(visible(line.worded(options.lang), keep=""))
    return PASSED
