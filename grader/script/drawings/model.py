"""A drawing: marks from the bottom up. Coordinates are whole tenths of a turtle's step."""

import math
import re
from binascii import crc32
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from grader.script.observations import Observation, Place
from grader.script.values.figures import MAX_DRAWN_LENGTH, MAX_DRAWN_POINTS
from grader.script.wire import read_place

TENTHS = 10
WHITE = "#ffffff"
_KINDS, _ALIGNMENTS = ("line", "fill", "dot", "text"), ("", "left", "center", "right")
SAME_COLOUR = 3
"""Of 255: colours that are computed in two ways may be this far apart."""

Point = tuple[int, int]


class PenMark(NamedTuple):
    kind: str
    """A "line" through its points, the "fill" between them, or a "dot" or "text" at one."""
    points: tuple[Point, ...]
    colour: str
    size: float
    """In steps: the width of a line or a dot. For a text, the size of its font."""
    sets_colour: bool
    sets_size: bool
    """Whether the program has chosen it. For a stamp, its shape."""
    place: Place | None = None
    text: str = ""
    align: str = ""
    stamp: str = ""
    """For a part of a stamp: where the turtle stood, and its heading."""

    @property
    def length(self) -> float:
        return sum(math.dist(*pair) for pair in pairwise(self.points)) / TENTHS


class Box(NamedTuple):
    """In steps."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def size(self) -> float:
        return max(self.width, self.height)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


class Drawing:
    """Two are `==` where they hold the same marks, from whichever lines of code."""

    def __init__(
        self,
        marks: Iterable[PenMark] = (),
        ground: str = WHITE,
        sets_ground: bool = False,
        events: Sequence[str] = (),
        pose: Sequence[float] = (),
        window: Box | None = None,
    ) -> None:
        self.marks, self.ground, self.sets_ground = tuple(marks), ground, sets_ground
        self.events = tuple(events)
        """The keys that the program answers to, and "click"."""
        self.pose = tuple(pose)
        """Where a function has drawn nothing but has moved a turtle: its x, y and heading."""
        self.window = window
        """If there is one, nothing outside it counts."""

    @property
    def is_blank(self) -> bool:
        return not self.marks and not self.sets_ground

    def with_marks(self, marks: Iterable[PenMark]) -> "Drawing":
        return Drawing(marks, self.ground, self.sets_ground, self.events, self.pose, self.window)

    def as_data(self) -> list[object]:
        marks, window = list(map(_as_data, self.marks)), [self.window] if self.window else []
        return [marks, self.ground, int(self.sets_ground), self.events, self.pose, *window]

    @cached_property
    def _looks(self) -> tuple[object, ...]:
        marks = (mark[:6] + mark[7:] for mark in self.marks)
        return self.ground, self.sets_ground, self.pose, *marks

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Drawing) and self._looks == other._looks

    def __hash__(self) -> int:
        return hash(self._looks)

    def __repr__(self) -> str:
        return f"<turtle {crc32(ascii(self._looks).encode()):08x}>"


def drawing_in(seen: Observation) -> Drawing | None:
    return next((figure for figure in seen.figures if isinstance(figure, Drawing)), None)


def box_around(points: Iterable[Point]) -> Box:
    across, up = zip(*(list(points) or [(0, 0)]), strict=True)
    return Box(*(edge / TENTHS for edge in (min(across), min(up), max(across), max(up))))


def box_of(marks: Sequence[PenMark]) -> Box:
    """With the width of lines and dots, and of a text only its point."""
    corners = []
    for mark in marks:
        half = 0 if mark.kind == "text" else math.ceil(mark.size * TENTHS / 2)
        across, up = zip(*mark.points, strict=True)
        corners += [(min(across) - half, min(up) - half), (max(across) + half, max(up) + half)]
    return box_around(corners)


def same_colour(first: str, second: str) -> bool:
    (red, green, blue), other = colour_parts(first), colour_parts(second)
    return max(abs(red - other[0]), abs(green - other[1]), abs(blue - other[2])) <= SAME_COLOUR


@lru_cache(4096)
def colour_parts(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def read(data: Any) -> Drawing:
    """Raises ValueError or TypeError for what no worker sends."""
    fields, ground, sets_ground, events, pose, *window = data
    marks = list(map(_read_mark, fields))
    points = sum(len(mark.points) + len(mark.text) for mark in marks)
    ink = (mark.length + mark.size * len(mark.points) for mark in marks)
    if points > MAX_DRAWN_POINTS or not sum(ink) <= 3 * MAX_DRAWN_LENGTH:
        raise ValueError("too large a drawing")
    box = Box(*map(float, *window)) if window else None
    x, y, heading = map(float, pose or (0, 0, 0))
    moved = (x, y, heading) if pose else ()
    return Drawing(marks, _colour(ground), bool(sets_ground), list(map(str, events)), moved, box)


def _read_mark(fields: Any) -> PenMark:
    kind, numbers, colour, size, sets_colour, sets_size, place, *more = fields
    points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    looks = _colour(colour), float(size), bool(sets_colour), bool(sets_size)
    mark = PenMark(kind, points, *looks, read_place(place), *map(str, more))
    is_near = max(map(abs, numbers)) <= TENTHS * MAX_DRAWN_LENGTH
    is_sound = kind in _KINDS and mark.align in _ALIGNMENTS and mark.size >= 0 and is_near
    if not is_sound or set(map(type, numbers)) != {int}:
        raise ValueError("no mark")
    return mark


def _as_data(mark: PenMark) -> list[object]:
    kind, points, colour, size, sets_colour, sets_size, place, *more = mark
    looks = colour, size if size % 1 else int(size), int(sets_colour), int(sets_size)
    where = place.line if place and not place.file else place
    numbers = [number for point in points for number in point]
    return [kind, numbers, *looks, where, *(more if any(more) else ())]


def _colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-f]{6}", text):
        raise ValueError("no colour")
    return text
