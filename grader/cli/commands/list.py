"""`grader list` lists the exercises in the order to do them, with their scores."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from grader.cli import screen
from grader.cli.advice import flags_to_repeat
from grader.cli.context import BROKEN, PASSED, describe, open_course
from grader.cli.standings import standings
from grader.course import locate
from grader.course.errors import CourseError
from grader.course.model import Course, handle_of, in_language
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report import by_set, terminal
from grader.words import Words


def configure(parser: ArgumentParser) -> None:
    """It takes no arguments of its own."""


def run(options: Namespace, workers: Workers) -> int:
    course = open_course(options, workers)
    sets, broken = _sets(course)
    results = standings(course, options, workers)
    style = screen.style()
    print(style.paint(visible(in_language(course.titles, options.lang)), "bold"), end="\n\n")
    if sets:
        print(by_set.overview(results, sets, options.lang, style))
    else:
        print(terminal.overview(results, options.lang, style))
    for line in _next_steps(results, Words(options.lang), flags_to_repeat(options, course)):
        print(line)
    faults = [result for result in results if result.status is Status.ERROR]
    for fault in faults:
        screen.complain(fault.message)
    for error in (*broken, *locate.misplaced(course)):
        screen.complain(describe(error, options))
    # In a Dodona repository, an exercise that is not supported leaves the list a good one.
    return BROKEN if broken or (faults and not course.is_imported) else PASSED


def _next_steps(results: Sequence[Result], words: Words, flags: str) -> Iterator[str]:
    """Where to begin or to go on, and how to hand in what there is."""
    graded = [result for result in results if result.status is not Status.ERROR]
    is_begun = not all(result.not_started for result in graded)
    if todo := next((result for result in graded if result.status is Status.FAILED), None):
        handle = handle_of(todo.exercise)
        if is_begun:
            command = "show" if todo.not_started else "check"
            yield words("student.list.next", command=command, exercise=handle + flags)
        else:
            if handle.isdecimal() and int(handle) > 1:
                yield words("student.list.order")
            yield words("student.list.begin", exercise=handle + flags)
    if is_begun:
        yield words("student.hand-in")


def _sets(course: Course) -> tuple[list[by_set.WeightedSet], list[CourseError]]:
    """A set that names a missing exercise does not hide the others."""
    sets, broken = [], []
    for exercise_set in course.term.sets:
        try:
            sets.append(by_set.WeightedSet(exercise_set, locate.weights_of(course, exercise_set)))
        except CourseError as error:
            broken.append(error)
    return sets, broken
