"""Numbers: their sign, their range and their decimals."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from grader.recorder.inputs.space.bounds import WIDER, Bounds, is_usual
from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.guesses import Predicate, Reading, Trait, ValueShape
from grader.recorder.inputs.space.positions import Position

DECIMALS = (
    r"\b(kan|mag|kunnen|mogen|can|may)\b.{0,25}(decimal|komma)|kommagetal|reële? get|real num"
)
"""How a statement says that a number need not be whole."""
HIGHEST = 10**18
"""No range is widened past this."""
_HALVES = r"\bhal(f|ve|ves)\b(?! (pri|of|the|as)\w*)"
_MOST_DECIMALS, _TRIES = 6, 6
_JUST_PAST = 5
_NO_NUMBER = "abc"


def decimals_of(number: float) -> int:
    exponent = Decimal(repr(number)).normalize().as_tuple().exponent
    return max(-exponent, 0) if isinstance(exponent, int) else 0


class Numbers(ValueShape):
    def __init__(self, seen: Sequence[float], position: Position, reading: Reading) -> None:
        def guess(trait: Trait, test: Predicate, **options: Any) -> str | None:
            return reading.guess(
                position, trait, lambda value: not is_usual(value) or test(value), **options
            )

        landmarks, prose = reading.landmarks, reading.prose
        is_float = position.annotation is float
        self._types = (
            [float] if is_float else [kind for kind in (int, float) if kind in map(type, seen)]
        )
        self._decimals = min(max(map(decimals_of, seen)), _MOST_DECIMALS) or 1
        self._divisors, self._seen = landmarks.divisors, sorted(set(seen))
        self.bounds = Bounds(seen, position, reading)
        self.low, self.high = low, high = self.bounds.low, self.bounds.high
        reach = WIDER * max(abs(high), abs(low), 1)
        self._farthest = max(min(reach, max(HIGHEST, high + 1)), self.bounds.widest)
        self._not_negative = self._not_zero = self._at_least = self._whole = self._number = None
        starts = self.bounds.starts
        if min(seen) >= 0:
            self._not_negative = guess(
                Trait.NOT_NEGATIVE, lambda number: number >= 0, is_stated=bool(starts)
            )
            if starts != {0}:
                self._not_zero = guess(
                    Trait.NOT_ZERO, bool, weaker=self._not_negative, is_stated=bool(starts)
                )
        elif prose.is_silent and not position.repeats:
            self._not_zero = guess(Trait.NOT_ZERO, bool, wording="nonzero")
        self._at_most = guess(
            Trait.AT_MOST,
            lambda number: number <= high,
            is_stated=self.bounds.is_at_fence,
            limit=f"{high}",
        )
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
        if (self._whole or float in self._types) and prose.has(_HALVES):
            guess(
                Trait.REMAINDER,
                lambda number: not number % 0.5,
                mend=lambda number, _: math.ceil(2 * number) / 2,
                wording="multiple",
                step="0.5",
            )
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
        spelled = (int(text) for text in landmarks.texts if text.isascii() and text.isdigit())
        powers = (10**power for power in range(1, 19))
        marks = (*landmarks.numbers, *spelled, *prose.numbers, *powers)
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
        low, high = self._ends(chance)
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
        if type(value) is int and chance.strays(self._whole):
            return value + 0.5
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

    def _ends(self, chance: Chance) -> tuple[float, float]:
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
