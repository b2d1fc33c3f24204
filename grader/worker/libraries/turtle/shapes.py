"""The small types of `turtle`: its errors, its vector, and the shapes that a turtle can have."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

ExactPoint = tuple[float, float]

_HALF_A_TURTLE = (
    *((2, 14), (1, 10), (4, 7), (7, 9), (9, 8), (6, 5)),
    *((7, 1), (5, -3), (8, -6), (6, -8), (4, -5)),
)


class TurtleGraphicsError(Exception):
    pass


class Terminator(Exception):
    pass


@lru_cache(1024)
def direction(degrees: float) -> ExactPoint:
    """Without the last digits, in which machines differ. So a right angle is exact."""
    angle = math.radians(degrees % 360)
    return round(math.cos(angle), 14), round(math.sin(angle), 14)


class Vec2D(tuple[Any, Any]):
    def __new__(cls, x: Any, y: Any) -> "Vec2D":
        return super().__new__(cls, (x, y))

    def __getnewargs__(self) -> ExactPoint:
        return self[0], self[1]

    def __add__(self, other: Any) -> Any:
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> Any:
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vec2D):
            return self[0] * other[0] + self[1] * other[1]
        return Vec2D(self[0] * other, self[1] * other)

    __rmul__ = __mul__

    def __neg__(self) -> "Vec2D":
        return Vec2D(-self[0], -self[1])

    def __abs__(self) -> float:
        return math.hypot(*self)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"

    def rotate(self, angle: float) -> "Vec2D":
        cos, sin = direction(angle)
        return Vec2D(self[0] * cos - self[1] * sin, self[0] * sin + self[1] * cos)


class Shape:
    """It looks up the y-axis. A picture cannot be read here, and has no parts."""

    def __init__(self, type_: str, data: Any = None) -> None:
        if type_ not in ("polygon", "image", "compound"):
            raise TurtleGraphicsError(f"There is no shape type {type_}")
        self.kind = type_
        self.parts: list[tuple[tuple[ExactPoint, ...], Any, Any]] = []
        """Each polygon with its fill and its outline. None stands for the turtle's own colour."""
        if type_ == "polygon":
            self.parts.append((tuple(data), None, None))

    def addcomponent(self, poly: Iterable[ExactPoint], fill: Any, outline: Any = None) -> None:
        if self.kind != "compound":
            raise TurtleGraphicsError(f"Cannot add component to {self.kind} Shape")
        self.parts.append((tuple(poly), fill, fill if outline is None else outline))


def standard_shapes() -> dict[str, Shape]:
    rim = (direction(18 * step) for step in range(20))
    left = [(-x, y) for x, y in _HALF_A_TURTLE]
    polygons: dict[str, Iterable[ExactPoint]] = {
        "arrow": [(-10, 0), (10, 0), (0, 10)],
        "circle": [(round(10 * x, 2), round(10 * y, 2)) for x, y in rim],
        "classic": [(0, 0), (-5, -9), (0, -7), (5, -9)],
        "square": [(10, -10), (10, 10), (-10, 10), (-10, -10)],
        "triangle": [(10, -5.77), (0, 11.55), (-10, -5.77)],
        "turtle": [(0, 16), *left, (0, -7), *_HALF_A_TURTLE[::-1]],
    }
    shapes = {name: Shape("polygon", points) for name, points in polygons.items()}
    return shapes | {"blank": Shape("image")}
