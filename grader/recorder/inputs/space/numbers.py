"""Numbers: their sign, their range and their decimals."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.guesses import Reading, Shape, Test, Trait
from grader.recorder.inputs.space.positions import Position

DECIMALS = (
    r"\b(kan|mag|kunnen|mogen|can|may)\b.{0,25}(decimal|komma)|kommagetal|reële? get|real num"
)
"""How a statement says that a number need not be whole."""
HIGHEST = 10**18
"""No range is widened past this."""
WIDER = 5
"""How many times as wide a range gets, where the teacher allows more."""

# What everybody knows of a value with such a name, and so no statement says.
_UNITS = {
    r"month|maand": 12,
    r"(\b|_)(day|dag)(\b|_|\d)": 31,
    r"(\b|_)(h|u|hours?|uur|uren)(\b|_|\d)|[a-z]uur\b": 23,
    r"minut|minuut|second": 59,
    r"percent|procent": 100,
    r"digit": 9,
}
_FROM = r"minstens|minimaal|ten minste|at least|tussen|between|≥|>="
_THREE_DIGITS = r"\b(drie|three|3).?(cijfer|digit)"
_DICE, _HIGHEST_ROLL = r"\bdice\b|\bdie\b.*\broll|dobbel", 6
_LEAST_HIGH, _LEAST_HIGH_ALONE, _HIGHEST_STATED = 9, 100, 1000
_MOST_DECIMALS, _TRIES = 6, 6
_TOO_LARGE = 1e100
_JUST_PAST = 5
_NO_NUMBER = "abc"


def is_usual(value: object) -> bool:
    """A typed line may be no number at all, and a list may hold an infinity."""
    return (type(value) is int or type(value) is float) and abs(value) < _TOO_LARGE


def round_up(number: float) -> int:
    """To 1, 2, 5, 10, 20 and so on."""
    power: int = 10 ** (len(str(max(math.ceil(number), 1))) - 1)
    return next(step * power for step in (1, 2, 5, 10) if step * power >= number)


def decimals_of(number: float) -> int:
    exponent = Decimal(repr(number)).normalize().as_tuple().exponent
    return max(-exponent, 0) if isinstance(exponent, int) else 0


class Numbers(Shape):
    def __init__(self, seen: Sequence[float], position: Position, reading: Reading) -> None:
        def guess(trait: Trait, test: Test, **options: Any) -> str | None:
            return reading.guess(
                position, trait, lambda value: not is_usual(value) or test(value), **options
            )

        landmarks, prose, name = reading.landmarks, reading.prose, position.label.name
        is_float = position.annotation is float
        self._types = (
            [float] if is_float else [kind for kind in (int, float) if kind in map(type, seen)]
        )
        self._decimals = min(max(map(decimals_of, seen)), _MOST_DECIMALS) or 1
        self._divisors, self._seen = landmarks.divisors, sorted(set(seen))
        self._is_exact = bool(_listed_up_to(seen, position, reading)) or prose.is_silent
        """Whether it gets no more room than an input shows it to need."""
        self._stated = [limit for limit in prose.limits if limit not in landmarks.numbers]
        floors = {*prose.numbers_after(_FROM), *(low for low, _ in prose.ranges)}
        self._floors = floors.difference(landmarks.numbers)
        self._fences = sorted([*self._stated, *_unit(seen, position, reading)])
        self.high = reading.limits.get(f"{name}.{Trait.AT_MOST}", self._high(position, reading))
        self.low = reading.limits.get(f"{name}.{Trait.AT_LEAST}", _low(seen, position, prose))
        reach = WIDER * max(abs(self.high), abs(self.low), 1)
        self._farthest = min(reach, max(HIGHEST, self.high + 1))
        fences = (fence for fence in self._fences if fence > self.high)
        self.widest = min([WIDER * max(self.high, 1), *fences])
        """How high it goes where the teacher allows more."""
        high, low = self.high, self.low
        self._not_negative = self._not_zero = self._at_least = self._whole = self._number = None
        if min(seen) >= 0:
            self._not_negative = guess(Trait.NOT_NEGATIVE, lambda number: number >= 0)
            self._not_zero = guess(Trait.NOT_ZERO, bool, weaker=self._not_negative)
        self._at_most = guess(Trait.AT_MOST, lambda number: number <= high, limit=f"{high}")
        least, most = self.like(seen[0], min(seen) - abs(min(seen)) // 3), max(seen)
        guess(
            Trait.AS_SHOWN,
            lambda number: least <= number <= most,
            mend=lambda number, chance: self.like(number, least + (most - least) * chance.share()),
            is_likely=False,
            low=f"{least}",
            high=f"{most}",
        )
        if low:
            self._at_least = guess(
                Trait.AT_LEAST, lambda number: number >= low or number <= 0 < low, limit=f"{low}"
            )
        if position.converter == "float" or (not position.converter and prose.has(DECIMALS)):
            self._whole = guess(Trait.WHOLE, lambda number: type(number) is int)
        if position.converter == "tried":
            self._number = reading.guess(
                position, Trait.NUMBER, lambda value: type(value) is not str
            )
        self._options = options = next((row for row in prose.series if {*seen} <= {*row}), [])
        self._one_of = None
        if len(options) > 2 or len(self._seen) > 1 < len(options):
            named = ", ".join(map(str, options))
            self._one_of = guess(Trait.ONE_OF, options.__contains__, options=named)
        self._always = None
        if len(seen) > 2 and len(self._seen) == 1 and not position.repeats:
            self._always = guess(Trait.ALWAYS, self._seen.__contains__, value=f"{seen[0]}")
        step = self.step if float in self._types else 1
        marks = (*landmarks.numbers, *prose.numbers, *(10**power for power in range(1, 19)))
        self._marks = sorted({mark + side for mark in marks for side in (-step, 0, step)})
        self._notable = [mark for mark in (*self._marks, *seen, low, high) if low <= mark <= high]

    @property
    def step(self) -> float:
        return round(10.0**-self._decimals, self._decimals)

    def draw(self, chance: Chance) -> Any:
        if chance.strays(self._number):
            return _NO_NUMBER
        if self._always and self._always not in chance.free:
            return self._seen[0]
        if self._one_of and not chance.strays(self._one_of):
            return chance.pick(self._options)
        kind = float if chance.strays(self._whole) else chance.pick(self._types)
        low, high = self._bounds(chance)
        for _ in range(_TRIES):
            number = self.like(kind(), self._candidate(chance, low, high, kind is float))
            if low <= number <= high and (number or low == high or not self._not_zero):
                break
        else:
            number = self.like(kind(), high)
        chance.earlier.append(number)
        return number

    def vary(self, value: Any, chance: Chance) -> Any:
        if not is_usual(value) or chance.one_in(2):
            return self.draw(chance)
        step = self.step if type(value) is float and chance.one_in(2) else 1
        return self.like(value, value + chance.pick((step, -step)))

    def smaller(self, value: Any) -> Iterator[Any]:
        if is_usual(value):
            least = max(self.low, 1)
            nearer = (-value, least, 2, value // 2, value - value // 4, value - value // 16)
            past = (self.high + step for step in range(1, _JUST_PAST) if value > self.high)
            for number in (*past, *nearer, round(value), value - 1 if value > 0 else value + 1):
                if abs(number) < abs(value) or number == -value > 0:
                    yield self.like(value, number)

    def like(self, value: float, number: float) -> float:
        """`number`, with the type of `value`. Adding 0.0 makes 0.0 of -0.0."""
        return round(number, self._decimals) + 0.0 if type(value) is float else round(number)

    def line_through(self, value: float, is_wide: bool) -> list[float]:
        """Values across the range, or far past it, between which a comparison may turn."""
        low, high = self.low, self.high
        points = {low + (high - low) * part / 4 for part in range(5)} | {low + 1, value}
        if is_wide:
            points |= {(abs(high) + 1) * 2**power for power in range(1, 13)}
            points |= {low * 2**power for power in range(1, 6)} if low < 0 else {1}
        return sorted({self.like(value, point) for point in points})

    def is_past_fence(self, value: float) -> bool:
        """Whether it lies past a limit that is stated or well known, and that still holds."""
        return any(self.high <= fence < value for fence in self._fences)

    def limits_for(self, values: Sequence[Any]) -> dict[Trait, float]:
        """The round limits that take in these values too."""
        numbers = [value for value in values if is_usual(value)]
        most, least = max(numbers, default=self.high), min(numbers, default=self.low)
        limits: dict[Trait, float] = {}
        if most > self.high:
            fences = (fence for fence in self._fences if fence >= most)
            limits[Trait.AT_MOST] = most if self._is_exact else min([round_up(most), *fences])
        if least < self.low and (self.low < 0 or least > 0) and self.low not in self._floors:
            limits[Trait.AT_LEAST] = -round_up(-least) if least < 0 else 0
        return limits

    def _high(self, position: Position, reading: Reading) -> float:
        most, prose = self._seen[-1], reading.prose
        if listed := _listed_up_to(self._seen, position, reading):
            return listed
        most = max([most, *(max(row) for row in prose.series if {*self._seen} <= {*row})])
        if most < 0 or (0 < most <= 1 and float in self._types):
            return math.ceil(most)
        # A statement that names no limit leaves room. Without a statement, only the examples count.
        roomy = max(most, _LEAST_HIGH) if prose.is_silent else round_up(max(most, _LEAST_HIGH))
        fences = [fence for fence in self._fences if most <= fence <= _HIGHEST_STATED]
        is_alone = reading.is_alone
        if is_alone and len(position.path) == 1 and reading.landmarks.loops:
            roomy = max(roomy, _LEAST_HIGH_ALONE)  # As for divisors, which differ only further on.
        is_the_number = sum(map(is_usual, reading.examples[0])) == len(position.path) == 1
        if fences and (is_alone or is_the_number or fences[0] not in self._stated):
            return fences[0]
        return min([roomy, *(limit for limit in prose.limits if limit >= most)])

    def _bounds(self, chance: Chance) -> tuple[float, float]:
        if chance.strays(self._not_negative):
            return -max(self.high, 1), -self.step
        if chance.strays(self._not_zero) and (chance.one_in(2) or len(chance.free) == 1):
            return 0, 0
        if chance.strays(self._at_most):
            return self.high + self.step, self._farthest
        if chance.strays(self._at_least):
            return (1, self.low - 1) if self.low > 0 else (-self._farthest, self.low - 1)
        return self.low, self.high

    def _candidate(self, chance: Chance, low: float, high: float, is_float: bool) -> float:
        way = chance.below(12)
        earlier = [value for value in chance.earlier[-8:] if is_usual(value)]
        if way == 0:
            return chance.pick((0, 0, 1, -1, 2))
        if way in (1, 2):
            return chance.pick(self._notable if low == self.low else self._marks)
        if way in (3, 4) and earlier:
            return (
                float(chance.pick(earlier) + chance.pick((0, 0, 0, 1, -1)))
                if is_float
                else round(chance.pick(earlier)) + chance.pick((0, 0, 0, 1, -1))
            )
        if way in (5, 6) and (low, high) == (self.low, self.high):
            low, high = max(low, self._seen[0] - abs(self._seen[0]) // 3), high
        elif chance.spread and low >= 0:
            high = min(high, low + chance.spread)
        elif low < 0 and chance.spread:
            low, high = max(low, min(high, 0) - chance.spread), min(high, chance.spread)
        elif high - low > 100 and chance.one_in(
            2
        ):  # Each number of digits is as likely as the next.
            high = min(high, max(low, 0) + 10 ** chance.between(1, len(str(int(high - low)))))
        scale = 10 ** chance.between(0 if high - low > 1 else 1, self._decimals) if is_float else 1
        number = chance.between(math.ceil(low * scale), math.floor(high * scale))
        if way in (7, 8) and self._divisors:
            divisor = chance.pick(self._divisors)
            return number // scale // divisor * divisor + chance.pick((0, 0, 0, 0, 1, -1))
        return number / scale if is_float else number


def _low(seen: Sequence[float], position: Position, prose: Prose) -> float:
    """Above 0 only where the statement says so, or for what may be a year or a code."""
    least, digits = min(seen), {len(str(number)) for number in seen}
    if least < 0:
        return -max(round_up(-least), _LEAST_HIGH)
    lowest = 0 if float in map(type, seen) else 1  # From there on, it is "positive".
    stated = [low for low, high in prose.ranges if max(seen) <= high]
    stated += [] if position.repeats else prose.numbers_after(_FROM)
    if stated := [low for low in stated if lowest < low <= least]:
        return min(stated)
    if prose.is_silent and least == 2:  # An example often shows the smallest that can occur.
        return least
    is_round = not any(number % 100 for number in seen)
    is_code = len(digits) == 1 and all(type(number) is int for number in seen) and not is_round
    is_told = prose.is_silent or prose.has(_THREE_DIGITS)
    enough = least >= 1000 or (least >= 100 and len(set(seen)) > 1 and is_told)
    return 10 ** (digits.pop() - 1) if is_code and enough else 0


def _unit(seen: Sequence[float], position: Position, reading: Reading) -> Iterator[int]:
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
