"""Causes of asking for more input than there is."""

import ast

from grader.course.diagnosis import Diagnosis
from grader.feedback.cause import Cause, Facts
from grader.judge.failure import Failure, Mismatch
from grader.judge.outline import place_of
from grader.script.observations import Observation, Place
from grader.script.steps import Run


def diagnose(failure: Failure, facts: Facts) -> Cause | None:
    if not _asks_too_often(failure):
        return None
    raised = failure.observed[-1].raised
    place = raised.place if raised else None
    if _asks_at_the_end(failure):
        key = "input.extra"
    elif not isinstance(failure.steps[-1], Run):
        key = "input.in-function"
    else:
        key = "input.loop" if _is_in_a_while(place, facts) else "input.exhausted"
    return Cause(Diagnosis.INPUT_EXHAUSTED, key, place=place)


def _asks_too_often(failure: Failure) -> bool:
    """Reading until the input ends is no fault where the program copes and may do so."""
    seen, expected = failure.observed[-1], (failure.expected or [Observation()])[-1]
    should_stop = bool(expected.asked) and not expected.ran_out_of_input
    should_stop &= any(one.typed is None and (one.printed or one.prompt) for one in seen.asked)
    return seen.ran_out_of_input and (should_stop or failure.mismatch is Mismatch.RAISED)


def _is_in_a_while(place: Place | None, facts: Facts) -> bool:
    loops = (node for node in ast.walk(facts.outline.tree) if isinstance(node, ast.While))
    return any(place == place_of(node) for loop in loops for node in ast.walk(loop) if place)


def _asks_at_the_end(failure: Failure) -> bool:
    """Whether all that was expected is on the screen before the question that is too many."""
    wanted = "".join(failure.expected[-1].screen.split()) if failure.expected else ""
    has_answered = bool(failure.expected and failure.expected[-1].out.strip())
    return has_answered and "".join(failure.observed[-1].screen.split()).startswith(wanted)
