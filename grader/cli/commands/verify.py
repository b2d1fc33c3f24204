"""Prove that a course's checks are sound. Nothing is written.

The recording is fresh, the reference and all in right/ pass, the stub, an empty
file and all in wrong/ fail, and small slips in the reference (mutants) are caught.
Where inputs are inferred, it says what is assumed of them.

examples:
  grader verify
  grader verify 2
"""

from argparse import ArgumentParser, Namespace

from grader.authoring import dodona
from grader.authoring.proof import verification
from grader.authoring.proof.conclusion import Conclusion, Level
from grader.cli import screen
from grader.cli.arguments import add_exercise
from grader.cli.context import BROKEN, FAILED, PASSED, open_course
from grader.course import locate
from grader.course.errors import UserError
from grader.execution.workers import Workers
from grader.judge.verdict import Status
from grader.report.formats.github import inert
from grader.report.plural import counted
from grader.report.style import Style

_MARKS = {
    Level.PROVEN: Status.PASSED,
    Level.NOTE: Status.SKIPPED,
    Level.WARNING: Status.ERROR,
    Level.PROBLEM: Status.FAILED,
}


def configure(parser: ArgumentParser) -> None:
    add_exercise(parser)


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    style = screen.style()
    chosen = locate.selection(course, options.exercise)
    verify = dodona.verify if course.dodona else verification.verify
    levels: list[Level] = []
    broken = 0
    for exercise in chosen:
        print(style.paint(inert(exercise.name), "bold"), flush=True)
        try:
            for conclusion in verify(exercise, workers):
                levels.append(conclusion.level)
                print(_laid_out(conclusion, style), flush=True)
        except UserError as error:
            broken += 1
            screen.complain(inert(str(error)))
    problems, warnings = levels.count(Level.PROBLEM) + broken, levels.count(Level.WARNING)
    verdict = counted(problems, "problem") if problems else "no problems"
    if warnings:
        verdict += f", {counted(warnings, 'warning')}"
    print(f"\n{counted(len(chosen), 'exercise')}: {verdict}.")
    if broken:
        return BROKEN
    return FAILED if problems else PASSED


def _laid_out(conclusion: Conclusion, style: Style) -> str:
    text = f"warning: {conclusion.text}" if conclusion.level is Level.WARNING else conclusion.text
    first, *rest = map(inert, (text, *conclusion.details))
    mark = style.mark(_MARKS[conclusion.level])
    return "\n".join([f"  {mark} {first}", *(f"      {line}" for line in rest)])
