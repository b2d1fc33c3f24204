"""For a reference that draws with a turtle: cases that need no example, and inputs that suit."""

import math
import re
from collections.abc import Iterable, Sequence

from grader.course.dodona.turtle_judge import TurtleTask
from grader.course.model import MAIN, Check, Form, Kind
from grader.recorder.reference import Reference
from grader.script.case import Case
from grader.script.drawings.model import Box, Drawing, Point, box_of, drawing_in
from grader.script.expectations import Standard
from grader.script.observations import Observation
from grader.script.steps import Run, run_with
from grader.worker.libraries.turtle.colours import colour_of

_COLOURS = ("red", "green", "blue", "orange", "purple")
_LEAST_SIZE, _A_SCREEN, _MANY_POINTS, _TIMES_THE_EXAMPLES = 40, 1000, 300, 4
_CLICKS = ("click 40 30", "click -70 60", "click 0 -90")


def implied_examples(reference: Reference) -> list[tuple[str, Case]]:
    """For a program that draws without asking anything: a run, and one for each key or click.

    Raises CourseError.
    """
    if not reference.outline.imports("turtle"):
        return []
    runs = [Run("")]
    if (first := _observed(reference, runs[0])).raised and first.ran_out_of_input:
        return []
    keys = list((drawing_in(first) or Drawing()).events)
    events = [event for key in keys for event in (_CLICKS if key == "click" else [key])]
    # Each comes between all others, so that a turn shows in the move after it.
    runs += [run_with([*events[at:], *events[: at + 1]]) for at in range(len(events))]
    shown = [_recorded(reference, run) for run in runs]
    if all((drawing_in(seen) or Drawing()).is_blank for seen in shown):
        return []
    pairs = zip(runs, shown, strict=True)
    return [(MAIN, Case.recorded([run], [seen], Standard())) for run, seen in pairs]


def only_draws(cases: Sequence[Case]) -> bool:
    """Whether they are runs of a program that draws, and prints nothing but its questions."""
    shown = [seen for case in cases for seen in case.shown]
    if not any(map(drawing_in, shown)):
        return False
    prints = any(seen.out or any(asked.printed for asked in seen.asked) for seen in shown)
    return not prints and all(isinstance(case.steps[-1], Run) for case in cases)


def dodonas_check(task: TurtleTask, reference: Reference) -> Check:
    """As that judge compares pixels: all that is on its canvas counts, and nothing else does."""
    drawing = drawing_in(_recorded(reference, task.run)) or Drawing()
    marks = (mark._replace(sets_colour=True, sets_size=True) for mark in drawing.marks)
    window = Box(-task.width / 2, -task.height / 2, task.width / 2, task.height / 2)
    shows = Observation(figures=[Drawing(marks, drawing.ground, True, window=window)])
    case = Case.recorded([task.run], [shows], Standard(screen=False))
    request = reference.request(MAIN, Form.EXAMPLES)
    return Check("tab1", Form.EXAMPLES, Kind.TRANSCRIPT, MAIN, 1, {}, (case,), request)


def _observed(reference: Reference, run: Run) -> Observation:
    return reference.runner.observe([run], reference.request(MAIN, Form.EXAMPLES))[-1]


def _recorded(reference: Reference, run: Run) -> Observation:
    reference.refuse_ending([run], [seen := _observed(reference, run)])
    if seen.raised:
        raise reference.raised([run], seen)
    return seen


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
        max(points, key=lambda point: math.dist(point, points[0])),
    )
    asides = (abs((own_x - x) * (far_y - y) - (own_y - y) * (far_x - x)) for own_x, own_y in points)
    return max(asides) <= 2 * math.dist(*ends)


def _points(drawing: Drawing) -> list[Point]:
    return [point for mark in drawing.marks for point in mark.points]
