"""Gives the student's objects hashes that are the same on every run.

Python hashes an object by its address, so a set of them would have another order each time.
"""

import ast
import weakref
from typing import Any

HOOK = "_grader_steady"
_NAMES = ("set", "frozenset", "hash")


def may_hash(node: ast.AST) -> bool:
    return isinstance(node, ast.Set | ast.SetComp) or getattr(node, "id", "") in _NAMES


def with_steady_hashes(tree: ast.Module) -> ast.Module:
    """The hook comes after a class's own decorators, since `dataclass` may add a hash."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            first = node.decorator_list[0] if node.decorator_list else node
            node.decorator_list.insert(0, ast.copy_location(ast.Name(HOOK, ast.Load()), first))
    return tree


class SteadyHashes:
    """Numbers each object as it is first hashed."""

    def __init__(self) -> None:
        self._count = 0
        self._known: dict[int, tuple[int, object]] = {}

    def restart(self) -> None:
        self._count = 0

    def hook(self, kind: Any) -> Any:
        def steady_hash(value: object) -> int:
            return (self._known.get(id(value)) or self._numbered(value))[0]

        if kind.__hash__ is object.__hash__ and isinstance(kind, type):
            type.__setattr__(kind, "__hash__", steady_hash)
        return kind

    def _numbered(self, value: object) -> tuple[int, object]:
        address, known = id(value), self._known
        try:
            hold: object = weakref.ref(value, lambda _: known.pop(address, None))
        except TypeError:  # It has slots. While it is kept, no other object gets its address.
            hold = value
        self._count += 1
        # Scrambled, or a set would keep the order of insertion, which under Python it does not.
        known[address] = hash((self._count, self._count)), hold
        return known[address]
