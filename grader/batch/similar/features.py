"""What a program is made of, in a form that names, order, comments and layout do not change.

A feature is a number. It stands for an expression, a statement, a statement in its surroundings,
a whole block, the whole program, or two uses of one variable. Only that of a statement is odd.
"""

import ast
import builtins
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from grader.course.work.project import tree_of
from grader.feedback.result import Result
from grader.judge.outline import Definition, nodes_in, parse

Features = dict[int, set[int]]
"""Each with the lines on which it occurs."""

_MAX_CHARACTERS = 100_000
_BUILT_IN = frozenset(dir(builtins))
_BLOCKS = ("body", "orelse", "handlers", "finalbody", "cases")
_DECORATION = ("ctx", "annotation", "returns", "type_comment", "kind", "type_params")
_NAMES = ("name", "asname", "arg", "names", "rest")
_UNTOLD = frozenset((*_DECORATION, *_NAMES))
_TELLING = (ast.Call, ast.Compare, ast.BinOp, ast.BoolOp, ast.Subscript, ast.comprehension)
_COMPACT = (ast.comprehension, ast.Lambda, ast.IfExp)
_MIRRORED: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}
# Only numbers are hashed together: the hash of a text differs from run to run.
_PLACED, _BLOCK, _USES, _AS_WRITTEN = range(4)


def readable_tree(source: str) -> ast.Module:
    """Of a file with a syntax error, the lines that can be read on their own."""
    source = source[:_MAX_CHARACTERS]
    try:
        return parse(source)
    except SyntaxError:
        return ast.Module(list(_readable_lines(source)), [])


def features_of(source: str) -> Features:
    return features_in(readable_tree(source))


def features_in(tree: ast.Module) -> Features:
    try:
        found = _FeatureWalk(tree)
    except RecursionError:
        return {}
    return {key & ~1 | (key in found.statements): lines for key, lines in found.features.items()}


def is_statement(feature: int) -> bool:
    return feature % 2 == 1


@lru_cache(128)  # One file is held against each of its group.
def statements_of(source: str) -> Features:
    """Only the features that each stand for one statement, without its block."""
    return {key: lines for key, lines in features_of(source).items() if is_statement(key)}


def build_of(code: Sequence[ast.stmt]) -> int:
    """A number for which statements stand inside which, and what of Python's they call."""
    nodes = nodes_in(code)
    own = {node.name for node in nodes if isinstance(node, Definition)}
    called = (node.func for node in nodes if isinstance(node, ast.Call))
    names = {getattr(node, "id", None) or getattr(node, "attr", "") for node in called}
    used = {"own" if name in own else name for name in names}
    used.update(type(node).__name__ for node in nodes if isinstance(node, _COMPACT))
    depths = dict.fromkeys(map(id, code), 0)
    for node in nodes:
        for position, name in enumerate(_BLOCKS) if id(node) in depths else ():
            inner = hash((depths[id(node)], number_for(type(node).__name__), position))
            depths.update(dict.fromkeys(map(id, getattr(node, name, ())), inner))
    statements = (node for node in nodes if id(node) in depths and not _is_idle(node))
    kinds = [(depths[id(node)], number_for(type(_plain(node)).__name__)) for node in statements]
    return hash((*sorted(kinds), *sorted(map(number_for, used))))


def wrong_answers(result: Result) -> Iterator[tuple[int, str]]:
    """A feature for each answer that was given to an input, with that input."""
    for cause in result.causes:
        if cause.case:
            # The lines that name the file say where the mistake is, and not what it is.
            lines = [line for line in cause.message.split("\n") if str(result.file) not in line]
            yield hash((number_for(cause.name), *map(number_for, lines))) & ~1, cause.case


@lru_cache(maxsize=4096)
def number_for(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _readable_lines(source: str) -> Iterator[ast.stmt]:
    for number, line in enumerate(source.split("\n"), 1):
        code = re.sub(r"^elif\b", "if", line.strip())
        statements = tree_of(code).body or tree_of(f"{code}\n pass").body
        yield from (ast.increment_lineno(node, number - 1) for node in statements)


class _FeatureWalk:
    def __init__(self, tree: ast.Module) -> None:
        self.features: Features = defaultdict(set)
        self.statements: set[int] = set()
        self._own = set(_own_names(tree))
        self._line = 0
        self._mentioned: list[tuple[str, int]] = []
        self._uses: dict[tuple[int, str], list[tuple[int, int]]] = defaultdict(list)
        program = self._block(tree.body, 0, 0)
        if self.features:
            # Each function may be a common one, and their combination rare.
            self.features[hash((_BLOCK, program))] = set()
        for uses in self._uses.values():
            for (use, line), (other, other_line) in pairwise(sorted(uses)):
                self.features[hash((_USES, use, other))] |= {line, other_line}

    def _block(self, statements: list[ast.AST] | list[ast.stmt], above: int, scope: int) -> int:
        shapes = [self._statement(node, above, scope) for node in statements if not _is_idle(node)]
        return hash(tuple(sorted(shapes)))

    def _statement(self, node: ast.AST, above: int, scope: int) -> int:
        line = self._line = getattr(node, "lineno", self._line)
        scope = id(node) if isinstance(node, Definition) else scope
        self._mentioned = []
        head = self._shape(_plain(node), 0, blocks=_BLOCKS)
        if isinstance(node, ast.AugAssign):
            self._as_written(head)
        for name, place in self._mentioned:
            self._uses[scope, name].append((hash((head, place)), line))
        blocks = [
            self._block(getattr(node, name), hash((head, position)), scope)
            for position, name in enumerate(_BLOCKS)
            if getattr(node, name, None)
        ]
        whole = hash((_BLOCK, head, *blocks)) if blocks else head
        for feature in (head, hash((_PLACED, above, head)), whole):
            self.features[feature].add(line)
        self.statements.add(head)
        return whole

    def _shape(self, node: object, place: int, blocks: tuple[str, ...] = ()) -> int:
        """`place` stands for the way to this node from its statement."""
        if not isinstance(node, ast.AST):
            if not isinstance(node, list):
                return number_for(repr(node))
            return hash(tuple(self._shape(part, hash((place, n))) for n, part in enumerate(node)))
        match node:
            case ast.Name(id=name) if name in _BUILT_IN and name not in self._own:
                return number_for(name)
            case ast.Name(id=name) | ast.arg(arg=name):
                self._mentioned.append((name, place))
                return 1
            case ast.Attribute(value=value, attr=name) if name in self._own:
                return hash((2, self._shape(value, place + 1)))
            case ast.Constant(value=str() as text):
                return number_for("".join(text.lower().split()))
            case ast.Constant(value=int() as number):
                return hash((3, number))
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as sign], [right]):
                return self._either_way(sign, [left, right], place)
            case ast.BinOp(left, ast.Add() | ast.Mult() as sign, right):
                return self._either_way(sign, [left, right], place)
            case ast.BoolOp(sign, values):
                return self._either_way(sign, values, place)
            case ast.Compare(left, [ast.Gt() | ast.GtE() as sign], [right]):
                mirrored = ast.Compare(right, [_MIRRORED[type(sign)]()], [left])
                return self._as_written(self._shape(mirrored, place))
        return self._composed(node, place, blocks)

    def _composed(self, node: ast.AST, place: int, blocks: tuple[str, ...]) -> int:
        parts = [kind := number_for(type(node).__name__)]
        for name in node._fields:
            if name not in _UNTOLD and name not in blocks:
                part = getattr(node, name, None)
                parts.append(self._shape(part, hash((place, kind, len(parts)))))
        shape = hash(tuple(parts))
        if isinstance(node, _TELLING):
            self.features[shape].add(self._line)
        return shape

    def _either_way(self, sign: ast.AST, operands: list[ast.expr], place: int) -> int:
        kind = number_for(type(sign).__name__)
        shapes = [self._shape(operand, hash((place, kind))) for operand in operands]
        if shapes != sorted(shapes):
            self._as_written(hash((kind, *shapes)))
        shape = hash((kind, *sorted(shapes)))
        self.features[shape].add(self._line)
        return shape

    def _as_written(self, shape: int) -> int:
        """Of two ways to write one thing, a copy mostly keeps the one that it found."""
        self.features[hash((_AS_WRITTEN, shape))].add(self._line)
        return shape


def _own_names(tree: ast.Module) -> Iterator[str]:
    for node in nodes_in([tree]):
        if isinstance(node, Definition):
            yield node.name
        elif isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.id if isinstance(node, ast.Name) else node.attr


def _is_idle(node: ast.AST) -> bool:
    """As a docstring is."""
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Pass)


def _plain(node: ast.AST) -> ast.AST:
    """Of two ways to write one statement, always the same."""
    match node:
        case ast.AugAssign(target, sign, value):
            return ast.Assign([target], ast.BinOp(target, sign, value))
        case ast.AnnAssign(target, _, ast.expr() as value):
            return ast.Assign([target], value)
        case _:
            return node
