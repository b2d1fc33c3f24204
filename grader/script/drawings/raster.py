"""Marks as pixels. A row of them is one integer, and all arithmetic is the same on any machine."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, floor, sqrt
from typing import NamedTuple

from grader.script.drawings.model import TENTHS, Box, PenMark

Rows = dict[int, int]
"""For each row that has any, a bit for each of its pixels."""
_Spot = tuple[float, float]

# Keeps round coordinates off the centres of pixels, where a last digit would decide.
_OFF_CENTRE = 0.2371


class Grid(NamedTuple):
    box: Box
    scale: float
    """Pixels in a step."""

    @property
    def width(self) -> int:
        return ceil(self.box.width * self.scale)

    @property
    def height(self) -> int:
        return ceil(self.box.height * self.scale)

    def pixels(self, mark: PenMark) -> list[tuple[float, float]]:
        """Its points, such that the centres of pixels are whole numbers."""
        left, bottom, scale = self.box.left, self.box.bottom, self.scale
        return [
            ((x / TENTHS - left) * scale - _OFF_CENTRE, (y / TENTHS - bottom) * scale - _OFF_CENTRE)
            for x, y in mark.points
        ]

    def painted(self, marks: Iterable[PenMark]) -> tuple[Rows, Rows]:
        """What they cover; and where a fill overlaps itself, which only some systems fill."""
        sure, doubtful = defaultdict[int, int](int), defaultdict[int, int](int)
        strokes = set[tuple[float, _Spot, _Spot]]()
        for mark in marks:
            points = self.pixels(mark)
            if mark.kind == "fill":
                self._fill(points, sure, doubtful)
            else:
                half = max(mark.size * self.scale / 2, 1)
                pairs = pairwise(points) if len(points) > 1 else [(points[0], points[0])]
                ends = ((first[::-1], second[::-1]) for first, second in pairs)
                strokes |= {(half, min(pair), max(pair)) for pair in ends}
        for half, low, high in strokes:
            self._stroke(half, low, high, sure)
        return sure, doubtful

    def _stroke(self, half: float, low: _Spot, high: _Spot, rows: Rows) -> None:
        """All within `half` of the line between two points, each given as (y, x)."""
        (bottom, start), (top, end) = low, high
        run, rise, width, square = end - start, top - bottom, self.width, half * half
        slope = run / rise if rise else 0
        # On a row, the right edge comes from the point of the line that lies this much higher.
        lead = half * run / (sqrt(run * run + rise * rise) or 1)
        beside = lead * slope + sqrt(max(square - lead * lead, 0))
        straight_from, straight_to = bottom + abs(lead), top - abs(lead)

        def edge(y: int, side: int) -> float:
            at = min(max(y + side * lead, bottom), top)
            x = start + (at - bottom) * slope if rise else end if side > 0 else start
            return x + side * sqrt(max(square - (y - at) * (y - at), 0))

        for y in range(max(ceil(bottom - half), 0), min(floor(top + half) + 1, self.height)):
            if straight_from < y < straight_to:
                x = start + (y - bottom) * slope
                first, after = ceil(x - beside), floor(x + beside) + 1
            else:
                first, after = ceil(edge(y, -1)), floor(edge(y, 1)) + 1
            if not 0 <= first <= after <= width:
                first, after = min(max(first, 0), width), min(max(after, first, 0), width)
            rows[y] |= (1 << after) - (1 << first)

    def _fill(self, points: list[tuple[float, float]], sure: Rows, doubtful: Rows) -> None:
        crossings = defaultdict[int, list[tuple[float, int]]](list)
        width, height = self.width, self.height
        for (x, y), (to_x, to_y) in pairwise([*points, points[0]]):
            (bottom, start), (top, end) = sorted(((y, x), (to_y, to_x)))
            slope, turn = (end - start) / (top - bottom or 1), 1 if to_y > y else -1
            for row in range(max(ceil(bottom), 0), min(ceil(top), height)):
                crossings[row].append((start + (row - bottom) * slope, turn))
        for row, found in crossings.items():
            winding = 0
            for (left, turn), (right, _) in pairwise(sorted(found)):
                if winding := winding + turn:
                    first, after = (min(max(ceil(x), 0), width) for x in (left, right))
                    (sure if winding % 2 else doubtful)[row] |= (1 << after) - (1 << first)


def joined(layers: Iterable[Rows]) -> Rows:
    found: Rows = {}
    for rows in layers:
        found |= {y: bits | found.get(y, 0) for y, bits in rows.items()} if found else rows
    return found


def far_from(rows: Rows, others: Rows, reach: int) -> Rows:
    """The pixels of `rows` that have none of `others` within about `reach` pixels."""
    found, diagonal = {}, (2 * reach + 1) // 3
    for y, bits in rows.items():
        if bits := bits & ~others.get(y, 0):
            inner = outer = 0
            for near in range(y - reach, y + reach + 1):
                outer |= (row := others.get(near, 0))
                inner |= row if abs(near - y) <= diagonal else 0
            if bits := bits & ~(_widened(inner, reach) | _widened(outer, diagonal)):
                found[y] = bits
    return found


def runs_in(bits: int) -> Iterator[tuple[int, int]]:
    """The first pixel of each stretch, and the one after its last."""
    while bits:
        lowest = bits & -bits
        carried = bits + lowest
        yield lowest.bit_length() - 1, (carried & -carried).bit_length() - 1
        bits &= carried


def _widened(bits: int, by: int) -> int:
    for _ in range(by):
        bits |= bits << 1 | bits >> 1
    return bits
