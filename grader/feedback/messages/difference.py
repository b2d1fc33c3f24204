"""Shows two texts so that their first difference can be seen, however long they are."""

import unicodedata

from grader.course.visible import clipped, visible
from grader.script.texts import CUT
from grader.words import say

WIDTH = 60
_CONTEXT, _LABEL_WIDTH = 40, 10


def marked(expected: str, actual: str, language: str) -> list[str]:
    """Both single lines, labelled, with a caret under the first character that differs."""
    at = first_difference(expected, actual)
    start = 0 if at < WIDTH - 10 else at - _CONTEXT
    dots = CUT if start else ""
    rows = []
    for text in (expected, actual):
        rest = visible(text[at:], keep="")
        head = dots + visible(text[start:at], keep="")
        room = max(WIDTH - len(head), 12)
        rows.append(head + (clipped(rest, room)))
    caret = " " * width_of(dots + visible(expected[start:at], keep="")) + "^"
    return [*labelled(rows[0], rows[1], language), beside("", caret)]


def in_words(expected: str, actual: str, language: str) -> str:
    """Names the two characters, where they are easy to miss or to take for each other."""
    at = first_difference(expected, actual)
    if expected != actual and (whole := _composed(expected)) == _composed(actual):
        letter = _composed(expected[at : at + 2])[0] if whole else ""
        return say(language, "difference.composed", letter=visible(letter))
    pair = expected[at : at + 1], actual[at : at + 1]
    plain = all(one.isascii() and one.strip() for one in pair)
    if plain and any(one.isalnum() for one in pair):
        return ""
    wanted, found = (_character(one, language) for one in pair)
    return say(language, "difference.characters", wanted=wanted, found=found)


def labelled(expected: str, actual: str, language: str) -> list[str]:
    return [
        beside(say(language, "label.expected"), expected),
        beside(say(language, "label.got"), actual),
    ]


def beside(label: str, text: str) -> str:
    """Each text starts in the same column, whatever its label."""
    return f"{label:<{_LABEL_WIDTH}}{text}"


def width_of(text: str) -> int:
    """In the columns of a terminal."""
    wide = sum(unicodedata.east_asian_width(one) in "WF" for one in text if not one.isascii())
    return len(text) + wide - sum(unicodedata.combining(one) > 0 for one in text)


def first_difference(expected: str, actual: str) -> int:
    pairs = enumerate(zip(expected, actual, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(expected), len(actual)))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _character(character: str, language: str) -> str:
    named = {"": "end", " ": "space", "\t": "tab", "\xa0": "no-break-space", "\n": "newline"}
    if character in named:
        return say(language, f"character.{named[character]}")
    name = "" if character.isascii() else unicodedata.name(character, "").lower()
    return f"'{visible(character)}'" + (f" ({name})" if name else "")
