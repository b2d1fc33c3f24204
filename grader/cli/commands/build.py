"""Record the cases of an exercise, or of all, from the reference into cases.jsonl.

examples:
  grader build
  grader build 2
"""

from argparse import ArgumentParser, Namespace
from itertools import starmap

from grader.cli import screen
from grader.cli.context import BROKEN, PASSED, open_course
from grader.course import locate
from grader.course.errors import CourseError
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.recorder.inputs.account import ADVICE
from grader.recorder.suite import build
from grader.report.formats.github import inert
from grader.report.plural import counted


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("exercise", nargs="?", metavar="EXERCISE", help="number, name or folder")


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    if course.dodona:
        print("A Dodona repository needs no recording; nothing was written.")
        return PASSED
    status, has_assumed = PASSED, False
    for exercise in locate.selection(course, options.exercise):
        try:
            suite, _, notes, accounts = build(exercise, workers)
        except CourseError as error:
            screen.warn(f"grader: {visible(str(error), keep='')}")
            status = BROKEN
            continue
        cases = sum(len(check.cases) for check in suite.checks)
        sizes = [(len(suite.checks), "check"), (cases, "case"), (suite.max_score, "point")]
        print(f"{visible(suite.exercise)}:", ", ".join(starmap(counted, sizes)), flush=True)
        has_assumed |= any(one.assumed for one in accounts)
        told = [
            line for one in accounts for line in (one.headline, *(f"  {d}" for d in one.details))
        ]
        for line in (*told, *notes, *(f"warning: {doubt.text}" for doubt in suite.doubts)):
            print(f"  {inert(visible(line, keep=''))}", flush=True)
    if has_assumed:
        print("", *ADVICE, sep="\n")
    return status
