"""Shows two texts or values so that their first difference can be seen, however long they are."""

import unicodedata

from grader.course.visible import clipped, visible
from grader.feedback.blocks import LINE_WIDTH, Block, Captioned, Contrast, Paragraph
from grader.script.texts import CUT
from grader.script.values import ABSENT, CellName, Difference, is_plain, parts_of, show
from grader.script.values.objects import without_addresses
from grader.words import Words

_CONTEXT, _LEAST_AFTER = 40, 12
_NAMED = {"": "end", " ": "space", "\t": "tab", "\xa0": "no-break-space", "\n": "newline"}


def contrast(heading: str, wanted: str, got: str, words: Words) -> Contrast:
    expected = Captioned("expected", words("evidence.label.expected"), visible(wanted, keep=""))
    actual = Captioned("actual", words("evidence.label.actual"), visible(got, keep=""))
    return Contrast(heading, (expected, actual))


def two_lines(wanted: str | None, got: str | None, words: Words) -> list[Block]:
    """Of printed text. None is a line that is not there."""
    heading = words("evidence.difference")
    if wanted and got:
        return [_marked(heading, wanted, got, words), *_in_words(wanted, got, words)]

    def shown_line(line: str | None) -> str:
        if line:
            return clipped(visible(line, keep=""), LINE_WIDTH)
        return words("evidence.no-line" if line is None else "evidence.empty-line")

    return [contrast(heading, shown_line(wanted), shown_line(got), words)]


def two_answers(
    heading: str, wanted: str, got: str, words: Words, are_texts: bool = False
) -> list[Block]:
    """Each as Python writes it. Long ones, and texts, get a mark at their first difference."""
    if are_texts:  # The quotes are no part of either text.
        return [_marked(heading, wanted, got, words), *_in_words(wanted[1:-1], got[1:-1], words)]
    is_long = max(len(wanted), len(got)) > LINE_WIDTH // 2
    return [(_marked if is_long else contrast)(heading, wanted, got, words)]


def two_values(
    expected: object, actual: object, found: Difference | None, words: Words, as_arguments: bool
) -> list[Block]:
    """Whole where they are short, and by their first difference where that takes a search."""
    wanted, got, heading = shown(expected), shown(actual), ""
    if as_arguments:
        wanted, got, heading = wanted[1:-1], got[1:-1], words("evidence.afterwards")
    whole = two_answers(heading, wanted, got, words, type(expected) is type(actual) is str)
    if found is None or (found.expected is expected and not found.path):
        return whole
    if max(len(wanted), len(got)) > LINE_WIDTH:
        return [Paragraph(heading), *at_place(found, words)] if heading else at_place(found, words)
    return whole if all(map(is_plain, parts_of(expected))) else whole + at_place(found, words)


def at_place(found: Difference, words: Words) -> list[Block]:
    """Only the parts that differ, under the path to them."""
    parts = [
        words("evidence.cell", row=part.row, column=part.column)
        if isinstance(part, CellName)
        else part
        for part in found.path
    ]
    place = visible("".join(parts).strip(), keep="")
    place = place if len(place) <= LINE_WIDTH else CUT + place[-LINE_WIDTH:]
    heading = words("evidence.difference-at" if place else "evidence.difference", place=place)
    wanted, got = (
        words("evidence.absent") if value is ABSENT else shown(value)
        for value in (found.expected, found.actual)
    )
    are_texts = type(found.expected) is type(found.actual) is str
    return two_answers(heading, wanted, got, words, are_texts)


def shown(value: object) -> str:
    return without_addresses(show(value))


def first_difference(expected: str, actual: str) -> int:
    pairs = enumerate(zip(expected, actual, strict=False))
    shortest = min(len(expected), len(actual))
    return next((at for at, (wanted, got) in pairs if wanted != got), shortest)


def _marked(heading: str, wanted: str, got: str, words: Words) -> Contrast:
    at = first_difference(wanted, got)
    start = 0 if at < LINE_WIDTH - 10 else at - _CONTEXT
    same = (CUT if start else "") + visible(wanted[start:at], keep="")
    room = max(LINE_WIDTH - len(same), _LEAST_AFTER)
    wanted, got = (same + clipped(visible(text[at:], keep=""), room) for text in (wanted, got))
    return contrast(heading, wanted, got, words)._replace(mark=len(same))


def _in_words(wanted: str, got: str, words: Words) -> list[Block]:
    """Names the two characters, where they are easy to miss or to take for each other."""
    at = first_difference(wanted, got)
    if wanted != got and _composed(wanted) == _composed(got):
        letter = visible(_composed(wanted[at : at + 2])[0])
        return [Paragraph(words("evidence.composed", letter=letter))]
    pair = wanted[at : at + 1], got[at : at + 1]
    are_plain = all(letter.isascii() and letter.strip() for letter in pair)
    if are_plain and any(map(str.isalnum, pair)):
        return []
    wanted, got = (_character(letter, words) for letter in pair)
    return [Paragraph(words("evidence.characters", wanted=wanted, found=got))]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _character(character: str, words: Words) -> str:
    if character in _NAMED:
        return words(f"evidence.character.{_NAMED[character]}")
    name = "" if character.isascii() else unicodedata.name(character, "").lower()
    return f"'{visible(character)}'" + (f" ({name})" if name else "")
