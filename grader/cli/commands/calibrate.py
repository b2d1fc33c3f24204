"""`grader calibrate` tries a class as `grade` does, and tells what it shows of each guess."""

from collections.abc import Iterator, Sequence

from grader.batch import run as batch
from grader.batch.request import Order
from grader.batch.survey import Poll
from grader.cli.classes import exercises_asked, means_for
from grader.cli.context import BROKEN, PASSED, Context
from grader.cli.questioning import Questioning
from grader.cli.sandboxing import sandbox_for
from grader.course.model import in_language
from grader.course.sets import Term
from grader.words import Words

_LEAST_FILES = 10
"""Fewer are too few to settle a guess for later classes."""


def run(context: Context) -> int:
    options, course = context.options, context.course
    order = Order(
        course=course._replace(term=Term()),  # Nobody gets a grade, so nobody is late.
        submissions=options.submissions,
        out=course.folder,  # Like a folder of results, it holds no submissions.
        language=context.language,
        sandbox=sandbox_for(context),
        exercises=exercises_asked(context),
        pattern=options.pattern,
    )
    with means_for(context) as means:
        polls, questions, problems = batch.survey(order, means)
    context.tell(*_account(polls, questions, context.words))
    context.complain(*problems)
    questioning = Questioning(context)
    relied_on = (poll for poll in polls if poll.fails_many and not poll.is_graded)
    settled = [poll for poll in relied_on if poll.files >= _LEAST_FILES]
    if options.write:
        for poll in settled:
            questioning.answer(poll, may_occur=False)
    elif settled:
        print(context.words("class.calibrate.not-written"))
    questioning.tell_how(questioning.ask(questions) if options.write else questions)
    questioning.record()
    return BROKEN if problems else PASSED


def _account(polls: Sequence[Poll], questions: Sequence[Poll], words: Words) -> Iterator[str]:
    """Of the guesses that raise no question."""
    lines: dict[str, list[str]] = {"relied-on": [], "idle": [], "too-few": []}
    for poll in polls:
        if poll.guess and not poll.is_graded and poll not in questions:
            kind = "relied-on" if poll.fails_many else "too-few" if poll.failing else "idle"
            guess, counts = in_language(poll.guess.words, words.language), len(poll.failing)
            about = {"exercise": poll.exercise, "target": poll.guess.check.target, "guess": guess}
            lines[kind].append(
                words("class.calibrate.line", failing=counts, files=poll.files, **about)
            )
    for kind, texts in lines.items():
        if texts:
            yield words(f"class.calibrate.{kind}")
            yield from (f"  {line}" for line in texts)
    if not any(lines.values()) and not questions:
        yield words("class.calibrate.nothing")
