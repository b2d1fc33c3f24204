"""The table of value types, and what goes through it: encode, decode, compare and show."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from grader.script.values import arrays, containers, figures, objects, scalars
from grader.script.values.base import Difference, Gap, ValueComparison, ValueType, View, kind_of
from grader.script.values.scalars import SMALL_INTEGER
from grader.script.values.stand_ins import Described, Unknown

_MAX_ITEMS = 500_000
_MAX_DEPTH = 100

# The first entry that recognises a class decides. A new type of value is one more entry.
TYPES: tuple[ValueType, ...] = (
    scalars.Constants(),
    objects.MixedMembers(),
    scalars.Integers(),
    scalars.Floats(),
    scalars.Singles(),
    scalars.Strings(),
    containers.Lists(),
    containers.NamedTuples(),
    containers.Tuples(),
    containers.Dicts(),
    containers.Sets(set),
    containers.Sets(frozenset),
    containers.Iterators(),
    containers.ListsOrTuples(),
    scalars.Complexes(),
    scalars.Decimals(),
    scalars.binary("bytes"),
    scalars.binary("bytearray"),
    scalars.moment("date"),
    scalars.moment("time"),
    scalars.moment("datetime"),
    scalars.whole_numbers("builtins", "range", "start", "stop", "step"),
    scalars.whole_numbers("fractions", "Fraction", "numerator", "denominator"),
    scalars.whole_numbers("datetime", "timedelta", "days", "seconds", "microseconds"),
    arrays.NumpyScalars(),
    arrays.PandasScalars(),
    arrays.Arrays(),
    arrays.Tables(),
    figures.Plots(),
    figures.Canvases(),
    containers.OtherContainers(),
    objects.Members(),
    objects.Descriptions(),
    objects.Unknowns(),
    objects.Objects(),
)
_BY_TAG = {entry.tag: entry for entry in TYPES}
_BY_CLASS = {entry.held_as: entry for entry in TYPES if entry.held_as}
_BY_CLASS |= {kind: _BY_TAG[kind.__name__] for kind in (int, float, str, list, tuple, dict, set)}


class _TooLargeError(Exception):
    pass


class Encoder:
    """Turns values into JSON data. `views` says what counts of the program's own objects.

    Without views, what is not plain goes by its `repr`, as in tests that spell out their answers.
    """

    def __init__(self, views: Sequence[View] | None = ()) -> None:
        self.views: Mapping[str, View] = {view.kind: view for view in views or ()}
        self.holders: list[object] = []
        self.by_repr = views is None
        self._entries = dict(_BY_CLASS)
        self._room = self._depth = 0

    def __call__(self, value: Any) -> object:
        kind = type(value)
        if kind is bool or kind is str or (kind is int and -SMALL_INTEGER < value < SMALL_INTEGER):
            return value
        self._room, self._depth = _MAX_ITEMS, 0
        try:
            return self.one(value)
        except _TooLargeError:
            cut = Described if self.by_repr else Unknown
            return self.one(cut(kind.__name__, f"<{kind.__name__}: too large or endless>"))

    def one(self, value: Any) -> object:
        kind = type(value)
        # Most values are these two, and the way through the table takes twice as long.
        if kind is list:
            return self.many(value, len(value))
        if kind is tuple:
            return {"tuple": self.many(value, len(value))}
        if (entry := self._entries.get(kind)) is None:
            # Where the statement specifies a class, a student may write it as a named tuple.
            view = self.views.get(kind.__name__) if issubclass(kind, tuple) else None
            entry = _BY_TAG["instance"] if view and view.attributes else _entry_for(kind)
            if self.by_repr and not entry.plain:
                return self.one(objects.described(value))
            if type(kind) is type:  # Looking up a class with a metaclass could ask that to compare.
                self._entries[kind] = entry
        return entry.encode(value, self)

    def many(self, items: Iterable[object], count: int) -> list[object]:
        self._room -= count
        if self._room < 0 or self._depth > _MAX_DEPTH:
            raise _TooLargeError
        self._depth += 1
        encoded = [
            item
            if type(item) is str or (type(item) is int and -SMALL_INTEGER < item < SMALL_INTEGER)
            else self.one(item)
            for item in items
        ]
        self._depth -= 1
        return encoded

    def require_room(self, count: int) -> None:
        if count > self._room:
            raise _TooLargeError


def encode(value: object) -> object:
    return Encoder()(value)


def decode(fields: dict[str, Any]) -> object:
    """For each JSON object, from the inside out. One that is no tagged value stays as it is."""
    if len(fields) == 1:
        for tag in fields:
            if tag == "tuple":
                return tuple(fields[tag])
            if tag in _BY_TAG:
                return _BY_TAG[tag].decode(fields[tag])
    return fields


class _Comparer:
    def __init__(self, how: ValueComparison) -> None:
        self.how = how
        # Asking whether only the order is wrong compares parts again, and so at every depth.
        self._known: dict[tuple[int, int], tuple[Difference, object, object]] = {}

    def show(self, value: object) -> str:
        return show(value)

    def __call__(self, expected: object, actual: object) -> Difference | None:
        if known := self._known.get(pair := (id(expected), id(actual))):
            return known[0]
        if not self.how.number_types and {type(expected), type(actual)} == {int, float}:
            with contextlib.suppress(OverflowError):
                return scalars.Floats().compare(expected, actual, self)
        entry = _entry_for(type(expected))
        if entry.accepts(expected, actual):
            found = entry.compare(expected, actual, self)
            if found and found.path:
                self._known[pair] = found, expected, actual
            return found
        same_kind = isinstance(actual, Unknown) and kind_of(actual) == kind_of(expected)
        return Difference(Gap.VALUE if same_kind else Gap.TYPE, expected, actual)


def difference(expected: object, actual: object, how: ValueComparison) -> Difference | None:
    """Where two decoded values differ, by type and content, at any depth."""
    return _Comparer(how)(expected, actual)


def show(value: object, foreign: Callable[[object], str] = repr) -> str:
    """`foreign` writes an object of the judge's own process that the table has no type for."""
    entry = _entry_for(type(value))
    if not entry.plain and type(value) is not entry.held_as:
        return foreign(value)
    return entry.show(value, lambda part: show(part, foreign))


def is_plain(value: object) -> bool:
    """Whether a check's own code can use this decoded value in place of the real one."""
    return _entry_for(type(value)).plain


def parts_of(value: object) -> Iterator[object]:
    """A decoded value, and all that it holds at any depth."""
    yield value
    for part in _entry_for(type(value)).parts(value):
        yield from parts_of(part)


def _entry_for(kind: type) -> ValueType:
    return _BY_CLASS.get(kind) or next(entry for entry in TYPES if entry.recognises(kind))
