"""`course.toml`."""

import re
from pathlib import Path
from typing import Any

from grader.course.decoding import read_text
from grader.course.errors import CourseError
from grader.course.model import LANGUAGES, Course, Limits

FILENAME = "course.toml"
VERSION = 1
_RANGES = {"seconds": (0.1, 600), "memory_mb": (64, 65536), "output_kb": (1, 2048)}
_PLAIN_VALUE = r'"([^"\\]*)"|((?:0|[1-9][0-9]{0,9})(\.[0-9]+)?)'
_PLAIN_LINE = rf"(?:(\[limits\])|([a-z_]+) *= *(?:{_PLAIN_VALUE}))? *(?:#.*)?"


def read_course(path: Path) -> Course:
    text = read_text(path)
    settings = _plain_toml(text) or _any_toml(text, path)

    def refuse(key: str, problem: str) -> CourseError:
        found = re.search(rf"(?m)^[^#\n]*?\b{re.escape(key)}\b[\"']?\s*[=\].]", text)
        return CourseError(path, text.count("\n", 0, found.start()) + 1 if found else None, problem)

    def only(table: dict[str, Any], known: tuple[str, ...]) -> None:
        for key in table:
            if key not in known:
                raise refuse(key, f"unknown key {key!r}; known here: {', '.join(known)}")

    if type(version := settings.get("version", VERSION)) is not int:
        raise refuse("version", f"version must be a whole number without quotes, not {version!r}")
    if version != VERSION:
        raise refuse("version", f"this grader reads version = {VERSION}; a newer one may read this")
    only(settings, ("version", "title", "language", "limits"))
    root = path.parent.parent
    title, language = settings.get("title", root.name), settings.get("language", "nl")
    limits = settings.get("limits", {})
    if not isinstance(title, str):
        raise refuse("title", "title must be text in quotes")
    if language not in LANGUAGES:
        raise refuse("language", f'language must be "nl" or "en", not {language!r}')
    if not isinstance(limits, dict):
        raise refuse("limits", "limits must be a table: [limits]")
    only(limits, Limits._fields)
    for key, value in limits.items():
        least, most = _RANGES[key]
        if type(value) not in (int, float) or not least <= value <= most:
            raise refuse(key, f"{key} must be a number from {least} to {most}, not {value!r}")
    return Course(root, path.parent, title, language, Limits(**limits))


def _plain_toml(text: str) -> dict[str, Any] | None:
    """The usual few lines, or None. Importing `tomllib` would take a tenth of a whole check."""
    settings: dict[str, Any] = {}
    table = settings
    for line in text.split("\n"):
        found = re.fullmatch(_PLAIN_LINE, line) if line.isprintable() else None
        if not found or found[2] in table or (found[1] and "limits" in settings):
            return None
        header, key, words, number, fraction = found.groups()
        if header:
            table = settings["limits"] = {}
        elif key:
            table[key] = words if number is None else float(number) if fraction else int(number)
    return settings


def _any_toml(text: str, path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        problem = str(error).partition(" (at ")[0]
        at = int(line[1]) if line else len(text.splitlines())
        raise CourseError(path, at, f"not valid TOML: {problem}") from error
