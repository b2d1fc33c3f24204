"""`grader list` lists the exercises in the order to do them, with their scores."""

from argparse import ArgumentParser, Namespace

from grader.cli import screen
from grader.cli.context import BROKEN, PASSED, describe, open_course
from grader.cli.standings import standings
from grader.course import locate
from grader.course.errors import CourseError
from grader.course.model import Course, handle_of, in_language
from grader.course.visible import visible
from grader.execution.workers import Workers
from grader.judge.verdict import Status
from grader.report import by_set, terminal
from grader.words import say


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
    if todo := next((result for result in results if result.status is Status.FAILED), None):
        command = "show" if todo.not_started else "check"
        handle = handle_of(todo.exercise)
        print(say(options.lang, "student.list.next", command=command, exercise=handle))
    faults = [result for result in results if result.status is Status.ERROR]
    for fault in faults:
        screen.complain(fault.message)
    for error in (*broken, *locate.misplaced(course)):
        screen.complain(describe(error, options))
    # In a Dodona repository, an exercise that is not supported leaves the list a good one.
    return BROKEN if broken or (faults and not course.is_imported) else PASSED


def _sets(course: Course) -> tuple[list[by_set.WeightedSet], list[CourseError]]:
    """A set that names a missing exercise does not hide the others."""
    sets, broken = [], []
    for exercise_set in course.term.sets:
        try:
            sets.append(by_set.WeightedSet(exercise_set, locate.weights_of(course, exercise_set)))
        except CourseError as error:
            broken.append(error)
    return sets, broken
