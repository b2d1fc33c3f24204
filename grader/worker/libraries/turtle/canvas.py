"""What the turtles have drawn, from the bottom up, and its form on the wire."""

import math
from collections.abc import Callable, Sequence
from itertools import count, pairwise
from typing import Any, NamedTuple, NoReturn

from grader.script.observations import Place
from grader.script.values.figures import MAX_DRAWN_LENGTH, MAX_DRAWN_POINTS
from grader.worker.libraries.turtle.shapes import ExactPoint

# A number that ends in a 5 must round the same way, whatever a machine has in its last digits.
_HALF = 0.5001


class Ink(NamedTuple):
    """A colour as `#rrggbb`, or empty for one that leaves no trace."""

    colour: str = "#000000"
    is_set: bool = False
    """Whether the program has chosen it."""
    given: Any = "black"
    """As the program gets it back."""


class Item(NamedTuple):
    """As `grader.script.drawings.model.Mark`, in the program's own coordinates."""

    kind: str
    points: Sequence[ExactPoint]
    ink: Ink
    size: float = 0
    sets_size: bool = False
    text: str = ""
    align: str = ""
    stamp: str = ""


class Canvas:
    """`place` gives the student's line that is running. `overflow` ends the worker."""

    def __init__(self, place: Callable[[], Place | None], overflow: Callable[[], NoReturn]) -> None:
        self.scale: ExactPoint = (1, 1)
        self._place, self._overflow = place, overflow
        self._items: dict[int, tuple[Item, Place | None, float]] = {}
        self._numbers = count(1)
        self._points, self._length = 0, 0.0

    def draw(self, item: Item, number: int = 0) -> int:
        """On top; or in the place of the item with this number. Gives its number."""
        across, up = self.scale
        length = item.size
        for (x, y), (to_x, to_y) in pairwise(item.points):
            length += math.hypot((to_x - x) * across, (to_y - y) * up) + item.size
        self._points += len(item.points) + len(item.text)
        self._length += length
        self.require_room(0)
        self._uncount(self._items.get(number))
        number = number or next(self._numbers)
        self._items[number] = item, self._place(), length
        return number

    def require_room(self, points: float) -> None:
        # Written so that a length that is no number is too much as well.
        if not (self._points + points <= MAX_DRAWN_POINTS and self._length <= MAX_DRAWN_LENGTH):
            self._overflow()

    def remove(self, number: int) -> None:
        self._uncount(self._items.pop(number, None))

    def clear(self) -> None:
        self._items, self._numbers = {}, count(1)
        self._points, self._length = 0, 0.0

    def marks(self) -> list[list[Any]]:
        """The strokes that one line of the program draws in a row are one mark."""
        across, up = self.scale
        marks: list[list[Any]] = []
        for (kind, points, ink, size, sets_size, *more), place, _ in self._items.values():
            if not (points and ink.colour):
                continue
            tenths = [self._tenths(part) for x, y in points for part in (x * across, y * up)]
            where = place.line if place and not place.file else place
            looks = [ink.colour, round(size, 1), int(ink.is_set), int(sets_size), where]
            looks += more if any(more) else ()
            last = marks[-1] if marks and kind == "line" == marks[-1][0] else None
            if last and last[2:] == looks and last[1][-2:] == tenths[:2]:
                last[1] += tenths[2:]
            else:
                marks.append([kind, tenths, *looks])
        return marks

    def _tenths(self, number: float) -> int:
        if not abs(number) <= MAX_DRAWN_LENGTH:
            self._overflow()
        return math.floor(number * 10 + _HALF)

    def _uncount(self, entry: tuple[Item, Place | None, float] | None) -> None:
        if entry:
            self._points -= len(entry[0].points) + len(entry[0].text)
            self._length -= entry[2]
