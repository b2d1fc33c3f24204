"""The small edits of one file, as texts in which every other line keeps its number."""

import ast
import contextlib
import copy
import re
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from grader.feedback.clues.scene import variable_name
from grader.feedback.repair.expressions import Surroundings
from grader.judge.failure import Failure
from grader.judge.outline import Function, children_of, nodes_in
from grader.script.observations import Place
from grader.script.steps import Run
from grader.script.texts import unmarked

Repairs = Callable[[ast.AST, Surroundings], Iterator[ast.AST]]
_WITHOUT_EFFECT = ("annotation", "returns", "decorator_list", "pattern", "type_params")
_MAX_VARIABLES, _MAX_WORDS, _LONGEST_WORD = 20, 3, 40
_MOST_MOVED_OUT = 3
_MAX_HEIGHT = 40
"""Of a node that is replaced as a whole. `ast.unparse` recurses, and a long sum is a high tree."""


class Edited(NamedTuple):
    """One file of a submission, after one edit."""

    place: Place
    file: str
    source: str


class _Site(NamedTuple):
    """A node that may be replaced."""

    node: ast.AST
    surroundings: Surroundings
    f_string: ast.AST | None
    """The outermost one around it."""


class Editor:
    """`lines` are those at which a statement starts that may be edited."""

    def __init__(
        self, file: str, source: str, tree: ast.Module, lines: Collection[int], failure: Failure
    ) -> None:
        self._file, self._tree, self._lines = file, tree, lines
        self._text = source.split("\n")
        self._sites = list(_sites(tree, lines, failure))

    def by_rewrite(self, rewrite: Repairs) -> Iterator[Edited]:
        for node, surroundings, f_string in self._sites:
            with contextlib.suppress(ValueError, SyntaxError):  # Not all trees can be written.
                for replacement in rewrite(node, surroundings):
                    yield self._spliced(node, replacement, f_string)

    def by_layout(self) -> Iterator[Edited]:
        """A statement moves into a block or out of it, or a block gets another keyword."""
        # Each owner of blocks, with the loops and branches around those, the innermost last.
        pending: list[tuple[ast.AST, list[ast.stmt]]] = [(self._tree, [])]
        for owner, around in pending:
            for block in _blocks(owner):
                if any(statement.lineno in self._lines for statement in (*around[-1:], *block)):
                    yield from self._moved_out(block, around)
                    yield from self._after_blocks(block)
                for statement in block:
                    is_inner = isinstance(statement, ast.If | ast.For | ast.While | ast.With)
                    pending.append((statement, [*around, statement] if is_inner else []))

    def _moved_out(self, block: list[ast.stmt], around: list[ast.stmt]) -> Iterator[Edited]:
        for outer in reversed(around):
            for first in (
                block[1:][-_MOST_MOVED_OUT:] if block[-1].end_lineno == outer.end_lineno else ()
            ):
                yield self._moved(first, block[-1], outer.col_offset)
        first, loop = block[0], around[-1] if around else None
        if isinstance(loop, ast.For | ast.While) and isinstance(first, ast.Assign) and block[1:]:
            # To before its loop: the two lines change places.
            lines, at = self._moved(first, first, loop.col_offset).source.split("\n"), first.lineno
            lines[loop.lineno - 1 : at] = [lines[at - 1], *lines[loop.lineno - 1 : at - 1]]
            yield self._edited(first, lines)

    def _after_blocks(self, block: list[ast.stmt]) -> Iterator[Edited]:
        """A statement moves into the block before it, or `if`, `elif` and `while` are swapped."""
        for before, statement in pairwise([ast.Pass(), *block]):
            if isinstance(before, ast.If | ast.For | ast.While):
                yield self._moved(statement, statement, before.body[0].col_offset)
            if isinstance(statement, ast.If | ast.While):
                line = self._text[statement.lineno - 1]
                for word in ("if", "elif", "while"):
                    lines = list(self._text)
                    lines[statement.lineno - 1] = re.sub(r"\w+", word, line, count=1)
                    yield self._edited(statement, lines)

    def _spliced(self, node: Any, replacement: ast.AST, f_string: Any) -> Edited:
        if f_string:  # Before Python 3.12, positions inside one cannot be trusted.
            node, replacement = f_string, copy.deepcopy(f_string, {id(node): replacement})
        text = ast.unparse(replacement)
        first, last = node.lineno - 1, node.end_lineno
        breaks = "\n" * (last - first - 1)
        is_bare = isinstance(node, ast.stmt | ast.Slice | ast.Starred)
        head = self._text[first].encode()[: node.col_offset].decode()
        tail = self._text[last - 1].encode()[node.end_col_offset :].decode()
        new = f"{head}{text}{tail}{breaks}" if is_bare else f"{head}({text}{breaks}){tail}"
        return self._edited(node, [*self._text[:first], new, *self._text[last:]])

    def _moved(self, first: ast.stmt, last: ast.stmt, column: int) -> Edited:
        """With the statements from `first` to `last` indented to this column."""
        lines = list(self._text)
        space = lines[first.lineno - 1][:1] if first.col_offset else " "
        for at in range(first.lineno - 1, last.end_lineno or 0):
            if lines[at][: first.col_offset].strip() == "":
                lines[at] = space * column + lines[at][first.col_offset :]
        return self._edited(first, lines)

    def _edited(self, node: Any, lines: list[str]) -> Edited:
        place = Place(node.lineno, getattr(node, "file", ""))
        return Edited(place, self._file, "\n".join(lines))


def _sites(tree: ast.Module, lines: Collection[int], failure: Failure) -> Iterator[_Site]:
    """In the order of the text."""
    heights: dict[ast.AST, int] = {}
    for node in reversed(nodes_in([tree])):
        heights[node] = 1 + max(map(heights.__getitem__, children_of(node)), default=0)
    terms = [*_terms(tree, lines), *_constants_in(failure)]
    top = Surroundings(tree, _variables(tree), _attributes(tree), terms, _texts_of(failure))
    pending = [(_Site(tree, top, None), False)]
    while pending:
        site, is_suspect = pending.pop()
        node, around, f_string = site
        is_suspect = node.lineno in lines if isinstance(node, ast.stmt) else is_suspect
        if is_suspect and isinstance(node, ast.expr | ast.stmt):
            if heights[f_string or node] <= _MAX_HEIGHT:
                yield site
        if isinstance(node, Function):
            around = around._replace(variables=_variables(node, around.parent))
        f_string = f_string or (node if isinstance(node, ast.JoinedStr) else None)
        inner = (_Site(part, around._replace(parent=node), f_string) for part in _parts(node))
        pending += [(part, is_suspect) for part in inner][::-1]


def _parts(node: ast.AST) -> Iterator[ast.AST]:
    """Those that an edit can make a difference to."""
    for field, value in ast.iter_fields(node):
        parts = value if isinstance(value, list) else [value]
        for part in () if field in _WITHOUT_EFFECT else parts:
            if isinstance(part, ast.AST) and not _is_docstring(part):
                yield part


def _blocks(node: ast.AST) -> list[list[ast.stmt]]:
    found = (getattr(node, field, None) for field in ("body", "orelse"))
    return [block for block in found if isinstance(block, list) and block]


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _texts_of(failure: Failure) -> tuple[str, str] | None:
    """What was expected and what came, if both are texts."""
    difference = failure.difference
    values = (difference.expected, difference.actual) if difference else (None, None)
    wanted, found = failure.lines or values
    return (unmarked(wanted), found) if isinstance(wanted, str) and isinstance(found, str) else None


def _constants_in(failure: Failure) -> list[ast.expr]:
    """The answer that was expected, and the first words that the program was given."""
    step, texts = failure.steps[-1], _texts_of(failure)
    given = step.typed.split() if isinstance(step, Run) else getattr(step, "arguments", ())
    words = [word for word in given if type(word) is str and not word.isdecimal()][:_MAX_WORDS]
    short = (word for word in (*words, *(texts or ())[:1]) if len(word) <= _LONGEST_WORD)
    return [ast.Constant(int(word) if word.isdecimal() else word) for word in short]


def _terms(tree: ast.Module, lines: Collection[int]) -> list[ast.expr]:
    """The constants, plain items and lengths in these lines."""
    found: dict[str, ast.expr] = {}
    for node in nodes_in([tree]):
        match node:
            case (
                ast.Constant(int() | str())
                | ast.Subscript(ast.Name(), ast.Name() | ast.Constant())
                | ast.Call(ast.Name("len"), [ast.Name()])
            ) if node.lineno in lines:
                found[ast.dump(node)] = node
    return list(found.values())[:_MAX_VARIABLES]


def _attributes(tree: ast.Module) -> list[str]:
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    return list(dict.fromkeys(node.attr for node in nodes if node not in called))[:_MAX_VARIABLES]


def _variables(scope: ast.AST, around: ast.AST | None = None) -> list[str]:
    """Its own, those of the function around it, and the attributes of `self` in its class."""
    parts = (*getattr(scope, "body", ()), getattr(scope, "args", ast.Pass()))
    own = (part for part in parts if not isinstance(part, Function | ast.ClassDef))
    nodes = [node for part in own for node in nodes_in([part])]
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    owners = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    names = [node.arg for node in nodes if isinstance(node, ast.arg)]
    names += [
        node.id
        for node in nodes
        if isinstance(node, ast.Name) and node not in called
        if isinstance(node.ctx, ast.Store) or node not in owners
    ]
    if isinstance(around, Function):
        names += _variables(around)
    if isinstance(around, ast.ClassDef):
        dotted = (node for node in ast.walk(around) if isinstance(node, ast.Attribute))
        stored = (variable_name(node) for node in dotted if isinstance(node.ctx, ast.Store))
        names += filter(None, stored)
    ordinary = (name for name in names if name != "self" and not name.startswith("__"))
    types = ("int", "str", "list", "dict", "float", "bool", "set", "tuple")
    return [name for name in dict.fromkeys(ordinary) if name not in types][:_MAX_VARIABLES]
