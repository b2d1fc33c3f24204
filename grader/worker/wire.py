"""Values as they cross the process border: JSON, with a one-key object for each other type.

Encoding never asks a value to compare itself, and decoding builds nothing but plain data.
"""

from __future__ import annotations

import json
import math
import sys
from _json import encode_basestring_ascii, make_encoder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

MAX_FRAME = 16 << 20
_MAX_ITEMS = 500_000
_MAX_DEPTH = 100
_MAX_TEXT = 20_000
_SMALL = 1 << 63


class Opaque:
    """A value that is no plain data, known by its class and its `repr`."""

    __slots__ = ("kind", "text")

    def __init__(self, kind: str, text: str) -> None:
        self.kind = str(kind)
        self.text = str(text)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opaque) and (self.kind, self.text) == (other.kind, other.text)

    def __hash__(self) -> int:
        return hash((self.kind, self.text))

    def __repr__(self) -> str:
        return self.text


class Yielded(list[object]):
    """The first items of an iterator."""


class ListOrTuple(list[object]):
    """An expected value for which either will do."""


class _TooLargeError(Exception):
    pass


def encode(value: object) -> object:
    """Turn a value into data that `dumps` accepts."""
    kind = type(value)
    if kind is bool or kind is str or value is None:
        return value
    if type(value) is int and -_SMALL < value < _SMALL:
        return value
    try:
        return _encode(value, 0, [_MAX_ITEMS])
    except _TooLargeError:
        return {"object": [kind.__name__, f"<{kind.__name__}: too large or endless>"]}


def _encode(value: Any, depth: int, room: list[int]) -> object:
    kind = type(value)
    if kind is int:
        return value if -_SMALL < value < _SMALL else {"int": hex(value)}
    if kind is str or kind is bool or value is None:
        return value
    if kind is float:
        return value if math.isfinite(value) else {"float": repr(value)}
    # A subclass is read through its base, so that no method of the student's takes part.
    if issubclass(kind, list):
        items = _items(list.__iter__(value), list.__len__(value), depth, room)
        if kind is list:
            return items
        return (
            {"iterator": items}
            if kind is Yielded
            else {"sequence": items}
            if kind is ListOrTuple
            else items
        )
    if issubclass(kind, tuple):
        return {"tuple": _items(tuple.__iter__(value), tuple.__len__(value), depth, room)}
    if issubclass(kind, dict):
        ordered = sys.modules["collections"].OrderedDict
        pairs = (ordered if issubclass(kind, ordered) else dict).items(value)
        return {"dict": _items(map(list, pairs), len(pairs), depth, room)}
    for base in (set, frozenset):
        if issubclass(kind, base):
            members = list(base.__iter__(value))
            return {base.__name__: sorted(_items(members, len(members), depth, room), key=repr)}
    return _encode_rare(value, depth, room)


def _items(items: Iterable[object], count: int, depth: int, room: list[int]) -> list[object]:
    room[0] -= count
    if room[0] < 0 or depth > _MAX_DEPTH:
        raise _TooLargeError
    depth += 1
    return [
        item if type(item) is int and -_SMALL < item < _SMALL else _encode(item, depth, room)
        for item in items
    ]


def _encode_rare(value: Any, depth: int, room: list[int]) -> object:
    kind = type(value)
    if kind is Opaque:
        return {"object": [value.kind, value.text]}
    if issubclass(kind, int):
        return _encode(int.__int__(value), depth, room)
    if issubclass(kind, float):
        return _encode(float.__float__(value), depth, room)
    if issubclass(kind, str):
        return str.__str__(value)
    if kind is bytes or kind is bytearray:
        return {kind.__name__: value.decode("latin-1")}
    if kind is complex:
        return {"complex": _encode([value.real, value.imag], depth, room)}
    if kind is range:
        return {"range": _encode([value.start, value.stop, value.step], depth, room)}
    name = (kind.__module__, kind.__name__)
    if name == ("decimal", "Decimal"):
        return {"decimal": str(value)}
    if name == ("fractions", "Fraction"):
        return {"fraction": _encode([value.numerator, value.denominator], depth, room)}
    if name in (("datetime", "date"), ("datetime", "time"), ("datetime", "datetime")):
        return {kind.__name__: value.isoformat()}
    if name == ("datetime", "timedelta"):
        return {"timedelta": [value.days, value.seconds, value.microseconds]}
    numpy = sys.modules.get("numpy")
    if numpy and issubclass(kind, numpy.generic) and type(item := value.item()) is not kind:
        return _encode(item, depth, room)
    return {"object": [kind.__name__, _describe(value)]}


def _describe(value: object) -> str:
    if type(value).__repr__ is object.__repr__:
        return f"<{type(value).__name__} object>"
    try:
        return without_addresses(repr(value)[:_MAX_TEXT])
    except Exception:
        return f"<{type(value).__name__} object>"


def without_addresses(text: str) -> str:
    """Drop memory addresses, which differ from run to run."""
    if " at 0x" not in text:
        return text
    import re

    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def _builder(module: str, name: str) -> Any:
    return getattr(__import__(module), name)


_DECODERS: dict[str, Callable[[Any], object]] = {
    "tuple": tuple,
    "dict": dict,
    "set": set,
    "frozenset": frozenset,
    "iterator": Yielded,
    "sequence": ListOrTuple,
    "int": lambda data: int(data, 16),
    "float": lambda data: math.nan if data == "nan" else float(data),
    "bytes": lambda data: data.encode("latin-1"),
    "bytearray": lambda data: bytearray(data.encode("latin-1")),
    "complex": lambda data: complex(*data),
    "range": lambda data: range(*data),
    "decimal": lambda data: _builder("decimal", "Decimal")(data),
    "fraction": lambda data: _builder("fractions", "Fraction")(int(data[0]), int(data[1])),
    "date": lambda data: _builder("datetime", "date").fromisoformat(data),
    "time": lambda data: _builder("datetime", "time").fromisoformat(data),
    "datetime": lambda data: _builder("datetime", "datetime").fromisoformat(data),
    "timedelta": lambda data: _builder("datetime", "timedelta")(*data),
    "object": lambda data: Opaque(*data),
}


def _untag(fields: dict[str, Any]) -> object:
    if len(fields) == 1:
        for tag in fields:
            if tag in _DECODERS:
                return _DECODERS[tag](fields[tag])
    return fields


_decode = json.JSONDecoder(object_hook=_untag).decode
# The encoder that `json.dumps` would build anew for each of thousands of small frames.
_chunks = make_encoder(
    None, json.JSONEncoder().default, encode_basestring_ascii, None, ":", ",", False, False, True
)


def dumps(data: object) -> bytes:
    """One frame, without its newline. Values inside `data` must have been through `encode`."""
    return "".join(_chunks(data, 0)).encode("ascii")


def loads(frame: bytes) -> Any:
    """Read a frame, with its values rebuilt. Raises ValueError on anything that is none."""
    try:
        return _decode(frame.decode("utf-8"))
    except (TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise ValueError("damaged frame") from error
