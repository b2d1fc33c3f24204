"""The types of value that have no parts."""

import cmath
import math
from collections.abc import Callable
from importlib import import_module
from typing import Any

from grader.script.texts import Tolerance, same_text, unmarked
from grader.script.values.base import (
    Encoding,
    Showing,
    ValueComparison,
    ValueType,
    comes_from,
    kind_of,
)
from grader.script.values.stand_ins import Single, StandIn

SMALL_INTEGER = 1 << 63
"""Below this size, an integer crosses as a JSON number."""
# Python refuses to write longer integers in decimal.
_MAX_DECIMAL_BITS = 14_000
_SINGLE_TOLERANCE = Tolerance(1e-6, 1e-5)


class Constants(ValueType):
    tag, built_in = "constant", bool | None

    def encode(self, value: Any, encoding: Encoding) -> object:
        return value


class _BuiltIn(ValueType):
    def accepts(self, expected: Any, actual: Any) -> bool:
        return type(expected) is type(actual) or (
            kind_of(expected) == kind_of(actual) and not isinstance(actual, StandIn)
        )


class Integers(_BuiltIn):
    tag, built_in = "int", int

    def encode(self, value: Any, encoding: Encoding) -> object:
        number = int.__int__(value)
        return number if -SMALL_INTEGER < number < SMALL_INTEGER else {self.tag: hex(number)}

    def decode(self, data: Any) -> object:
        return int(data, 16)

    def show(self, value: Any, showing: Showing) -> str:
        return hex(value) if value.bit_length() > _MAX_DECIMAL_BITS else repr(value)


class Floats(_BuiltIn):
    tag = "float"
    built_in: Any = float

    def encode(self, value: Any, encoding: Encoding) -> object:
        number = float.__float__(value)
        return number if math.isfinite(number) else {self.tag: repr(number)}

    def decode(self, data: Any) -> object:
        return math.nan if data == "nan" else float(data)

    def equals(self, expected: Any, actual: Any, how: ValueComparison) -> bool:
        if Single in (type(expected), type(actual)) and _SINGLE_TOLERANCE.allows(expected, actual):
            return True
        return how.tolerance.allows(expected, actual)

    def show(self, value: Any, showing: Showing) -> str:
        return repr(value) if math.isfinite(value) else f"float('{value}')"


class Singles(Floats):
    tag, built_in, held_as = "single", (), Single

    def encode(self, value: Any, encoding: Encoding) -> object:
        return {self.tag: repr(float(value))}

    def decode(self, data: Any) -> object:
        return Single(data)


class Complexes(ValueType):
    tag = "complex"

    def recognises(self, kind: type) -> bool:
        return kind is complex

    def encode(self, value: Any, encoding: Encoding) -> object:
        return {self.tag: encoding.many((value.real, value.imag), 2)}

    def decode(self, data: Any) -> object:
        return complex(*data)

    def equals(self, expected: Any, actual: Any, how: ValueComparison) -> bool:
        absolute, relative = how.tolerance
        close = cmath.isclose(expected, actual, rel_tol=relative, abs_tol=absolute)
        return close or (cmath.isnan(expected) and cmath.isnan(actual))


class Strings(_BuiltIn):
    tag, built_in = "str", str

    def encode(self, value: Any, encoding: Encoding) -> object:
        return str.__str__(value)

    def equals(self, expected: Any, actual: Any, how: ValueComparison) -> bool:
        return same_text(expected, actual, how.text)

    def show(self, value: Any, showing: Showing) -> str:
        return repr(unmarked(value))


class Spelled(ValueType):
    """A class of the standard library that a few plain values spell out, and that `==` compares."""

    def __init__(
        self,
        module: str,
        name: str,
        spelled: Callable[[Any], object],
        built: Callable[[Any, Any], object],
    ) -> None:
        self.tag = name.lower()
        self._module, self._name, self._spelled, self._built = module, name, spelled, built

    def recognises(self, kind: type) -> bool:
        return kind.__name__ == self._name and comes_from(kind, self._module, self._name)

    def encode(self, value: Any, encoding: Encoding) -> object:
        return {self.tag: encoding.one(self._spelled(value))}

    def decode(self, data: Any) -> object:
        return self._built(getattr(import_module(self._module), self._name), data)


class Decimals(Spelled):
    def __init__(self) -> None:
        super().__init__("decimal", "Decimal", str, lambda kind, text: kind(text))

    def equals(self, expected: Any, actual: Any, how: ValueComparison) -> bool:
        if expected.is_nan() or actual.is_nan():
            return bool(expected.is_nan() and actual.is_nan())
        return bool(expected == actual and (not how.places or expected.same_quantum(actual)))


def binary(name: str) -> Spelled:
    return Spelled(
        "builtins",
        name,
        lambda data: data.decode("latin-1"),
        lambda kind, text: kind(text, "latin-1"),
    )


def moment(name: str) -> Spelled:
    return Spelled(
        "datetime", name, lambda when: when.isoformat(), lambda kind, text: kind.fromisoformat(text)
    )


def whole_numbers(module: str, name: str, *attributes: str) -> Spelled:
    return Spelled(
        module,
        name,
        lambda value: [getattr(value, attribute) for attribute in attributes],
        lambda kind, numbers: kind(*map(int, numbers)),
    )
