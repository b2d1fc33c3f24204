"""The tests that an exercise of another platform brings with it, which need no recording."""

from grader.course.model import Exercise, Suite


def brought_tests(exercise: Exercise) -> Suite | None:
    """None for an exercise of the grader's own kind. Raises UserError."""
    if not exercise.course.is_imported:
        return None
    from grader.course.dodona.suite import read_suite  # Other courses start without its readers.

    return read_suite(exercise)


def with_additions(suite: Suite, added: Suite) -> Suite:
    """With what a `checks.py` beside the exercise declares."""
    return suite._replace(
        checks=suite.checks + added.checks,
        files=suite.files + added.files,
        given=added.given,
        hints=added.hints,
        mistakes=added.mistakes,
        declarations=added.declarations,
    )
