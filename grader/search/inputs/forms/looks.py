"""What examples do with an answer before they show it, and so what drawn cases compare.

`sorted(f(x))` leaves the order open, `round(f(x), 2)` the last decimals, and `len(f(x))` shows only
a part. A right program may differ in all that no example shows.
"""

import ast
import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.judge.outline import parse
from grader.script.values import kind_of, parts_of, show
from grader.script.values.stand_ins import Array, Items, Table
from grader.search.inputs.forms.base import CannotInferError
from grader.search.inputs.shapes.numbers import decimals_of

ANSWER = "__answer__"

_ORDERING = {"sorted", "sort", "set", "frozenset", "Counter", "sort_values", "sort_index"}
_ROUNDING = {"round", "around", "format"}
_CONVERTING = {"list", "tuple", "dict", "str", "repr", "map", "join", "items", "tolist", "to_dict"}
_TIDYING = {"int", "float", "bool", "lower", "upper", "casefold", "strip", "split", "splitlines"}
_BLIND_TO_ORDER = {"len", "sum", "min", "max", "count", "type", "isinstance"}
_PART = "<part>"
_FULL_DECIMALS = 7


class Look(NamedTuple):
    text: str = ANSWER
    """Python, with ANSWER in the place of the call."""
    is_spot_check: bool = False
    """Whether it is only about its own input, as `97 in f(100)` is."""

    @classmethod
    def at(cls, expression: ast.expr, answers: Mapping[ast.expr, str]) -> "Look":
        """`answers` are the nodes in `expression` that hold the answer, each with its new text."""
        replacements = {id(node): ast.Name(text) for node, text in answers.items()}
        return cls(ast.unparse(copy.deepcopy(expression, replacements)))

    def around(self, call: str) -> str:
        return self.text.replace(ANSWER, call)

    @property
    def is_whole(self) -> bool:
        """Whether it shows all of the answer, at most as another type."""
        return not self.is_spot_check and self._operations <= _CONVERTING

    @property
    def is_part(self) -> bool:
        keeps_all = self._operations <= _CONVERTING | _TIDYING | _ORDERING | _ROUNDING
        return self.is_spot_check or not keeps_all

    @property
    def opens_order(self) -> bool:
        return bool(self._operations & _ORDERING)

    @property
    def shows_order(self) -> bool:
        return not self._operations & (_ORDERING | _BLIND_TO_ORDER)

    @property
    def rounds(self) -> bool:
        return bool(self._operations & _ROUNDING)

    @property
    def _operations(self) -> set[str]:
        return set(_operations_in(parse(self.text)))


BARE = Look()


class Sight(NamedTuple):
    """One look of one example."""

    look: Look
    answer: object
    """What the call itself gave; None if it raised."""


class Compared(NamedTuple):
    looks: Sequence[Look]
    """Each drawn case takes one of these."""
    is_order_in_doubt: bool = False
    """Whether one example shows an order, and another leaves it open. It is then left open."""


def compared(sights: Sequence[Sight]) -> Compared:
    """As much as the examples together show to count. Raises CannotInferError."""
    looks = list(dict.fromkeys(one.look for one in sights))
    # A bare `None` or "not found" says nothing about the lists that other examples look into.
    usual_kinds = {kind_of(one.answer) for one in sights if one.look != BARE}
    telling = [
        one
        for one in sights
        if one.look.is_whole and kind_of(one.answer) in usual_kinds and _is_telling(one.answer)
    ]
    answers = [one.answer for one in telling]
    rounding = [one for one in looks if one.rounds and not one.is_part]
    is_order_in_doubt = False
    if any(one.opens_order for one in looks) and (not telling or any(map(has_order, answers))):
        picks_by_place = any(one.is_part and one.shows_order for one in _usable(looks))
        is_order_in_doubt = bool(telling) or picks_by_place
        chosen = [one for one in looks if not one.shows_order]
    elif rounding and not any(map(_has_full_decimals, answers)):
        chosen = [one for one in looks if one.rounds or (one.is_part and not one.shows_order)]
    elif telling:
        whole = list(dict.fromkeys(one.look for one in telling))
        chosen = [BARE] if BARE in whole else whole
    else:
        narrower = [one for one in looks if not one.is_whole]
        chosen = narrower or [one for one in looks if one != BARE] or [BARE]
    if not _usable(chosen):
        raise CannotInferError("its examples show too little of an answer")
    return Compared(_usable(chosen), is_order_in_doubt)


def has_order(answer: object) -> bool:
    """Whether it, or something in it, would be another answer with its items in another order."""
    if isinstance(answer, str | Array | Table | Items):
        return _is_telling(answer)
    return any(isinstance(one, list | tuple) and _is_telling(one) for one in parts_of(answer))


def order_warning(name: str) -> str:
    return (
        f"one example shows the order of what {name} gives, and another leaves it open, "
        "so drawn cases leave it open; write all examples in one way"
    )


def _usable(looks: Sequence[Look]) -> list[Look]:
    return [one for one in looks if not one.is_spot_check]


def _is_telling(answer: object) -> bool:
    """Whether it is more than an edge case, as `[]` and `["a"]` are."""
    match answer:
        case list() | tuple() | str():
            return len(set(map(show, answer))) > 1
        case dict() | set() | frozenset():
            return bool(answer)
        case Array(cells=items) | Table(index=items) | Items(items=items):
            return len(items) > 1
    return answer is not None


def _has_full_decimals(answer: object) -> bool:
    floats = (one for one in parts_of(answer) if isinstance(one, float))
    return any(decimals_of(one) >= _FULL_DECIMALS for one in floats)


def _operations_in(node: ast.AST) -> Iterator[str]:
    """The names of the functions and methods that are applied, and _PART for anything else."""
    inner: list[ast.AST] = list(ast.iter_child_nodes(node))
    match node:
        case ast.Call(ast.Name("map"), [ast.Name(name), *rest]):
            yield name
            inner = list(rest)
        case ast.Call(ast.Name(name), arguments):
            yield name
            inner = list(arguments)
        case ast.Call(ast.Attribute(owner, name), arguments):
            yield name
            inner = [owner, *arguments]
        case ast.SetComp():
            yield "set"
        case ast.FormattedValue(format_spec=spec):
            yield "format" if spec and re.search(r"\.\d", ast.unparse(spec)) else "str"
        case ast.BinOp(ast.Constant(str()), ast.Mod()):
            yield "format"
        case ast.Subscript() | ast.Attribute() | ast.BinOp() | ast.Compare() | ast.IfExp():
            yield _PART
        case ast.comprehension(ifs=[_, *_]):
            yield _PART
    for one in inner:
        yield from _operations_in(one)
