"""`grader grade` grades a class's submissions."""

import errno
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from grader.batch import run as batch
from grader.batch.errors import StopError
from grader.batch.gradebook.columns import Wishes
from grader.batch.gradebook.upload import OldGrades
from grader.batch.intake.deadlines import MAX_DAYS_LATE
from grader.batch.request import Order
from grader.batch.tables.cells import read_number, read_time
from grader.cli import screen
from grader.cli.arguments import add_submissions, exercises_asked
from grader.cli.classes import means_for
from grader.cli.context import BROKEN, FAILED, FAULT, PASSED, open_course
from grader.cli.questioning import Questioning
from grader.cli.sandboxing import add_sandbox, sandbox_for
from grader.course.errors import UserError
from grader.course.model import Course
from grader.execution.workers import Workers
from grader.words import Phrase, say

_MAX_JOBS = 256
_NOT_REPEATED = (
    *("run", "submissions", "course", "exercises", "out"),
    *("keep_guesses", "forget_options"),  # Each settles what was open then, and nothing new.
)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, metavar="DIR", type=Path)
    add_submissions(parser)
    add("--set", metavar="NAME")
    add("--deadline", metavar="WHEN")
    add("--days-late", metavar="N", type=int)
    for flag in ("--adjust", "--roster", "--groups"):
        add(flag, metavar="FILE", type=Path)
    add("--column", metavar="NAME")
    add("--out-of", metavar="N")
    add("--scale", metavar="LABELS")
    add("--old-grades", choices=[str(choice) for choice in OldGrades])
    add("--seed", metavar="N", type=int)
    add("--jobs", metavar="N", type=int)
    add("--cluster", metavar="ADDRESS")
    for flag in ("--show-hidden", "--keep-guesses", "--forget-options"):
        add(flag, action="store_true")
    add_sandbox(parser)


def run(options: Namespace, workers: Workers) -> int:
    order = _order(options, open_course(options, workers), workers)
    with means_for(options, workers, options.jobs, options.cluster) as means:
        ending = _graded(order, means)
        while ending.questions:
            questioning = Questioning(options, order.course, workers)
            still_open = questioning.ask(ending.questions)
            if not questioning.record() and not questioning.kept:
                questioning.tell_how(still_open)
                print("\n" + say(order.language, "class.ask.waits"))
                break
            print()
            ending = _graded(order._replace(kept=[poll.key for poll in questioning.kept]), means)
    if ending.problems:
        return BROKEN
    if ending.has_faults:
        return FAULT
    return FAILED if ending.has_open_grades or ending.questions or ending.is_held else PASSED


def _graded(order: Order, means: batch.Means) -> batch.Ending:
    try:
        ending = batch.grade(order, means)
    except KeyboardInterrupt:
        screen.complain(say(order.language, "stop.interrupted"))
        raise
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise StopError("full-disk", problem=error.strerror) from error
    print(ending.summary)
    if ending.is_held:
        print("\n" + say(order.language, "notice.held"))
    for problem in ending.problems:
        screen.complain(problem)
    return ending


def _order(options: Namespace, course: Course, workers: Workers) -> Order:
    _require_sense(options)
    chosen = None if options.set is None else course.term.find(options.set)
    if options.set is not None and not chosen:
        names = ", ".join(known.name for known in course.term.sets) or "-"
        raise StopError("no-set", name=options.set, names=names)
    out_of = None if options.out_of is None else read_number(options.out_of)
    if out_of is not None and out_of <= 0:
        raise StopError("bad-out-of")
    return Order(
        course=course,
        submissions=options.submissions,
        out=options.out,
        language=options.lang,
        sandbox=sandbox_for(options, workers, is_here=not options.cluster),
        exercises=exercises_asked(course, options),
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
        arguments=tuple(_arguments(options, course)),
    )


def _arguments(options: Namespace, course: Course) -> Iterator[str]:
    yield from (str(options.submissions.resolve()), f"--course={course.root}")
    yield from (f"--exercise={name}" for name in exercises_asked(course, options))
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
