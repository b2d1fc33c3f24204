"""Objects of the program's own classes, and of libraries."""

import enum
import re
import sys
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from grader.script.texts import ANYTHING, abridged, is_pattern, same_text, unmarked
from grader.script.values.base import (
    ABSENT,
    Comparing,
    Difference,
    Encoding,
    Gap,
    Showing,
    ValueComparison,
    ValueType,
    comes_from,
    kind_of,
    worst,
)
from grader.script.values.stand_ins import (
    Described,
    Instance,
    IntMember,
    Member,
    StrMember,
    Unknown,
)

_MAX_TEXT, _MAX_UNKNOWN_TEXT = 20_000, 200
_TEXT_METHODS = {"__repr__": repr, "__str__": str}
# A `repr` with one of these leaves out content, or never had any, as `<Figure with 1 Axes>`.
_INCOMPLETE = r"\.\.\.| at 0x[0-9a-fA-F]|^<(?!class |built-in function )"


class Members(ValueType):
    """Of an enum."""

    tag, held_as, plain = "member", Member, False
    built_in = enum.Enum

    def encode(self, value: Any, encoding: Encoding) -> object:
        kind = value.kind if type(value) is Member else type(value).__name__
        return {self.tag: [kind, str(value.name)]}

    def accepts(self, expected: Any, actual: Any) -> bool:
        member = _member_in(actual)
        return member is not None and member.kind == expected.kind

    def equals(self, expected: Any, actual: Any, how: ValueComparison) -> bool:
        return bool(expected == _member_in(actual))

    def show(self, value: Any, showing: Showing) -> str:
        return f"{value.kind}.{value.name}"


class MixedMembers(ValueType):
    """Of an enum whose members are an `int` or a `str` too. Either side of them will do."""

    tag = "mixed"

    def recognises(self, kind: type) -> bool:
        is_mixed = issubclass(kind, enum.Enum) and issubclass(kind, int | str)
        return is_mixed or kind in (IntMember, StrMember)

    def encode(self, value: Any, encoding: Encoding) -> object:
        member = _member_in(value) or Member(type(value).__name__, value.name)
        return {self.tag: [member.kind, member.name, encoding.one(_bare(value))]}

    def decode(self, data: Any) -> object:
        kind, name, bare = data
        value = IntMember(bare) if isinstance(bare, int) else StrMember(bare)
        value.member = Member(kind, name)
        return value

    def accepts(self, expected: Any, actual: Any) -> bool:
        return True

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        member = _member_in(actual)
        if member is not None and member.kind == expected.member.kind:
            return comparing(expected.member, member)
        return comparing(_bare(expected), actual)

    def show(self, value: Any, showing: Showing) -> str:
        return showing(_bare(value))


def _member_in(value: object) -> Member | None:
    found = value.member if isinstance(value, IntMember | StrMember) else value
    return found if isinstance(found, Member) else None


def _bare(value: int | str) -> int | str:
    return int.__int__(value) if isinstance(value, int) else str.__str__(value)


class Objects(ValueType):
    """Any other object: by the attributes that count, else by its `repr`, else not at all."""

    tag, held_as, plain = "instance", Instance, False
    built_in = object

    def encode(self, value: Any, encoding: Encoding) -> object:
        if type(value) is Instance:
            return self._encoded(value.kind, value.attributes, encoding)
        for height, holder in enumerate(reversed(encoding.holders), 1):
            if holder is value:  # As a child's `parent`.
                kind = type(value).__name__
                return encoding.one(Described(kind, f"<the {kind} that holds this, {height} up>"))
        encoding.holders.append(value)
        try:
            return self._by_content(value, encoding)
        finally:
            encoding.holders.pop()

    def _by_content(self, value: Any, encoding: Encoding) -> object:
        names = _attributes_that_count(value, encoding)
        found: dict[str, object] = {}
        for name in names:
            if name in _TEXT_METHODS:
                if (text := _own_text(value, name)) is not None:
                    found[name] = text
            elif (attribute := getattr(value, name, ABSENT)) is not ABSENT:
                found[name] = attribute
        if names and (len(found) == len(names) or _own_text(value, "__repr__") is None):
            return self._encoded(type(value).__name__, found, encoding)
        return encoding.one(_by_repr(value))

    def decode(self, data: Any) -> object:
        kind, pairs = data
        return Instance(kind, {str(name): value for name, value in pairs})

    def accepts(self, expected: Any, actual: Any) -> bool:
        return isinstance(actual, Instance | Described) and expected.kind == actual.kind

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        if isinstance(actual, Described):
            # It keeps its content under other names, and may still show as the statement does.
            same = same_text(repr(expected), actual.text, comparing.how.text)
            return None if same else Difference(Gap.VALUE, expected, actual)
        differences = []
        for name, value in expected.attributes.items():
            if name not in actual.attributes:
                differences.append(Difference(Gap.VALUE, value, ABSENT, (_place(name),)))
            elif found := comparing(value, actual.attributes[name]):
                differences.append(found.under(_place(name)))
        return worst(differences)

    def show(self, value: Any, showing: Showing) -> str:
        attributes = value.attributes
        if isinstance(attributes.get("__repr__"), str):
            return str(attributes["__repr__"])
        fields = [
            f"{name}={showing(item)}"
            for name, item in attributes.items()
            if name not in _TEXT_METHODS
        ]
        if fields:
            return f"{value.kind}({', '.join(fields)})"
        return f"<{value.kind} {showing(attributes['__str__']) if attributes else 'object'}>"

    def parts(self, value: Any) -> Iterable[object]:
        return list(value.attributes.values())

    def _encoded(self, kind: str, attributes: dict[str, object], encoding: Encoding) -> object:
        return {self.tag: [kind, encoding.many(map(list, attributes.items()), len(attributes))]}


class Descriptions(ValueType):
    """An expected one may be a pattern, which any value of its kind can fit."""

    tag, held_as, plain = "object", Described, False

    def encode(self, value: Any, encoding: Encoding) -> object:
        return {self.tag: [value.kind, value.text]}

    def accepts(self, expected: Any, actual: Any) -> bool:
        if is_pattern(expected.text):
            return kind_of(expected) == kind_of(actual)
        return super().accepts(expected, actual)

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        if not is_pattern(expected.text):
            same = same_text(expected.text, actual.text, comparing.how.text)
            return None if same else Difference(Gap.VALUE, expected, actual)
        if same_text(expected.text, text := comparing.show(actual), comparing.how.text):
            return None
        sides = (unmarked(expected.text), abridged(text, expected.text))
        wanted, got = (Described(expected.kind, side) for side in sides)
        return Difference(Gap.VALUE, wanted, got)

    def show(self, value: Any, showing: Showing) -> str:
        if value.text == ANYTHING:
            return f"<{value.kind} ...>"
        return unmarked(value.text) if is_pattern(value.text) else str(value.text)


class Unknowns(Descriptions):
    tag, held_as = "unknown", Unknown  # type: ignore[assignment]

    def accepts(self, expected: Any, actual: Any) -> bool:
        return kind_of(expected) == kind_of(actual)

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        return Difference(Gap.VALUE, expected, actual)


def described(value: object) -> Described:
    """By its `repr`, whatever that leaves out."""
    kind = type(value).__name__
    text = _own_text(value, "__repr__")
    return Described(
        kind, f"<{kind} object>" if text is None else without_addresses(text[:_MAX_TEXT])
    )


def without_addresses(text: str) -> str:
    """Memory addresses differ from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text) if " at 0x" in text else text


def _by_repr(value: Any) -> Described | Unknown:
    if comes_from(type(value), "pathlib", "PurePath"):  # Each platform has its own class.
        return Described("Path", f"Path({value.as_posix()!r})")
    kind, text = type(value).__name__, _own_text(value, "__repr__")
    if text is not None and len(text) < _MAX_TEXT and not re.search(_INCOMPLETE, text):
        return Described(kind, text)
    shown = f"<{kind} object>" if text is None else without_addresses(text[:_MAX_UNKNOWN_TEXT])
    return Unknown(kind, shown)


def _attributes_that_count(value: Any, encoding: Encoding) -> tuple[str, ...]:
    kind = type(value)
    if kind.__name__ in encoding.views:
        return encoding.views[kind.__name__].attributes
    if kind is SimpleNamespace:
        return tuple(sorted(vars(value)))
    if hasattr(kind, "__dataclass_fields__"):
        fields = sys.modules["dataclasses"].fields  # The program has imported it.
        return tuple(
            field.name for field in fields(value) if field.compare and field.name[0] != "_"
        )
    return ()


def _own_text(value: object, method: str) -> str | None:
    """None where the class has no text of its own."""
    inherited = (
        getattr(type(value), name) is getattr(object, name) for name in {method, "__repr__"}
    )
    if all(inherited):
        return None
    try:
        return str.__str__(_TEXT_METHODS[method](value))
    except Exception:
        return None


def _place(attribute: str) -> str:
    return f".{attribute}()" if attribute in _TEXT_METHODS else f".{attribute}"
