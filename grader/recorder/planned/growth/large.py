"""Makes large inputs that are like a target's small ones, in the orders that hurt."""

import math
import random
import statistics
import string
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice, product
from typing import Any, NamedTuple

from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.positions import (
    UNASKED,
    Input,
    Position,
    Role,
    distinct,
    family_of,
    items_of,
    with_items,
)

Ranks = Sequence[int]
"""For each item, which of all values it is, from the smallest up."""


def _shuffled(ranks: Ranks) -> Ranks:
    return Chance(random.Random(len(ranks))).shuffled(ranks)


_ORDERS: dict[str, Callable[[int], Ranks]] = {
    "sorted": range,
    "reversed": lambda size: range(size)[::-1],
    "shuffled": lambda size: _shuffled(range(size)),
    "repeats": lambda size: _shuffled([rank // 2 * 2 for rank in range(size)]),
    "mirrored": lambda size: [2 * min(rank, size - 1 - rank) for rank in range(size)],
    "alternating": lambda size: [rank % 2 * (size - 1) for rank in range(size)],
    "equal": lambda size: [0] * size,
    "all-but-one": lambda size: [0] * (size - 1) + [size - 1],
}
_NUMBERS: dict[str, Callable[[int], int]] = {
    "round": lambda size: size,
    "odd": lambda size: size - 1,
    "prime": lambda size: _prime_up_to(size),
    "square": lambda size: _prime_up_to(math.isqrt(size)) ** 2,
}
_BESIDE_ITEMS = ("alike", "other", "backwards", "half")
_BESIDE_NUMBER = ("half", "size", "first", "last", "other", "pair", "golden")
_BESIDE_TEXT = ("first", "last", "other")
GROWING = (Role.NONE, Role.LINES, Role.ASKED_LINES)
_MOST_WAYS, _MOST_FIELDS, _FEW, _WORD, _OPTIONS = 40, 8, 30, 5, 4
_GOLDEN = (5**0.5 - 1) / 2
"""Euclid's algorithm takes longest for numbers in this ratio."""


class Recipe(NamedTuple):
    lead: int
    """The position that has the size."""
    order: str
    ways: tuple[str, ...]
    """For each position, how it follows the lead. Empty where it stays as in a small input."""
    stride: int
    """About how far apart its numbers are. With 0, its items are those of the small inputs."""
    is_far: bool
    """Whether the numbers of one record lie far apart, as the ends of a long span do."""

    @property
    def has_items(self) -> bool:
        return self.order in _ORDERS


class LargeInputs:
    """Not all that it makes are fair: the conditions and the reference decide about that."""

    def __init__(self, positions: Sequence[Position], small: Sequence[Input]) -> None:
        whole = [values for values in small if UNASKED not in values] or small
        self._sample = whole[len(whole) // 2]
        self._seen = [
            [values[at] for values in whole if family_of(values[at]) == family_of(sample)]
            if position.role in GROWING
            else []
            for at, (position, sample) in enumerate(zip(positions, self._sample, strict=True))
        ]
        self._seen = [[] if _is_choice(seen) else seen for seen in self._seen]

    def recipes(self) -> Iterator[Recipe]:
        for lead, seen in enumerate(self._seen):
            is_whole = {type(value) for value in seen} == {int}
            orders = _ORDERS if _has_items(seen) else _NUMBERS if is_whole else {}
            options = [
                ("", *_ways_for(other)) if at != lead and other else ("",)
                for at, other in enumerate(self._seen)
            ]
            # Where there are too many, those that differ least are the likeliest to be fair.
            every = sorted(islice(product(*options), 10_000), key=lambda ways: len(set(ways)))
            for (at, order), ways in product(enumerate(orders), every[:_MOST_WAYS]):
                # Each order has another stride, so that no answer can be guessed.
                for stride, is_far in product((4 + at % 4, 1, 0), (False, True)):
                    yield Recipe(lead, order, ways, stride, is_far)

    def largest_seen(self, position: int) -> int:
        return max((value for value in self._seen[position] if type(value) is int), default=0)

    def made(self, recipe: Recipe, size: int) -> Input:
        seen, maker = self._seen[recipe.lead], _Maker(size, recipe)
        ranks = _ORDERS[recipe.order if recipe.has_items else "sorted"]
        lead = maker.holder(seen, ranks(size)) if recipe.has_items else _NUMBERS[recipe.order](size)

        def following(at: int, way: str) -> Any:
            if not way:
                return lead if at == recipe.lead else self._sample[at]
            if way in _BESIDE_ITEMS and _has_items(self._seen[at]):
                if recipe.has_items:
                    return maker.beside(way, self._seen[at], ranks)
                return self._sample[at]
            found = _single(way, lead, size)
            return found if type(found) in map(type, self._seen[at]) else self._sample[at]

        return tuple(map(following, count(), recipe.ways))


def _has_items(seen: Sequence[Any]) -> bool:
    """Whether it may have any number of them, as a point may not."""
    if not seen or family_of(seen[0]) not in ("list", "set", "dict", "text"):
        return False
    lengths = set(map(len, seen))
    is_fixed = len(lengths) == 1 and (type(seen[0]) is tuple or len(seen) >= _FEW)
    return max(lengths) > 1 and not is_fixed


def _is_choice(seen: Sequence[Any]) -> bool:
    """Whether these are numbers that stand for one of a few options."""
    are_numbers = len(seen) >= _FEW and family_of(seen[0]) == "number"
    return are_numbers and len(set(seen)) <= _OPTIONS


def _ways_for(seen: Sequence[Any]) -> tuple[str, ...]:
    family = family_of(seen[0])
    single = _BESIDE_NUMBER if family == "number" else _BESIDE_TEXT if family == "text" else ()
    return tuple(dict.fromkeys((*_BESIDE_ITEMS * _has_items(seen), *single)))


def _single(way: str, lead: Any, size: int) -> Any:
    """A number or a text to go with the lead: a count, an item, or what is not there."""
    has_words = type(lead) is str and " " in lead.strip()
    items = [lead] if type(lead) is int else lead.split() if has_words else items_of(lead)
    last = items[-1]
    match way:
        case "half":
            return size // 2
        case "size":
            return size if type(lead) is int else len(lead)
        case "first":
            return items[0]
        case "golden" if type(lead) is int:
            return round(lead * _GOLDEN)
        case "pair" if family_of(last) == "number":
            return sum(items[-2:])
        case "other" if family_of(last) == "number":
            return 2 * max(items) + 1
        case "other" if type(last) is str:
            return last[:-1] + ("q" if last.endswith("z") else "z")
        case "other":
            return 2 * size
    return last


class _Maker:
    def __init__(self, size: int, recipe: Recipe) -> None:
        self._size, self._stride, self._is_far = size, recipe.stride, recipe.is_far

    def beside(self, way: str, seen: Sequence[Any], ranks: Callable[[int], Ranks]) -> Any:
        size = self._size
        if way == "half":
            return self.holder(seen, ranks(size)[size // 2 :])
        if way == "other":
            return self.holder(seen, [rank + size for rank in ranks(size)])
        return self.holder(seen, ranks(size)[:: -1 if way == "backwards" else 1])

    def holder(self, seen: Sequence[Any], ranks: Ranks) -> Any:
        """The size of a table is the number of its cells."""
        like = seen[0]
        items = [item for value in seen for item in items_of(value)]
        if type(like) is str and any(" " in text.strip() for text in seen):
            words = self.item([word for text in seen for word in text.split()])
            return " ".join(map(words, ranks))
        if type(like) is str:
            return "".join(map(self._one_of(items), ranks))
        if type(like) is dict:
            key, value = self.item(items), self.item([v for table in seen for v in table.values()])
            return {key(rank): value(min(rank + 1, len(ranks) - 1)) for rank in ranks}
        if _are_tables(seen):
            side = math.isqrt(len(ranks))
            rows = (ranks[start : start + side] for start in range(0, side * side, side))
            return with_items(like, (self.holder(items, row) for row in rows))
        return with_items(like, map(self.item(items), ranks))

    def item(self, seen: Sequence[Any]) -> Callable[[int], Any]:
        """It gives a larger value for a higher rank."""
        family = statistics.mode(map(family_of, seen))
        seen = [value for value in seen if family_of(value) == family]
        different = len(distinct(seen))
        if family == "number" and self._stride and not _is_choice(seen):
            low = min(filter(math.isfinite, seen))
            return lambda rank: low + self._stride * rank + rank**2 % 7 % min(self._stride, 2)
        is_listed = different <= _FEW and len(seen) >= _WORD * different
        if family == "text" and self._stride and not is_listed and any(map(str.isalpha, seen)):
            word = max(seen, key=str.isalpha)
            spell = str.upper if word.isupper() else str.title if word.istitle() else str.lower
            return lambda rank: spell(_word(rank))
        lengths = {len(value) for value in seen} if isinstance(seen[0], list | tuple) else set()
        if len(lengths) == 1 and max(lengths) <= _MOST_FIELDS:
            return self._record(seen)
        if type(seen[0]) is dict and all(table.keys() == seen[0].keys() for table in seen):
            fields = {name: self.item([table[name] for table in seen]) for name in seen[0]}
            return lambda rank: {name: field(rank) for name, field in fields.items()}
        if family in ("list", "set") and (inner := [item for value in seen for item in value]):
            part = self.item(inner)
            return lambda rank: with_items(seen[0], [part(rank)])
        return self._one_of(seen)

    def _record(self, seen: Sequence[Any]) -> Callable[[int], Any]:
        """Each of its numbers is larger than the one before it, as the end of a span is."""
        columns = list(zip(*seen, strict=True))
        if self._stride and {type(part) for value in seen for part in value} == {int}:
            number = self.item([part for value in seen for part in value])

            def parts(rank: int) -> Iterator[int]:
                for at in range(len(columns)):
                    yield (
                        number((rank + at * self._size) // len(columns))
                        if self._is_far
                        else number(rank) + at
                    )

            return lambda rank: with_items(seen[0], parts(rank))
        fields = list(map(self.item, columns))
        return lambda rank: with_items(
            seen[0], (field(rank + at) for at, field in enumerate(fields))
        )

    def _one_of(self, seen: Sequence[Any]) -> Callable[[int], Any]:
        options = distinct(seen)
        options.sort(key=None if family_of(options[0]) in ("number", "text") else repr)
        return lambda rank: options[min(rank * len(options) // self._size, len(options) - 1)]


def _are_tables(seen: Sequence[Any]) -> bool:
    """Whether each has rows of one length, and that length is free."""
    rows = [row for table in seen for row in table]
    if not rows or not all(type(row) in (list, str) for row in rows):
        return False
    are_even = all(len(set(map(len, table))) <= 1 for table in seen)
    return are_even and len(set(map(len, rows))) > 1


def _word(rank: int) -> str:
    letters = string.ascii_lowercase
    return "".join(letters[rank // 26**power % 26] for power in reversed(range(_WORD)))


def _prime_up_to(limit: int) -> int:
    return next(
        number
        for number in range(limit, 1, -1)
        if all(number % divisor for divisor in range(2, math.isqrt(number) + 1))
    )
