"""Parts of a command that is suggested to the user, so that it works as it is typed."""

from argparse import Namespace

from grader.course.model import Course
from grader.course.visible import visible


def flags_to_repeat(options: Namespace, course: Course) -> str:
    """Those without which it would mean another course or language, each after a space."""
    folder = f" --course {quoted(options.course)}" if options.course else ""
    language = f" --lang {options.lang}" if options.lang != course.language else ""
    return folder + language


def quoted(path: object) -> str:
    """Double quotes serve in every shell."""
    text = visible(str(path), keep="")
    return text if all(letter.isalnum() or letter in "_-./\\:" for letter in text) else f'"{text}"'
