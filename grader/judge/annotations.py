"""Strategies for a reference function that has type annotations. The reference is not run."""

import ast
import collections.abc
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
    float: st.integers(-10_000, 10_000).map(lambda hundredths: hundredths / 100),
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


def with_strategies(declaration: Declaration, reference: Outline) -> Declaration:
    """Fill in the strategies that an author left out. Raises ValueError, which says why not."""
    function = reference.definitions.get(declaration.target or "")
    given = declaration.strategies or declaration.arguments is not None or declaration.always
    if given or declaration.function or not isinstance(function, Function):
        return declaration
    return dataclasses.replace(declaration, strategies=_strategies_for(function))


def _strategies_for(function: Function) -> tuple[st.SearchStrategy[Any], ...]:
    names = {**vars(typing), "typing": typing, "datetime": datetime, "date": datetime.date}
    names |= {"Decimal": decimal.Decimal, "Fraction": fractions.Fraction}
    found = []
    for parameter in (*function.args.posonlyargs, *function.args.args):
        if parameter.annotation is None:
            raise ValueError(f"its parameter {parameter.arg} has no type annotation")
        written = ast.unparse(parameter.annotation)
        try:
            hint = eval(written, dict(names))
            found.append(_strategy(eval(hint, dict(names)) if isinstance(hint, str) else hint))
        except Exception as error:
            raise ValueError(f"no values can be made for {parameter.arg}: {written}") from error
    return tuple(found)


def _strategy(hint: Any) -> st.SearchStrategy[Any]:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is None:
        return _SIMPLE[hint]
    if origin is typing.Literal:
        return st.sampled_from(parts)
    if origin in (typing.Union, types.UnionType):
        return st.one_of(*map(_strategy, parts))
    if origin is tuple and parts[-1] is not ...:
        return st.tuples(*map(_strategy, parts))
    if origin in (dict, collections.abc.Mapping):
        return st.dictionaries(_strategy(parts[0]), _strategy(parts[1]), max_size=_MAX_SIZE)
    container = {**dict.fromkeys(_LISTS, list), tuple: tuple, set: set, frozenset: frozenset}[
        origin
    ]
    return st.lists(_strategy(parts[0]), max_size=_MAX_SIZE).map(container)
