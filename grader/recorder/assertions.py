"""Finds where a property or test passes any answer, since an `assert` is missing or idle."""

import ast
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.judge.outline import Function, Outline, first_line

_REJECTING_NAME = re.compile("assert|raises|warns|fail", re.IGNORECASE)
_CATCHING = (ast.With, ast.Try)
"""In these, a comparison may be there for the exception that it raises."""


class Lapse(NamedTuple):
    line: int
    problem: str
    """Follows the function's name."""


class AuthorsCode:
    """The Python files that a property or test can take its helpers from, by name."""

    def __init__(self, outlines: Mapping[str, Outline]) -> None:
        self._functions = {file: list(one.functions()) for file, one in outlines.items()}
        self._rejecting = self._names_that_may_reject()

    def lapse_in(self, file: str, name: str, line: int) -> Lapse | None:
        """Of the function of that name which begins on `line`, perhaps with a decorator."""
        for function in self._functions.get(file, ()):
            if function.name == name and first_line(function) <= line <= function.lineno:
                if lapse := next(_idle_statements(function), None):
                    return lapse
                if not _may_reject(function, self._rejecting):
                    return Lapse(function.lineno, "has no `assert`")
        return None

    def _names_that_may_reject(self) -> set[str]:
        """Helpers and fixtures that do; and parameters that are called, which may be anything."""
        functions = [function for own in self._functions.values() for function in own]
        names = {name for function in functions for name in _called_parameters(function)}
        while more := {
            one.name for one in functions if one.name not in names and _may_reject(one, names)
        }:
            names |= more
        return names


def _called_parameters(function: Function) -> set[str]:
    calls = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
    called = {one.id for one in calls if isinstance(one, ast.Name)}
    return called & {one.arg for one in ast.walk(function.args) if isinstance(one, ast.arg)}


def _may_reject(function: Function, helpers: set[str]) -> bool:
    for node in ast.walk(function):
        match node:
            case ast.Assert() | ast.Raise():
                return True
            case ast.Name(name) | ast.Attribute(_, name) | ast.arg(name):
                if name in helpers or _REJECTING_NAME.search(name):
                    return True
    return False


def _idle_statements(parent: ast.AST, is_caught: bool = False) -> Iterator[Lapse]:
    for node in ast.iter_child_nodes(parent):
        match node:
            case ast.Expr(ast.Compare() | ast.Tuple([ast.Compare(), *_])) if not is_caught:
                yield Lapse(node.lineno, "compares without `assert`")
            case ast.Assert(ast.Tuple([_, *_])):
                yield Lapse(node.lineno, "asserts a tuple, which always holds")
            case ast.Call(ast.Attribute(_, "assertTrue"), [_, ast.Constant(int() | float())]):
                yield Lapse(node.lineno, "gives `assertTrue` a number, which it does not compare")
        yield from _idle_statements(node, is_caught or isinstance(node, _CATCHING))
