"""Finds out whether a drawing is the expected one in another place, turned, mirrored or resized."""

import math
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice, pairwise

from grader.script.drawings.comparing import Overlay
from grader.script.drawings.model import TENTHS, Box, Drawing, Point, box_around, box_of

_DIRECTIONS_TRIED, _PLACINGS_TRIED = 12, 8

_Turn = tuple[float, float]
"""A cosine and a sine."""


class Transform(StrEnum):
    SHIFTED = "shifted"
    MIRRORED = "mirrored"
    TURNED = "turned"
    LARGER = "larger"
    SMALLER = "smaller"


def look_alike(expected: Drawing, actual: Drawing, position: bool) -> bool:
    """`position` says whether it counts where the drawing is, and which way round."""
    return Overlay(expected, actual).agrees or (not position and bool(move_of(expected, actual)))


def move_of(expected: Drawing, actual: Drawing) -> Transform | None:
    """What, but for its size, was done to the expected drawing to give this one."""
    tries = islice(_placings(expected, actual), _PLACINGS_TRIED) if actual.marks else ()
    return next((move for move, placed in tries if Overlay(expected, placed).agrees), None)


def resizing_of(expected: Drawing, actual: Drawing) -> Transform | None:
    """A dot grows with the drawing, and the width of a line does not."""
    wanted, found = (
        box_of(
            [mark if mark.kind == "dot" else mark._replace(size=0) for mark in drawing.marks]
        ).size
        for drawing in (expected, actual)
    )
    if not (wanted and found):
        return None
    factor = wanted / found
    placed = _placed(actual, (factor, 0), False, _box(expected))
    marks = (
        mark._replace(size=mark.size * factor) if mark.kind == "dot" else mark
        for mark in placed.marks
    )
    is_alike = Overlay(expected, placed.with_marks(marks)).agrees
    return (Transform.SMALLER if factor > 1 else Transform.LARGER) if is_alike else None


def _placings(expected: Drawing, actual: Drawing) -> Iterator[tuple[Transform, Drawing]]:
    """Those ways to lay the drawing on the expected one that give it the same extent."""
    wanted, slack = _box(expected), 2 * Overlay(expected, actual).tolerance
    ways = [(Transform.SHIFTED, (1.0, 0.0), False)]
    ways += [(Transform.MIRRORED, (cos, 0.0), True) for cos in (1.0, -1.0)]
    for is_mirrored in (False, True):
        turns = [(-1.0, 0.0), (0.0, 1.0), (0.0, -1.0), *_turns(expected, actual, is_mirrored)]
        ways += [
            (Transform.MIRRORED if is_mirrored else Transform.TURNED, turn, is_mirrored)
            for turn in turns
        ]
    tried = set()
    for move, turn, is_mirrored in ways:
        if (key := (round(turn[0], 2), round(turn[1], 2), is_mirrored)) not in tried:
            tried.add(key)
            found = box_around(_turned(point, turn, is_mirrored) for point in _points(actual))
            if max(abs(found.width - wanted.width), abs(found.height - wanted.height)) <= slack:
                yield move, _placed(actual, turn, is_mirrored, wanted)


def _turns(expected: Drawing, actual: Drawing, is_mirrored: bool) -> Iterator[_Turn]:
    """Those that lay one of its longest strokes along the longest that is expected."""
    for x, y in _strokes(expected)[:1]:
        for across, up in _strokes(actual)[:_DIRECTIONS_TRIED]:
            up = -up if is_mirrored else up
            cos, sin = x * across + y * up, y * across - x * up
            norm = math.sqrt(cos * cos + sin * sin)
            yield from ((cos / norm, sin / norm), (-cos / norm, -sin / norm))


def _strokes(drawing: Drawing) -> list[Point]:
    """As vectors, the longest first, and otherwise as they were drawn."""
    pairs = (pair for mark in drawing.marks for pair in pairwise(mark.points))
    found = dict.fromkeys((u - x, v - y) for (x, y), (u, v) in pairs if (x, y) != (u, v))
    return sorted(found, key=lambda stroke: -round(math.hypot(*stroke) / TENTHS))


def _placed(drawing: Drawing, turn: _Turn, is_mirrored: bool, on: Box) -> Drawing:
    """With its centre on that of the box."""
    centre = box_around(_turned(point, turn, is_mirrored) for point in _points(drawing)).centre
    across, up = (round((to - at) * TENTHS) for to, at in zip(on.centre, centre, strict=True))

    def moved(points: tuple[Point, ...]) -> tuple[Point, ...]:
        turned = (_turned(point, turn, is_mirrored) for point in points)
        return tuple((x + across, y + up) for x, y in turned)

    return drawing.with_marks(mark._replace(points=moved(mark.points)) for mark in drawing.marks)


def _turned(point: Point, turn: _Turn, is_mirrored: bool) -> Point:
    x, y, (cos, sin) = point[0], -point[1] if is_mirrored else point[1], turn
    return round(x * cos - y * sin), round(x * sin + y * cos)


def _points(drawing: Drawing) -> Iterator[Point]:
    return (point for mark in drawing.marks for point in mark.points)


def _box(drawing: Drawing) -> Box:
    return box_around(_points(drawing))
