"""What the text of a reference says about where to look."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, dropwhile
from typing import Any

from grader.judge.outline import Function, names_in

_LARGEST, _LONGEST_TEXT, _LONGEST = 10**18, 70, 30
_DIVIDING = ast.Mod | ast.Div | ast.FloorDiv
_RELATING_CALLS = ("range", "min", "max", "divmod", "comb", "perm", "randint", "randrange")
_MATCHING_NAMES = frozenset(
    (
        *("sorted", "sort", "index", "remove", "count", "set", "dict", "fromkeys", "Counter"),
        *("find", "replace", "bisect", "bisect_left", "bisect_right", "groupby", "median", "mode"),
        *("nlargest", "nsmallest", "setdefault", "get", "add"),
    )
)
_CHARACTER_TESTS = {"isdigit", "isdecimal", "isnumeric", "isalpha", "isalnum", "fullmatch", "match"}


class Landmarks:
    """Of the statements that one target runs.

    `groups` are more texts that belong together. So may the words of each of the `series`.
    """

    def __init__(
        self,
        code: Sequence[ast.stmt],
        groups: Iterable[list[str]] = (),
        series: Iterable[list[str]] = (),
    ) -> None:
        nodes = [node for statement in code for node in ast.walk(statement)]
        shown = {id(part) for node in nodes if _shows(node) for part in _spelled(node)}
        constants: list[Any] = [
            node.value for node in nodes if isinstance(node, ast.Constant) and id(node) not in shown
        ]
        self.numbers = sorted({value for value in constants if _is_number(value)})
        self.texts = sorted(
            {value for value in constants if type(value) is str and len(value) <= _LONGEST_TEXT}
        )
        """Those that it works with, and does not only print."""
        self.divisors: list[int] = []
        self.separators: set[str] = set()
        self.length = 0
        """Just past the highest that it compares a length with."""
        names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
        self.loops = any(
            isinstance(node, ast.For | ast.While | ast.comprehension) for node in nodes
        )
        self.recurses = any(
            node.name in names_in(node.body) for node in nodes if isinstance(node, Function)
        )
        self.goes_by_place = "zip" in names or ast.Subscript in map(type, nodes)
        self.spells_numbers = "str" in names
        self.tests_characters = bool(names & _CHARACTER_TESTS)
        self.matches_items = bool(names & _MATCHING_NAMES) or any(map(_matches, nodes))
        """Whether it may take one item for another that is equal. If not, repeats cannot matter."""
        self._sources = _sources(nodes)
        self._related: set[frozenset[str]] = set()
        self._equal_to: dict[str, list[Any]] = defaultdict(list)
        self._groups = list(groups)
        for node in nodes:
            self._notice(node)
        self._groups += (_texts(values) for values in self._equal_to.values())
        for words in series:  # The reference leaves one of them to an `else`.
            listed = list(dropwhile(lambda word: word not in self.texts, words))
            self._groups += [listed] * (
                len(set(listed).difference(self.texts)) == 1 < len(listed) - 1
            )

    def alongside(self, texts: Iterable[str]) -> list[str]:
        """The texts that are listed as alternatives to any of these, with those."""
        known = {text.casefold() for text in texts if text}
        groups = (group for group in self._groups if known.intersection(map(str.casefold, group)))
        return sorted({text for group in groups for text in group})

    def options_for(self, variable: str) -> list[Any]:
        """What the variable is tested for, one value at a time."""
        return self._equal_to.get(variable, [])

    def relates(self, first: str, second: str) -> bool:
        """Whether it holds these two variables against each other, or looks one up in the other."""
        return frozenset((first, second)) in self._related

    def _notice(self, node: ast.AST) -> None:
        match node:
            case ast.Compare(left, signs, others):
                self._relate([left, *others])
                self._notice_comparison(left, signs[0], others[0])
            case ast.Match(subject, cases):
                for part in (part for case in cases for part in ast.walk(case.pattern)):
                    if isinstance(part, ast.MatchValue):
                        self._notice_comparison(subject, ast.Eq(), part.value)
            case ast.BinOp(left, sign, right) | ast.AugAssign(left, sign, right):
                if not isinstance(sign, ast.Add | ast.Mult):
                    self._relate([left, right])
                if isinstance(sign, _DIVIDING):
                    self._notice_divisor(right)
            case ast.Subscript(whole, index):
                self._relate([whole, index])
            case ast.Slice(lower, upper):
                self._relate(list(filter(None, (lower, upper))))
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                self._groups.append(_texts(_values(items)))
            case ast.Dict(keys):
                self._groups.append(_texts(_values(keys)))
            case ast.Call(ast.Attribute(ast.Constant(str(words)), "split"), []):
                self._groups.append(words.split())
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), arguments):
                if name in _RELATING_CALLS:
                    self._relate(arguments)
                if isinstance(node.func, ast.Attribute):  # As in `items.index(item)`.
                    self._relate([node.func.value, *arguments])
                if name.endswith(("split", "partition", "find", "index")):
                    self.separators.update(_texts(_values(arguments)))
                if name == "divmod" and arguments:
                    self._notice_divisor(arguments[-1])

    def _notice_divisor(self, node: ast.expr) -> None:
        self.divisors += (value for value in _values([node]) if type(value) is int and value > 2)

    def _notice_comparison(self, subject: ast.expr, sign: ast.cmpop, other: ast.expr) -> None:
        values = _values(getattr(other, "elts", [other]))
        is_length = isinstance(subject, ast.Call) and names_in([subject.func]) == {"len"}
        if is_length:
            lengths = (min(value + 1, _LONGEST) for value in values if type(value) is int)
            self.length = max([self.length, *lengths])
        elif isinstance(sign, ast.Eq | ast.NotEq | ast.In | ast.NotIn):
            if isinstance(sign, ast.In | ast.NotIn) and isinstance(other, ast.Constant):
                values = list(str(other.value))
            while isinstance(subject, ast.Call) and isinstance(subject.func, ast.Attribute):
                subject = subject.func.value  # As in `choice.lower()`.
            self._equal_to[ast.unparse(subject)] += values

    def _relate(self, operands: Sequence[ast.expr]) -> None:
        for first, second in combinations(map(self._roots, operands), 2):
            self._related.update(frozenset((left, right)) for left in first for right in second)

    def _roots(self, node: ast.AST) -> set[str]:
        """The names in it, and those that they are computed from."""
        found = names_in([node])
        while more := set[str]().union(*(self._sources[name] for name in found)) - found:
            found |= more
        return found


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and value <= _LARGEST


def _values(nodes: Iterable[ast.AST | None]) -> list[Any]:
    return [node.value for node in nodes if isinstance(node, ast.Constant)]


def _texts(values: Iterable[Any]) -> list[str]:
    return [value for value in values if type(value) is str and value]


def _shows(node: ast.AST) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_screen = isinstance(node, ast.Call) and names_in([node.func]) in ({"print"}, {"input"})
    return is_docstring or is_screen or isinstance(node, ast.JoinedStr)


def _spelled(node: ast.AST) -> list[ast.AST]:
    """The texts that stand directly in it."""
    parts = [getattr(part, "value", part) for part in getattr(node, "keywords", ())]
    return [
        part
        for part in (*ast.iter_child_nodes(node), *parts)
        if isinstance(part, ast.Constant) and type(part.value) is str
    ]


def _matches(node: ast.AST) -> bool:
    match node:
        case ast.Compare(left, [sign, *_], [right, *_]):
            are_items = isinstance(left, ast.Subscript) or isinstance(right, ast.Subscript)
            is_match = are_items or isinstance(sign, ast.Eq | ast.NotEq | ast.In | ast.NotIn)
            return is_match and bool(names_in([left]) and names_in([right]))
    return isinstance(node, ast.Dict | ast.DictComp | ast.SetComp)


def _sources(nodes: Sequence[ast.AST]) -> dict[str, set[str]]:
    """For each variable, the names in what it is given."""
    sources: dict[str, set[str]] = defaultdict(set)
    functions = {node.name: node for node in nodes if isinstance(node, Function)}
    for node in nodes:
        match node:
            case ast.Assign([target, *_], value) | ast.AugAssign(target, _, value):
                pairs = [(names_in([target]), value)]
            case ast.For(target, value) | ast.comprehension(target, value):
                pairs = [(names_in([target]), value)]
            case ast.Call(ast.Name(name), arguments) if name in functions:
                parameters = ({parameter.arg} for parameter in functions[name].args.args)
                pairs = list(zip(parameters, arguments, strict=False))
            case _:
                continue
        for names, value in pairs:
            for name in names:
                sources[name] |= names_in([value])
    return sources
