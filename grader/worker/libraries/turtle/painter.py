"""A turtle's pen, and all that it draws without walking: fills, dots, text and stamps."""

import contextlib
import copy
import math
import re
from collections.abc import Iterator
from typing import Any

from grader.worker.libraries.turtle.canvas import Ink, Item
from grader.worker.libraries.turtle.screen import Screen
from grader.worker.libraries.turtle.shapes import ExactPoint, TurtleGraphicsError, direction
from grader.worker.libraries.turtle.walker import Filling, Pen, Walker

_SPEEDS = {"fastest": 0, "fast": 10, "normal": 6, "slow": 3, "slowest": 1}
_LETTER_WIDTH = 0.75
"""As a share of the font's size. No font is at hand, so all letters are this wide."""
_SHARE_AHEAD = {"left": 1.0, "center": 0.5, "right": 0.0}


class Painter(Walker):
    """Its public methods are those that `turtle` documents. `handle` is what the program holds."""

    def __init__(
        self, handle: Any, screen: Screen, shape: str, undobuffersize: int, visible: bool
    ) -> None:
        super().__init__(screen, undobuffersize)
        self.handle = handle
        self._pen = Pen(shown=visible)
        self._stamps: dict[int, list[int]] = {}
        self.shape(shape)
        self._sets_shape = shape != "classic"
        self._at_rest = self._pen, self._shape
        self.screen._turtles.append(self)

    def pen(self, pen: dict[str, Any] | None = None, **pendict: Any) -> dict[str, Any] | None:
        if not (changes := {**(pen or {}), **pendict}):
            inks = {"pencolor": self.pencolor(), "fillcolor": self.fillcolor()}
            return dict(zip(Pen._fields[:-1], self._pen, strict=False)) | inks
        for name in changes.keys() & {"pencolor", "fillcolor"}:
            changes[name] = self.screen._ink([changes[name]])
        if isinstance(stretch := changes.get("stretchfactor"), int | float):
            changes["stretchfactor"] = stretch, stretch
        if "pensize" in changes:
            changes["sets_size"] = True
        self._remember()
        self._pen = self._pen._replace(**changes)
        return None

    def pendown(self) -> None:
        self._change_if_other(pendown=True)

    def penup(self) -> None:
        self._change_if_other(pendown=False)

    def isdown(self) -> bool:
        return self._pen.pendown

    def pensize(self, width: Any = None) -> Any:
        if width is not None and float(width) < 0:
            raise TurtleGraphicsError(f"bad pen size: {width}")
        return self._pen.pensize if width is None else self.pen(pensize=width)

    def speed(self, speed: Any = None) -> Any:
        if speed is None:
            return self._pen.speed
        speed = _SPEEDS.get(speed, speed)
        return self.pen(speed=round(speed) if 0.5 < speed < 10.5 else 0)

    def pencolor(self, *args: Any) -> Any:
        if not args:
            return self._pen.pencolor.given
        return self._change_if_other(pencolor=self.screen._ink(args))

    def fillcolor(self, *args: Any) -> Any:
        if not args:
            return self._pen.fillcolor.given
        return self._change_if_other(fillcolor=self.screen._ink(args))

    def color(self, *args: Any) -> Any:
        if not args:
            return self.pencolor(), self.fillcolor()
        line, fill = args if len(args) == 2 else [args[0] if len(args) == 1 else args] * 2
        return self.pen(pencolor=line, fillcolor=fill)

    def showturtle(self) -> None:
        self.pen(shown=True)

    def hideturtle(self) -> None:
        self.pen(shown=False)

    def isvisible(self) -> bool:
        return self._pen.shown

    pd, down, pu, up = pendown, pendown, penup, penup
    width, st, ht = pensize, showturtle, hideturtle

    def teleport(self, x: Any = None, y: Any = None, *, fill_gap: bool = False) -> None:
        pen, breaks_fill = self._pen, self.filling() and not fill_gap
        if breaks_fill:
            self.end_fill()
        self._pen = pen._replace(pendown=False)
        self.goto(self._at[0] if x is None else x, self._at[1] if y is None else y)
        self._pen = pen
        if breaks_fill:
            self.begin_fill()

    def filling(self) -> bool:
        return self._filling is not None

    def begin_fill(self) -> None:
        self._remember()
        number = self._filling.number if self._filling else self._draw(Item("fill", (), Ink()))
        self._filling = Filling(number, [self._at])

    def end_fill(self) -> None:
        if self._filling and len(self._filling.path) > 2:
            self._remember()
            item = Item("fill", list(self._filling.path), self._pen.fillcolor)
            self.screen._canvas.draw(item, self._filling.number)
        self._filling = None

    @contextlib.contextmanager
    def fill(self) -> Iterator[None]:
        self.begin_fill()
        yield
        self.end_fill()

    @contextlib.contextmanager
    def poly(self) -> Iterator[None]:
        self.begin_poly()
        yield
        self.end_poly()

    def dot(self, size: Any = None, *color: Any) -> None:
        pen = self._pen
        if isinstance(size, str | tuple) and not color:
            size, color = None, (size,)
        ink = self.screen._ink(color) if color else pen.pencolor
        across = max(float(size), 1.0) if size else pen.width + max(pen.width, 4)
        self._remember()
        self._draw(Item("dot", [self._at], ink, across, bool(size) or pen.sets_size))

    def write(
        self,
        arg: object,
        move: bool = False,
        align: str = "left",
        font: Any = ("Arial", 8, "normal"),
    ) -> None:
        if (align := align.lower()) not in _SHARE_AHEAD:
            raise TurtleGraphicsError(f"bad alignment: {align}")
        number = re.search(r"\b\d+", str(font))
        text, size = str(arg), float(number[0]) if number else 8.0
        self._remember()
        self._draw(Item("text", [self._at], self._pen.pencolor, size, text=text, align=align))
        if move:
            ahead = _SHARE_AHEAD[align] * _LETTER_WIDTH * size * max(map(len, text.split("\n")))
            x, y = self._at
            self._walk([(x + ahead / self.screen._canvas.scale[0], y)], remembers=False)

    def stamp(self) -> int:
        self._remember()
        numbers = [self._draw(item) for item in self._imprint()]
        self._stamps[numbers[0]] = numbers
        return numbers[0]

    def clearstamp(self, stampid: int) -> None:
        for number in self._stamps.pop(stampid, ()):
            self.screen._canvas.remove(number)

    def clearstamps(self, n: int | None = None) -> None:
        numbers = sorted(self._stamps.keys() & self._items)  # Some may have been undone.
        for number in numbers[n:] if n and n < 0 else numbers[:n]:
            self.clearstamp(number)

    def clear(self) -> None:
        while self._items:
            self.screen._canvas.remove(self._items.pop())
        self._stamps, self._filling = {}, None
        self._history.clear()

    def reset(self) -> None:
        self.clear()
        self._start_over()
        self._pen = Pen(resizemode=self._pen.resizemode)

    def clone(self) -> Any:
        twin = copy.copy(self)
        twin.handle = copy.copy(self.handle)
        twin.handle._painter = twin
        twin._items, twin._stamps, twin._filling = [], {}, None
        twin._poly = self._poly and list(self._poly)
        twin.setundobuffer(self._history.maxlen)
        self.screen._turtles.append(twin)
        return twin.handle

    def shape(self, name: str | None = None) -> str | None:
        if name is None:
            return self._shape
        if name not in self.screen._shapes:
            raise TurtleGraphicsError(f"There is no shape named {name}")
        self._shape: str = name
        self._sets_shape = True
        return None

    def resizemode(self, rmode: str | None = None) -> Any:
        if rmode is None:
            return self._pen.resizemode
        is_known = rmode.lower() in ("auto", "user", "noresize")
        return self.pen(resizemode=rmode.lower()) if is_known else None

    def shapesize(
        self, stretch_wid: Any = None, stretch_len: Any = None, outline: Any = None
    ) -> Any:
        (width, length), pen = self._pen.stretchfactor, self._pen
        if stretch_wid is stretch_len is outline is None:
            return width, length, pen.outline
        if 0 in (stretch_wid, stretch_len):
            raise TurtleGraphicsError("stretch_wid/stretch_len must not be zero")
        stretch = stretch_wid or width, stretch_len or stretch_wid or length
        outline = pen.outline if outline is None else outline
        return self.pen(resizemode="user", stretchfactor=stretch, outline=outline)

    turtlesize = shapesize

    def shearfactor(self, shear: float | None = None) -> Any:
        if shear is None:
            return self._pen.shearfactor
        return self.pen(resizemode="user", shearfactor=shear)

    def tiltangle(self, angle: float | None = None) -> Any:
        turn = math.tau / self._full_circle * (1 if self.screen._mode == "logo" else -1)
        if angle is None:
            return round(self._pen.tilt / turn, 10) % self._full_circle
        return self.pen(resizemode="user", tilt=angle * turn % math.tau)

    settiltangle = tiltangle

    def tilt(self, angle: float) -> None:
        self.tiltangle(self.tiltangle() + angle)

    def shapetransform(
        self, t11: Any = None, t12: Any = None, t21: Any = None, t22: Any = None
    ) -> Any:
        given = (t11, t12, t21, t22)
        if given == (None,) * 4:
            return self._matrix()
        a, b, c, d = (
            old if new is None else new for old, new in zip(self._matrix(), given, strict=True)
        )
        if a * d == b * c:
            raise TurtleGraphicsError("Bad shape transform matrix: must not be singular")
        width, tilt = math.hypot(a, c), math.atan2(-c, a) % math.tau
        length = (a * d - b * c) / width
        shear = (a * b + c * d) / width / length
        return self.pen(
            resizemode="user", stretchfactor=(width, length), shearfactor=shear, tilt=tilt
        )

    def get_shapepoly(self) -> tuple[ExactPoint, ...] | None:
        shape = self.screen._shapes[self._shape]
        return self._resized(shape.parts[0][0]) if shape.kind == "polygon" else None

    def getturtle(self) -> Any:
        return self.handle

    getpen = getturtle

    def getscreen(self) -> object:
        return self.screen

    def onclick(self, fun: object, btn: int = 1, add: object = None) -> None:
        """No mouse ever reaches a turtle itself."""

    onrelease = ondrag = onclick

    def _change_if_other(self, **changes: Any) -> None:
        """What changes nothing is no action for `undo`."""
        if (pen := self._pen._replace(**changes)) != self._pen:
            self._remember()
            self._pen = pen

    def _matrix(self) -> tuple[float, float, float, float]:
        (width, length), shear = self._pen.stretchfactor, self._pen.shearfactor
        cos, sin = direction(math.degrees(self._pen.tilt))
        return width * cos, length * (shear * cos + sin), -width * sin, length * (cos - shear * sin)

    def _resized(self, polygon: tuple[ExactPoint, ...]) -> tuple[ExactPoint, ...]:
        mode, grown = self._pen.resizemode, max(1, self._pen.width / 5)
        if mode == "noresize":
            return polygon
        a, b, c, d = self._matrix() if mode == "user" else (grown, 0, 0, grown)
        return tuple((a * x + b * y, c * x + d * y) for x, y in polygon)

    def _imprint(self) -> Iterator[Item]:
        """A shape keeps its size on the screen, whatever the coordinates are."""
        pen, (x, y), (across, up) = self._pen, self._at, self.screen._canvas.scale
        cos, sin = direction(self._angle)
        norm = math.hypot(cos * across, sin * up)
        cos, sin = cos * across / norm, sin * up / norm
        pose = " ".join(str(round(part + 0.01)) for part in (x * across, y * up, self._angle))
        is_set = self._sets_shape or pen.resizemode != "noresize"
        width = {"auto": pen.width, "user": max(pen.outline, 1)}.get(pen.resizemode, 1)
        parts = self.screen._shapes[self._shape].parts
        if not parts:
            name = "" if self._shape == "blank" else self._shape
            yield Item("text", [self._at], Ink(), 8, text=name, align="center")
        for polygon, fill, outline in parts:
            points = [
                (x + (sin * side + cos * ahead) / across, y + (sin * ahead - cos * side) / up)
                for side, ahead in self._resized(polygon)
            ]
            inside = pen.fillcolor if fill is None else self.screen._ink([fill])
            around = pen.pencolor if outline is None else self.screen._ink([outline])
            yield Item("fill", points, inside, 0, is_set, stamp=pose)
            yield Item("line", points + points[:1], around, width, is_set, stamp=pose)
