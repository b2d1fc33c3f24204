"""Watches what an author's tests compare, so that an object cannot pass by always saying yes."""

import ast
import contextlib
import gc
import io
import math
import operator
import warnings
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator, KeysView, ValuesView
from types import MethodDescriptorType, SimpleNamespace, WrapperDescriptorType
from typing import Any

from grader.worker.hooks import PREFIX, callee_name, hook_call

_PLAIN = frozenset((bool, int, float, complex, str, bytes, type(None)))
_HOLDERS = (list, tuple, dict, set, frozenset, deque, SimpleNamespace, KeysView, ValuesView)
_HOLDERS += (type({}.items()),)  # type: ignore[assignment]
_METHODS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__contains__")
_STRANGER = object()
_UNLIKE: tuple[tuple[object, object], ...] = (
    *((_STRANGER, None), (True, False), (0, 1_000_003), (0.5, -1e30), ("", "x?"), (b"", b"x?")),
    *(([], [_STRANGER]), ((), (_STRANGER,)), ({}, {_STRANGER: 1}), (set(), {_STRANGER})),
)
"""Nothing honest equals both of a pair."""
_TRIED_OF_A_CLASS = 20


class EqualsAnything(AssertionError):
    """Its text is the name of the object's class."""


class Rewriter(ast.NodeTransformer):
    """Sends the operands of each comparison, and each call such as `assertEqual`, past the hook."""

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if not any(isinstance(sign, ast.Is | ast.IsNot) for sign in node.ops):
            node.left, *node.comparators = map(_watched, (node.left, *node.comparators))
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """Floats are compared by their difference."""
        self.generic_visit(node)
        if isinstance(node.op, ast.Sub):
            node.left, node.right = _watched(node.left), _watched(node.right)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if callee_name(node).startswith("assert"):
            node.func = hook_call("asserting", node.func, node.func)
        return node


class Comparisons:
    """`authors` are the names of the modules whose own classes may compare as they like."""

    def __init__(self, authors: Collection[str]) -> None:
        self.hooks = {f"{PREFIX}operand": self.operand, f"{PREFIX}asserting": self.asserting}
        self._authors = authors
        self.begin(())

    def begin(self, matchers: Collection[str] | None) -> None:
        """For the next test. `matchers` are the classes that may say yes; with None, all may."""
        self.met: set[str] = set()
        """The classes that did."""
        self.objection: EqualsAnything | None = None
        """It stands, also if the test catches it."""
        self._matchers = matchers
        self._tried: Counter[int] = Counter()

    def operand(self, value: object) -> "_Operand":
        return _Operand(value, self)

    def asserting(self, function: Callable[..., object]) -> Callable[..., object]:
        def watched(*arguments: Any, **options: object) -> object:
            name, owner = getattr(function, "__name__", ""), getattr(function, "__self__", None)
            calls = owner.call_args_list if _is_mock(type(owner)) else ()  # type: ignore[union-attr]
            self.equality((arguments, options, calls))
            if len(arguments) > 1 and name.startswith(("assertLess", "assertGreater")):
                self.order(*arguments[:2])
            if len(arguments) > 1 and name == "assertIn":
                self.membership(arguments[1])
            return function(*arguments, **options)

        return watched

    def equality(self, values: Iterable[object]) -> None:
        for value in _objects_in(values):
            if self._tried[id(type(value))] < _TRIED_OF_A_CLASS:
                self._tried[id(type(value))] += 1
                self._require_honest(value, _equals_too_much)

    def order(self, left: object, right: object) -> None:
        self._require_honest(left, lambda value: _is_everywhere(value, right))
        self._require_honest(right, lambda value: _is_everywhere(value, left))

    def membership(self, container: object) -> None:
        if _overrides(type(container), "__contains__"):
            self._require_honest(
                container, lambda value: _holds(operator.contains, value, _STRANGER)
            )

    def _require_honest(self, value: object, lies: Callable[[object], bool]) -> None:
        kind = type(value)
        if not _compares_itself(kind) or kind.__module__ in self._authors:
            return
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            if not lies(value):
                return
        self.met.add(kind.__name__)
        if self._matchers is not None and kind.__name__ not in self._matchers:
            self.objection = EqualsAnything(kind.__name__)
            raise self.objection


def _comparing(sign: Callable[[Any, Any], object]) -> Callable[[Any, Any], Any]:
    def method(left: "_Operand", right: "_Operand") -> object:
        values = left.value, right.value
        if not _PLAIN.issuperset(map(type, values)) and not _differ_in_length(*values):
            left.comparisons.equality(values)
            if sign not in (operator.eq, operator.ne, operator.sub):
                left.comparisons.order(*values)
        return sign(*values)

    return method


class _Operand:
    def __init__(self, value: Any, comparisons: Comparisons) -> None:
        self.value, self.comparisons = value, comparisons

    __eq__, __ne__, __sub__ = map(_comparing, (operator.eq, operator.ne, operator.sub))
    __lt__, __le__ = map(_comparing, (operator.lt, operator.le))
    __gt__, __ge__ = map(_comparing, (operator.gt, operator.ge))

    def __contains__(self, item: "_Operand") -> bool:
        # A search by hash is quick, and must stay so.
        is_hashed = isinstance(self.value, dict | set | frozenset | KeysView)
        self.comparisons.equality([item.value] if is_hashed else [item.value, self.value])
        self.comparisons.membership(self.value)
        return item.value in self.value


def _watched(operand: ast.expr) -> ast.expr:
    return hook_call("operand", operand, operand)


def _differ_in_length(left: Any, right: Any) -> bool:
    return type(left) is type(right) and type(left) in (list, dict) and len(left) != len(right)


def _objects_in(values: Iterable[object]) -> Iterator[object]:
    """Those that compare in a way of their own, at any depth."""
    pending, seen = list(values), set()
    while pending:
        value = pending.pop()
        if (kind := type(value)) in _PLAIN or id(value) in seen:
            continue
        seen.add(id(value))
        if is_own := kind not in _HOLDERS and _compares_itself(kind):
            yield value
        if issubclass(kind, _HOLDERS) or (is_own and not issubclass(kind, type)):
            parts = gc.get_referents(value)
            pending += () if _PLAIN.issuperset(map(type, parts)) else parts


def _compares_itself(kind: type) -> bool:
    """A mock is left alone, since it would note each try as a call."""
    return any(_overrides(kind, name) for name in _METHODS) and not _is_mock(kind)


def _overrides(kind: type, name: str) -> bool:
    method = next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)
    return not isinstance(method, WrapperDescriptorType | MethodDescriptorType | None)


def _is_mock(kind: type) -> bool:
    return hasattr(kind, "assert_called_with")


def _equals_too_much(value: object) -> bool:
    signs = operator.eq, lambda left, right: not operator.ne(left, right)
    if any(all(_holds(sign, value, other) for other in pair) for sign in signs for pair in _UNLIKE):
        return True
    return _holds(operator.eq, value, value) and _holds(operator.ne, value, value)


def _is_everywhere(value: object, other: object) -> bool:
    """Both below and above the other; or beside a number, beyond all numbers."""
    if _holds(operator.lt, value, other) and _holds(operator.gt, value, other):
        return True
    ends = ((operator.lt, -1), (operator.le, -1), (operator.gt, 1), (operator.ge, 1))
    is_number = type(other) in (int, float)
    return is_number and any(_holds(sign, value, side * math.inf) for sign, side in ends)


def _holds(sign: Callable[[Any, Any], object], value: object, other: object) -> bool:
    try:
        return bool(sign(value, other))
    except Exception:  # An honest class need not cope with strangers.
        return False
