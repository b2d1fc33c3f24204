"""Writes an author's function as Python, so that it can go to a program as an argument."""

import ast
import builtins
import copy
import itertools
import operator
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple

from grader.course.loading import SOURCE
from grader.judge.outline import first_line, nodes_in
from grader.script import wire
from grader.script.values import is_plain, show
from grader.script.values.stand_ins import Array, Table
from grader.words import Phrase
from grader.worker.code_objects import names_in

_CHANGING = ("append", "extend", "add", "update", "pop", "remove", "insert", "setdefault", "clear")
_MAX_ITEMS = 1000
_Node = ast.Lambda | ast.FunctionDef


class Shared(NamedTuple):
    """A variable of the author's that a function changes while it runs in the program."""

    name: str
    function: Any

    @property
    def value(self) -> Any:
        cell = _cells(self.function).get(self.name)
        return cell.cell_contents if cell else self.function.__globals__[self.name]

    def set(self, value: Any) -> None:
        held, cell = self.value, _cells(self.function).get(self.name)
        if type(held) is type(value) is list:
            held[:] = value
        elif isinstance(held, dict | set) and isinstance(value, dict | set):
            held.clear()
            held.update(value)
        elif cell:
            cell.cell_contents = value
        else:
            self.function.__globals__[self.name] = value


class Writer:
    """Writes values as Python. `name_of` knows those that stand for something of the program's.

    Its methods raise TypeError for a value that cannot be written.
    """

    def __init__(self, name_of: Callable[[object], str | None]) -> None:
        self.prelude: list[str] = []
        """The statements that have to come first."""
        self.is_data = True
        """Whether all that was written can cross as a value."""
        self.shared: list[Shared] = []
        self._name_of = name_of
        self._defined: list[object] = []

    def __call__(self, value: object) -> str:
        return show(value, self._foreign)

    def _foreign(self, value: Any) -> str:
        """For a value that the table of types cannot write."""
        if name := self._name_of(value):
            self.is_data = False
            return name
        if isinstance(value, Iterator):
            self.is_data = False
            return self._iterator(value)
        if not (callable(value) or isinstance(value, ModuleType)):
            sent = wire.loads(wire.write_value(value))
            return show(sent) if isinstance(sent, Array | Table) else repr(value)
        self.is_data = False
        if isinstance(value, FunctionType) and SOURCE in value.__globals__:
            return self._own(value)
        if type(value) in (operator.itemgetter, operator.attrgetter):
            return f"{self._imported(operator)}.{repr(value).partition('.')[2]}"
        if type(value) is partial:
            parts = [*map(self, (value.func, *value.args))]
            parts += [f"{key}={self(item)}" for key, item in value.keywords.items()]
            return f"{self._imported(partial)}({', '.join(parts)})"
        return self._imported(value)

    def _iterator(self, value: Iterator[object]) -> str:
        if isinstance(value, itertools.count | itertools.repeat):
            return f"{self._imported(itertools)}.{value!r}"
        items = list(itertools.islice(value, _MAX_ITEMS + 1))
        if len(items) > _MAX_ITEMS:
            raise TypeError(Phrase("declared.send-iterator", count=_MAX_ITEMS))
        return f"iter({self(items)})"

    def _imported(self, value: Any) -> str:
        """The name by which the program can reach it, after an import in the prelude."""
        if isinstance(value, ModuleType):
            self._add_to_prelude(f"import {value.__name__}")
            return value.__name__
        name = getattr(value, "__qualname__", None) or getattr(value, "__name__", "")
        home = getattr(getattr(value, "__objclass__", value), "__module__", None) or ""
        for module, path in ((home.lstrip("_"), name), (home, name.rpartition(".")[2])):
            found = sys.modules.get(module)
            for part in path.split("."):
                found = getattr(found, part, None)
            if found == value:
                is_built_in = sys.modules[module] is builtins
                return path if is_built_in else f"{self._imported(sys.modules[module])}.{path}"
        raise TypeError(Phrase("declared.send-object", name=name or type(value).__name__))

    def _own(self, function: FunctionType) -> str:
        """With the values that it takes from around it written out in their place."""
        node = copy.deepcopy(_syntax_of(function))
        if isinstance(node, ast.FunctionDef) and function in self._defined:
            return node.name
        self._defined.append(function)
        cells = _cells(function).items()
        around = function.__globals__ | {name: cell.cell_contents for name, cell in cells}
        changed = sorted(
            name for name in _changed_by(node) & around.keys() if is_plain(around[name])
        )
        self.shared += [Shared(name, function) for name in changed]
        outer = around.keys() - _bound_in(node) - {*changed}
        node.args.defaults, node.args.kw_defaults = [], []
        for inner in ast.walk(node):
            if isinstance(inner, ast.arg):
                inner.annotation = None
        if isinstance(node, ast.FunctionDef):
            node.returns, node.decorator_list = None, []
        _Substitution(lambda name: self._node(around[name]) if name in outer else None).visit(node)
        named = function.__kwdefaults__ or {}
        node.args.defaults = list(map(self._node, function.__defaults__ or ()))
        node.args.kw_defaults = [
            self._node(named[parameter.arg]) if parameter.arg in named else None
            for parameter in node.args.kwonlyargs
        ]
        if isinstance(node, ast.Lambda):
            return ast.unparse(node)
        self._add_to_prelude(ast.unparse(node))
        return node.name

    def _node(self, value: object) -> ast.expr:
        return ast.parse(self(value), mode="eval").body

    def _add_to_prelude(self, statement: str) -> None:
        if statement not in self.prelude:
            self.prelude.append(statement)


class _Substitution(ast.NodeTransformer):
    def __init__(self, replacement: Callable[[str], ast.expr | None]) -> None:
        self._replacement = replacement

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._replacement(node.id) or node

    def visit_Nonlocal(self, node: ast.Nonlocal) -> ast.Global:
        return ast.Global(node.names)


def _syntax_of(function: FunctionType) -> _Node:
    """Of a function in a `checks.py`. One line may hold several lambdas."""
    code = function.__code__
    # Each instruction's first line, last line, first column and last column.
    spans = [span for span in code.co_positions() if None not in span and span[2:] != (0, 0)]

    def holds_the_code(node: _Node) -> bool:
        if isinstance(node, ast.FunctionDef):
            return node.name == code.co_name
        body = node.body
        start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
        return any(start == (line, at) and (last, to) == end for line, last, at, to in spans)

    nodes = _functions_by_line(function.__globals__[SOURCE]).get(code.co_firstlineno, [])
    fitting = [node for node in nodes if holds_the_code(node)] or [
        node for node in nodes if _starts_within(node, spans)
    ]
    if not fitting:
        raise TypeError(Phrase("declared.send-function", name=code.co_name))
    return fitting[0]


def words_in(function: Callable[..., object]) -> frozenset[str]:
    """The words in the text of an author's function, and of the others that it names."""
    if not isinstance(function, FunctionType) or SOURCE not in function.__globals__:
        return frozenset()
    words: set[str] = set()
    pending = [function]
    while pending:
        code = pending.pop().__code__
        new = names_in(code) - words
        nodes = _functions_by_line(function.__globals__[SOURCE]).get(code.co_firstlineno, [])
        if any(isinstance(node, ast.Break) for node in nodes_in(nodes)):
            new.add("break")
        words |= new
        for helper in map(function.__globals__.get, new):
            if isinstance(helper, FunctionType) and helper.__globals__ is function.__globals__:
                pending.append(helper)
    return frozenset(words)


def _cells(function: FunctionType) -> dict[str, CellType]:
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))


@lru_cache(8)
def _functions_by_line(source: str) -> dict[int, list[_Node]]:
    """The outer one before the inner."""
    found: dict[int, list[_Node]] = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, _Node):
            found.setdefault(first_line(node), []).append(node)
    return found


def _starts_within(node: _Node, spans: list[Any]) -> bool:
    start, end = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
    return all(start < (line, at) < end for line, _, at, _ in spans)


def _bound_in(function: _Node) -> set[str]:
    names = set()
    for node in ast.walk(function):
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names.add(name)
    return names


def _changed_by(function: _Node) -> set[str]:
    """The names around it that it assigns to, or whose list, dict or set it changes."""
    names = set()
    for node in ast.walk(function):
        match node:
            case ast.Nonlocal(declared) | ast.Global(declared):
                names.update(declared)
            case ast.Attribute(ast.Name(name), method) if method in _CHANGING:
                names |= {name} - _bound_in(function)
            case ast.Subscript(ast.Name(name), _, ast.Store()):
                names |= {name} - _bound_in(function)
    return names
