"""The day of a case, and the days that pass in it, as more values of an input."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import pairwise

from grader.recorder.inputs.forms.base import InputForm, Move
from grader.recorder.inputs.space.positions import Input, Label, Position, Role
from grader.script.case import Case
from grader.script.steps import Today
from grader.search.days import step_for

_LONGEST_WAIT = 3650


def with_days(form: InputForm, day: date, examples: Sequence[Case]) -> InputForm:
    """Where days pass in an example of a class, they pass before each statement about an object."""
    form = form.after(Label("today"), [day], _move_to, Role.TODAY)
    stated = (
        [date.fromisoformat(step.moment[:10]) for step in case.steps if isinstance(step, Today)]
        for case in examples
    )
    waits = sorted({abs((then - first).days) for own in stated for first, then in pairwise(own)})
    if not any(waits) or not any(own.role is Role.STATEMENTS for own in form.positions):
        return form

    def moves(values: Input) -> list[Move]:
        *before, today, wait = values
        found = []
        for move in form.moves((*before, today)):
            if move.may_end and wait:
                today += timedelta(min(abs(wait), _LONGEST_WAIT))
                found.append(_move_to(today))
            found.append(move)
        return found

    return form._replace(
        examples=[(*example, wait) for example in form.examples for wait in (0, *waits)],
        positions=[*form.positions, Position.labelled((len(form.positions),), Label("days_later"))],
        moves=moves,
    )


def _move_to(day: date) -> Move:
    return Move(step_for(day), "day")
