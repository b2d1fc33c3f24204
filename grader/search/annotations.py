"""Strategies for a reference function that has type annotations. The reference is not run."""

import ast
import collections.abc
import contextlib
import dataclasses
import datetime
import decimal
import fractions
import string
import types
import typing
from typing import Any

from hypothesis import strategies as st

from grader.course.declarations import Declaration
from grader.judge.outline import Function, Outline

# Small and tame: a beginners' exercise says nothing of 10**30, NaN or control characters.
_SIMPLE: dict[object, st.SearchStrategy[Any]] = {
    int: st.integers(-10, 10) | st.integers(-100, 100),
    float: st.integers(-10, 10).map(float) | st.integers(-10_000, 10_000).map(lambda n: n / 100),
    str: st.text("abe A", max_size=8) | st.text(string.ascii_letters + "019 .,!-", max_size=20),
    bool: st.booleans(),
    None: st.none(),
    type(None): st.none(),
    bytes: st.binary(max_size=12),
    datetime.date: st.dates(datetime.date(1900, 1, 1), datetime.date(2100, 1, 1)),
    decimal.Decimal: st.decimals(-100, 100, places=2),
    fractions.Fraction: st.fractions(-10, 10, max_denominator=12),
}
_LISTS = (list, collections.abc.Sequence, collections.abc.Iterable, collections.abc.Collection)
_MAX_SIZE = 8
_MAX_BORDER = 10_000


def has_inputs(declaration: Declaration) -> bool:
    """Whether its author said what to draw."""
    given = (declaration.arguments, declaration.files, declaration.function)
    return bool(
        declaration.strategies or declaration.always or any(one is not None for one in given)
    )


def with_strategies(declaration: Declaration, reference: Outline) -> Declaration:
    """Fill in the strategies that an author left out. Raises ValueError, which says why not."""
    function = reference.definitions.get(declaration.target or "")
    has_arguments = has_inputs(dataclasses.replace(declaration, files=None))
    if has_arguments or not isinstance(function, Function):
        return declaration
    return dataclasses.replace(declaration, strategies=_strategies_for(function, reference))


def annotations_of(function: Function, reference: Outline) -> dict[str, Any]:
    """By parameter. Those that cannot be evaluated without running the reference are left out."""
    names = {**vars(typing), "typing": typing, "datetime": datetime, "date": datetime.date}
    names |= {"Decimal": decimal.Decimal, "Fraction": fractions.Fraction}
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


def _strategies_for(function: Function, reference: Outline) -> tuple[st.SearchStrategy[Any], ...]:
    annotations, simple = annotations_of(function, reference), _SIMPLE | _near_borders(function)
    found = []
    for parameter in (*function.args.posonlyargs, *function.args.args):
        if parameter.annotation is None:
            raise ValueError(f"its parameter {parameter.arg} has no type annotation")
        try:
            found.append(_strategy(annotations[parameter.arg], simple))
        except Exception as error:
            written = ast.unparse(parameter.annotation)
            raise ValueError(f"no values can be made for {parameter.arg}: {written}") from error
    return tuple(found)


def _near_borders(function: Function) -> dict[object, st.SearchStrategy[Any]]:
    """Chance rarely hits the 18 of `age >= 18`, so what the function compares with is drawn too."""
    constants = [
        node.value
        for comparison in ast.walk(function)
        if isinstance(comparison, ast.Compare)
        for node in ast.walk(comparison)
        if isinstance(node, ast.Constant)
    ]
    numbers = [one for one in constants if isinstance(one, int | float) and one <= _MAX_BORDER]
    borders: dict[type, set[Any]] = {
        int: {int(one) + step for one in numbers if one > 9 for step in (-1, 0, 1)},
        float: {round(one + step, 6) for one in numbers for step in (-0.01, 0.0, 0.01)},
        str: {one for one in constants if isinstance(one, str)},
    }
    return {
        kind: _SIMPLE[kind] | st.sampled_from(sorted(values))
        for kind, values in borders.items()
        if values
    }


def _strategy(hint: Any, simple: dict[object, st.SearchStrategy[Any]]) -> st.SearchStrategy[Any]:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is None:
        return simple[hint]
    if origin is typing.Literal:
        return st.sampled_from(arguments)
    parts = [_strategy(one, simple) for one in arguments if one is not ...]
    if origin in (typing.Union, types.UnionType):
        return st.one_of(*parts)
    if origin is tuple and ... not in arguments:
        return st.tuples(*parts)
    if origin in (dict, collections.abc.Mapping):
        return st.dictionaries(parts[0], parts[1], max_size=_MAX_SIZE)
    containers = {**dict.fromkeys(_LISTS, list), tuple: tuple, set: set, frozenset: frozenset}
    return st.lists(parts[0], max_size=_MAX_SIZE).map(containers[origin])
