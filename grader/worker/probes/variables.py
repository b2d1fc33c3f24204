"""Writes a frame's variables as short texts. None of the student's code runs for that."""

import sys
from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import islice
from types import FrameType, ModuleType
from typing import Any

from grader.script.texts import CUT
from grader.script.values.base import comes_from

_MAX_ITEMS, _MAX_DEPTH, _MAX_TEXT, _MAX_BITS = 40, 3, 200, 600
_BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
_SHOW_THEMSELVES = ("decimal", "fractions", "datetime", "numpy")
_PLAIN = (bool, float, complex, range, type(None))


def variables_of(frame: FrameType) -> dict[str, str]:
    """Its own, the global ones that it names, and each attribute of `self` apart."""
    found = dict(frame.f_locals)
    for name in frame.f_code.co_names:
        if name in frame.f_globals:
            found.setdefault(name, frame.f_globals[name])
    if unnamed := getattr(getattr(sys.modules.get("turtle"), "_screen", None), "_unnamed", None):
        found["turtle"] = unnamed
    if "self" in found and (attributes := _attributes(found["self"])) is not None:
        shared = vars(type(found.pop("self")))
        data = {a: b for a, b in shared.items() if a[:2] != "__" and not hasattr(b, "__get__")}
        attributes = data | attributes
        found |= {f"self.{name}": value for name, value in attributes.items()}
    return {
        name: text_of(value)
        for name, value in found.items()
        if not (callable(value) or type(value) is ModuleType or name.startswith(("__", ".")))
    }


def text_of(value: Any, depth: int = 0) -> str:
    def inner(item: object) -> str:
        return text_of(item, depth + 1)

    kind = type(value)
    if kind is int:
        return repr(value) if value.bit_length() < _MAX_BITS else CUT
    if kind is str or kind is bytes:
        return repr(value[:_MAX_TEXT]) + CUT * (len(value) > _MAX_TEXT)
    if kind in _PLAIN or kind.__module__ in _SHOW_THEMSELVES:
        return _short(" ".join(repr(value).split()))
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{value._name_}"
    if depth >= _MAX_DEPTH:
        return CUT
    if issubclass(kind, dict):
        return "{" + _joined(dict.items(value), lambda pair: ": ".join(map(inner, pair))) + "}"
    for base, brackets in _BRACKETS.items():
        if issubclass(kind, base):
            left, right = brackets[0], brackets[1]
            items = _joined(base.__iter__(value), inner)
            is_single = base is tuple and tuple.__len__(value) == 1
            return f"{left}{items}{',' * is_single}{right}" if items or left != "{" else "set()"
    if (attributes := _attributes(value)) is None:
        return f"<{kind.__name__}>"
    return f"{kind.__name__}({_joined(attributes.items(), lambda a: f'{a[0]}={inner(a[1])}')})"


def _joined(items: Iterable[Any], show: Callable[[Any], str]) -> str:
    texts: list[str] = []
    length = 0
    for item in islice(items, _MAX_ITEMS + 1):
        if length > _MAX_TEXT or len(texts) == _MAX_ITEMS:
            return ", ".join([*texts, CUT])
        texts.append(show(item))
        length += len(texts[-1])
    return ", ".join(texts)


def _short(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else text[:_MAX_TEXT] + CUT


def _attributes(value: Any) -> dict[str, Any] | None:
    """None for what is no ordinary object."""
    if callable(value) or type(value).__module__ in ("builtins", "_io"):
        return None
    if comes_from(type(value), "grader", "Handle", "Screen"):
        return dict(value._as_traced())
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        return None
