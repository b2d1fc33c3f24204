"""Numbers: their sign, their range and their decimals."""

import re
from collections.abc import Sequence
from decimal import Decimal

from grader.search.inputs.chance import ALWAYS, Assumed, Chance
from grader.search.inputs.positions import Position
from grader.search.inputs.reading import Reading, Shape, Test

# Where a task has a limit, it is nearly always one of these. The lowest that fits is the safest.
_LIMITS = (9, 10, 12, 16, 20, 23, 26, 28, 31, 36, 59, 89, 99, 100, 179, 255, 359, 500, 900, 999)
_HIGH_LIMITS = (1000, 2100, 3999, 9999)
_LIMIT_BY_NAME = {
    r"month|maand": 12,
    r"weekday|weekdag": 6,
    r"(\b|_)(day|dag)(\b|_)": 28,
    r"(\b|_)(hours?|uur|uren)\b": 23,
    r"minut|minuut|second": 59,
    r"dice|\bdie\b|dobbel|worp|\brolls?\b": 6,
    r"percent|procent": 100,
}
_JUST_A_NUMBER = r"[nxab]\d?|(num|number|getal|value|limit)_?\d?"
_JUST_A_NUMBERS_LIMIT = 31
_BASE = r"base|radix|basis|grondtal"
_YEARS = (1600, 2100)
_WIDER = 4
_MOST_DECIMALS = 6
_TRIES = 6
# Of ten ways to draw a number. The others take any from the range.
_WAYS, _MULTIPLE, _NEAR_AN_EARLIER, _NOTABLE = 10, 6, (7, 8), 9


def natural_limit(highest: float) -> int:
    return next((one for one in (*_LIMITS, *_HIGH_LIMITS) if one >= highest), int(highest) + 1)


def decimals_of(number: float) -> int:
    exponent = Decimal(repr(number)).normalize().as_tuple().exponent
    return max(-exponent, 0) if isinstance(exponent, int) else 0


class Numbers(Shape):
    def __init__(self, seen: Sequence[float], position: Position, reading: Reading) -> None:
        def assume(phrase: str, test: Test, weaker: str | None = None) -> Assumed:
            words = f"{position.words} {phrase}"
            return reading.assume(position.path, words, test, seen=seen, weaker=weaker)

        landmarks, is_float = reading.landmarks, position.annotation is float
        shown_types = [one for one in (int, float) if one in map(type, seen)]
        self._types = [float] if is_float else shown_types
        self._decimals = min(max(map(decimals_of, seen)), _MOST_DECIMALS) or int(is_float)
        self._divisors = landmarks.divisors
        self._low, self._high = low, high = _range(
            seen, position, landmarks.highest_for(position.name)
        )
        self._not_negative = self._not_positive = self._not_zero = None
        if low > 0:
            self._not_negative = ALWAYS
        elif min(seen) >= 0:
            self._not_negative = assume("is 0 or more", lambda one: one >= 0)
            self._not_zero = assume("is positive", bool, self._not_negative)
        elif max(seen) <= 0:
            self._not_positive = assume("is 0 or less", lambda one: one <= 0)
            self._not_zero = assume("is negative", bool, self._not_positive)
        if low == 0:
            self._in_range = assume(f"is at most {high}", lambda one: one <= high)
        else:
            self._in_range = assume(f"lies between {low} and {high}", lambda n: low <= n <= high)
        self._rounded = self._binary = None
        if float in self._types:
            most = self._decimals
            phrase = f"has at most {most} decimal{'s' if most > 1 else ''}" if most else "is whole"
            self._rounded = assume(phrase, lambda one: decimals_of(one) <= most)
        elif any(str(one).count("1") > 1 and one > 100 for one in seen):
            self._binary = assume("has only the digits 0 and 1", lambda n: set(str(n)) <= {*"01"})
        step = 10**-self._decimals
        borders = (one + side for one in landmarks.numbers for side in (-step, 0, step))
        self._notable: list[float] = sorted({*seen, low, high, *borders})

    def overlaps(self, other: "Numbers") -> bool:
        return self._low <= other._high and other._low <= self._high

    def draw(self, chance: Chance) -> float:
        low, high = self._bounds(chance)
        kind = chance.pick(self._types)
        extra = 0 if chance.keeps(self._rounded) else 1
        decimals = self._decimals + extra if kind is float else 0
        if chance.keeps(self._binary):
            return int(f"{chance.between(0, 2 ** len(str(high)) - 1):b}")
        for _ in range(_TRIES):
            number = self._candidate(chance, low, high, decimals)
            # Adding 0.0 makes a float of it, and 0.0 of -0.0.
            number = round(number, decimals) + 0.0 if kind is float else round(number)
            if low <= number <= high and (number or not chance.keeps(self._not_zero)):
                break
        else:
            number = kind(high or low)
        chance.numbers.append(number)
        return number

    def vary(self, value: float, chance: Chance) -> float:
        low, high = self._bounds(chance)
        near = round(value + chance.pick((1, -1)), self._decimals)
        return near if low <= near <= high and chance.one_in(2) else self.draw(chance)

    def _bounds(self, chance: Chance) -> tuple[int, int]:
        low, high = self._low, self._high
        if not chance.keeps(self._in_range):
            low, high = min(low * _WIDER, 0 if low <= 0 else 1), high * _WIDER
        if low >= 0 and not chance.keeps(self._not_negative):
            low = -high
        return low, 0 if chance.keeps(self._not_positive) else high

    def _candidate(self, chance: Chance, low: int, high: int, decimals: int) -> float:
        way = chance.below(_WAYS)
        if way == _NOTABLE:
            return chance.pick((0, 0, 1, -1) if chance.one_in(3) else self._notable)
        if way in _NEAR_AN_EARLIER and chance.numbers:
            return chance.pick(chance.numbers) + chance.pick((0, 0, 0, 1, -1))
        if way == _MULTIPLE and self._divisors:
            divisor = chance.pick(self._divisors)
            return chance.between(low, high) // divisor * divisor
        return _any_between(low, high, decimals, chance)


def _any_between(low: int, high: int, decimals: int, chance: Chance) -> float:
    start = max(low, 0) if high > 0 else 0
    is_negative = low < 0 and (high <= 0 or chance.one_in(3))
    room = -low if is_negative else high - start
    if chance.spread and room > 1:
        room = min(room, chance.spread)
    elif room > _HIGH_LIMITS[0]:  # Each number of digits is then as likely as the next.
        room = min(room, 10 ** chance.between(2, len(str(room))))
    scale: int = 10 ** chance.between(0 if room > 1 else decimals, decimals)
    distance = chance.between(0, room * scale)
    return (-1 if is_negative else 1) * (start + (distance / scale if scale > 1 else distance))


def _range(seen: Sequence[float], position: Position, compared: float) -> tuple[int, int]:
    """A low end above 0 is one that the sign does not already give."""
    least, most, name = min(seen), max(seen), position.name.lower()
    whole = all(type(one) is int for one in seen)
    if whole and _YEARS[0] <= least and most <= _YEARS[1]:
        return _YEARS
    digits = len(str(least))
    if whole and least >= 100 and len(set(seen)) > 2 and len(str(most)) == digits:  # A code.
        return 10 ** (digits - 1), 10**digits - 1
    if whole and least >= 2 and re.search(_BASE, name):
        return 2, int(most)
    low = -natural_limit(-least) if least < 0 else 0
    if not whole and least >= 0 and 0 < most <= 1:
        return 0, 1
    for pattern, limit in _LIMIT_BY_NAME.items():
        if most <= limit and re.search(pattern, name):
            return low, limit
    if not position.repeats and re.fullmatch(_JUST_A_NUMBER, name):
        most = max(most, _JUST_A_NUMBERS_LIMIT)
    return low, max(natural_limit(most), int(compared))
