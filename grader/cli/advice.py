"""Commands that are suggested to the user. Each works as it is typed."""

from argparse import Namespace
from collections.abc import Iterable, Iterator

from grader.course.model import Course, Exercise, Suite
from grader.course.progress import hints
from grader.course.visible import visible
from grader.feedback.blocks import Drawings
from grader.feedback.result import CheckResult, Result
from grader.words import say


def next_steps(
    exercise: Exercise, suite: Suite, result: Result, options: Namespace
) -> Iterator[str]:
    """After a failed check: only commands that have something to say."""
    flags = flags_to_repeat(options, exercise.course)
    handle = (
        quoted(options.exercise)
        if exercise.course.is_imported and options.exercise
        else exercise.handle
    )
    path = exercise.reference if options.solution else options.file
    yield from where_to_see(result.causes, exercise, options.lang)
    yield say(options.lang, "result.next")
    if any(cause.trace for cause in result.causes):
        arguments = f"{handle} {quoted(path)}" if path else handle
        yield say(options.lang, "result.explain", arguments=arguments + flags)
    if result.is_ready_for_hints and hints.known(exercise, suite, options.lang):
        yield say(options.lang, "result.stuck", exercise=handle + flags)


def where_to_see(checks: Iterable[CheckResult], exercise: Exercise, language: str) -> list[str]:
    """Stores the drawings in their messages, which a terminal cannot show, and says where."""
    blocks = [block for check in checks for block in check.blocks if isinstance(block, Drawings)]
    if not blocks:
        return []
    from grader.cli.pictures import saved  # Most exercises do without.

    return saved(blocks, exercise, "both", language)


def flags_to_repeat(options: Namespace, course: Course) -> str:
    """Those without which it would mean another course or language, each after a space."""
    folder = f" --course {quoted(options.course)}" if options.course else ""
    language = f" --lang {options.lang}" if options.lang != course.language else ""
    return folder + language


def quoted(path: object) -> str:
    """Double quotes serve in every shell."""
    text = visible(str(path), keep="")
    return text if all(letter.isalnum() or letter in "_-./\\:" for letter in text) else f'"{text}"'
