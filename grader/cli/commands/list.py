"""`grader list` lists the exercises in the order to do them, with their scores."""

from collections.abc import Iterator, Sequence

from grader.cli import screen
from grader.cli.context import BROKEN, PASSED, Context
from grader.cli.standings import standings
from grader.course import locate
from grader.course.errors import CourseError
from grader.course.model import handle_of, in_language
from grader.course.visible import visible
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report import by_set, terminal
from grader.words import Phrase


def run(context: Context) -> int:
    course, language, style = context.course, context.language, screen.style()
    sets, broken = [], []
    for known in course.term.sets:
        try:
            sets.append(by_set.WeightedSet(known, locate.weights_of(course, known)))
        except CourseError as error:  # One that names a missing exercise does not hide the others.
            broken.append(error)
    results = standings(context)
    print(style.paint(visible(in_language(course.titles, language)), "bold"), end="\n\n")
    if sets:
        print(by_set.overview(results, sets, language, style))
    else:
        print(terminal.overview(results, language, style))
    context.tell(*_next_steps(results, context.flags))
    faults = [result.message for result in results if result.status is Status.ERROR]
    context.complain(*faults, *map(context.describe, (*broken, *locate.misplaced(course))))
    # In a Dodona repository, an exercise that is not supported leaves the list a good one.
    return BROKEN if broken or (faults and not course.is_imported) else PASSED


def _next_steps(results: Sequence[Result], flags: str) -> Iterator[Phrase]:
    """Where to begin or to go on, and how to hand in what there is."""
    graded = [result for result in results if result.status is not Status.ERROR]
    is_begun = not all(result.not_started for result in graded)
    if todo := next((result for result in graded if result.status is Status.FAILED), None):
        handle = handle_of(todo.exercise)
        if is_begun:
            command = "show" if todo.not_started else "check"
            yield Phrase("student.list.next", command=command, exercise=handle + flags)
        else:
            if handle.isdecimal() and int(handle) > 1:
                yield Phrase("student.list.order")
            yield Phrase("student.list.begin", exercise=handle + flags)
    if is_begun:
        yield Phrase("student.hand-in")
