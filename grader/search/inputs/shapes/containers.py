"""Shapes that are made of other shapes."""

from collections.abc import Sequence
from typing import Any

from grader.search.inputs.chance import Assumed, Chance
from grader.search.inputs.positions import Position, distinct, family_of, items_of, with_items
from grader.search.inputs.reading import Reading, Shape

# A right program may try every order of the items, which for 9 still takes under a second.
_LONGEST_FLAT, _LONGEST, _LONGEST_INNER, _LONGEST_EVER = 9, 7, 4, 20
_EMPTY_ONE_IN = 8
_TRIES_TO_FILL = 3


class Choice(Shape):
    """One of a few values. Where that is only assumed, `otherwise` gives the rest."""

    def __init__(
        self, options: Sequence[Any], assumption: Assumed = None, otherwise: Shape | None = None
    ) -> None:
        self._options, self._assumption, self._otherwise = options, assumption, otherwise

    def draw(self, chance: Chance) -> Any:
        if self._otherwise and not chance.keeps(self._assumption) and chance.one_in(2):
            return self._otherwise.draw(chance)
        start = chance.below(len(self._options)) if chance.spread is None else 0
        return chance.pick(self._options[start:][: chance.spread])


class Union(Shape):
    """Values of several families. `weighted` has each as often as the examples do."""

    def __init__(self, by_family: dict[str, Shape], weighted: Sequence[str]) -> None:
        self.by_family, self._weighted = by_family, weighted

    def draw(self, chance: Chance) -> Any:
        return self.by_family[chance.pick(self._weighted)].draw(chance)

    def vary(self, value: Any, chance: Chance) -> Any:
        return self.by_family[family_of(value)].vary(value, chance)


class Record(Shape):
    """A fixed number of parts, each with a shape of its own. `like` is one such value."""

    def __init__(self, like: Any, parts: Sequence[Shape]) -> None:
        self._like, self.parts = like, parts

    def draw(self, chance: Chance) -> Any:
        return self._of([part.draw(chance) for part in self.parts])

    def vary(self, value: Any, chance: Chance) -> Any:
        parts = [value[key] for key in self._like] if type(value) is dict else list(value)
        if parts:
            at = chance.below(len(parts))
            parts[at] = self.parts[at].vary(parts[at], chance)
        return self._of(parts)

    def _of(self, parts: list[Any]) -> Any:
        if type(self._like) is dict:
            return dict(zip(self._like, parts, strict=True))
        return with_items(self._like, parts)


class Collection(Shape):
    """Any number of items of one shape: a list, a tuple, a set, or with `values` a dict."""

    def __init__(
        self,
        seen: Sequence[Any],
        position: Position,
        reading: Reading,
        item: Shape,
        values: Shape | None = None,
    ) -> None:
        self.item, self._values = item, values
        self._types = list(dict.fromkeys(map(type, seen)))
        lengths = sorted(set(map(len, seen)))
        is_flat = not values and not isinstance(item, Record | Collection | Union)
        outer = max(_LONGEST_FLAT if is_flat else _LONGEST, reading.landmarks.length)
        usual = _LONGEST_INNER if position.repeats else outer
        self._longest = min(max(lengths[-1], usual), _LONGEST_EVER)
        path, subject = position.path, position.words
        self._filled = reading.assume(path, f"{subject} is not empty", bool, seen=seen)
        self._length, self._fixed = lengths[0], None
        are_steps = isinstance(item, Union) and all(
            "template" in family for family in item.by_family
        )
        if len(lengths) == 1 and len(distinct(seen)) > 1 and not are_steps:
            self._fixed = reading.assume(
                path,
                f"{subject} has {self._length} item{'s' if self._length > 1 else ''}",
                lambda value: len(value) == self._length or not value,
                lambda value, chance: self.resized(value, self._length, chance),
                seen=seen,
            )

    def draw(self, chance: Chance) -> Any:
        length = chance.length(1, self._longest)
        if not chance.keeps(self._filled) and chance.one_in(_EMPTY_ONE_IN):
            length = 0
        elif chance.keeps(self._fixed):
            length = self._length
        return self.resized(chance.pick(self._types)(), length, chance)

    def vary(self, value: Any, chance: Chance) -> Any:
        if not value:
            return self.draw(chance)
        items = self._entries_of(value)
        at, other = chance.below(len(items)), chance.below(len(items))
        match chance.below(6):  # One is left out, added, repeated or moved; or else changed.
            case 0:
                del items[at]
            case 1:
                items.insert(at, self._entry(chance))
            case 2:
                items.insert(at, items[other])
            case 3:
                items[at], items[other] = items[other], items[at]
            case _ if self._values:
                items[at] = items[at][0], self._values.vary(items[at][1], chance)
            case _:
                items[at] = self.item.vary(items[at], chance)
        return type(value)(items)

    def resized(self, value: Any, length: int, chance: Chance) -> Any:
        """A set or a dict stays smaller where too few different items come up."""
        items = self._entries_of(value)[:length]
        for _ in range(_TRIES_TO_FILL):
            missing = length - len(type(value)(items))
            items += [self._entry(chance) for _ in range(missing)]
        return type(value)(items)

    def _entries_of(self, value: Any) -> list[Any]:
        return list(value.items()) if self._values else items_of(value)

    def _entry(self, chance: Chance) -> Any:
        item = self.item.draw(chance)
        return (item, self._values.draw(chance)) if self._values else item
