"""Shapes that choose between others, or are made of others."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.guesses import Reading, Rebuild, Trait, ValueShape
from grader.recorder.inputs.space.positions import (
    UNASKED,
    Position,
    Role,
    distinct,
    family_of,
    found_at,
    items_of,
    with_items,
)

# A right program may try every order of the items, which for 9 still takes under a second.
_LONGEST_FLAT, _LONGEST, _LONGEST_INNER, _LONGEST_EVER, _ASKED = 9, 7, 4, 20, 9
_TRIES_TO_FILL = 3


class Choice(ValueShape):
    """One of a few values."""

    def __init__(self, options: Sequence[Any]) -> None:
        self.options = options

    def draw(self, chance: Chance) -> Any:
        if chance.spread is None or len(self.options) <= chance.spread:
            return chance.pick(self.options)
        return self.options[(chance.offset + chance.below(chance.spread)) % len(self.options)]

    def smaller(self, value: Any) -> Iterator[Any]:
        return iter(self.options[:1])

    def fits(self, text: str) -> bool:
        return text.casefold() in map(str.casefold, self.options)


class Seeds(ValueShape):
    def __init__(self, shown: Sequence[int]) -> None:
        self._shown = shown

    def draw(self, chance: Chance) -> int:
        return chance.pick(self._shown) if chance.one_in(3) else chance.below(10_000)


class Union(ValueShape):
    """Values of several families. `weighted` has each as often as the examples do.

    Unless they are `mixed` in some example, one input has one family.
    """

    def __init__(
        self, by_family: dict[str, ValueShape], weighted: Sequence[str], mixed: bool
    ) -> None:
        self._by_family, self._weighted, self._mixed = by_family, [*weighted, *by_family], mixed

    @property
    def leaf(self) -> ValueShape:
        return next(shape for shape in self._by_family.values() if not isinstance(shape, Nested))

    def draw(self, chance: Chance) -> Any:
        family = chance.pick(self._weighted)
        if not self._mixed:
            family = chance.families.setdefault(id(self), family)
        return self._by_family[family].draw(chance)

    def vary(self, value: Any, chance: Chance) -> Any:
        shape = self._by_family.get(family_of(value))
        is_anew = not shape or (self._mixed and chance.one_in(4))
        return shape.vary(value, chance) if shape and not is_anew else self.draw(chance)

    def parts(self, value: Any) -> Iterator[tuple[ValueShape, Any, Rebuild]]:
        if shape := self._by_family.get(family_of(value)):
            yield shape, value, lambda other: other


class Nested(ValueShape):
    """A list in a list, which is like the one around it."""

    def __init__(self, outer: Callable[[], ValueShape]) -> None:
        self._outer = outer

    def draw(self, chance: Chance) -> Any:
        size, chance.size = chance.size, min(chance.size - 1, _LONGEST_INNER - 1)
        inner = self._outer()
        assert isinstance(inner, Collection)
        value = inner.draw(chance) if chance.size else inner.of_leaves(chance)
        chance.size = size
        return value

    def smaller(self, value: Any) -> Iterator[Any]:
        return iter([*value[:1], *(part for part in self._outer().smaller(value) if part)])


class Record(ValueShape):
    """A fixed number of parts, each with a shape of its own. `like` is one such value."""

    def __init__(self, like: Any, shapes: Sequence[ValueShape]) -> None:
        self._like, self.shapes = like, shapes

    def draw(self, chance: Chance) -> Any:
        return self._of([shape.draw(chance) for shape in self.shapes])

    def vary(self, value: Any, chance: Chance) -> Any:
        if not (parts := list(self.parts(value))):
            return value
        shape, part, rebuild = chance.pick(parts)
        return rebuild(shape.vary(part, chance))

    def parts(self, value: Any) -> Iterator[tuple[ValueShape, Any, Rebuild]]:
        parts = [value[key] for key in self._like] if type(value) is dict else list(value)
        for at, (shape, part) in enumerate(zip(self.shapes, parts, strict=True)):
            if part is not UNASKED:
                yield shape, part, partial(self._with, parts, at)

    def _with(self, parts: list[Any], at: int, part: Any) -> Any:
        return self._of([*parts[:at], part, *parts[at + 1 :]])

    def _of(self, parts: list[Any]) -> Any:
        if type(self._like) is dict:
            return dict(zip(self._like, parts, strict=True))
        return with_items(self._like, parts)


class Collection(ValueShape):
    """Any number of items of one shape: a list, tuple, set or text, or with `values` a dict."""

    def __init__(
        self,
        seen: Sequence[Any],
        position: Position,
        reading: Reading,
        item: ValueShape,
        values: ValueShape | None = None,
    ) -> None:
        self.item, self._values, self._role = item, values, position.role
        self._empties = [kind() for kind in dict.fromkeys(map(type, seen))]
        is_flat = not values and not isinstance(item, Record | Collection | Union)
        outer = max(_LONGEST_FLAT if is_flat else _LONGEST, reading.landmarks.length)
        self._lengths = sorted({min(len(value), 2 * _LONGEST_EVER) for value in seen})
        usual = _LONGEST_INNER if position.repeats else outer
        self._longest = min(max(self._lengths[-1], usual), _LONGEST_EVER)
        self._filled = self._fixed = None
        if position.role is Role.NONE or position.role is Role.LINES:
            self._filled = reading.guess(position, Trait.NOT_EMPTY, bool)
        self._may_be_empty = not all(seen) and position.role is not Role.STATEMENTS
        if position.role is Role.NONE and _has_fixed_length(seen, position, reading):
            length = len(seen[0])
            self._fixed = reading.guess(
                position,
                Trait.LENGTH,
                lambda value: len(value) == length,
                lambda value, chance: self.resized(value, length, chance),
                count=length,
            )

    def draw(self, chance: Chance) -> Any:
        length = chance.length(1, self._longest)
        if self._role is Role.ASKED_LINES:
            length = max(_ASKED, self._longest)
        elif chance.strays(self._filled) or (self._may_be_empty and chance.one_in(8)):
            length = 0
        elif (self._fixed and self._fixed not in chance.free) or chance.one_in(6):
            length = chance.pick(self._lengths) or 1
        return self.resized(chance.pick(self._empties), length, chance)

    def vary(self, value: Any, chance: Chance) -> Any:
        if not value or chance.strays(self._filled):
            return self.draw(chance)
        entries = self._entries_of(value)
        chance.earlier += entries[:_LONGEST_EVER]
        chance.families[id(self.item)] = family_of(items_of(value)[0])
        at, other = chance.below(len(entries)), chance.below(len(entries))
        match chance.below(8):  # One is left out, added, repeated or moved; or else changed.
            case 0 if len(entries) > 1:
                del entries[at]
            case 1 if len(entries) < self._longest:
                entries.insert(at + chance.below(2), self._entry(chance))
            case 2:
                entries[at] = entries[other]
            case 3:
                entries[at], entries[other] = entries[other], entries[at]
            case 4:
                entries[:other] = [entries[at]] * other
            case _ if self._values:
                entries[at] = entries[at][0], self._values.vary(entries[at][1], chance)
            case _:
                entries[at] = self.item.vary(entries[at], chance)
        return with_items(value, entries)

    def smaller(self, value: Any) -> Iterator[Any]:
        entries = self._entries_of(value)
        half = len(entries) // 2
        if half > 1:
            yield from (with_items(value, entries[:half]), with_items(value, entries[half:]))
        if len(entries) > 1 or self._role in (Role.NONE, Role.LINES):
            for at in range(min(len(entries), _LONGEST_EVER)):
                yield with_items(value, entries[:at] + entries[at + 1 :])

    def parts(self, value: Any) -> Iterator[tuple[ValueShape, Any, Rebuild]]:
        entries = self._entries_of(value)

        def rebuilt(at: int, part: Any) -> Any:
            entry = (entries[at][0], part) if self._values else part
            return with_items(value, [*entries[:at], entry, *entries[at + 1 :]])

        for at, entry in enumerate(entries[:_LONGEST_EVER]):
            yield (
                self._values or self.item,
                entry[1] if self._values else entry,
                partial(rebuilt, at),
            )

    def of_leaves(self, chance: Chance) -> Any:
        """With one item that is no list."""
        assert isinstance(self.item, Union)
        return with_items(self._empties[0], [self.item.leaf.draw(chance)])

    def resized(self, value: Any, length: int, chance: Chance) -> Any:
        """A set or a dict stays smaller where too few different items come up."""
        entries = self._entries_of(value)[:length]
        for _ in range(_TRIES_TO_FILL):
            missing = length - len(with_items(value, entries))
            entries += [self._entry(chance) for _ in range(missing)]
        return with_items(value, entries)

    def _entries_of(self, value: Any) -> list[Any]:
        return list(value.items()) if self._values else items_of(value)

    def _entry(self, chance: Chance) -> Any:
        item = self.item.draw(chance)
        return (item, self._values.draw(chance)) if self._values else item


def _has_fixed_length(seen: Sequence[Any], position: Position, reading: Reading) -> bool:
    """Two examples have one length by chance, so then something else must name that number."""
    length, prose = len(seen[0]), reading.prose
    if any(len(value) != length for value in seen) or not length:
        return False
    examples = len(distinct(found_at(position.path, example) for example in reading.examples))
    is_named = length in prose.numbers or (length > 2 and length in reading.landmarks.numbers)
    is_named |= type(seen[0]) is str and seen[0].isdigit()
    is_open = any(1 < least < length for least in prose.least_counts)
    return is_named or (examples > 2 and not is_open) or (prose.is_silent and examples > 1)
