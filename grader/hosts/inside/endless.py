"""Proves that a `while` loop cannot end, so that nobody has to wait for the time limit.

If all that a loop can read is the same at the start of several rounds, it stays so for ever.
Whatever cannot be seen in full, such as an iterator, a file or the clock, leaves it unproven.
"""

import ast
import builtins
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from types import FrameType, FunctionType, ModuleType
from typing import Any

from grader.hosts.inside.sampling import untraced
from grader.script.observations import Place
from grader.worker.code_objects import has_import, names_in
from grader.worker.program import Program

_MAX_LINES, _MAX_ROUNDS, _MAX_PARTS, _REPEATS = 3000, 60, 1500, 3
_ATOMS = (int, float, bool, str, bytes, range, type(None))
_PURE = frozenset(
    (
        *("abs", "all", "any", "bool", "chr", "dict", "divmod", "enumerate", "float", "int"),
        *("isinstance", "len", "list", "max", "min", "ord", "pow", "range", "reversed", "round"),
        *("set", "sorted", "str", "sum", "tuple", "type", "zip", "ValueError"),
    )
)
_ADDING = ("append", "extend", "add")


Proven = Callable[[Place, bool], None]
"""Takes the loop, and whether it makes a list grow."""


class _UnseenError(Exception):
    """Something has a state that cannot be looked at."""


class Inspection:
    """Follows one frame for some rounds, and calls `proven` with a loop that cannot end."""

    def __init__(self, program: Program, frame: FrameType, proven: Proven) -> None:
        self._program, self._proven = program, proven
        self._lines = self._rounds = 0
        self._items: dict[object, int] = {}
        line, self._file = program.place_above(frame) or Place(0)
        nodes = ast.walk(program.tree_of(self._file or program.entry))
        loops = (node for node in nodes if isinstance(node, ast.While) and _holds(node, line))
        self._states = {loop: Counter[object]() for loop in loops if not _hands_over(loop)}
        for loop in self._states:
            # Python 3.11 tells of no rounds in a jump to itself.
            if isinstance(loop.test, ast.Constant) and list(map(type, loop.body)) == [ast.Pass]:
                proven(Place(loop.lineno, self._file), False)
        if self._states:
            frame.f_trace = self._notice
            sys.settrace(lambda *_: None)

    def _notice(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._lines += 1
        for loop, states in list(self._states.items()):
            if event != "line" or not _holds(loop, frame.f_lineno):
                del self._states[loop]
            elif frame.f_lineno == loop.lineno:
                self._rounds += 1
                try:
                    states[state := _State(self._program).of_loop(loop, frame)] += 1
                except (_UnseenError, RecursionError):
                    del self._states[loop]
                else:
                    items = _items_in_lists(frame)
                    grows = items > self._items.setdefault(state, items)
                    if states[state] == _REPEATS:
                        self._proven(Place(loop.lineno, self._file), grows)
        if self._states and self._lines < _MAX_LINES and self._rounds < _MAX_ROUNDS:
            return self._notice
        sys.settrace(None)
        return untraced


class _State:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._met: dict[int, int] = {}
        self._room = _MAX_PARTS

    def of_loop(self, loop: ast.While, frame: FrameType) -> object:
        known = {**frame.f_globals, **frame.f_locals}
        collecting = Counter(_only_added_to(loop)) + Counter(_compared_in_vain(loop, known))
        named = Counter(node.id for node in ast.walk(loop) if isinstance(node, ast.Name))
        # A count or a list decides nothing if it is only added to, or has run far past its bound.
        idle = {name for name in named if named[name] == collecting[name]}
        idle = {name for name in idle if type(known.get(name)) in (*_ATOMS, list, tuple, set)}
        # A line may hold the loop's body too, so where it is at belongs to the state.
        return frame.f_lasti, self._of_names(sorted(named.keys() - idle), known)

    def _of_names(self, names: list[str], known: dict[str, Any]) -> object:
        if any(hasattr(builtins, name) and name not in known for name in set(names) - _PURE):
            raise _UnseenError
        return tuple((name, self._of(known[name])) for name in names if name in known)

    def _of(self, value: Any) -> object:
        kind = type(value)
        self._room -= 1
        if self._room < 0:
            raise _UnseenError
        if kind in _ATOMS:
            return kind, value
        if id(value) in self._met:
            return self._met[id(value)]
        self._met[id(value)] = len(self._met)
        if kind in (list, tuple, set, frozenset):
            return kind, *map(self._of, value)
        if kind is dict:
            return kind, *map(self._of, value), *map(self._of, value.values())
        if kind is ModuleType and value.__name__ in ("math", "random"):
            return random.getstate() if value is random else None
        if kind is FunctionType and value.__code__.co_filename in self._program.sources:
            if value.__closure__ or vars(value) or has_import(value.__code__):
                raise _UnseenError
            defaults = (*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values())
            names = sorted(names_in(value.__code__))
            return id(value), self._of_names(names, value.__globals__), *map(self._of, defaults)
        if kind is type and value.__bases__ == (object,) and value.__module__ != "builtins":
            members = [part for name, part in vars(value).items() if not _is_pythons(name, part)]
            return id(value), *map(self._of, members)
        if type(kind) is type and kind.__module__ != "builtins" and hasattr(value, "__dict__"):
            return self._of(kind), self._of(vars(value))
        raise _UnseenError


def _items_in_lists(frame: FrameType) -> int:
    return sum(len(value) for value in frame.f_locals.values() if type(value) is list)


def _holds(loop: ast.While, line: int) -> bool:
    return loop.lineno <= line <= (loop.body[-1].end_lineno or 0)


def _hands_over(loop: ast.While) -> bool:
    """An endless generator is no fault, and an import reaches what has no name yet."""
    kinds = (ast.Yield, ast.YieldFrom, ast.Await, ast.Import, ast.ImportFrom)
    return any(isinstance(node, kinds) for node in ast.walk(loop))


def _only_added_to(loop: ast.While) -> Iterator[str]:
    """A name for each time that it is written in such a statement."""
    for node in ast.walk(loop):
        match node:
            case ast.AugAssign(ast.Name(name), ast.Add() | ast.Sub()):
                yield name
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), ast.Add() | ast.Sub())):
                yield from (name, name) if name == same else ()
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))) if method in _ADDING:
                yield name


def _compared_in_vain(loop: ast.While, known: dict[str, Any]) -> Iterator[str]:
    """A name for each comparison with a bound that it only gets further away from."""
    directions: dict[str, set[int]] = {}
    for node in ast.walk(loop):
        match node:
            case ast.AugAssign(ast.Name(name), sign, step) | ast.Assign(
                [ast.Name(name)], ast.BinOp(_, sign, step)
            ):
                is_fixed = isinstance(step, ast.Constant) and type(step.value) is int
                direction = {ast.Add: 1, ast.Sub: -1}.get(type(sign), 0) if is_fixed else 0
                directions.setdefault(name, set()).add(direction)
    names = (node for node in ast.walk(loop) if isinstance(node, ast.Name))
    stored = {name.id for name in names if not isinstance(name.ctx, ast.Load)}
    for node in ast.walk(loop):
        sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        for side, other in (sides, sides[::-1]) if len(sides) == 2 else ():
            value, bound = known.get(getattr(side, "id", "")), _bound(other, known, stored)
            if isinstance(side, ast.Name) and type(value) is int and type(bound) is int:
                if directions.get(side.id) == {1 if value > bound else -1}:
                    yield from [side.id] if abs(value - bound) > _MAX_PARTS * 10 else []


def _bound(node: ast.expr, known: dict[str, Any], stored: set[str]) -> object:
    """Its value, where the loop does not assign to it."""
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name) if name not in stored:
            return known.get(name)
        case ast.Call(ast.Name("len"), [ast.Name(name)]) if name not in stored:
            return len(known[name]) if type(known.get(name)) in (list, tuple, str) else None
    return None


def _is_pythons(name: str, member: object) -> bool:
    return name.startswith("__") and type(member) is not FunctionType
