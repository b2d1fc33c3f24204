"""What follows a failed check. Each command that it suggests works as it is typed."""

from collections.abc import Iterable, Iterator

from grader.cli.context import Context, quoted
from grader.course.model import Exercise, Suite
from grader.course.progress import hints
from grader.feedback.blocks import Drawings
from grader.feedback.result import CheckResult, Result


def next_steps(context: Context, exercise: Exercise, suite: Suite, result: Result) -> Iterator[str]:
    """Only commands that have something to say."""
    options, words = context.options, context.words
    is_named = exercise.course.is_imported and options.exercise
    handle = quoted(options.exercise) if is_named else exercise.handle
    path = exercise.reference if options.solution else options.file
    yield from where_to_see(result.causes, exercise, context.language)
    yield words("result.next")
    if any(cause.trace for cause in result.causes):
        arguments = f"{handle} {quoted(path)}" if path else handle
        yield words("result.explain", arguments=arguments + context.flags)
    if result.is_ready_for_hints and hints.known(exercise, suite, context.language):
        yield words("result.stuck", exercise=handle + context.flags)


def where_to_see(checks: Iterable[CheckResult], exercise: Exercise, language: str) -> list[str]:
    """Stores the drawings in their messages, which a terminal cannot show, and says where."""
    blocks = [block for check in checks for block in check.blocks if isinstance(block, Drawings)]
    if not blocks:
        return []
    from grader.cli.pictures import saved  # Most exercises do without.

    return saved(blocks, exercise, "both", language)
