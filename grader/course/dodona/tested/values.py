"""TESTed's types and its expression language, as Python."""

import ast
import builtins
import decimal
from collections.abc import Callable
from typing import Any

from grader.course.dodona.errors import UnsupportedError, invalid
from grader.course.dodona.literals import hashable, read_value
from grader.script.values import ListOrTuple

_INTEGERS = ("integer", "bigint", *(f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64)))
TYPES: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(_INTEGERS, int),
    **dict.fromkeys(("real", "single_precision", "double_precision", "double_extended"), float),
    "fixed_precision": lambda data: decimal.Decimal(str(data)),
    **dict.fromkeys(("text", "string", "char"), str),
    "boolean": lambda data: data if isinstance(data, bool) else str(data).lower() == "true",
    **dict.fromkeys(("sequence", "array"), ListOrTuple),
    "list": list,
    "tuple": tuple,
    "set": lambda data: set(map(hashable, data)),
    **dict.fromkeys(("map", "dictionary", "object"), dict),
    **dict.fromkeys(("nothing", "null", "undefined"), lambda data: None),
}
# A script sees these before, or without, the student's own.
_PRESET = {"random", "datetime", "Decimal", "Fraction", *vars(builtins)}


def expected_value(expression: str) -> object:
    """As in YAML, `[1, 2]` stands for a list or a tuple, and `list([1, 2])` for a list."""
    tree = _parse(expression)
    cast = {id(arg) for node in ast.walk(tree) if isinstance(node, ast.Call) for arg in node.args}

    class Loosen(ast.NodeTransformer):
        def visit_List(self, node: ast.List) -> ast.expr:
            self.generic_visit(node)
            return node if id(node) in cast else ast.Call(ast.Name("sequence"), [node], [])

    return read_value(ast.unparse(Loosen().visit(tree)), TYPES)


def as_python(statement: str, namespace: str) -> str:
    return ast.unparse(ast.fix_missing_locations(_Translator(namespace).visit(_parse(statement))))


def written(value: object) -> str:
    """An argument's source."""
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{written(k)}: {written(v)}" for k, v in value.items()) + "}"
    return f"float('{value}')" if repr(value) in ("inf", "-inf", "nan") else repr(value)


def class_name(name: str) -> str:
    return "".join(part[:1].upper() + part[1:] for part in name.split("_"))


def in_submission(name: str) -> str:
    return f"submission.{name}" if name in _PRESET else name


def _parse(text: str) -> ast.Module:
    try:
        return ast.parse(text.strip())
    except SyntaxError as error:
        raise invalid("no-code", repr(text)[:60]) from error


class _Translator(ast.NodeTransformer):
    def __init__(self, namespace: str) -> None:
        self._namespace = namespace

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        if node.value is None:
            raise UnsupportedError("declaration")
        return ast.Assign([self.visit(node.target)], self.visit(node.value))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Name("submission") if node.id == self._namespace else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        name = node.func.id if isinstance(node.func, ast.Name) else None
        if name in TYPES and len(node.args) <= 1 and not node.keywords:
            try:
                literal = read_value(ast.unparse(node), TYPES)
            except ValueError:
                pass  # Not a cast: its argument is no literal.
            else:
                return ast.parse(written(literal), mode="eval").body
        self.generic_visit(node)
        if name and name not in TYPES:
            constructs = name[0].isupper() and not name.isupper()
            node.func = ast.Name(in_submission(class_name(name) if constructs else name))
        return node
