"""Shows a run of a program with prompt, typed text and output apart."""

from grader.course.visible import clipped, visible
from grader.feedback.blocks import LINE_WIDTH, Captioned, Source
from grader.script.observations import Observation
from grader.script.texts import CUT, trimmed, unmarked
from grader.words import Words

_MAX_LINES, _MAX_TYPED = 10, 20
_GAP = Captioned("gap", "", CUT)


def lines_of(seen: Observation, words: Words, to_the_end: bool = False) -> tuple[Captioned, ...]:
    """A long run loses its end, but for what was typed; or with `to_the_end` its middle."""
    found: list[tuple[Source, str]] = []
    for printed, prompt, typed in seen.asked:
        *lines, question = (printed + prompt).split("\n")
        if not question and lines and not prompt:
            question = lines.pop()  # A prompt that was printed.
        found += [("output", line) for line in lines]
        found += [("prompt", question)] if question else []
        found.append(("typed", _as_typed(typed, words)))
    found += [("output", line) for line in trimmed(seen.out).split("\n") if seen.out.strip()]
    if to_the_end and len(found) > 2 * _MAX_LINES:
        first, later = found[: _MAX_LINES // 2], found[-_MAX_LINES:]
    elif not to_the_end and len(found) > _MAX_LINES:
        first = found[:_MAX_LINES]
        later = [line for line in found[_MAX_LINES:] if line[0] == "typed"][:_MAX_TYPED]
    else:
        silence = Captioned("output", "", words("evidence.silent"))
        return _captioned(found, words) or (silence,)
    return (*_captioned(first, words), _GAP, *_captioned(later, words))


def _as_typed(typed: str | None, words: Words) -> str:
    if typed is None:
        return words("evidence.ran-out")
    if spaces := len(typed) - len(typed.rstrip(" ")):
        return f"{typed.rstrip(' ')} {words('evidence.spaces', count=spaces)}".strip()
    return typed


def _captioned(lines: list[tuple[Source, str]], words: Words) -> tuple[Captioned, ...]:
    return tuple(
        Captioned(
            source,
            words(f"evidence.label.{source}"),
            clipped(visible(unmarked(text).rstrip(" ")), 3 * LINE_WIDTH),
        )
        for source, text in lines
    )
