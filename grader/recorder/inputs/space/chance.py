"""The choices that make up one drawn input."""

import random
from collections.abc import Sequence
from typing import Any, TypeVar

_T = TypeVar("_T")
FEWEST = 3
# Each input picks one of each. Half of the inputs are not held back by it.
_SPREADS = (FEWEST, 10, None, None)
_SIZES = (3, 5, 100, 100)


class Chance:
    """Only `random.random` promises the same numbers for a seed in every Python."""

    def __init__(self, source: random.Random) -> None:
        self._random = source.random
        self.free: set[str] = set()
        """The names of the guesses that this input may break."""
        self.spread: int | None = self.pick(_SPREADS)
        """How many values to choose from. Few values make them repeat."""
        self.size = self.pick(_SIZES)
        """How long a list or text may get, if its own shape allows that."""
        self.offset = self.pick((0, 0, self.below(26)))
        """Where in an alphabet the few letters of this input begin."""
        self.families: dict[int, str] = {}
        """For each shape that has several, the one that this input takes."""
        self.earlier: list[Any] = []
        """What was drawn so far. Bugs hide where two values are the same, or next to each other."""

    def below(self, limit: int) -> int:
        return min(int(self._random() * limit), limit - 1)

    def share(self) -> float:
        """From 0 up to 1."""
        return self._random()

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1) if high > low else low

    def pick(self, options: Sequence[_T]) -> _T:
        return options[self.below(len(options))]

    def one_in(self, times: int) -> bool:
        return self._random() * times < 1

    def strays(self, guess: str | None) -> bool:
        """Whether to break this guess here."""
        return guess in self.free and self.one_in(2)

    def length(self, least: int, most: int) -> int:
        """Short inputs are soon all tried, so the larger half leans to long ones."""
        if self.size < most:
            return self.between(least, self.size)
        return max(self.between(least, most), self.between(least, most))

    def shuffled(self, items: Sequence[_T]) -> list[_T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]
