"""Record the cases of an exercise, or of all, from the reference into cases.jsonl.

examples:
  grader build
  grader build 2
"""

from argparse import ArgumentParser, Namespace

from grader.cli.context import PASSED, open_course
from grader.course import locate
from grader.judge.workers import Workers
from grader.recorder.suite import build


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("exercise", nargs="?", metavar="EXERCISE", help="number, name or folder")


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    for assignment in locate.selection(course, options.exercise):
        suite = build(assignment, workers)
        cases = sum(len(check.cases) for check in suite.checks)
        print(f"{suite.exercise}: {len(suite.checks)} checks, {cases} cases", flush=True)
    return PASSED
