"""Shows a run of a program with prompt, typed text and output apart."""

from grader.course.visible import clipped, visible
from grader.feedback.messages import difference
from grader.script.observations import Observation
from grader.script.texts import CUT, trimmed, unmarked
from grader.words import say

_MAX_ROWS, _MAX_TYPED = 10, 20
_MAX_WRAPPED = 3


def rows(seen: Observation, language: str, to_the_end: bool = False) -> list[str]:
    """A long run loses its end, or with `to_the_end` its middle."""
    found: list[tuple[str, str]] = []
    for printed, prompt, typed in seen.asked:
        *lines, question = (printed + prompt).split("\n")
        if not question and lines and not prompt:
            question = lines.pop()  # A prompt that was printed.
        found += [("output", line) for line in lines]
        found += [("prompt", question)] if question else []
        found.append(("typed", _as_typed(typed, language)))
    found += [("output", line) for line in trimmed(seen.out).split("\n") if seen.out.strip()]
    if to_the_end and len(found) > 2 * _MAX_ROWS:
        found[_MAX_ROWS // 2 : -_MAX_ROWS] = [("", CUT)]
    most = len(found) if to_the_end else _MAX_ROWS
    shown = [row for kind, text in found[:most] for row in _wrapped(kind, text, language)]
    if len(found) > most:
        shown.append(difference.beside("", CUT))
        typed_later = [text for kind, text in found[_MAX_ROWS:] if kind == "typed"]
        shown += [
            row for text in typed_later[:_MAX_TYPED] for row in _wrapped("typed", text, language)
        ]
    return shown or [say(language, "dialogue.silent")]


def _as_typed(typed: str | None, language: str) -> str:
    if typed is None:
        return say(language, "dialogue.ran-out")
    if spaces := len(typed) - len(typed.rstrip(" ")):
        return f"{typed.rstrip(' ')} {say(language, 'dialogue.spaces', count=spaces)}".strip()
    return typed


def two_lines(wanted: str | None, found: str | None, language: str) -> tuple[list[str], str]:
    """Both labelled, and their difference in words. None is a line that is not there."""
    if wanted and found:
        words = difference.in_words(wanted, found, language)
        return difference.marked(wanted, found, language), words
    shown = [
        clipped(visible(line, keep=""), difference.WIDTH)
        if line
        else say(language, "difference.no-line" if line is None else "difference.empty-line")
        for line in (wanted, found)
    ]
    return difference.labelled(shown[0], shown[1], language), ""


def _wrapped(kind: str, text: str, language: str) -> list[str]:
    width = difference.WIDTH
    rest = clipped(visible(unmarked(text).rstrip(" ")), width * _MAX_WRAPPED)
    parts = []
    while len(rest) > width:
        cut = rest.rfind(" ", width // 2, width) + 1 or width
        parts.append(rest[:cut].rstrip(" "))
        rest = rest[cut:]
    first, *later = *parts, rest
    label = say(language, f"label.{kind}") if kind else ""
    lines = [difference.beside(label, first), *(difference.beside("", part) for part in later)]
    return [line.rstrip() for line in lines]
