"""`grader verify` proves that a course's checks are sound."""

from collections import Counter

from grader.authoring.proof.conclusion import Conclusion, Level
from grader.authoring.proof.verification import verify
from grader.cli import screen
from grader.cli.context import BROKEN, FAILED, PASSED, Context
from grader.course import locate
from grader.course.errors import UserError
from grader.judge.verdict import Status
from grader.report.formats.github import inert
from grader.report.style import Style
from grader.words import Words

_MARKS = {
    Level.PROVEN: Status.PASSED,
    Level.NOTE: Status.SKIPPED,
    Level.WARNING: Status.ERROR,
    Level.PROBLEM: Status.FAILED,
}


def run(context: Context) -> int:
    # The feedback that a conclusion quotes follows the course's language.
    course = context.course._replace(language=context.language)
    style, words = screen.style(), context.words
    chosen = locate.selection(context.course, context.options.exercise)
    levels: Counter[Level] = Counter()
    broken = 0
    for exercise in chosen:
        print(style.paint(inert(exercise.name), "bold"), flush=True)
        try:
            for conclusion in verify(exercise._replace(course=course), context.workers):
                levels[conclusion.level] += 1
                print(_laid_out(conclusion, style, words), flush=True)
        except UserError as error:
            broken += 1
            context.complain(inert(words.show(error)))
    counts = {
        "problems": levels[Level.PROBLEM] + broken,
        "questions": levels[Level.QUESTION],
        "warnings": levels[Level.WARNING],
    }
    parts = [words(f"verify.{name}", count=count) for name, count in counts.items() if count]
    if not counts["problems"] and not counts["questions"]:
        parts.insert(0, words("verify.no-problems"))
    print(f"\n{words('verify.end', count=len(chosen), outcome=', '.join(parts))}")
    if broken:
        return BROKEN
    return FAILED if counts["problems"] else PASSED


def _laid_out(conclusion: Conclusion, style: Style, words: Words) -> str:
    level, text = conclusion.level, words.show(conclusion.text)
    text = words("verify.warning", text=text) if level is Level.WARNING else text
    details = "\n".join(map(words.show, conclusion.details)).splitlines()
    mark = style.paint("?", "yellow") if level is Level.QUESTION else style.mark(_MARKS[level])
    return "\n".join([f"  {mark} {inert(text)}", *(f"      {inert(line)}" for line in details)])
