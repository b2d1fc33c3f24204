"""The day of a case, and the days that pass in it, as more values of an input."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise, takewhile

from grader.recorder.inputs.forms.base import InputForm, Move
from grader.recorder.inputs.space.positions import Input, Label, Position, Role
from grader.script.case import Case
from grader.script.steps import Today
from grader.search.days import step_for

_LONGEST_WAIT = 10_000
_MINUTES = (1, 15, 30, 59, 60, 61, 90, 120, 121, 300, 720, 1439, 1440, 1441, 1530, 3000)
"""Waits around whole hours and days."""


def with_days(form: InputForm, day: date, examples: Sequence[Case]) -> InputForm:
    """Where time passes in an example of a class, it does before each statement about an object."""
    form = form.after(Label("today"), [day], _move_to, role=Role.TODAY)
    is_timed = isinstance(day, datetime)
    unit = timedelta(minutes=1) if is_timed else timedelta(days=1)
    stated = (
        [datetime.fromisoformat(step.moment) for step in case.steps if isinstance(step, Today)]
        for case in examples
    )
    waits = {abs(then - first) // unit for moments in stated for first, then in pairwise(moments)}
    if not any(waits) or not any(position.role is Role.STATEMENTS for position in form.positions):
        return form
    waits.update((0, *_MINUTES) if is_timed else (0,))

    def moves(values: Input) -> list[Move]:
        *before, today, wait = values
        found: list[Move] = []
        if wait % 2:
            # In half of the cases the objects are made anew after a wait, which shows a default
            # that was read from the clock when the program started.
            found += takewhile(lambda move: not move.may_end, form.moves((*before, today)))
            today += min(abs(wait), _LONGEST_WAIT) * unit
        for move in form.moves((*before, today)):
            if move.may_end and wait:
                today += min(abs(wait), _LONGEST_WAIT) * unit
                found.append(_move_to(today))
            found.append(move)
        return found

    label, role = ("minutes_later", Role.FIXED) if is_timed else ("days_later", Role.NONE)
    position = Position.labelled((len(form.positions),), Label(label), role=role)
    return form._replace(
        examples=[(*example, wait) for example in form.examples for wait in sorted(waits)],
        positions=[*form.positions, position],
        moves=moves,
    )


def _move_to(day: date) -> Move:
    return Move(step_for(day), "day")
