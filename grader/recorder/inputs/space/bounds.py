"""How far the numbers at one position go, by the examples, the statement and the reference."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import TypeGuard

from grader.recorder.inputs.space.guesses import Reading, Trait
from grader.recorder.inputs.space.positions import Position

WIDER = 5
"""How many times as wide a range gets, where the teacher allows more and no limit is known."""

# What everybody knows of a value with such a name, and so no statement says.
_UNITS = {
    r"month|maand": 12,
    r"(\b|_)(day|dag)(\b|_|\d)": 31,
    r"(\b|_)(h|u|hours?|uur|uren)(\b|_|\d)|[a-z]uur\b": 23,
    r"minut|minuut|second(s|en|e\b)": 59,
    r"percent|procent": 100,
    r"digit": 9,
}
_THREE_DIGITS = r"\b(drie|three|3).?(cijfer|digit)"
_DICE, _HIGHEST_ROLL = r"\bdice\b|\bdie\b.*\broll|dobbel", 6
_LEAST_HIGH, _LEAST_HIGH_ALONE, _HIGHEST_STATED, _MORE_DIGITS = 9, 100, 10_000, 100
_TOO_LARGE = 1e100


def is_usual(value: object) -> TypeGuard[float]:
    """A typed line may be no number at all, and a list may hold an infinity."""
    return (type(value) is int or type(value) is float) and abs(value) < _TOO_LARGE


def round_up(number: float) -> int:
    """To 1, 2, 5, 10, 20 and so on."""
    power: int = 10 ** (len(str(max(math.ceil(number), 1))) - 1)
    return next(step * power for step in (1, 2, 5, 10) if step * power >= number)


class Bounds:
    """A number that the reference has too is a threshold, and no limit."""

    def __init__(self, seen: Sequence[float], position: Position, reading: Reading) -> None:
        self._seen, self._position, self._reading = seen, position, reading
        prose, label, known = reading.prose, position.label, set(reading.landmarks.numbers)
        self._listed = _listed_up_to(seen, position, reading)
        self._idle = [number for number in prose.numbers if number not in known]
        """Each of these may be a limit, in words that we do not know."""
        self._floors = {*prose.floors, *(span.low for span in prose.ranges)} - known
        self._ranges = [
            span for span in prose.ranges if span.low <= min(seen) <= max(seen) <= span.high
        ]
        stated = [span for span in self._ranges if not {span.low, span.high} <= known]
        limits = [limit for limit in prose.limits if limit not in known]
        units = list(_units(seen, position, reading))
        beside = prose.limits_beside(label.is_named_in)
        self._own = [limit for limit in beside or () if limit not in known] + units
        """The limits that go with its name."""
        if named := [span for span in stated if label.is_named_in(span.subject)]:
            stated, self._own = named, [span.high for span in named]
        self._fences = sorted(self._own if named else limits + units)
        self._starts = [span.low for span in stated]
        self.high = reading.limits.get(f"{label.name}.{Trait.AT_MOST}", self._high())
        self.low = reading.limits.get(f"{label.name}.{Trait.AT_LEAST}", self._low())
        self.is_at_fence = self.high in self._fences
        self.starts = {span.low for span in stated if named or span.high == self.high}
        """Of the ranges that the statement gives for it."""
        fences = (
            fence for fence in (self._fences if beside is None else self._own) if fence > self.high
        )
        self.widest = min(fences, default=WIDER * max(self.high, 1))
        """How high it goes where the teacher allows more."""

    def is_past_fence(self, value: float, in_any_words: bool) -> bool:
        """Whether it lies past a limit that is stated or well known, and that still holds."""
        fences = self._fences + self._idle * in_any_words
        return any(self.high <= fence < value for fence in fences)

    def limits_for(self, values: Sequence[object]) -> dict[Trait, float]:
        """The round limits that take in these values too."""
        numbers = [value for value in values if is_usual(value)]
        most, least = max(numbers, default=self.high), min(numbers, default=self.low)
        limits: dict[Trait, float] = {}
        if most > self.high:
            fences = (fence for fence in (*self._fences, *self._idle) if fence >= most)
            is_exact = self._listed or self._reading.prose.is_silent
            limits[Trait.AT_MOST] = most if is_exact else min([round_up(most), *fences])
        if least < self.low and (self.low < 0 or least > 0) and self.low not in self._floors:
            limits[Trait.AT_LEAST] = -round_up(-least) if least < 0 else 0
        return limits

    def _high(self) -> float:
        position, reading, prose = self._position, self._reading, self._reading.prose
        if self._listed:
            return self._listed
        most = max([*self._seen, *(max(row) for row in prose.series if {*self._seen} <= {*row})])
        if most < 0 or (0 < most <= 1 and self._has_floats):
            return math.ceil(most)
        fences = [fence for fence in self._fences if most <= fence <= _HIGHEST_STATED]
        is_the_number = sum(map(is_usual, reading.examples[0])) == len(position.path) == 1
        if fences and (reading.is_alone or is_the_number or fences[0] in self._own):
            return fences[0]
        # A statement that names no limit leaves room. Without a statement, only the examples count.
        roomy = max(most, _LEAST_HIGH) if prose.is_silent else round_up(max(most, _LEAST_HIGH))
        if reading.is_alone and len(position.path) == 1 and reading.landmarks.loops:
            roomy = max(roomy, _LEAST_HIGH_ALONE)  # As for divisors, which differ only further on.
            if reading.landmarks.spells_numbers and not prose.is_silent:
                roomy *= _MORE_DIGITS
        idle = (number for number in self._idle if number > most)
        return min([roomy, *(limit for limit in prose.limits if limit >= most), *idle])

    def _low(self) -> float:
        """Above 0 only where the statement says so, or for what may be a year or a code."""
        seen, prose = self._seen, self._reading.prose
        least, digits = min(seen), {len(str(number)) for number in seen}
        if least < 0:
            return -max(round_up(-least), _LEAST_HIGH)
        lowest = 0 if float in map(type, seen) else 1  # From there on, it is "positive".
        if (start := max(self._starts, default=0)) > lowest:
            return start
        stated = [span.low for span in self._ranges] + prose.floors * (not self._position.repeats)
        if stated := [low for low in stated if lowest < low <= least]:
            return min(stated)
        if prose.is_silent and least == 2:  # An example often shows the smallest that can occur.
            return least
        is_round = not any(number % 100 for number in seen)
        is_code = len(digits) == 1 and all(type(number) is int for number in seen) and not is_round
        is_told = prose.is_silent or prose.has(_THREE_DIGITS)
        enough = least >= 1000 or (least >= 100 and len(set(seen)) > 1 and is_told)
        return 10 ** (digits.pop() - 1) if is_code and enough else 0

    @property
    def _has_floats(self) -> bool:
        return self._position.annotation is float or float in map(type, self._seen)


def _units(seen: Sequence[float], position: Position, reading: Reading) -> Iterator[int]:
    words = f"{position.label.variable} {position.label.hint}".lower()
    for pattern, limit in _UNITS.items():
        if max(seen) <= limit and re.search(pattern, words):
            yield limit
    if set(seen) <= {*range(1, _HIGHEST_ROLL + 1)}:
        if re.search(f"{_DICE}|worp", words) or reading.prose.has(_DICE):
            yield _HIGHEST_ROLL


def _listed_up_to(seen: Sequence[float], position: Position, reading: Reading) -> int | None:
    """The last of the choices that the reference goes through one by one, as in a menu."""
    options = map(str, reading.landmarks.options_for(position.label.variable))
    listed = {int(option) for option in options if option.isdecimal()} - {0}
    is_dense = len(listed) > 1 and 2 * len(listed) > max(listed)
    return int(max(*listed, *seen)) if is_dense and max(seen) <= max(listed) + 1 else None
