"""`grader classroom50` writes the folder of a Classroom 50 autograder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.authoring.shipping.bundle import for_classroom50
from grader.authoring.shipping.selection import Selection
from grader.cli.context import PASSED, open_course
from grader.course.visible import visible
from grader.execution.workers import Workers


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("exercises", nargs="*", metavar="EXERCISE")
    parser.add_argument("--set", metavar="NAME")
    parser.add_argument("--all", action="store_true")


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    asked = Selection(options.set, options.all, options.exercises)
    for line in for_classroom50(course, options.folder, asked, options.lang, workers):
        print(visible(line.worded(options.lang), keep=""))
    return PASSED
