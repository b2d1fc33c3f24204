"""Cases that no example spells out: a drawing is its own example."""

from collections.abc import Sequence

from grader.course.dodona.turtle_judge import TurtleTask
from grader.course.model import MAIN, Check, Form, Kind
from grader.recorder.reference import Reference
from grader.script.case import Case
from grader.script.drawings.model import Box, Drawing, drawing_in
from grader.script.expectations import Standard
from grader.script.observations import Observation
from grader.script.steps import Run, run_with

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
