"""The two sides of a relation."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from grader.search.inputs.chance import Chance
from grader.search.inputs.positions import (
    Every,
    Path,
    changed_at,
    family_of,
    found_at,
)
from grader.search.inputs.reading import Mend, Shape, Test
from grader.search.inputs.shapes.containers import Collection
from grader.search.inputs.shapes.texts import Texts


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
        is_name = re.fullmatch(r"`\w+`", self.words)
        return f"`len({self.words[1:-1]})`" if is_name else f"the length of {self.words}"

    def of(self, record: Any) -> list[Any]:
        return found_at(self.path, record)

    def lengths(self, record: Any) -> list[int]:
        return list(map(len, self.of(record)))

    def resized(self, record: Any, length: int, chance: Chance) -> Any:
        shape = self.shape
        assert isinstance(shape, Collection | Texts)
        return changed_at(self.path, record, lambda one: shape.resized(one, length, chance))


def against_length(number: Term, sized: Term, test: Callable[[int, int], object]) -> Test:
    return lambda r: all(test(one, size) for one in number.of(r) for size in sized.lengths(r))


def set_by_length(number: Term, sized: Term, wanted: Callable[[int, Chance], int]) -> Mend:
    def mend(record: Any, chance: Chance) -> Any:
        size = min(sized.lengths(record))
        return changed_at(number.path, record, lambda _: wanted(size, chance))

    return mend


def common_family(seen: list[Any]) -> tuple[str, bool] | None:
    """Of values that are all of one family, and whether they are whole numbers."""
    families = set(map(family_of, seen))
    if len(families) != 1 or not families <= {"number", "text", "list", "set", "dict"}:
        return None
    return families.pop(), all(type(one) is int for one in seen)


def is_tight(numbers: Term, seen: list[Any], bounds: Callable[[Any], list[int]]) -> bool:
    """Whether the numbers come so near their bound that it is likely to be one."""
    near = [max(numbers.of(r)) >= min(bounds(r)) - 2 for r in seen if numbers.of(r) and bounds(r)]
    return 2 * sum(near) > len(near)


def listed(terms: list[Term]) -> str:
    return f"{', '.join(one.words for one in terms[:-1])} and {terms[-1].words}"
