"""Looks whether a loop is getting nearer to its end. Where that cannot be seen, it may be."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from types import FrameType
from typing import Any

_MIN_LOOKS = 4
_ENDLESS = ("count", "cycle", "repeat")
# No remainder: a search for a divisor ends without having come nearer.
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow, ast.unaryop)
_READING = (ast.Name, ast.Constant, ast.BinOp, ast.UnaryOp, ast.Subscript, ast.Load, *_ARITHMETIC)
_OTHER_ENDS = (ast.Try, ast.With, ast.Match, ast.Yield, ast.YieldFrom, ast.Await)
_PLAIN = (int, float, bool, str, list, tuple, set, dict, type(None))

_Loop = ast.While | ast.For


class Headway:
    """Of the loop that starts on this line, and of those around it."""

    def __init__(self, tree: ast.Module, line: int) -> None:
        holders = [one for one in ast.walk(tree) if _holds(one, line)]
        loops = [one for one in holders if isinstance(one, _Loop)]
        inside = list(ast.walk(loops[0])) if loops else []
        tests = (node.test for node in inside if isinstance(node, ast.While | ast.If | ast.IfExp))
        self._sides = [pair for test in tests for pair in _sides_of(test)]
        self._counters = [one.target for one in loops if isinstance(one, ast.For) and _ends(one)]
        self._is_in_sight = (
            any(one.lineno == line and not _ends(one) for one in loops)
            and not any(isinstance(one, _OTHER_ENDS) for one in (*holders, *inside))
            and all(_only_reads(side) for pair in self._sides for side in pair)
        )
        self._gaps: list[list[float]] = []
        self._rounds: set[tuple[int, ...]] = set()

    def is_stuck(self, frame: FrameType) -> bool:
        """One more look. True once several have shown that no test comes nearer to turning."""
        if not self._is_in_sight:
            return False
        known = {**frame.f_globals, **frame.f_locals}
        counters = (node for one in self._counters for node in ast.walk(one))
        self._rounds.add(tuple(id(known.get(getattr(one, "id", ""))) for one in counters))
        try:
            self._gaps.append([abs(_size(a, known) - _size(b, known)) for a, b in self._sides])
        except Exception:  # Not set yet, or no plain value.
            return False
        is_closing_in = any(map(_shrinks, zip(*self._gaps, strict=True)))
        return len(self._gaps) >= _MIN_LOOKS and len(self._rounds) == 1 and not is_closing_in


def _holds(node: ast.AST, line: int) -> bool:
    return isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)


def _ends(loop: _Loop) -> bool:
    """Whether it is a `for` over something that runs out."""
    if not isinstance(loop, ast.For):
        return False
    called = ast.unparse(loop.iter.func) if isinstance(loop.iter, ast.Call) else ""
    return called.rpartition(".")[2] not in _ENDLESS


def _sides_of(test: ast.expr) -> Iterator[tuple[ast.expr, ast.expr]]:
    """What it compares. A bare value is compared with nothing."""
    match test:
        case ast.BoolOp(values=parts):
            for part in parts:
                yield from _sides_of(part)
        case ast.UnaryOp(ast.Not(), inner):
            yield from _sides_of(inner)
        case ast.Compare(left, _, others):
            yield from pairwise((left, *others))
        case _:
            yield test, ast.Constant(0)


def _only_reads(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return ast.unparse(node.func) in ("len", "abs") and all(map(_only_reads, node.args))
    return isinstance(node, _READING) and all(map(_only_reads, ast.iter_child_nodes(node)))


def _size(side: ast.expr, known: dict[str, Any]) -> float:
    """A number, or a length. Raises where it would need one of the program's objects."""
    names = {one.id for one in ast.walk(side) if isinstance(one, ast.Name)} & known.keys()
    value = eval(
        ast.unparse(side), {name: known[name] for name in names if type(known[name]) in _PLAIN}
    )
    return value if isinstance(value, int | float) else len(value or ())


def _shrinks(gaps: tuple[float, ...]) -> bool:
    return gaps[-1] < gaps[0] and all(later <= earlier for earlier, later in pairwise(gaps))
