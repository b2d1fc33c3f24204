"""What can be seen of a drawing's marks once all are drawn, paint by paint."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby, product
from typing import NamedTuple

from grader.script.drawings.model import SAME_COLOUR, PenMark, colour_parts, same_colour
from grader.script.drawings.raster import Grid, Rows, joined

_SHADE = 8
_BROAD = 6
"""A wider line is a ground for what is drawn on it."""


class Paint(NamedTuple):
    colour: str
    """Empty for the bare canvas."""
    is_set: bool = True
    width: float = 0
    """Of a line, where that is set."""
    over: str = ""
    """For a colour that is not set: the one beneath it, from which it must stand out."""


BARE = Paint("")


class Layers(NamedTuple):
    shown: dict[Paint, Rows]
    """What the other drawing must have too."""
    allowed: dict[Paint, Rows]
    """What it may have: also what lies under a line, since the order of lines is free."""


class Palette:
    """Finds the pixels of a drawing that may go with a paint, among however many colours."""

    def __init__(self, layers: dict[Paint, Rows], ground: str) -> None:
        self._layers, self._joined = layers, dict[tuple[Paint, ...], Rows]()
        self._always: list[Paint] = []
        self._by_shade = defaultdict[tuple[int, ...], list[Paint]](list)
        for paint in layers:
            if paint is BARE or not paint.is_set or same_colour(paint.colour, ground):
                self._always.append(paint)
            else:
                shade = tuple(part // _SHADE for part in colour_parts(paint.colour))
                self._by_shade[shade].append(paint)

    def rows(self, paint: Paint, fits: Callable[[Paint], bool]) -> Rows:
        ends = (
            {(part + by) // _SHADE for by in (-SAME_COLOUR, SAME_COLOUR)}
            for part in colour_parts(paint.colour)
        )
        near = (paint for shade in product(*ends) for paint in self._by_shade.get(shade, ()))
        fitting = tuple(filter(fits, (*self._always, *near) if paint.is_set else self._layers))
        if fitting not in self._joined:
            self._joined[fitting] = joined(self._layers[other] for other in fitting)
        return self._joined[fitting]


def paint_of(mark: PenMark) -> Paint:
    width = mark.size if mark.kind == "line" and mark.sets_size else 0
    return Paint(mark.colour, mark.sets_colour, width)


def layers_of(marks: Sequence[PenMark], ground: str, grid: Grid) -> Layers:
    """From the top down, so that each mark is cut by those above it."""
    shown, allowed, floating = (defaultdict[Paint, Rows](_no_rows) for _ in range(3))
    # The second is a pixel wider than the marks are, so that no sliver of rounding shows.
    covered, inked = _no_rows(), _no_rows()
    groups = groupby(marks[::-1], lambda mark: (paint_of(mark), mark.kind, mark.size > _BROAD))
    for (paint, kind, is_broad), group in groups:
        sure, doubtful = grid.painted(group)
        is_area = kind != "line" or same_colour(paint.colour, ground)
        if is_area or is_broad:
            _settle(floating, paint, sure, shown)
        own, may = shown[paint] if paint.is_set else floating[paint], allowed[paint]
        for y, bits in sure.items():
            own[y] |= bits & ~inked[y]
        for rows in (sure, doubtful):
            for y, bits in rows.items():
                may[y] |= bits & ~covered[y]
                inked[y] |= bits | bits << 1 | bits >> 1
                inked[y - 1] |= bits
                inked[y + 1] |= bits
        for y, bits in sure.items() if is_area else ():
            covered[y] |= bits
    whole = (1 << grid.width) - 1
    allowed[BARE] = {y: whole & ~covered[y] for y in range(grid.height)}
    shown |= {
        paint: rows for paint, rows in floating.items() if not same_colour(paint.colour, ground)
    }
    return Layers(shown, allowed)


def _settle(
    floating: dict[Paint, Rows], under: Paint, rows: Rows, shown: dict[Paint, Rows]
) -> None:
    """Marks whose colour is not set find what they lie on. On their own colour they are lost."""
    for paint, rows_of_paint in floating.items():
        is_seen = not same_colour(paint.colour, under.colour)
        found = shown[paint._replace(over=under.colour if under.is_set else "")]
        for y, bits in rows.items():
            if both := rows_of_paint.get(y, 0) & bits:
                rows_of_paint[y] ^= both
                found[y] |= both if is_seen else 0


def _no_rows() -> Rows:
    return defaultdict(int)
