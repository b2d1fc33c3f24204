"""`grader hint` gives one more hint each time."""

import textwrap

from grader import pipeline
from grader.cli import screen
from grader.cli.context import Context
from grader.cli.standings import standing
from grader.course.errors import UserError
from grader.course.model import Exercise
from grader.course.progress import hints
from grader.course.visible import visible
from grader.report import terminal
from grader.words import Phrase


def run(context: Context) -> None:
    print(next_hint(context, context.exercise("hint"), "student.hint.more"))


def next_hint(context: Context, exercise: Exercise, more: str) -> str:
    """With those before it. `more` is the key of the words that say how to get another.

    None is used up on a file that cannot be read or run.
    """
    if exercise.course.is_exam:
        raise UserError(Phrase("exam.no-help"))
    words = context.words
    known = hints.known(exercise, pipeline.suite_for(exercise, context.workers), context.language)
    if not (result := standing(context, exercise)).is_ready_for_hints:
        first = terminal.failure(result.causes[0].blocks, result.status, screen.style())
        return f"{words('student.hint.first')}\n\n{first}"
    if not known:
        return words("student.hint.none", exercise=exercise.handle + context.flags)
    shown, parts = hints.one_more(exercise, len(known)), []
    for number, hint in enumerate(known[:shown], 1):
        text = words("student.hint.numbered", number=number, count=len(known), hint=visible(hint))
        parts.append("\n".join(textwrap.fill(line, terminal.WIDTH) for line in text.split("\n")))
    closing = "student.hint.last" if shown == len(known) else more
    return "\n\n".join([*parts, words(closing, exercise=exercise.handle + context.flags)])
