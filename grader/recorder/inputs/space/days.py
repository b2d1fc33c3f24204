"""The day on which a case is run, as one more value of an input."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.guesses import Reading
from grader.recorder.inputs.space.moments import Moments
from grader.recorder.inputs.space.positions import Input, Position
from grader.search.days import drawn_day, near_input


class Days(Moments):
    def __init__(self, seen: Sequence[date], position: Position, reading: Reading) -> None:
        super().__init__(seen, reading)
        (at,) = position.path
        assert isinstance(at, int)

        def on_a_named_day(values: Input, chance: Chance) -> Input:
            day = near_input(values[at], values[:at], chance.below)
            return (*values[:at], day, *values[at + 1 :])

        reading.aims += [on_a_named_day] * 3  # Among the other aims, it should come up often.

    def draw(self, chance: Chance) -> Any:
        return drawn_day(self._like, chance.below)
