"""Words for a random drawing, so that its odds can be counted however it was drawn."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from grader.script.drawings.model import TENTHS, Drawing, box_around, same_colour
from grader.script.drawings.placing import look_alike

_MOST_KINDS = 24
_SLACK, _SHARE_OF_SLACK = 2, 0.03


class Describer:
    """`sample` has each drawing of the reference's, with how often it came."""

    def __init__(self, sample: Iterable[tuple[Drawing, int]], position: bool) -> None:
        self._counts = Counter[Drawing]()
        for drawing, runs in sample:
            self._counts[drawing] += runs
        self._position, self._said = position, dict[Drawing, str]()
        self._is_closed = len(self._counts) <= _MOST_KINDS and 1 not in self._counts.values()
        """Whether all that can come has come."""
        marks = [mark for drawing in self._counts for mark in drawing.marks]
        self._has_only_lines = all(mark.kind == "line" for mark in marks)
        self._has_colours = all(mark.sets_colour for mark in marks)
        palette = sorted({mark.colour for mark in marks if mark.sets_colour})
        self._palette = palette if len(palette) <= _MOST_KINDS else []
        grounds = {drawing.ground for drawing in self._counts if drawing.sets_ground}
        self._grounds = grounds if len(grounds) <= _MOST_KINDS else set()
        self._has_widths = all(mark.sets_size for mark in marks if mark.kind == "line")
        sizes = [self._sizes(drawing) for drawing in self._counts.elements()]
        self._ranges = {
            name: sorted(size[name] for size in sizes) for name in next(iter(sizes), ())
        }

    def __call__(self, drawing: Drawing) -> str:
        if drawing not in self._said:
            self._said[drawing] = (
                self._kind(drawing) if self._is_closed else self._measured(drawing)
            )
        return self._said[drawing]

    def _kind(self, drawing: Drawing) -> str:
        alike = (look_alike(known, drawing, self._position) for known in self._counts)
        return f"drawing {next((number for number, found in enumerate(alike) if found), 'unknown')}"

    def _measured(self, drawing: Drawing) -> str:
        """Each size against the reference's least, middle and greatest, in words of their own."""
        words = list(self._colours(drawing))
        for name, size in self._sizes(drawing).items():
            least, middle, most = (
                self._ranges[name][at] for at in (0, len(self._ranges[name]) // 2, -1)
            )
            slack = _SHARE_OF_SLACK * abs(middle) + (0 if name in ("colours", "pen") else _SLACK)
            bounds = {"under": least - slack, "low": middle - slack}
            words += [f"{name}_{word}" for word, bound in bounds.items() if size < bound]
            bounds = {"high": middle + slack, "over": most + slack}
            words += [f"{name}_{word}" for word, bound in bounds.items() if size > bound]
        return " ".join(["drawing", *words])

    def _colours(self, drawing: Drawing) -> Iterator[str]:
        """Which of the reference's it has, where those are few."""
        found = {mark.colour for mark in drawing.marks}
        if self._grounds and not any(
            same_colour(drawing.ground, ground) for ground in self._grounds
        ):
            yield "other_ground"
        for number, colour in enumerate(self._palette):
            yield from [f"colour_{number}"] * any(same_colour(colour, other) for other in found)

    def _sizes(self, drawing: Drawing) -> dict[str, float]:
        """Those that do not hang on the order of the strokes, or on how a shape is made."""
        marks = drawing.marks
        lines = [mark for mark in marks if mark.kind == "line"]
        rims = (
            (x + side * round(5 * mark.size), y + side * round(5 * mark.size))
            for mark in marks
            for x, y in mark.points
            for side in ((-1, 1) if mark.kind == "dot" else (0,))
        )
        box = box_around(rims)
        sizes = {"width": box.width, "height": box.height}
        if self._position:
            sizes |= dict(zip(("across", "up"), box.centre, strict=True))
        if self._has_only_lines:
            strokes = {(min(pair), max(pair)) for mark in lines for pair in pairwise(mark.points)}
            sizes["length"] = math.fsum(math.dist(*stroke) for stroke in strokes) / TENTHS
        if self._has_colours:
            sizes["colours"] = len({mark.colour for mark in marks})
        if self._has_widths:
            sizes["pen"] = max((mark.size for mark in lines), default=0)
        return sizes
