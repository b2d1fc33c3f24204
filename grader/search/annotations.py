"""The type annotations of a reference function, and some values for each."""

import ast
import collections.abc
import contextlib
import datetime
import types
import typing
from decimal import Decimal
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from grader.course.declarations import Declaration
from grader.judge.outline import Function, Outline
from grader.words import Phrase

# Small and tame: a beginners' exercise says nothing of 10**30, NaN or control characters.
_SAMPLES: dict[Any, list[Any]] = {
    int: [1, 7, 0, -100, 100],
    float: [1.5, 7.25, 0.0, -100.0, 100.0],
    str: ["abc", "hello", "", "Be a bee, 19!"],
    bool: [True, False],
    None: [None],
    type(None): [None],
    bytes: [b"abc", b"\x00\xff", b""],
    datetime.date: [datetime.date(2024, 2, 29), datetime.date(1999, 12, 31)],
    Decimal: [Decimal(text) for text in ("1.50", "7.25", "0.05", "19.99", "100.00")],
    Fraction: [Fraction(1, 2), Fraction(7, 3), Fraction(2), Fraction(5, 12)],
}


def has_inputs(declaration: Declaration) -> bool:
    """Whether its author said what to draw."""
    given = (declaration.arguments, declaration.files, declaration.function)
    return bool(declaration.strategies or declaration.always) or any(
        part is not None for part in given
    )


def with_strategies(declaration: Declaration, reference: Outline) -> Declaration:
    """For one that says only which files to draw. Raises ValueError, which says why it cannot."""
    function = reference.definitions.get(declaration.target or "")
    if has_inputs(declaration._replace(files=None)) or not isinstance(function, Function):
        return declaration
    strategies = map(st.sampled_from, samples_for(function, reference).values())
    return declaration._replace(strategies=tuple(strategies))


def samples_for(function: Function, reference: Outline) -> dict[str, list[Any]]:
    """By positional parameter. Raises ValueError, with a phrase, for one that has none."""
    annotations, found = annotations_of(function, reference), {}
    for parameter in (*function.args.posonlyargs, *function.args.args):
        name = parameter.arg
        found[name] = samples_of(annotations[name]) if name in annotations else []
        if not found[name]:
            raise ValueError(Phrase("inputs.no-annotation", parameter=name))
    return found


def annotations_of(function: Function, reference: Outline) -> dict[str, Any]:
    """By parameter. Those that cannot be evaluated without running the reference are left out."""
    names = {**vars(typing), "typing": typing, "datetime": datetime, "date": datetime.date}
    names |= {"Decimal": Decimal, "Fraction": Fraction}
    for statement in reference.tree.body:
        match statement:
            case ast.Assign(
                [ast.Name(alias)], ast.Subscript() | ast.BinOp(op=ast.BitOr()) as value
            ):
                # An alias such as `Row = list[int]`. Nothing with a call in it is evaluated.
                if not any(isinstance(node, ast.Call) for node in ast.walk(value)):
                    with contextlib.suppress(Exception):
                        names[alias] = eval(ast.unparse(value), dict(names))
    found = {}
    for parameter in (*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs):
        if parameter.annotation:
            with contextlib.suppress(Exception):
                hint = eval(ast.unparse(parameter.annotation), dict(names))
                found[parameter.arg] = eval(hint, dict(names)) if isinstance(hint, str) else hint
    return found


def samples_of(annotation: Any) -> list[Any]:
    """Some values with this annotation, the most ordinary first. Only plain types have any."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is None:
        return list(_SAMPLES.get(annotation, ())) if isinstance(annotation, type | None) else []
    if origin is typing.Literal:
        return list(arguments)
    inner = [samples_of(argument) for argument in arguments if argument is not ...]
    if origin in (typing.Union, types.UnionType):
        return [value for values in inner for value in values]
    if not inner or not all(inner) or not isinstance(origin, type):
        return []
    if origin is tuple and ... not in arguments:
        return rows_of(inner)
    if issubclass(origin, collections.abc.Mapping):
        pairs = rows_of(inner)
        return [dict(pairs[:1]), dict(pairs), {}]
    if not issubclass(origin, collections.abc.Iterable):
        return []
    container = origin if origin in (tuple, set, frozenset) else list
    return [container(inner[0][:1]), container([*inner[0][::-1], *inner[0]]), container()]


def rows_of(columns: list[list[Any]]) -> list[tuple[Any, ...]]:
    """Each value of each column is in some row, and no column keeps step with another."""
    count = max(map(len, columns), default=1)
    return [
        tuple(column[(row + shift * at) % len(column)] for at, column in enumerate(columns))
        for shift in (0, 1)
        for row in range(count)
    ]
