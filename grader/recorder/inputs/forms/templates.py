"""Reads a piece of an example as the values in it, and writes it out again with other values."""

import ast
import contextlib
import copy
import datetime
from binascii import crc32
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from grader.judge.outline import Function, Outline
from grader.recorder.inputs.space.positions import Label, Template
from grader.script.values import show

_HOLE = "__value__"
# What they are given says how to look at an answer, and is no input.
_LOOKING = (
    *("round", "print", "format", "seed", "open", "range", "islice", "isinstance", "getattr"),
    *("hasattr", "isclose", "next", "join", "sorted"),
)
_PLAIN = (
    *(int, float, str, bool, bytes, complex, type(None), Decimal, Fraction),
    *(datetime.date, datetime.datetime, datetime.time),
)


class _Hole(NamedTuple):
    node: ast.expr
    label: Label


def is_plain_data(value: Any) -> bool:
    if type(value) is dict:
        return all(map(is_plain_data, (*value, *value.values())))
    if type(value) in (list, tuple, set, frozenset):
        return all(map(is_plain_data, value))
    return type(value) in _PLAIN


def written(value: Any) -> str:
    """As Python."""
    if type(value) is not Template:
        return show(value, written)
    first, *rest = value.text.split(_HOLE)
    return first + "".join(written(part) + text for part, text in zip(value, rest, strict=True))


class Templates:
    """A name among the `variables` is a value too: any that stands in its place will do."""

    def __init__(self, outline: Outline, variables: Collection[str] = ()) -> None:
        self.labels: dict[tuple[str, int], Label] = {}
        self._variables = variables
        self._parameters: dict[str, tuple[str, ...]] = {}
        for name, definition in outline.definitions.items():
            if isinstance(definition, Function):
                self._parameters[name] = positional_names(definition)
                continue
            fields = (
                member.target for member in definition.body if isinstance(member, ast.AnnAssign)
            )
            self._parameters[name] = tuple(map(ast.unparse, fields))
            for method, function in outline.methods(name).items():
                is_static = "staticmethod" in map(ast.unparse, function.decorator_list)
                names = positional_names(function)[0 if is_static else 1 :]
                self._parameters[name if method == "__init__" else method] = names

    def value_of(self, node: ast.AST) -> Any:
        """Plain data where that is what it spells, and else a template."""
        if isinstance(node, ast.expr):
            with contextlib.suppress(ValueError, TypeError):
                return ast.literal_eval(node)
        if moment := _moment_in(node):
            return moment
        if isinstance(node, ast.List | ast.Tuple):
            if not any(isinstance(item, ast.Starred) for item in node.elts):
                items = list(map(self.value_of, node.elts))
                return items if isinstance(node, ast.List) else tuple(items)
        holes: list[_Hole] = []
        hollow = copy.deepcopy(node)
        self._hollow_out(hollow, holes)
        template = Template(ast.unparse(hollow), tuple(self.value_of(hole.node) for hole in holes))
        for at, (_, label) in enumerate(holes):
            nameless = f"value{crc32(template.text.encode()) % 1000}.{at + 1}"
            self.labels[template.text, at] = label._replace(name=label.name or nameless)
        return template

    def _hollow_out(self, node: ast.AST, holes: list[_Hole]) -> None:
        """Moves the values in `node` to `holes`, in the order in which they are written."""

        def hole(
            part: ast.expr, name: str = "", variable: str = "", takes_data: bool = True
        ) -> ast.expr:
            is_variable = isinstance(part, ast.Name) and part.id in self._variables
            is_data = (
                isinstance(part, ast.List | ast.Tuple) or _is_literal(part) or _moment_in(part)
            )
            if is_variable or (takes_data and is_data):
                holes.append(_Hole(part, Label(name, variable)))
                return ast.Name(_HOLE)
            self._hollow_out(part, holes)
            return part

        match node:
            case ast.Call(function, arguments, keywords):
                callee = getattr(function, "id", None) or getattr(function, "attr", "")
                self._hollow_out(function, holes)
                names = self._parameters.get(callee, ())
                takes_data = callee not in _LOOKING or callee in self._parameters
                for at, argument in enumerate(arguments):
                    name = names[at] if at < len(names) else ""
                    arguments[at] = hole(argument, name and f"{callee}.{name}", name, takes_data)
                for keyword in keywords:
                    name = keyword.arg or ""
                    keyword.value = hole(keyword.value, f"{callee}.{name}", name, takes_data)
            case ast.Attribute(owner):
                node.value = hole(owner, takes_data=False)
            case ast.Subscript(owner, index):
                is_own = isinstance(owner, ast.Name)
                node.value, node.slice = hole(owner), hole(index, takes_data=is_own)
            case ast.BinOp(left, _, right):
                node.left, node.right = hole(left), hole(right)
            case ast.Compare(left, signs, others):
                node.left = hole(left, takes_data=isinstance(signs[0], ast.In | ast.NotIn))
                node.comparators = [hole(other, takes_data=False) for other in others]
            case ast.Assign([target], value) | ast.AugAssign(target, _, value):
                self._hollow_out(target, holes)
                name = getattr(target, "id", None) or getattr(target, "attr", "")
                node.value = hole(value, name, name)
            case ast.Expr(value):
                node.value = hole(value, takes_data=False)
            case ast.UnaryOp(_, operand):
                node.operand = hole(operand, takes_data=False)


def _is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return True


def _moment_in(node: ast.AST) -> datetime.date | datetime.time | None:
    """For a call such as `date(2009, 5, 17)`, which is one value."""
    match node:
        case ast.Call(ast.Name(kind) | ast.Attribute(_, kind), [_, *_] as parts, []):
            if kind in ("date", "datetime", "time") and all(map(_is_literal, parts)):
                with contextlib.suppress(ValueError, TypeError):
                    moment: datetime.date = getattr(datetime, kind)(*map(ast.literal_eval, parts))
                    return moment
    return None


def positional_names(function: Function) -> tuple[str, ...]:
    return tuple(parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args))
