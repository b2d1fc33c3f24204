"""What the text of a reference says about where to look. Nothing is run."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from grader.judge.outline import names_in

_LARGEST = 10**7
_LONGEST, _LONGEST_TEXT = 30, 70
_MONTHS = (
    "January February March April May June July August September October November December",
    "januari februari maart april mei juni juli augustus september oktober november december",
)
_DAYS = (
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
)
_CALENDAR_WORDS = [
    [spelled(word) for word in names.split()]
    for names in (*_MONTHS, *_DAYS)
    for spelled in (str.capitalize, str.lower)
]


class Landmarks:
    """Of the statements that one target runs. `files` are the names of the exercise's files."""

    def __init__(self, code: Sequence[ast.stmt], files: Iterable[str] = ()) -> None:
        nodes = [node for statement in code for node in ast.walk(statement)]
        constants: list[Any] = [node.value for node in nodes if isinstance(node, ast.Constant)]
        self.numbers = sorted({one for one in constants if _is_number(one)})
        texts = (one for one in constants if type(one) is str)
        self.texts = sorted({one for one in texts if len(one) <= _LONGEST_TEXT})
        self.divisors: list[int] = []
        """What it takes remainders by."""
        self.length = 0
        """The highest that it compares a length with."""
        self.ranks = any(map(_ranks, nodes))
        """Whether it may have to choose between equals."""
        self._highest: dict[str, float] = {}
        self._sources = _loop_sources(nodes)
        self._compared: dict[str, list[str]] = defaultdict(list)
        self._groups = [sorted(files)]
        for node in nodes:
            self._notice(node)
        self._groups += self._compared.values()

    def highest_for(self, name: str) -> float:
        """The least number past all that the variable, or an item of it, is compared with."""
        return self._highest.get(name, 0)

    def alongside(self, texts: Iterable[str]) -> list[str]:
        """The texts that the reference knows as alternatives to any of these, with those."""
        known = set(texts) - {""}
        names = max(_CALENDAR_WORDS, key=lambda words: len(known.intersection(words)))
        groups = (group for group in (*self._groups, names) if known.intersection(group))
        return sorted({one for group in groups for one in group})

    def _notice(self, node: ast.AST) -> None:
        match node:
            case ast.Compare(left, signs, others):
                sides = [left, *others]
                for first, sign, second in zip(sides, signs, others, strict=False):
                    self._notice_comparison(first, second, isinstance(sign, ast.Gt | ast.LtE))
                    self._notice_comparison(second, first, isinstance(sign, ast.Lt | ast.GtE))
            case ast.Match(subject, cases):
                for part in (part for case in cases for part in ast.walk(case.pattern)):
                    if isinstance(part, ast.MatchValue):
                        self._notice_comparison(subject, part.value, False)
            case ast.BinOp(_, ast.Mod(), ast.Constant(int(divisor))) if divisor > 2:
                self.divisors.append(divisor)
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                self._groups.append(_texts(items))
            case ast.Dict(keys):
                self._groups.append(_texts(keys))
            case ast.Call(ast.Attribute(ast.Constant(str(words)), "split"), []):
                self._groups.append(words.split())

    def _notice_comparison(self, subject: ast.expr, other: ast.expr, goes_past: bool) -> None:
        """`goes_past` is true where the outcome changes only above `other`, as for `x > 5`."""
        if isinstance(other, ast.List | ast.Tuple | ast.Set):
            self._compared[ast.unparse(subject)] += _texts(other.elts)
        if not isinstance(other, ast.Constant):
            return
        value: Any = other.value
        if type(value) is str and value:
            self._compared[ast.unparse(subject)].append(value)
        elif _is_number(value) and ast.unparse(subject).startswith("len("):
            self.length = max(self.length, min(int(value) + 1, _LONGEST))
        elif _is_number(value) and isinstance(subject, ast.Name | ast.Subscript):
            own = names_in([subject])
            for name in own.union(*(self._sources[one] for one in own)):
                self._highest[name] = max(self.highest_for(name), value + 1 if goes_past else value)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and value <= _LARGEST


def _texts(nodes: Iterable[ast.AST | None]) -> list[str]:
    constants = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [one for one in constants if type(one) is str]


def _loop_sources(nodes: Iterable[ast.AST]) -> dict[str, set[str]]:
    """For each variable of a loop, the names in what it runs through."""
    sources: dict[str, set[str]] = defaultdict(set)
    for node in nodes:
        if isinstance(node, ast.For | ast.comprehension) and "range" not in names_in([node.iter]):
            for name in names_in([node.target]):
                sources[name] |= names_in([node.iter])
    return sources


def _ranks(node: ast.AST) -> bool:
    if isinstance(node, ast.For):  # It may give the first of several pairs.
        answers = (one.value for one in ast.walk(node) if isinstance(one, ast.Return))
        return any(isinstance(one, ast.List | ast.Tuple) for one in answers)
    if isinstance(node, ast.Compare):
        is_ordering = isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        return is_ordering and not isinstance(node.comparators[0], ast.Constant)
    name = getattr(node, "id", None) or getattr(node, "attr", None)
    return name in ("max", "min", "sorted", "sort", "most_common", "mode", "nlargest", "nsmallest")
