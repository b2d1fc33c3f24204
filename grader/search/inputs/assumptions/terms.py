"""The two sides of a relation."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from grader.search.inputs.chance import Chance
from grader.search.inputs.positions import (
    Every,
    Path,
    Position,
    changed_at,
    family_of,
    found_at,
)
from grader.search.inputs.reading import Mend, Reading, Shape, Test
from grader.search.inputs.shapes.containers import Collection
from grader.search.inputs.shapes.texts import Texts

OFFSETS = {-1: " - 1", 0: "", 1: " + 1"}
"""The words for what is added to a length."""

_NEAR = 2


class Term(NamedTuple):
    """A position, seen from a record that holds it."""

    path: Path
    words: str
    name: str
    shape: Shape
    family: str
    is_whole: bool

    @property
    def is_single(self) -> bool:
        return not any(isinstance(step, Every) for step in self.path)

    @property
    def has_length(self) -> bool:
        return isinstance(self.shape, Collection | Texts)

    @property
    def length(self) -> str:
        """The words for it."""
        is_name = re.fullmatch(r"`\w+`", self.words)
        return f"`len({self.words[1:-1]})`" if is_name else f"the length of {self.words}"

    def of(self, record: Any) -> list[Any]:
        """Its values in one record."""
        return found_at(self.path, record)

    def lengths(self, record: Any) -> list[int]:
        return list(map(len, self.of(record)))

    def resized(self, record: Any, length: int, chance: Chance) -> Any:
        shape = self.shape
        assert isinstance(shape, Collection | Texts)
        return changed_at(self.path, record, lambda one: shape.resized(one, length, chance))


def against_length(number: Term, sized: Term, test: Callable[[int, int], object]) -> Test:
    """A test of a record: `test` gets the number and the length."""
    return lambda r: all(test(one, size) for one in number.of(r) for size in sized.lengths(r))


def set_by_length(number: Term, sized: Term, wanted: Callable[[int, Chance], int]) -> Mend:
    """Mends a record: `wanted` gives the number for a length."""

    def mend(record: Any, chance: Chance) -> Any:
        size = min(sized.lengths(record))
        return changed_at(number.path, record, lambda _: wanted(size, chance))

    return mend


def term_at(position: Position, inside: Path, reading: Reading) -> Term | None:
    """None unless the values there are all of one family that relations know."""
    seen = reading.seen(position.path)
    families = set(map(family_of, seen))
    if len(families) != 1 or not families <= {"number", "text", "list", "set", "dict"}:
        return None
    path, shape = position.path[len(inside) :], reading.shapes[position.path]
    is_whole = all(type(one) is int for one in seen)
    return Term(path, position.words, position.name, shape, families.pop(), is_whole)


def is_tight(numbers: Term, seen: list[Any], bounds: Callable[[Any], list[int]]) -> bool:
    """Whether the numbers come so near their bound that it is likely to be one."""
    filled = [one for one in seen if numbers.of(one) and bounds(one)]
    near = [max(numbers.of(one)) >= min(bounds(one)) - _NEAR for one in filled]
    return 2 * sum(near) > len(near)


def listed(terms: list[Term]) -> str:
    return f"{', '.join(one.words for one in terms[:-1])} and {terms[-1].words}"
