"""The parts of a message, and their layout as plain text. A web page lays them out itself.

All text in a block is worded already, and has no control characters. A `mark` is the position of
the character to point at; it may lie just past the end.
"""

import textwrap
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

LINE_WIDTH = 60
"""What fits beside a label."""
_PROSE_WIDTH, _LABEL_WIDTH, _INDENT = 76, 10, "    "

Source = Literal["expected", "actual", "prompt", "typed", "output", "error", "gap"]


class Captioned(NamedTuple):
    """One line, with where it comes from and the word for that. It may be wrapped."""

    source: Source
    label: str
    text: str


class Paragraph(NamedTuple):
    text: str
    kind: Literal["paragraph"] = "paragraph"


class Snippet(NamedTuple):
    """Code or input, whose lines stay as they are. The mark is in the first."""

    heading: str
    lines: tuple[str, ...]
    mark: int | None = None
    kind: Literal["code"] = "code"


class Contrast(NamedTuple):
    """What was expected, and what came. Both are the same up to the mark."""

    heading: str
    lines: tuple[Captioned, Captioned]
    mark: int | None = None
    kind: Literal["contrast"] = "contrast"


class Printout(NamedTuple):
    """What a run put on the screen."""

    heading: str
    lines: tuple[Captioned, ...]
    kind: Literal["printout"] = "printout"


class Picture(NamedTuple):
    """`svg` is a whole image with a ground of its own, in which a student's text is escaped."""

    source: Source
    label: str
    svg: str


class Drawings(NamedTuple):
    """Pictures side by side. Plain text leaves them out."""

    heading: str
    pictures: tuple[Picture, ...]
    kind: Literal["drawings"] = "drawings"


Block = Paragraph | Snippet | Contrast | Printout | Drawings
LabelColourer = Callable[[str, Source], str]
"""Colours a label."""


def as_text(blocks: Iterable[Block], paint: LabelColourer = lambda label, _: label) -> str:
    texts = (block for block in blocks if not isinstance(block, Drawings))
    return "\n\n".join("\n".join(_laid_out(block, paint)) for block in texts)


def to_fields(block: Block) -> dict[str, Any]:
    fields = block._asdict()
    if isinstance(block, Contrast | Printout):
        fields["lines"] = [line._asdict() for line in block.lines]
    if isinstance(block, Drawings):
        fields["pictures"] = [picture._asdict() for picture in block.pictures]
    return fields


def from_fields(fields: dict[str, Any]) -> Block:
    match fields["kind"]:
        case "paragraph":
            return Paragraph(fields["text"])
        case "code":
            return Snippet(fields["heading"], tuple(fields["lines"]), fields["mark"])
        case "drawings":
            return Drawings(
                fields["heading"], tuple(Picture(**picture) for picture in fields["pictures"])
            )
    lines = tuple(Captioned(**line) for line in fields["lines"])
    if fields["kind"] == "contrast":
        return Contrast(fields["heading"], (lines[0], lines[1]), fields["mark"])
    return Printout(fields["heading"], lines)


def _laid_out(block: Paragraph | Snippet | Contrast | Printout, paint: LabelColourer) -> list[str]:
    if isinstance(block, Paragraph):
        return _wrapped(block.text)
    if isinstance(block, Snippet):
        lines = list(block.lines)
        if block.mark is not None:
            lines.insert(1, _caret(lines[0][: block.mark]))
    elif isinstance(block, Contrast) and block.mark is not None:
        lines = [_beside(line, line.text, paint) for line in block.lines]
        lines.append(" " * _LABEL_WIDTH + _caret(block.lines[0].text[: block.mark]))
    else:
        lines = [row for line in block.lines for row in _rows(line, paint)]
    return [*_wrapped(block.heading), *(f"{_INDENT}{line}".rstrip() for line in lines)]


def _wrapped(prose: str) -> list[str]:
    return textwrap.wrap(prose, _PROSE_WIDTH, break_long_words=False, break_on_hyphens=False)


def _rows(line: Captioned, paint: LabelColourer) -> list[str]:
    first, *later = textwrap.wrap(line.text, LINE_WIDTH, break_on_hyphens=False) or [""]
    if not line.label and line.source != "gap":
        return [first, *later]
    return [_beside(line, first, paint), *(" " * _LABEL_WIDTH + part for part in later)]


def _beside(line: Captioned, text: str, paint: LabelColourer) -> str:
    """Each text starts in the same column, whatever its label."""
    return paint(line.label, line.source) + " " * (_LABEL_WIDTH - len(line.label)) + text


def _caret(before: str) -> str:
    """Under the character that follows this text, in the columns of a terminal."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in before)
    accents = sum(unicodedata.combining(letter) > 0 for letter in before)
    return " " * (len(before) + wide - accents) + "^"
