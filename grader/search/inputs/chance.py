"""The choices that make up one drawn input."""

from collections.abc import Callable, Container, Sequence
from typing import TypeVar

_T = TypeVar("_T")
# Each input picks one of each. Half of the inputs are not held back by it.
_SPREADS = (3, 10, None, None)
_SIZES = (3, 5, 100, 100)

Below = Callable[[int], int]
"""Gives a whole number from 0 to below its argument. Lower ones make a simpler input."""

Assumed = str | None
"""The words of an assumption that the examples bear out, ALWAYS, or None if they do not."""

ALWAYS = "always"
"""Stands for an assumption that is not listed, and so cannot be dropped."""


class Chance:
    """`kept` has the words of the assumptions that this input keeps."""

    def __init__(self, below: Below, kept: Container[str]) -> None:
        self.below, self._kept = below, kept
        self.spread: int | None = self.pick(_SPREADS)
        """How many values to choose from. Few values make them repeat."""
        self.size = self.pick(_SIZES)
        """How long a list or text may get, if its own shape allows that."""
        self.numbers: list[float] = []
        self.words: list[str] = []
        """What was drawn so far. Bugs hide where two values are the same, or next to each other."""

    def keeps(self, assumption: Assumed) -> bool:
        return assumption is not None and (assumption == ALWAYS or assumption in self._kept)

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1) if high > low else low

    def pick(self, options: Sequence[_T]) -> _T:
        return options[self.between(0, len(options) - 1)]

    def one_in(self, times: int) -> bool:
        return self.below(times) == times - 1

    def length(self, least: int, most: int) -> int:
        """Short inputs are soon all tried, so the larger half leans to long ones."""
        if self.size < most:
            return self.between(least, self.size)
        return max(self.between(least, most), self.between(least, most))

    def shuffled(self, items: Sequence[_T]) -> list[_T]:
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in items]
