"""Values that a test file writes as Python. They are read, and nothing is run."""

import ast
import collections
import datetime
import decimal
import fractions
import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

from grader.course.dodona.errors import invalid
from grader.script.values import Described

_BUILDERS: dict[str, Callable[..., object]] = {
    **{kind.__name__: kind for kind in (set, frozenset, list, tuple, dict, float, complex, range)},
    **{kind.__name__: kind for kind in (bytearray, decimal.Decimal, fractions.Fraction)},
    **{name: getattr(datetime, name) for name in ("date", "time", "datetime", "timedelta")},
    **dict.fromkeys(("Counter", "OrderedDict"), collections.OrderedDict),
}
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Div: operator.truediv}
_CONSTANTS = {
    "inf": math.inf,
    "nan": math.nan,
    "NotImplemented": Described("NotImplementedType", "NotImplemented"),
}


def hashable(value: object) -> object:
    """The form that a value has as a key or as a member of a set."""
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(hashable, value)) if isinstance(value, list | tuple) else value


def read_value(text: str, casts: Mapping[str, Callable[[Any], object]] | None = None) -> object:
    """A call of an unknown class stands for an object with that `repr`. Raises ValueError."""
    text = text.strip()
    builders = {**_BUILDERS, **(casts or {})}

    def value(node: ast.expr | None) -> Any:
        match node:
            case ast.Constant(constant) if constant is not ...:
                return constant
            case ast.Name(name) if name in _CONSTANTS:
                return _CONSTANTS[name]
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return -value(operand) if isinstance(sign, ast.USub) else +value(operand)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](value(left), value(right))
            case ast.List(items):
                return list(map(value, items))
            case ast.Tuple(items):
                return tuple(map(value, items))
            case ast.Set(items):
                return {hashable(value(item)) for item in items}
            case ast.Dict(keys, items):
                return {hashable(value(k)): value(v) for k, v in zip(keys, items, strict=True)}
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments, keywords):
                if name not in builders:
                    return Described(name, ast.get_source_segment(text, node) or name)
                named = {str(keyword.arg): value(keyword.value) for keyword in keywords}
                return builders[name](*map(value, arguments), **named)
        raise invalid("no-value", repr(text)[:60])

    try:
        return value(ast.parse(text, mode="eval").body)
    except (SyntaxError, TypeError, ArithmeticError, RecursionError, MemoryError) as error:
        raise invalid("no-value", repr(text)[:60]) from error
