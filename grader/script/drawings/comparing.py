"""Holds a drawing against the expected one, where it lies.

Each pixel that either shows needs one of the same paint nearby in the other. A colour, a width
or a stamp's shape counts only where the reference has set it.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import NamedTuple

from grader.script.drawings.layers import BARE, Layers, Paint, Palette, layers_of, paint_of
from grader.script.drawings.model import TENTHS, Box, Drawing, PenMark, box_of, same_colour
from grader.script.drawings.raster import Grid, Rows, far_from, joined

_REACH = 3
"""The tolerance, in pixels."""
_LEAST_TOLERANCE, _MOST_PIXELS = 1.5, 1200
# A circle of 360 straight steps lies beside the true one by half a step.
_SHARE_OF_A_CURVE, _POINTS_OF_A_CURVE = 0.006, 24
_ROOM_AROUND = 300
_POINTS_TRIED = 8
_MIDDLE_OF_A_TEXT = {"left": 0.4, "center": 0, "right": -0.4}


class Stray(NamedTuple):
    """Pixels that the other drawing does not have."""

    paint: Paint
    rows: Rows


class Overlay:
    """Each part is worked out when it is asked for."""

    def __init__(self, expected: Drawing, actual: Drawing) -> None:
        self.expected, self.actual = expected, actual
        self._box = expected.window or box_of(expected.marks)
        curves = (mark for mark in expected.marks if len(mark.points) >= _POINTS_OF_A_CURVE)
        curve = max((box_of([mark]).within(self._box).size for mark in curves), default=0)
        self.tolerance = max(
            _LEAST_TOLERANCE, _SHARE_OF_A_CURVE * curve, _REACH * self._box.size / _MOST_PIXELS
        )
        """In steps."""
        self._room = expected.window or self._box.grown(max(self._box.size / 2, _ROOM_AROUND))

    @property
    def agrees(self) -> bool:
        if self.has_wrong_ground or self.has_wrong_pose:
            return False
        if _same_strokes(self.expected, self.actual):
            return True
        if self.far_marks or self.missing_texts or self.extra_texts:
            return False
        return not any(self.missing()) and not any(self.extra())

    @property
    def has_wrong_ground(self) -> bool:
        expected = self.expected
        return expected.sets_ground and not same_colour(expected.ground, self.actual.ground)

    @property
    def has_wrong_pose(self) -> bool:
        """Its heading counts only where turning is all that the reference does."""
        if not self.expected.pose or self.actual.marks:
            return False
        (*wanted, heading), (*found, own) = self.expected.pose, self.actual.pose or (0, 0, 0)
        is_turned = not any(wanted) and not abs((heading - own + 180) % 360 - 180) < 0.5
        return is_turned or not math.dist(wanted, found) < 0.5

    @cached_property
    def grid(self) -> Grid:
        both = box_of([*self.expected.marks, *self.actual.marks]).grown(2 * self.tolerance)
        return Grid(self.expected.window or both.within(self._room), _REACH / self.tolerance)

    @cached_property
    def far_marks(self) -> list[PenMark]:
        """The program's, that reach so far from the expected drawing that no pixel is needed."""
        marks = () if self.expected.window else self.actual.marks
        seen = (mark for mark in marks if not same_colour(mark.colour, self.actual.ground))
        return [mark for mark in seen if (box := box_of([mark])).within(self._room) != box]

    @cached_property
    def missing_texts(self) -> list[PenMark]:
        wanted, found = self._texts
        return [text for text in wanted if not any(self._reads(text, other) for other in found)]

    @cached_property
    def extra_texts(self) -> list[PenMark]:
        wanted, found = self._texts
        return [other for other in found if not any(self._reads(text, other) for text in wanted)]

    def missing(self) -> Iterator[Stray]:
        wanted, found = self._layers
        palette = Palette(found.allowed, self.actual.ground)
        for paint, rows in wanted.shown.items():
            fitting = palette.rows(paint, partial(self._stands_for, paint))
            # An outline in the colour of its fill still shows where the fill ends.
            reach = _REACH + round(paint.width * self.grid.scale if paint.over else 0)
            if stray := far_from(rows, fitting, reach):
                yield Stray(paint, stray)

    def extra(self) -> Iterator[Stray]:
        wanted, found = self._layers
        palette = Palette(wanted.allowed, self.expected.ground)
        for other, rows in found.shown.items():
            fitting = palette.rows(other, partial(self._allows, own=other))
            if stray := far_from(rows, fitting, _REACH):
                yield Stray(other, stray)

    def first_wrong_mark(self, extra: Sequence[Stray]) -> PenMark | None:
        """The earliest of the program's that should not be there as it is."""
        strays, wrong = dict(extra), {*self.far_marks, *self.extra_texts}

        def is_wrong(mark: PenMark) -> bool:
            rows = strays.get(paint_of(mark)) if mark.kind != "text" else None
            own = self.grid.painted([mark])[0] if rows else {}
            return mark in wrong or any(bits & (rows or {}).get(y, 0) for y, bits in own.items())

        first = next(filter(is_wrong, self._as_counted), next(iter(self.far_marks), None))
        if first and first.kind == "fill":  # It lies under its outline, which is drawn earlier.
            corners = set(first.points)
            around = (
                candidate for candidate in self._as_counted if corners.issuperset(candidate.points)
            )
            first = next(
                (other for other in around if other.kind == "line" and is_wrong(other)), first
            )
        return first and next(filter(is_wrong, _stroke_by_stroke([first])), first)

    @cached_property
    def _layers(self) -> tuple[Layers, Layers]:
        wanted, found = (
            [mark for mark in marks if mark.kind != "text"]
            for marks in (self.expected.marks, self._as_counted)
        )
        return (
            layers_of(wanted, self.expected.ground, self.grid),
            layers_of(found, self.actual.ground, self.grid),
        )

    @cached_property
    def _as_counted(self) -> list[PenMark]:
        """The program's marks, with the reference's size or shape wherever that is left open."""
        stamps: dict[tuple[str, str], PenMark] = {}
        sized: dict[tuple[str, float | None], list[PenMark]] = {}
        for mark in self.expected.marks:
            if mark.stamp and not mark.sets_size:
                stamps[mark.kind, mark.stamp] = mark
            elif mark.kind in ("line", "dot"):
                open_size = None if mark.sets_size else mark.size
                sized.setdefault((mark.kind, open_size), []).append(mark)

        @cache
        def path_of(kind: str, size: float | None) -> Rows:
            return self.grid.painted(mark._replace(size=0) for mark in sized.get((kind, size), ()))[
                0
            ]

        def lies_on(mark: PenMark, size: float | None) -> bool:
            return not far_from(self._spots(mark), path_of(mark.kind, size), _REACH)

        def counted(mark: PenMark) -> PenMark:
            if mark.kind == "text":
                return mark
            mark = mark._replace(sets_colour=True, sets_size=True)
            if stamp := stamps.get((mark.kind, mark.stamp)):
                return mark._replace(points=stamp.points, size=stamp.size)
            for kind, size in sized:
                if kind == mark.kind and size and size != mark.size:
                    if lies_on(mark, size) and not lies_on(mark, None):
                        return mark._replace(size=size, sets_size=False)
            return mark

        marks = self.actual.marks
        # Where only some widths are set, one line of code may draw strokes of both sorts.
        is_mixed = ("line", None) in sized and sum(kind == "line" for kind, _ in sized) > 1
        return list(map(counted, _stroke_by_stroke(marks) if is_mixed else marks))

    def _spots(self, mark: PenMark) -> Rows:
        """Some pixels along the middle of a line."""
        points = self.grid.pixels(mark)
        halves = [((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in pairwise(points)]
        spots = (
            spot for spots in (points, halves) for spot in spots[:: len(spots) // _POINTS_TRIED + 1]
        )
        return joined({round(y): 1 << min(max(round(x), 0), self.grid.width)} for x, y in spots)

    def _allows(self, wanted: Paint, own: Paint) -> bool:
        return self._has_width(wanted, own) and (
            not wanted.is_set or self._has_colour(wanted.colour, own)
        )

    def _stands_for(self, wanted: Paint, own: Paint) -> bool:
        if wanted.is_set:
            return self._allows(wanted, own)
        return self._has_width(wanted, own) and not self._has_colour(wanted.over, own)

    def _has_width(self, wanted: Paint, own: Paint) -> bool:
        """Where widths are far apart, the pixels tell: thin lines side by side make a broad one."""
        gap = abs(wanted.width - own.width)
        return not (wanted.width and own.width and 0.5 <= gap <= 3 * self.tolerance)

    def _has_colour(self, colour: str, own: Paint) -> bool:
        """The colour of the canvas, painted or bare, is one colour."""
        if colour and own is not BARE and same_colour(colour, own.colour):
            return True
        is_ground = own is BARE or same_colour(own.colour, self.actual.ground)
        return is_ground and (not colour or same_colour(colour, self.expected.ground))

    @cached_property
    def _texts(self) -> tuple[list[PenMark], list[PenMark]]:
        window = self.expected.window
        return _readable(self.expected, window), _readable(self.actual, window)

    def _reads(self, wanted: PenMark, own: PenMark) -> bool:
        """The font does not count: each system has its own."""
        (x, y), (own_x, own_y) = wanted.points[0], own.points[0]
        return (
            max(abs(x - own_x), abs(y - own_y)) <= self.tolerance * TENTHS
            and wanted.text.split() == own.text.split()
            and wanted.align in ("left", own.align)
            and (not wanted.sets_colour or same_colour(wanted.colour, own.colour))
        )


def _stroke_by_stroke(marks: Sequence[PenMark]) -> Iterator[PenMark]:
    for mark in marks:
        if mark.kind == "line" and not mark.stamp:
            yield from (mark._replace(points=pair) for pair in pairwise(mark.points))
        else:
            yield mark


def _same_strokes(expected: Drawing, actual: Drawing) -> bool:
    """Most right programs draw the reference's marks, or its lines in another order."""
    if expected.ground != actual.ground:
        return False
    are_as_many = len(expected.marks) == len(actual.marks)
    if are_as_many and all(map(_same_mark, expected.marks, actual.marks)):
        return True
    looks = {(mark.kind, mark.colour, mark.size) for mark in (*expected.marks, *actual.marks)}
    if len(looks) > 1 or any(kind != "line" for kind, *_ in looks):
        return False
    wanted, found = (
        {frozenset(pair) for mark in drawing.marks for pair in pairwise(mark.points)}
        for drawing in (expected, actual)
    )
    return wanted == found


def _same_mark(wanted: PenMark, own: PenMark) -> bool:
    """But for rounding."""
    looks = (
        (mark.kind, mark.colour, mark.size, mark.text, mark.align, len(mark.points))
        for mark in (wanted, own)
    )
    is_near = (
        abs(x - u) + abs(y - v) <= 2
        for (x, y), (u, v) in zip(wanted.points, own.points, strict=False)
    )
    return len(set(looks)) == 1 and all(is_near)


def _readable(drawing: Drawing, window: Box | None) -> list[PenMark]:
    """Its texts, but for those that are painted or written over, or are lost on their ground."""
    last = {
        (mark.points, mark.text, mark.align): at
        for at, mark in enumerate(drawing.marks)
        if mark.kind == "text" and mark.text.strip()
    }
    areas = [
        (at, mark, box_of([mark]))
        for at, mark in enumerate(drawing.marks if last else ())
        if mark.kind in ("fill", "dot")
    ]
    found = []
    for at in sorted(last.values()):
        text = drawing.marks[at]
        x, y = (part / TENTHS for part in text.points[0])
        x, y = x + _MIDDLE_OF_A_TEXT.get(text.align, 0) * text.size * len(text.text), y + text.size
        spot = Grid(Box(x, y, x + 0.5, y + 0.5), 1)
        near = (
            (number, area) for number, area, box in areas[::-1] if spot.box.within(box) == spot.box
        )
        top = next((pair for pair in near if any(spot.painted([pair[1]])[0].values())), None)
        number, under = (top[0], top[1].colour) if top else (-1, drawing.ground)
        is_inside = not window or spot.box.within(window) == spot.box
        if is_inside and number < at and not same_colour(text.colour, under):
            found.append(text)
    return found
