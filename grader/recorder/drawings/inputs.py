"""Which inputs suit a reference that draws."""

import math
import re
from collections.abc import Iterable

from grader.script.case import Case
from grader.script.drawings.model import Drawing, Point, box_of, drawing_in
from grader.script.observations import Observation
from grader.worker.libraries.turtle.colours import colour_of

_COLOURS = ("red", "green", "blue", "orange", "purple")
_LEAST_SIZE, _A_SCREEN, _MANY_POINTS, _TIMES_THE_EXAMPLES = 40, 1000, 300, 4


def has_collapsed(seen: Observation, examples: Iterable[Observation]) -> bool:
    """Whether the code that draws the examples draws something out of all proportion here.

    No statement says what a polygon with one corner is, and nobody can see what is wrong with a
    speck or a tangle. Another branch of the reference may draw what it likes.
    """
    every = list(filter(None, map(drawing_in, examples)))
    shown = [known for known in every if known.marks]
    if not (shown and (drawing := drawing_in(seen))):
        return False
    if not drawing.marks:  # Where its turtle ends up is then no part of the task.
        return bool(drawing.pose) and not any(known.pose for known in every)
    places = {mark.place for known in shown for mark in known.marks}
    if not places.issuperset(mark.place for mark in drawing.marks):
        return False
    sizes = [box_of(known.marks).size for known in shown]
    least, largest = (
        min(_LEAST_SIZE, min(sizes) / 2),
        max(_A_SCREEN, _TIMES_THE_EXAMPLES * max(sizes)),
    )
    most = max(_MANY_POINTS, *(_TIMES_THE_EXAMPLES * len(_points(known)) for known in shown))
    if not least <= box_of(drawing.marks).size <= largest or len(_points(drawing)) > most:
        return True
    return _is_straight(drawing) and not any(map(_is_straight, shown))


def colours_for(examples: Iterable[Case], statement: str) -> list[list[str]]:
    """Where they draw: the names that may take the place of a colour in their input."""
    if not any(drawing_in(case.shown[-1]) for case in examples):
        return []
    told = (word for word in re.findall(r"[a-zA-Z]+\d*", statement) if colour_of(word))
    return [sorted({*_COLOURS, *told})]


def _is_straight(drawing: Drawing) -> bool:
    if any(mark.kind not in ("line", "fill") for mark in drawing.marks):
        return False
    points = _points(drawing)
    (x, y), (far_x, far_y) = ends = (
        points[0],
        max(points, key=lambda own: math.dist(own, points[0])),
    )
    asides = (abs((own_x - x) * (far_y - y) - (own_y - y) * (far_x - x)) for own_x, own_y in points)
    return max(asides) <= 2 * math.dist(*ends)


def _points(drawing: Drawing) -> list[Point]:
    return [point for mark in drawing.marks for point in mark.points]
