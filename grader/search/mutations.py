"""The small slips that a programmer makes, as replacements for one node of a syntax tree."""

import ast
import copy
import re
from collections.abc import Iterator
from typing import Any

_OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv, ast.Mult),
    ast.FloorDiv: (ast.Div, ast.Mod),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitXor: (ast.BitOr,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
_FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any", "float": "int"}
_METHODS = {"startswith": "endswith", "endswith": "startswith", "floor": "ceil", "ceil": "floor"}
# Calls that only adjust a value, so that a program without them still runs.
_REORDERING = ("sorted", "reversed")
_ADJUSTING_FUNCTIONS = ("abs", "round", "set")
_ADJUSTING_METHODS = ("lower", "upper", "casefold", "strip", "lstrip", "rstrip", "replace", "copy")


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    """What could stand in this node's place. The node itself is left as it is."""
    match node:
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator) | ast.BoolOp(op=operator):
            for other in _OPERATORS.get(type(operator), ()):
                yield changed(node, op=other())
        case ast.Compare(_, operators):
            for at, comparison in enumerate(operators):
                for other in _OPERATORS[type(comparison)]:
                    yield changed(node, ops=[*operators[:at], other(), *operators[at + 1 :]])
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield operand
        case ast.Constant(value):
            yield from _constants(value)
        case ast.Call():
            yield from _calls(node)
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if _can_be_forgotten(node):
        yield ast.Pass()


def conditions() -> Iterator[ast.AST]:
    """For the test of an `if`: a case that is never, or always, taken."""
    return map(ast.Constant, (False, True))


def format_specifications(node: ast.Constant) -> Iterator[ast.AST]:
    """For the `.2f` in `f"{x:.2f}"`: one more digit or column."""
    text = str(node.value)
    for digits in re.finditer(r"[1-9]\d*|0(?!\d)", text):
        yield ast.Constant(f"{text[: digits.start()]}{int(digits[0]) + 1}{text[digits.end() :]}")


def _constants(value: object) -> Iterator[ast.AST]:
    if isinstance(value, bool):
        yield ast.Constant(not value)
    elif isinstance(value, int):
        yield ast.Constant(value + 1)
        yield ast.Constant(value - 1) if value else ast.UnaryOp(ast.USub(), ast.Constant(1))
    elif isinstance(value, float):
        yield ast.Constant(float(f"{value * 1.1:.6g}") or 1.0)
    elif isinstance(value, str):
        yield ast.Constant(f"X{value}")


def _calls(call: ast.Call) -> Iterator[ast.AST]:
    match call:
        case ast.Call(ast.Name(name), [first, *_]) if not isinstance(first, ast.Starred):
            if name in _FUNCTIONS:
                yield changed(call, func=ast.Name(_FUNCTIONS[name], ast.Load()))
            elif name in _REORDERING:
                yield ast.Call(ast.Name("list", ast.Load()), [first], [])
            elif name in _ADJUSTING_FUNCTIONS:
                yield first
        case ast.Call(ast.Attribute(owner, name)):
            if name in _METHODS:
                yield changed(call, func=changed(call.func, attr=_METHODS[name]))
            elif name in _ADJUSTING_METHODS:
                yield owner


def _can_be_forgotten(node: ast.AST) -> bool:
    if isinstance(node, ast.Expr):
        return not isinstance(node.value, ast.Constant)
    simple = ast.Assign | ast.AugAssign | ast.Return | ast.Raise | ast.Delete | ast.Assert
    return isinstance(node, simple | ast.Break | ast.Continue)


def changed(node: ast.AST, **fields: Any) -> ast.AST:
    """A copy of the node, with these fields."""
    other = copy.copy(node)
    vars(other).update(fields)
    return other
