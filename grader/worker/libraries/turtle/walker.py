"""How a turtle moves and turns, and what it leaves behind on the way."""

import math
from collections import deque
from typing import Any, NamedTuple

from grader.worker.libraries.turtle.canvas import Ink, Item
from grader.worker.libraries.turtle.screen import Screen
from grader.worker.libraries.turtle.shapes import ExactPoint, Vec2D, direction

_DIGITS = 10
"""Of what a program is told, so that a closed path ends exactly where it began."""
_ROUNDNESS = 0.2
"""How far the sides of a circle may lie inside it."""
_LEAST_SIDES, _MOST_SIDES = 16, 120


class Pen(NamedTuple):
    """The fields that `pen()` shows have their names there."""

    shown: bool = True
    pendown: bool = True
    pencolor: Ink = Ink()
    fillcolor: Ink = Ink()
    pensize: Any = 1
    speed: int = 3
    resizemode: str = "noresize"
    stretchfactor: ExactPoint = (1.0, 1.0)
    shearfactor: float = 0.0
    outline: float = 1
    tilt: float = 0.0
    """In radians."""
    sets_size: bool = False

    @property
    def width(self) -> float:
        return max(float(self.pensize), 1.0)


class Filling(NamedTuple):
    number: int
    """Of its item, which keeps its place under the lines that come after it."""
    path: list[ExactPoint]


class _Moment(NamedTuple):
    """What `undo` goes back to."""

    at: ExactPoint
    angle: float
    pen: Pen
    filling: Filling | None
    corners: int
    items: int


class Walker:
    def __init__(self, screen: Screen, undobuffersize: int | None) -> None:
        self.screen, self._full_circle = screen, 360.0
        self._pen = Pen()
        self._items: list[int] = []
        self._poly: list[Vec2D] | None = None
        self._records_poly = False
        self.setundobuffer(undobuffersize)
        self._start_over()

    def _start_over(self) -> None:
        self._at: ExactPoint = (0.0, 0.0)
        self._angle = 90.0 if self.screen._mode == "logo" else 0.0
        """In degrees, from the east to the north."""
        self._filling: Filling | None = None

    def forward(self, distance: float) -> None:
        across, up = direction(self._angle)
        x, y = self._at
        self._walk([(x + _number(distance) * across, y + distance * up)])

    def back(self, distance: float) -> None:
        self.forward(-_number(distance))

    def left(self, angle: float) -> None:
        self._face(self._angle + self._in_degrees(angle))

    def right(self, angle: float) -> None:
        self.left(-_number(angle))

    def goto(self, x: Any, y: Any = None) -> None:
        self._walk([_point(x, y)])

    def setx(self, x: float) -> None:
        self.goto(x, self._at[1])

    def sety(self, y: float) -> None:
        self.goto(self._at[0], y)

    def setheading(self, to_angle: float) -> None:
        self._face(self._by_mode(self._in_degrees(to_angle)))

    def home(self) -> None:
        self.goto(0, 0)
        self.setheading(0)

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        turn = 360.0 if extent is None else self._in_degrees(extent)
        turn = turn if _number(radius) >= 0 else -turn
        if steps is None:
            size = abs(radius) * max(map(abs, self.screen._canvas.scale))
            sides = min(max(math.pi * math.sqrt(size / 2 / _ROUNDNESS), _LEAST_SIDES), _MOST_SIDES)
            steps = max(math.ceil(4 * math.ceil(sides / 4) * abs(turn) / 360), 1)
        self.screen._canvas.require_room(steps)
        (x, y), (across, up) = self._at, direction(self._angle)
        x, y = x - radius * up, y + radius * across
        headings = (direction(self._angle + turn * (step + 1) / steps) for step in range(steps))
        self._walk(
            [(x + radius * up, y - radius * across) for across, up in headings] or [self._at]
        )
        self._angle = (self._angle + turn) % 360

    fd, bk, backward, lt, rt = forward, back, back, left, right
    setpos, setposition, seth = goto, goto, setheading

    def position(self) -> Vec2D:
        return Vec2D(*(round(part, _DIGITS) + 0 for part in self._at))  # Adding makes 0 of -0.

    pos = position

    def xcor(self) -> Any:
        return self.position()[0]

    def ycor(self) -> Any:
        return self.position()[1]

    def heading(self) -> float:
        return self._as_told(self._angle)

    def towards(self, x: Any, y: Any = None) -> float:
        across, up = Vec2D(*_point(x, y)) - self.position()
        return self._as_told(math.degrees(math.atan2(up, across)))

    def distance(self, x: Any, y: Any = None) -> float:
        return round(math.dist(_point(x, y), self._at), _DIGITS)

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._full_circle = fullcircle

    def radians(self) -> None:
        self._full_circle = math.tau

    def begin_poly(self) -> None:
        self._poly, self._records_poly = [self.position()], True

    def end_poly(self) -> None:
        self._records_poly = False

    def get_poly(self) -> tuple[Vec2D, ...] | None:
        return None if self._poly is None else tuple(self._poly)

    def setundobuffer(self, size: int | None) -> None:
        self._history = deque[_Moment](maxlen=max(size or 0, 0))

    def undobufferentries(self) -> int:
        return len(self._history)

    def undo(self) -> None:
        if not self._history:
            return
        was_filling = self._filling
        self._at, self._angle, self._pen, self._filling, corners, items = self._history.pop()
        while len(self._items) > items:
            self.screen._canvas.remove(self._items.pop())
        if self._filling:
            del self._filling.path[corners:]
            if not was_filling:  # `end_fill` is taken back, and the filling does not go on.
                self.screen._canvas.remove(self._filling.number)
        self._filling = self._filling if was_filling else None

    def _pose(self) -> dict[str, object]:
        pose = (round(float(part), 1) for part in (*self._at, self.heading()))
        numbers = (part if part % 1 else int(part) for part in pose if abs(part) < math.inf)
        lifted = {} if self._pen.pendown else {"pen": "up"}
        return {**dict(zip(("x", "y", "heading"), numbers, strict=False)), **lifted}

    def _remember(self) -> None:
        """Before each action that `undo` takes back as one."""
        corners = len(self._filling.path) if self._filling else 0
        moment = self._at, self._angle, self._pen, self._filling, corners, len(self._items)
        self._history.append(_Moment(*moment))

    def _draw(self, item: Item) -> int:
        self._items.append(number := self.screen._canvas.draw(item))
        return number

    def _walk(self, points: list[ExactPoint], remembers: bool = True) -> None:
        if remembers:
            self._remember()
        if (pen := self._pen).pendown:
            self._draw(Item("line", [self._at, *points], pen.pencolor, pen.width, pen.sets_size))
        self._at = points[-1]
        if self._filling:
            self._filling.path.extend(points)
            self.screen._canvas.require_room(len(self._filling.path))
        if self._records_poly and self._poly:
            self._poly += (Vec2D(*point) for point in points)

    def _face(self, angle: float) -> None:
        self._remember()
        self._angle = angle % 360

    def _in_degrees(self, angle: float) -> float:
        return float(_number(angle)) * (360 / self._full_circle)

    def _by_mode(self, degrees: float) -> float:
        """Between a heading and an angle, either way."""
        return 90 - degrees if self.screen._mode == "logo" else degrees

    def _as_told(self, angle: float) -> float:
        return round(self._by_mode(angle), _DIGITS) % 360 / (360 / self._full_circle)


def _number(value: Any) -> Any:
    if not hasattr(value, "__float__"):
        raise TypeError(f"a turtle needs a number here, not {type(value).__name__!r}")
    return value


def _point(x: Any, y: Any) -> ExactPoint:
    if isinstance(other := getattr(x, "_painter", None), Walker):
        return other._at
    x, y = x if y is None else (x, y)
    return _number(x), _number(y)
