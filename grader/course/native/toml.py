"""Reads a TOML file of a course, and names the line of a mistake in it."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from grader.course.errors import CourseError
from grader.words import Phrase


def parse_toml(text: str, path: Path, advice: Mapping[str, Phrase] = {}) -> dict[str, Any]:
    """`advice` has what to add where the line at fault holds a word. Raises CourseError."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = int(found[1]) if found else len(text.splitlines())
        at_fault = text.split("\n")[line - 1]
        message = str(error).partition(" (at ")[0]
        more = next((words for word, words in advice.items() if word in at_fault), "")
        problem = Phrase("course.toml", message=message, advice=more)
        raise CourseError(path, line, problem) from error
