"""`grader handout` writes or updates the students' copy of a course."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.authoring.shipping.handout import hand_out
from grader.authoring.shipping.selection import Selection
from grader.cli import screen
from grader.cli.context import PASSED, open_course
from grader.course import locate
from grader.course.visible import visible
from grader.execution.workers import Workers


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--set", metavar="NAME")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--exam", action="store_true")
    parser.add_argument("--install-from", metavar="URL")


def run(options: Namespace, workers: Workers) -> int:
    course, asked = open_course(options, workers), Selection(options.set, options.all)
    course = course._replace(is_exam=course.is_exam or options.exam)
    root, url, language = options.folder, options.install_from, options.lang
    said, left_out = hand_out(course, root, asked, url, language, workers)
    for line in left_out:
        screen.warn(visible(line.worded(language), keep=""))
    for line in said:
        print(visible(line.worded(language), keep=""))
    for fault in locate.misplaced(course):
        screen.complain(visible(fault.worded(language), keep=""))
    return PASSED
