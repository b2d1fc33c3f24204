"""Record the cases of an exercise, or of all, from the reference into cases.jsonl.

examples:
  grader build
  grader build 2
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from grader.cli import screen
from grader.cli.arguments import add_exercise
from grader.cli.context import BROKEN, PASSED, open_course
from grader.course import locate
from grader.course.errors import CourseError
from grader.course.model import Suite
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.recorder.inputs.account import ADVICE
from grader.recorder.suite import Recorded, build
from grader.report.formats.github import inert
from grader.report.plural import counted


def configure(parser: ArgumentParser) -> None:
    add_exercise(parser)


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    if course.dodona:
        print("A Dodona repository needs no recording; nothing was written.")
        return PASSED
    status, has_assumed = PASSED, False
    for exercise in locate.selection(course, options.exercise):
        try:
            recorded = build(exercise, workers)
        except CourseError as error:
            screen.complain(visible(str(error), keep=""))
            status = BROKEN
            continue
        print(_headline(recorded.suite), flush=True)
        for line in _details(recorded):
            print(f"  {inert(line)}", flush=True)
        has_assumed |= any(one.assumed for one in recorded.accounts)
    if has_assumed:
        print("", *ADVICE, sep="\n")
    return status


def _headline(suite: Suite) -> str:
    checks, points = counted(len(suite.checks), "check"), counted(suite.max_score, "point")
    cases = counted(sum(len(check.cases) for check in suite.checks), "case")
    return f"{visible(suite.exercise)}: {checks}, {cases}, {points}"


def _details(recorded: Recorded) -> Iterator[str]:
    for account in recorded.accounts:
        yield account.headline
        yield from (f"  {detail}" for detail in account.details)
    yield from recorded.notes
    yield from (f"warning: {doubt.text}" for doubt in recorded.suite.doubts)
