"""The containers of the standard library.

A subclass of a built-in one is read through its base, so that no method of the student's runs.
"""

import collections
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from grader.script.values.base import (
    ABSENT,
    Comparing,
    Difference,
    Encoding,
    Gap,
    Showing,
    ValueType,
    comes_from,
    kind_of,
    worst,
)
from grader.script.values.stand_ins import Items, ListOrTuple, NamedFields, Unknown, Yielded

_MAX_SEARCHED = 200


class Lists(ValueType):
    tag = "list"
    built_in: Any = list

    def encode(self, value: Any, encoding: Encoding) -> object:
        return encoding.many(list.__iter__(value), list.__len__(value))

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        return _sequence_difference(expected, actual, comparing)

    def show(self, value: Any, showing: Showing) -> str:
        return f"[{', '.join(map(showing, value))}]"

    def parts(self, value: Any) -> Iterable[object]:
        return list(value)


class _TaggedLists(Lists):
    built_in = ()

    def encode(self, value: Any, encoding: Encoding) -> object:
        return {self.tag: super().encode(value, encoding)}

    def decode(self, data: Any) -> object:
        return self.held_as(data)


class Iterators(_TaggedLists):
    tag, held_as = "iterator", Yielded

    def show(self, value: Any, showing: Showing) -> str:
        return f"iter({super().show(value, showing)})"


class ListsOrTuples(_TaggedLists):
    tag, held_as = "sequence", ListOrTuple

    def accepts(self, expected: Any, actual: Any) -> bool:
        return kind_of(actual) in ("list", "tuple")


class Tuples(Lists):
    tag, built_in = "tuple", tuple

    def encode(self, value: Any, encoding: Encoding) -> object:
        return {"tuple": encoding.many(tuple.__iter__(value), tuple.__len__(value))}

    def decode(self, data: Any) -> object:
        return tuple(data)

    def accepts(self, expected: Any, actual: Any) -> bool:
        return isinstance(actual, tuple)

    def show(self, value: Any, showing: Showing) -> str:
        return f"({', '.join(map(showing, value))}{',' * (len(value) == 1)})"


class NamedTuples(Tuples):
    """A plain tuple will do for one. Of two named ones, a field must also stand in its place."""

    tag, held_as = "named", NamedFields

    def recognises(self, kind: type) -> bool:
        return issubclass(kind, tuple) and isinstance(getattr(kind, "_fields", None), tuple)

    def encode(self, value: Any, encoding: Encoding) -> object:
        held = type(value) is NamedFields
        kind, names = (value.kind, value.names) if held else (type(value).__name__, value._fields)
        items = encoding.many(tuple.__iter__(value), tuple.__len__(value))
        return {self.tag: [kind, list(map(str, names)), items]}

    def decode(self, data: Any) -> object:
        kind, names, items = data
        if len(names) != len(items):
            return tuple(items)
        value = NamedFields(items)
        value.kind, value.names = str(kind), tuple(map(str, names))
        return value

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        found = super().compare(expected, actual, comparing)
        names = actual.names if type(actual) is NamedFields else expected.names
        if not found and names != expected.names and set(names) == set(expected.names):
            return Difference(Gap.ORDER, expected, actual)
        return found

    def show(self, value: Any, showing: Showing) -> str:
        fields = (f"{name}={showing(item)}" for name, item in zip(value.names, value, strict=True))
        return f"{value.kind}({', '.join(fields)})"


class Dicts(ValueType):
    tag, built_in = "dict", dict

    def encode(self, value: Any, encoding: Encoding) -> object:
        ordered = issubclass(type(value), collections.OrderedDict)
        pairs = (collections.OrderedDict if ordered else dict).items(value)
        return {"dict": encoding.many(map(list, pairs), len(pairs))}

    def decode(self, data: Any) -> object:
        return _unless_merged(dict(data), data)

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        if expected.keys() == actual.keys():
            found = worst(self._differences(expected, actual, comparing))
        elif _unpaired(expected.items(), actual.items(), comparing):
            return self._other_keys(expected, actual, comparing)
        else:
            found = None
        if not found and comparing.how.ordered and comparing(list(expected), list(actual)):
            return Difference(Gap.ORDER, expected, actual)
        return found

    def show(self, value: Any, showing: Showing) -> str:
        pairs = (f"{showing(key)}: {showing(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"

    def parts(self, value: Any) -> Iterable[object]:
        return [*value, *value.values()]

    @staticmethod
    def _differences(expected: Any, actual: Any, comparing: Comparing) -> Iterator[Difference]:
        own = {key: key for key in actual}
        for key, item in expected.items():
            if found := comparing(key, own[key]):
                yield found
            elif found := comparing(item, actual[key]):
                yield found.under(f"[{key!r}]")

    @staticmethod
    def _other_keys(expected: Any, actual: Any, comparing: Comparing) -> Difference:
        kinds = [set(map(kind_of, keys)) for keys in (expected, actual)]
        if expected and actual and kinds[0].isdisjoint(kinds[1]):
            return Difference(Gap.TYPE, next(iter(expected)), next(iter(actual)))
        match _unpaired(expected, actual, comparing):
            case (key, other) if other is ABSENT:
                return Difference(Gap.VALUE, expected[key], ABSENT, (f"[{key!r}]",))
            case (_, key):
                return Difference(Gap.VALUE, ABSENT, actual[key], (f"[{key!r}]",))
        return Difference(Gap.VALUE, expected, actual)


class Sets(ValueType):
    def __init__(self, base: type[set[Any]] | type[frozenset[Any]]) -> None:
        self.tag, self.built_in = base.__name__, base

    def encode(self, value: Any, encoding: Encoding) -> object:
        members = list(self.built_in.__iter__(value))
        return {self.tag: sorted(encoding.many(members, len(members)), key=repr)}

    def decode(self, data: Any) -> object:
        return _unless_merged(self.built_in(data), data)

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        if expected == actual:
            own = {member: member for member in actual}
            return worst(
                comparing(wanted, own[wanted]) for wanted in sorted(expected, key=_sort_key)
            )
        pair = _unpaired(expected, actual, comparing)
        return Difference(Gap.VALUE, *pair) if pair else None

    def show(self, value: Any, showing: Showing) -> str:
        shown = sorted(map(showing, value), key=lambda text: (len(text), text))
        members = "{" + ", ".join(shown) + "}" if shown else ""
        return members if members and self.built_in is set else f"{self.tag}({members})"

    def parts(self, value: Any) -> Iterable[object]:
        return list(value)


class OtherContainers(ValueType):
    """Those that are known by their kind and their items. A mapping's one item is a dict."""

    tag, held_as, plain = "items", Items, False
    _MAPPINGS = ("ChainMap", "UserDict", "mappingproxy")
    _KINDS = (
        ("collections", "deque", "ChainMap", "UserDict", "UserList", "UserString"),
        ("builtins", "dict_keys", "dict_values", "dict_items", "mappingproxy", "memoryview"),
        ("array", "array"),
        ("queue", "Queue"),
        ("pandas", "Index", "ExtensionArray"),
    )

    def recognises(self, kind: type) -> bool:
        return any(comes_from(kind, *names) for names in self._KINDS)

    def encode(self, value: Any, encoding: Encoding) -> object:
        kind, items = (value.kind, value.items) if type(value) is Items else self._read(value)
        return {self.tag: [kind, encoding.many(items, len(items))]}

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        if expected.kind in self._MAPPINGS and len(expected.items) == len(actual.items) == 1:
            return comparing(expected.items[0], actual.items[0])
        found = _sequence_difference(expected.items, actual.items, comparing)
        # A dict's order is no part of its views either, unless the exercise says so.
        free_order = expected.kind.startswith("dict_") and not comparing.how.ordered
        if found and free_order and not _unpaired(expected.items, actual.items, comparing):
            return None
        return found

    def show(self, value: Any, showing: Showing) -> str:
        inner = showing(value.items)
        return f"{value.kind}({inner[1:-1] if value.kind in self._MAPPINGS else inner})"

    def parts(self, value: Any) -> Iterable[object]:
        return list(value.items)

    def _read(self, value: Any) -> tuple[str, list[object]]:
        kind = next(
            name
            for module, *names in self._KINDS
            for name in names
            if comes_from(type(value), module, name)
        )
        if kind in self._MAPPINGS:
            return kind, [dict(value)]
        if kind == "Queue":
            by_priority = comes_from(type(value), "queue", "PriorityQueue")
            return type(value).__name__, (sorted if by_priority else list)(value.queue)
        if kind == "deque":
            return kind, list(collections.deque.__iter__(value))
        if kind in ("UserList", "UserString"):
            return kind, list(value.data)
        return kind, value.tolist() if hasattr(value, "tolist") else list(value)


def _sequence_difference(
    expected: Sequence[object], actual: Sequence[object], comparing: Comparing
) -> Difference | None:
    differences = (
        found.under(_name_at(expected, at))
        for at, pair in enumerate(zip(expected, actual, strict=False))
        if (found := comparing(*pair))
    )
    if len(expected) != len(actual):
        end = min(len(expected), len(actual))
        wanted, got = (side[end] if end < len(side) else ABSENT for side in (expected, actual))
        beyond = Difference(Gap.VALUE, wanted, got, (f"[{end}]",))
        return next(differences, beyond)._replace(gap=Gap.VALUE)
    first = worst(differences)
    if first and first.gap > Gap.ORDER and not _unpaired(expected, actual, comparing):
        return first._replace(gap=Gap.ORDER)
    return first


def _name_at(sequence: object, position: int) -> str:
    return f".{sequence.names[position]}" if isinstance(sequence, NamedFields) else f"[{position}]"


def _unpaired(
    expected: Collection[Any], actual: Collection[Any], comparing: Comparing
) -> tuple[object, object] | None:
    """A member that has no partner, beside ABSENT. Members need not be comparable with `<`."""
    unpaired = sorted(actual, key=_sort_key, reverse=True)
    for member in sorted(expected, key=_sort_key):
        # Partners stand near each other in this order, so a long search would find none.
        near = reversed(range(len(unpaired))[-_MAX_SEARCHED:])
        partner = next((at for at in near if not comparing(member, unpaired[at])), None)
        if partner is None:
            return member, ABSENT
        del unpaired[partner]
    return (ABSENT, unpaired[-1]) if unpaired else None


def _sort_key(member: object) -> tuple[float, str]:
    """A fixed order, in which numbers that are close stay close."""
    if isinstance(member, float) and not math.isnan(member):
        return member, ""
    try:
        return 0, repr(member)
    except ValueError:  # An integer too long to print.
        return 0, ""


def _unless_merged(container: Collection[object], members: Collection[object]) -> object:
    """Keys that only their identity told apart have become one here, so something is lost."""
    if len(container) == len(members):
        return container
    kind = type(container).__name__
    return Unknown(kind, f"<{kind} with members that look alike>")
