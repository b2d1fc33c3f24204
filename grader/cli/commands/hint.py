"""`grader hint` gives one more hint each time."""

import textwrap
from argparse import ArgumentParser, Namespace

from grader import pipeline
from grader.cli import screen
from grader.cli.advice import flags_to_repeat
from grader.cli.arguments import add_exercise, exercise_meant
from grader.cli.context import PASSED, open_course
from grader.cli.standings import standing
from grader.course.errors import UserError
from grader.course.model import Exercise
from grader.course.progress import hints
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.report import terminal
from grader.words import Phrase, Words


def configure(parser: ArgumentParser) -> None:
    add_exercise(parser)


def run(options: Namespace, workers: Workers) -> int:
    exercise = exercise_meant(open_course(options, workers), options, "hint")
    print(next_hint(exercise, options, workers))
    return PASSED


def next_hint(
    exercise: Exercise, options: Namespace, workers: Workers, by_key: bool = False
) -> str:
    """With those that came before it. None is used up on a file that cannot be read or run."""
    if exercise.course.is_exam:
        raise UserError(Phrase("exam.no-help"))
    words = Words(options.lang)
    known = hints.known(exercise, pipeline.suite_for(exercise, workers), options.lang)
    if not (result := standing(exercise, options, workers)).is_ready_for_hints:
        first = terminal.failure(result.causes[0].blocks, result.status, screen.style())
        return f"{words('student.hint.first')}\n\n{first}"
    shown = hints.one_more(exercise, len(known)) if known else 0
    parts = []
    for number, hint in enumerate(known[:shown], 1):
        text = words("student.hint.numbered", number=number, count=len(known), hint=visible(hint))
        parts.append("\n".join(textwrap.fill(line, terminal.WIDTH) for line in text.split("\n")))
    if not known:
        closing = "student.hint.none"
    elif shown == len(known):
        closing = "student.hint.last"
    else:
        closing = "student.hint.more-by-key" if by_key else "student.hint.more"
    arguments = exercise.handle + flags_to_repeat(options, exercise.course)
    return "\n\n".join([*parts, words(closing, exercise=arguments)])
