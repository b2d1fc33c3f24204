"""Drawings for a terminal: a sketch in braille dots, and a file for the browser."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.cli import screen
from grader.course.errors import shown_path
from grader.course.model import Exercise, Suite
from grader.course.progress import memory
from grader.course.visible import visible
from grader.feedback.blocks import Drawings
from grader.feedback.drawings import svg
from grader.feedback.drawings.pictures import asked_for, examples_in
from grader.script.drawings.layers import layers_of
from grader.script.drawings.model import TENTHS, Drawing, same_colour
from grader.script.drawings.raster import Grid, joined
from grader.supplies.cache import Cache
from grader.words import Words, say

_COLUMNS, _LINES, _FINER = 60, 16, 2
"""A sketch is painted this many times finer than its dots, so that a line is one dot wide."""
_BRAILLE, _DOTS = 0x2800, ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


def what_is_asked(exercise: Exercise, suite: Suite, language: str) -> Iterator[str]:
    """Paragraphs for under a statement. None where the exercise draws nothing."""
    words = Words(language)
    for heading, drawing in list(examples_in(suite, words))[:1]:
        yield "\n".join(filter(None, (words("drawing.asked"), heading)))
        if screen.style().symbols:
            yield "\n".join(f"    {line}".rstrip() for line in sketch_of(drawing))
    yield from saved(asked_for(suite, language), exercise, "asked", language)


def sketch_of(drawing: Drawing) -> list[str]:
    """Lines, and the edges of what is filled."""
    view = svg.view_of([drawing])
    columns = max(min(shutil.get_terminal_size().columns - 6, _COLUMNS), 10)
    grid = Grid(view, _FINER * min(2 * columns / view.width, 4 * _LINES / view.height))
    marks = [mark for mark in drawing.marks if mark.kind != "text"]
    paints = layers_of(marks, drawing.ground, grid).shown
    dots = joined(
        {y: bits & ~_inside(rows, y) for y, bits in rows.items()}
        for paint, rows in paints.items()
        if not same_colour(paint.colour, drawing.ground)
    )

    def cell(left: int, top: int) -> str:
        code = sum(
            bit
            for down, bits in enumerate(_DOTS)
            for across, bit in enumerate(bits)
            if dots.get(top - down * _FINER, 0) >> (left + across * _FINER) & 1
        )
        return chr(_BRAILLE + code) if code else " "

    tops, lefts = range(grid.height, 0, -4 * _FINER), range(0, grid.width, 2 * _FINER)
    lines = ["".join(cell(left, top) for left in lefts) for top in tops]
    for mark in (mark for mark in drawing.marks if mark.kind == "text"):
        text, (x, y) = visible(mark.text, keep=""), (part / TENTHS for part in mark.points[0])
        column = round(
            (x - view.left) * grid.scale / 2 / _FINER - len(text) * svg.share_behind(mark)
        )
        if 0 <= (at := int((view.top - y - mark.size) * grid.scale / 4 / _FINER)) < len(lines):
            lines[at] = lines[at][: max(column, 0)] + text + lines[at][max(column, 0) + len(text) :]
    return "\n".join(map(str.rstrip, lines)).strip("\n").split("\n")


def _inside(rows: dict[int, int], y: int) -> int:
    """The pixels of a row that lie deeper than a dot within their area."""
    bits = rows[y]
    return bits << _FINER & bits >> _FINER & rows.get(y - _FINER, 0) & rows.get(y + _FINER, 0)


def saved(blocks: Sequence[Drawings], exercise: Exercise, kind: str, language: str) -> list[str]:
    """Stores them as one image, and says where. Nothing where that cannot be done."""
    rows = [(block.heading, [picture[1:] for picture in block.pictures]) for block in blocks]
    name = f"{exercise.folder.name}{'.asked' * (kind == 'asked')}.svg"
    if not rows or not memory.store(path := _folder_for(exercise) / name, svg.sheet(rows)):
        return []
    return [say(language, f"drawing.file.{kind}", path=visible(shown_path(path)))]


def _folder_for(exercise: Exercise) -> Path:
    """Nothing is written into a Dodona repository."""
    if not exercise.course.is_imported:
        return memory.folder_of(exercise.course)
    return Cache().folder / "drawings"
