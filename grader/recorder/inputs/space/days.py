"""The day on which a case is run, as one more value of an input."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import permutations
from typing import Any

from grader.course.model import LANGUAGES
from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.guesses import Reading
from grader.recorder.inputs.space.moments import Moments
from grader.recorder.inputs.space.positions import Input, Position
from grader.search.days import drawn_day, near_input
from grader.words import say


class Days(Moments):
    def __init__(self, seen: Sequence[date], position: Position, reading: Reading) -> None:
        super().__init__(seen, reading)
        (at,) = position.path
        assert isinstance(at, int)

        def on_a_named_day(values: Input, chance: Chance) -> Input:
            day = near_input(values[at], values[:at], chance.below)
            return (*values[:at], day, *values[at + 1 :])

        reading.aims += [on_a_named_day] * 3  # Among the other aims, it should come up often.
        self._named = _named_days(reading)

    def draw(self, chance: Chance) -> Any:
        day = drawn_day(self._like, chance.below)
        if self._named and chance.one_in(3):
            return max(near_input(day, chance.pick(self._named), chance.below), self._like)
        return day


def _named_days(reading: Reading) -> list[object]:
    """What may be a month with a day, in the statement or among the reference's constants."""
    stated = [
        (month, int(number))
        for month in range(1, 13)
        for language in LANGUAGES
        for number in reading.prose.numbers
        for name in [say(language, f"clock.month.{month}")]
        if reading.prose.has(rf"\b{number}\w* (of )?{name}|{name} {number}(?!\d)")
    ]
    numbers = [
        number for number in reading.landmarks.numbers if type(number) is int and 1 < number <= 31
    ]
    texts = [text for text in reading.landmarks.texts if re.search(r"\d\D\d", text)]
    constants = [*permutations(numbers, 2), *texts]
    return [*stated * max(len(constants), 1), *constants]
