"""Commands that are suggested to the user. Each works as it is typed."""

from argparse import Namespace
from collections.abc import Iterator

from grader.course.model import Course, Exercise, Suite
from grader.course.progress import hints
from grader.course.visible import visible
from grader.feedback.result import Result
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
    yield say(options.lang, "result.next")
    if any(cause.trace for cause in result.causes):
        arguments = f"{handle} {quoted(path)}" if path else handle
        yield say(options.lang, "result.explain", arguments=arguments + flags)
    if result.is_ready_for_hints and hints.known(exercise, suite, options.lang):
        yield say(options.lang, "result.stuck", exercise=handle + flags)


def flags_to_repeat(options: Namespace, course: Course) -> str:
    """Those without which it would mean another course or language, each after a space."""
    folder = f" --course {quoted(options.course)}" if options.course else ""
    language = f" --lang {options.lang}" if options.lang != course.language else ""
    return folder + language


def quoted(path: object) -> str:
    """Double quotes serve in every shell."""
    text = visible(str(path), keep="")
    return text if all(letter.isalnum() or letter in "_-./\\:" for letter in text) else f'"{text}"'
