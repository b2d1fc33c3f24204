"""`grader grade` grades a class's submissions."""

import errno
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from grader.batch import run as batch
from grader.batch.errors import StopError
from grader.batch.gradebook.columns import Wishes
from grader.batch.gradebook.upload import OldGrades
from grader.batch.intake.deadlines import MAX_DAYS_LATE
from grader.batch.request import Order
from grader.batch.tables.cells import read_number, read_time
from grader.cli.classes import exercises_asked, means_for
from grader.cli.context import BROKEN, FAILED, FAULT, PASSED, Context
from grader.cli.questioning import Questioning
from grader.cli.sandboxing import sandbox_for
from grader.course.errors import UserError
from grader.words import Phrase

_MAX_JOBS = 256
# The last two each settle what was open then, and nothing new.
_NOT_REPEATED = ("submissions", "course", "exercises", "out", "keep_guesses", "forget_options")


def run(context: Context) -> int:
    order = _order(context)
    with means_for(context, context.options.jobs, context.options.cluster) as means:
        ending = _graded(context, order, means)
        while ending.questions:
            questioning = Questioning(context)
            still_open = questioning.ask(ending.questions)
            if not questioning.record() and not questioning.kept:
                questioning.tell_how(still_open)
                context.tell("", Phrase("class.ask.waits"))
                break
            print()
            kept = [poll.key for poll in questioning.kept]
            ending = _graded(context, order._replace(kept=kept), means)
    if ending.problems:
        return BROKEN
    if ending.has_faults:
        return FAULT
    return FAILED if ending.has_open_grades or ending.questions or ending.is_held else PASSED


def _graded(context: Context, order: Order, means: batch.Means) -> batch.Ending:
    try:
        ending = batch.grade(order, means)
    except KeyboardInterrupt:
        context.complain(Phrase("stop.interrupted"))
        raise
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise StopError("full-disk", problem=error.strerror) from error
    print(ending.summary)
    if ending.is_held:
        context.tell("", Phrase("notice.held"))
    context.complain(*ending.problems)
    return ending


def _order(context: Context) -> Order:
    options, course = context.options, context.course
    _require_sense(options)
    chosen = None if options.set is None else course.term.named(options.set)
    out_of = None if options.out_of is None else read_number(options.out_of)
    if out_of is not None and out_of <= 0:
        raise StopError("bad-out-of")
    return Order(
        course=course,
        submissions=options.submissions,
        out=options.out,
        language=context.language,
        sandbox=sandbox_for(context, is_here=not options.cluster),
        exercises=exercises_asked(context),
        exercise_set=chosen,
        deadline=None if options.deadline is None else read_time(options.deadline),
        pattern=options.pattern,
        roster=options.roster,
        groups=options.groups,
        adjust=options.adjust,
        wishes=Wishes(options.column, out_of, options.scale),
        seed=options.seed,
        days_late=options.days_late,
        shows_hidden=options.show_hidden,
        keeps_guesses=options.keep_guesses,
        forgets_options=options.forget_options,
        old_grades=options.old_grades and OldGrades(options.old_grades),
        arguments=tuple(_arguments(context)),
    )


def _arguments(context: Context) -> Iterator[str]:
    options, course = context.options, context.course
    yield from (str(options.submissions.resolve()), f"--course={course.root}")
    yield from (f"--exercise={name}" for name in exercises_asked(context))
    for name, value in vars(options).items():
        flag = "--" + name.replace("_", "-")
        if name in _NOT_REPEATED or value is None or value is False:
            continue
        value = value.resolve() if isinstance(value, Path) else value
        yield flag if value is True else f"{flag}={value}"


def _require_sense(options: Namespace) -> None:
    for flag in ("column", "scale"):
        if getattr(options, flag) and not options.roster:
            raise StopError("needs-roster", flag=f"--{flag}")
    if options.jobs is not None and options.cluster:
        raise UserError(Phrase("class.jobs-or-cluster"))
    if options.jobs is not None and not 1 <= options.jobs <= _MAX_JOBS:
        raise UserError(Phrase("class.bad-jobs", most=_MAX_JOBS))
    if not 0 <= (options.days_late or 0) <= MAX_DAYS_LATE:
        raise StopError("bad-days", text=options.days_late)
