"""Positions in an input. An input is a tuple of plain values, such as a function's arguments."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

Input = tuple[Any, ...]


@dataclass(frozen=True)
class Template:
    """Something fixed with values in it: a call such as `Cup(3)`, or a group of typed lines."""

    text: str
    values: tuple[Any, ...] = ()

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: int) -> Any:
        return self.values[index]


class Every(Enum):
    ITEM = auto()
    """Of a dict: its keys."""
    VALUE = auto()


@dataclass(frozen=True)
class Only:
    """Passes the values of one family, where a position holds several families."""

    family: str


@dataclass(frozen=True)
class Key:
    key: str


PathStep = int | Every | Only | Key
Path = tuple[PathStep, ...]
"""The way from an input to the values at one position."""

_INDEXES = "ijkl"


class Position(NamedTuple):
    path: Path
    words: str
    """As the subject of a sentence: "every item of `seq`"."""
    name: str
    """Of the parameter or variable that it lies in."""
    annotation: Any = None
    code: str = ""
    """As Python writes it, where it lies in something with a name: `grid[i][j]`."""

    @classmethod
    def labelled(cls, path: Path, words: str, name: str, annotation: Any = None) -> "Position":
        return cls(path, words, name, annotation, name if words == f"`{name}`" else "")

    @property
    def repeats(self) -> bool:
        """Whether one input can have several values here."""
        return any(isinstance(step, Every) for step in self.path)

    def inside(self, step: PathStep, words: str, annotation: Any) -> "Position":
        """`words` has `{}` for this position's. Deeper down, code is shorter and clearer."""
        code = "" if "key of" in words and not isinstance(step, Only) else self._code_at(step)
        is_every = isinstance(step, Every)
        if code and code != self.code and (code.count("[") > 1 or not is_every):
            words = f"every `{code}`" if self.repeats or is_every else f"`{code}`"
        words = words.replace("{}", self.words)
        words = re.sub(r"item of the series of (?:(line)s)?", r"\1", words)
        return Position((*self.path, step), words, self.name, annotation, code)

    def _code_at(self, step: PathStep) -> str:
        if not self.code or isinstance(step, Only):
            return self.code
        match step:
            case Every.ITEM:
                depth = min(self.path.count(Every.ITEM), len(_INDEXES) - 1)
                return f"{self.code}[{_INDEXES[depth]}]"
            case Every.VALUE:
                return f"{self.code}[key]"
            case Key(key):
                return f"{self.code}[{key!r}]"
        return f"{self.code}[{step}]"


_FAMILIES: dict[type, str] = {
    int: "number",
    float: "number",
    list: "list",
    tuple: "list",
    set: "set",
    frozenset: "set",
    str: "text",
    dict: "dict",
    bool: "bool",
}


def family_of(value: object) -> str:
    """Values of one family can share a shape, as an `int` and a `float` do."""
    if type(value) is Template:
        return f"template {value.text}"
    return _FAMILIES.get(type(value), "other")


def items_of(value: Any) -> list[Any]:
    """A set's in an order that is the same in every process."""
    return sorted(value, key=repr) if isinstance(value, set | frozenset) else list(value)


def with_items(value: Any, items: Iterable[Any]) -> Any:
    """A value of the same type, with these items."""
    if type(value) is Template:
        return Template(value.text, tuple(items))
    return "".join(items) if type(value) is str else type(value)(items)


def found_at(path: Path, value: Any) -> list[Any]:
    found = [value]
    for step in path:
        if type(step) is int:
            found = [one[step] for one in found]
        elif step is Every.ITEM:
            found = [item for one in found for item in items_of(one)]
        elif step is Every.VALUE:
            found = [item for one in found for item in one.values()]
        elif type(step) is Only:
            found = [one for one in found if family_of(one) == step.family]
        elif type(step) is Key:
            found = [one[step.key] for one in found]
    return found


def changed_at(path: Path, value: Any, change: Callable[[Any], Any]) -> Any:
    """A copy in which each value at `path` went through `change`."""
    if not path:
        return change(value)

    def inner(part: Any) -> Any:
        return changed_at(path[1:], part, change)

    match path[0]:
        case Only(family):
            return inner(value) if family_of(value) == family else value
        case Key(key):
            return {**value, key: inner(value[key])}
        case Every.VALUE:
            return {key: inner(part) for key, part in value.items()}
        case Every.ITEM if type(value) is dict:
            return {inner(key): part for key, part in value.items()}
        case Every.ITEM:
            return with_items(value, map(inner, items_of(value)))
        case index:
            return with_items(value, (inner(v) if at == index else v for at, v in enumerate(value)))


def distinct(values: Iterable[Any]) -> list[Any]:
    """In their order. They need not be hashable."""
    return list({repr(value): value for value in values}.values())
