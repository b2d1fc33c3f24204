"""What may hold of one list, table or text: its order, its repeats and its outline."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from operator import itemgetter
from typing import Any

from grader.search.inputs.assumptions.tables import assume_of_table, can_be_ordered
from grader.search.inputs.assumptions.terms import OFFSETS
from grader.search.inputs.chance import Chance
from grader.search.inputs.positions import Every, Position, distinct, family_of, with_items
from grader.search.inputs.reading import Assume, Mend, Reading, Test
from grader.search.inputs.shapes.containers import Collection, Record
from grader.search.inputs.shapes.recognition import ordinal
from grader.search.inputs.shapes.texts import Texts

# Witnesses: an assumption with one of these counts only if the statement has such words.
_DIFFERENT = r"(distinct|unique|different|verschillende|unieke) (letters|char|tekens)"
_PARITIES = (("even", r"\beven\b"), ("odd", r"\b(odd|oneven)\b"))
_LEAST_ITEMS = {
    2: r"\b(two|pairs?|second|adjacent|neighbou?rs?|twee|paar|paren|tweede)\b",
    3: r"\b(three|triple\w*|third|drie|derde)\b",
}
_FROM_TWO = (
    r"\bfactors?\b|priemfactor|(above|than|boven|dan|>) 1\b|(least|from|minstens|vanaf|>=) 2\b"
)
_EVEN_OR_ODD = r"\b(even|odd|oneven)\b"

Part = Callable[[Any], Any]
"""Gives what counts of an item: all of it, or one field."""


def assume_traits(position: Position, reading: Reading, is_graph: bool) -> None:
    path, shape, subject = position.path, reading.shapes[position.path], position.words
    seen, assume = reading.seen(path), partial(reading.assume, path)
    families = set(map(family_of, seen))
    if families == {"number"} and all(type(one) is int for one in seen) and not position.repeats:
        if min(seen) > 1:
            assume(f"{subject} is above 1", lambda number: number != 1, witness=_FROM_TWO)
        for rest, (word, witness) in enumerate(_PARITIES):
            if len(set(seen)) > 1 and {one % 2 for one in seen} == {rest}:
                assume(f"{subject} is {word}", _has_remainder(rest), witness=witness)
    elif isinstance(shape, Texts) and max(map(len, seen), default=0) > 1:
        assume(f"no letter repeats in {subject}", _all_differ(_whole), witness=_DIFFERENT)
        _assume_mirror(position, seen, reading)
    elif isinstance(shape, Collection) and families == {"list"}:
        _assume_of_list(position, shape, seen, reading, is_graph)
    elif isinstance(shape, Collection) and families == {"dict"}:
        if set(map(family_of, reading.seen((*path, Every.VALUE)))) in ({"number"}, {"text"}):
            assume(f"the values of {subject} are distinct", _values_differ)


def _assume_of_list(
    position: Position, shape: Collection, seen: list[Any], reading: Reading, is_graph: bool
) -> None:
    path, subject = position.path, position.words
    assume, items = partial(reading.assume, path), reading.seen((*path, Every.ITEM))
    if len(set(map(len, seen))) > 1:
        words = f"{subject} has an even number of items"
        assume(words, lambda value: len(value) % 2 == 0, witness=_EVEN_OR_ODD)
    if set(map(family_of, items)) == {"number"} and not position.repeats:
        for least, witness in _LEAST_ITEMS.items():
            if all(len(one) >= least for one in seen):
                assume(f"{subject} has at least {least} items", _has_items(least), witness=witness)
        if all(type(one) is int and one >= 0 for one in items):
            _assume_own_range(position, seen, assume)
            _assume_start(subject, [one for one in seen if one], assume)
    if max(map(len, seen)) < 2 and not can_be_ordered(items):
        return
    if can_be_ordered(items):
        _assume_order(f"{subject} is sorted", _whole, seen, assume)
        _assume_distinct(f"{subject} are distinct", shape, _whole, assume)
        _assume_counts(subject, seen, assume)
        _assume_mirror(position, seen, reading)
    elif isinstance(shape.item, Record) and items and type(items[0]) is dict:
        _assume_of_keys(subject, shape, items, assume)
    elif isinstance(shape.item, Record):
        for at in range(len(shape.item.parts)):
            if can_be_ordered([item[at] for item in items]):
                part, name = itemgetter(at), f"{ordinal(at)} part"
                _assume_order(f"{subject} is sorted by the {name} of its items", part, seen, assume)
                if not is_graph or at > 1:  # Edges share their nodes.
                    _assume_distinct(f"{subject} differ in their {name}", shape, part, assume)
        _assume_distinct(f"{subject} are distinct", shape, _whole, assume)
    are_rows = set(map(family_of, items)) <= {"list", "text"}
    if isinstance(shape.item, Collection | Texts) and are_rows:
        assume_of_table(subject, shape.item, seen, assume)


def _assume_of_keys(subject: str, shape: Collection, items: list[Any], assume: Assume) -> None:
    """Of a list of dicts that all have the same keys."""
    for key in items[0]:
        if can_be_ordered([item[key] for item in items]):
            _assume_distinct(f"{subject} differ in their {key!r}", shape, itemgetter(key), assume)


def _assume_distinct(phrase: str, shape: Collection, part: Part, assume: Assume) -> None:
    assume(f"the items of {phrase}", _all_differ(part), _thinner(shape, part))


def _assume_order(words: str, part: Part, seen: Sequence[Any], assume: Assume) -> None:
    def rises(value: Any) -> bool:
        return all(part(one) <= part(other) for one, other in pairwise(value))

    def falls(value: Any) -> bool:
        return rises(value[::-1])

    def in_order(value: Any, chance: Chance, reverse: bool = False) -> Any:
        return with_items(value, sorted(value, key=part, reverse=reverse))

    if not assume(words, rises, in_order) and all(map(falls, seen)):
        assume(f"{words}, from high to low", falls, partial(in_order, reverse=True))
    elif part is _whole and not all(map(rises, seen)):

        def is_turned(value: Any) -> bool:
            return sum(one > other for one, other in pairwise([*value, *value[:1]])) <= 1

        def turned(value: Any, chance: Chance) -> Any:
            ordered, at = in_order(value, chance), chance.below(len(value))
            return ordered[at:] + ordered[:at]

        if all(map(is_turned, seen)):
            assume(f"{words}, and then rotated", is_turned, turned, witness=r"rotat|roteer|draai")


def _assume_own_range(position: Position, seen: Sequence[Any], assume: Assume) -> None:
    """As in a permutation, a list of indexes, or the numbers up to n with one missing."""
    filled = [one for one in seen if one]
    margins = {max(one) - len(one) for one in filled}
    just_count = all(list(one) == [*range(one[0], one[0] + len(one))] for one in filled)
    if just_count or len(filled) < 2 or not -1 <= min(margins) <= max(margins) <= 1:
        return
    margin, least = max(margins), min(map(min, filled))

    def lowered(value: Any, chance: Chance) -> Any:
        most = len(value) + margin
        free = chance.shuffled([one for one in range(min(least, 1), most + 1) if one not in value])
        return with_items(value, (one if one <= most else (free or [most]).pop() for one in value))

    words = f"{position.words} has no item above its length{OFFSETS[margin]}"
    assume(words, lambda value: all(one <= len(value) + margin for one in value), lowered)


def _assume_start(subject: str, filled: Sequence[Any], assume: Assume) -> None:
    """Offsets start at 0, and the digits of a number do not."""
    if len(filled) > 1 and not any(one[0] for one in filled):
        assume(f"{subject} starts with 0", lambda value: not any(value[:1]), _from_zero)
    elif any(0 in one[1:] for one in filled) and max(map(max, filled)) in range(2, 10):
        assume(f"{subject} does not start with 0", lambda value: all(value[:1]))


def _from_zero(value: Any, chance: Chance) -> Any:
    return with_items(value, [0, *value[1:]])


def _assume_counts(subject: str, seen: Sequence[Any], assume: Assume) -> None:
    """Two preconditions that a list hardly has by chance."""

    def has_majority(value: Any) -> bool:
        return 2 * max(Counter(value).values(), default=0) > len(value)

    def with_majority(value: Any, chance: Chance) -> Any:
        half = len(value) // 2 + 1
        return with_items(value, chance.shuffled([*value[:1] * half, *value[half:]]))

    def has_one_unpaired(value: Any) -> bool:
        counts = Counter(value).values()
        return sum(count % 2 for count in counts) == 1 and max(counts) <= most

    def paired(value: Any, chance: Chance) -> Any:
        items = distinct(value)[:4]
        return with_items(value, chance.shuffled([*items, *items[1:]]))

    if sum(len(one) > 2 for one in seen) < 2:
        return
    most = max(count for one in seen for count in Counter(one).values())
    if all(map(has_majority, seen)):
        may_be_chance = all(len(set(one)) <= 2 for one in seen)
        witness = r"majority|half|meerderheid|helft" if may_be_chance else ""
        words = f"one item makes up over half of {subject}"
        assume(words, has_majority, with_majority, witness=witness)
    if all(map(has_one_unpaired, seen)) and max(map(len, seen)) > 3:
        assume(f"all items of {subject} but one come in pairs", has_one_unpaired, paired)


def _assume_mirror(position: Position, seen: Sequence[Any], reading: Reading) -> None:
    def mirrored(value: Any, chance: Chance) -> Any:
        half = value[: len(value) // 2 + 1]
        shared_middle = chance.below(2)
        return half + half[::-1][shared_middle:]

    if any(len(one) > 2 and one == one[::-1] for one in seen):
        words = f"{position.words} is the same backwards"
        reading.assume(position.path, words, lambda value: value == value[::-1], mirrored)


def _whole(item: Any) -> Any:
    return item


def _has_items(least: int) -> Test:
    """An empty list passes: "is not empty" is an assumption of its own."""
    return lambda value: not 0 < len(value) < least


def _has_remainder(rest: int) -> Test:
    return lambda number: number % 2 == rest


def _all_differ(part: Part) -> Test:
    def all_differ(value: Any) -> bool:
        parts = list(map(part, value))
        return all(one not in parts[:at] for at, one in enumerate(parts))

    return all_differ


def _values_differ(value: dict[Any, Any]) -> bool:
    return len(set(value.values())) == len(value)


def _thinner(shape: Collection, part: Part) -> Mend:
    """It draws another item for each that repeats, and leaves it out if that repeats as well."""

    def thinned(value: Any, chance: Chance) -> Any:
        kept: list[Any] = []
        chance.spread = None
        for item in value:
            taken = list(map(part, kept))
            item = shape.item.draw(chance) if part(item) in taken else item
            if part(item) not in taken:
                kept.append(item)
        return with_items(value, kept)

    return thinned
