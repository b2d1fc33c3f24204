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
from grader.recorder.inputs.forms.base import CannotInferError, UnclearAnswerError
from grader.recorder.inputs.space.numbers import decimals_of
from grader.script.values import kind_of, parts_of, show
from grader.script.values.stand_ins import Array, Items, Table
from grader.words import Phrase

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


def compared(sights: Sequence[Sight], name: str, call: str) -> list[Look]:
    """As much as the examples together show to count. Each drawn case takes one of these.

    `call` is one of the examples' calls. Raises CannotInferError or UnclearAnswerError.
    """
    looks = list(dict.fromkeys(sight.look for sight in sights))
    # A bare `None` or "not found" says nothing about the lists that other examples look into.
    usual_kinds = {kind_of(sight.answer) for sight in sights if sight.look != BARE}
    telling = [
        sight
        for sight in sights
        if sight.look.is_whole
        and kind_of(sight.answer) in usual_kinds
        and _is_telling(sight.answer)
    ]
    answers = [sight.answer for sight in telling]
    rounds = any(look.rounds and not look.is_part for look in looks)
    if any(look.opens_order for look in looks) and (not telling or any(map(has_order, answers))):
        if telling or any(look.is_part and look.shows_order for look in _usable(looks)):
            raise UnclearAnswerError(Phrase("inputs.order-in-doubt", name=name))
        chosen = [look for look in looks if not look.shows_order]
    elif rounds and not any(map(_has_full_decimals, answers)):
        chosen = [look for look in looks if look.rounds]
    elif telling:
        whole = list(dict.fromkeys(sight.look for sight in telling))
        chosen = [BARE] if BARE in whole else whole
    else:
        narrower = [look for look in looks if not look.is_whole]
        chosen = narrower or [look for look in looks if look != BARE] or [BARE]
    if whole := [look for look in chosen if not look.is_part]:
        return whole
    if not any(_is_recordable(sight.answer) for sight in sights):
        if not _usable(chosen):
            raise CannotInferError("too-little-shown")
        return _usable(chosen)
    raise UnclearAnswerError(Phrase("inputs.part-shown", name=name, call=call))


def _is_recordable(answer: object) -> bool:
    """An endless generator or a function can only be looked at in part."""
    return isinstance(answer, list | tuple | str | dict | set | frozenset | Array | Table)


def has_order(answer: object) -> bool:
    """Whether it, or something in it, would be another answer with its items in another order."""
    if isinstance(answer, str | Array | Table | Items):
        return _is_telling(answer)
    return any(isinstance(part, list | tuple) and _is_telling(part) for part in parts_of(answer))


def _usable(looks: Sequence[Look]) -> list[Look]:
    return [look for look in looks if not look.is_spot_check]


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
    floats = (part for part in parts_of(answer) if isinstance(part, float))
    return any(decimals_of(number) >= _FULL_DECIMALS for number in floats)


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
    for child in inner:
        yield from _operations_in(child)
