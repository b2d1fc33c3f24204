"""Positions in an input. An input is a tuple of plain values, such as a function's arguments."""

import datetime
import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from grader.words import Phrase

Input = tuple[Any, ...]


class Template(tuple[Any, ...]):
    """Something fixed with values in it, such as the call `Cup(3)`."""

    text: str

    def __new__(cls, text: str, values: Iterable[Any] = ()) -> "Template":
        template = super().__new__(cls, values)
        template.text = text
        return template

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.text, tuple(self)

    def __repr__(self) -> str:
        return f"Template({self.text!r}, {tuple(self)})"

    def __eq__(self, other: object) -> bool:
        return repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(self.text)


UNASKED = Template("unasked")
"""In the place of a line that the program did not ask for."""


IN_A_FILE = "file"
"""The converter of all that a data file holds."""


class Every(Enum):
    ITEM = auto()
    """Of a dict: its keys."""
    VALUE = auto()


class Only(NamedTuple):
    """Passes the values of one family, where a position holds several families."""

    family: str


PathStep = int | str | Every | Only
Path = tuple[PathStep, ...]
"""The way from an input to the values at one position. A text is the key of a dict."""


class Role(Enum):
    """What sets a position apart from an ordinary value."""

    NONE = auto()
    FIXED = auto()
    """It holds only what the examples have there."""
    SEED = auto()
    TODAY = auto()
    STATEMENTS = auto()
    LINES = auto()
    """Typed lines, for as long as the user goes on."""
    ASKED_LINES = auto()
    """Typed lines, as many as the program asks for."""


class Label(NamedTuple):
    """What a position is called."""

    name: str
    """For guesses, and so in stored answers."""
    variable: str = ""
    """In which the reference holds it."""
    hint: str = ""
    """More words that say what it is, such as its prompt."""

    def is_named_in(self, text: str) -> bool:
        """A short name must stand out as one, and "both" names any."""
        names = re.findall(r"[^\W\d_]+", f"{self.variable} {self.hint}".lower())
        short = r"`{0}`|\b{0} (mag|mogen|kan|kunnen|may|can|could|is|[<>≥])"
        patterns = (rf"\b{name[:6]}" if len(name) > 3 else short.format(name) for name in names)
        return any(re.search(pattern, text) for pattern in (r"\b(both|allebei|beide)\b", *patterns))


class Position(NamedTuple):
    path: Path
    label: Label
    code: str
    """As Python writes it: `grid[i][j]`."""
    words: Phrase
    annotation: Any = None
    role: Role = Role.NONE
    parts: tuple[Label, ...] = ()
    """Where the reference gives each part of it a name."""
    converter: str = ""
    """What the reference reads typed text with: "int", "float", "split", "text", or "tried"."""

    @classmethod
    def labelled(cls, path: Path, label: Label, **fields: Any) -> "Position":
        return cls(path, label, label.name, Phrase("guess.code", code=label.name), **fields)

    @property
    def repeats(self) -> bool:
        """Whether one input can have several values here."""
        return any(isinstance(step, Every) for step in self.path)

    @property
    def is_field(self) -> bool:
        """Whether it is one part of each item of a list or a dict."""
        return self.repeats and self.path[-1] is not Every.ITEM

    def inside(self, step: PathStep, annotation: Any = None, is_key: bool = False) -> "Position":
        inner = self._replace(path=(*self.path, step), annotation=annotation, role=Role.NONE)
        if isinstance(step, Only):
            return inner
        if isinstance(step, int) and step < len(self.parts):
            return Position.labelled(inner.path, self.parts[step], converter=self.converter)
        if step is Every.ITEM and self.role in (Role.LINES, Role.ASKED_LINES):
            return inner._replace(label=self.label._replace(name=f"{self.label.name}.item"))
        inner = inner._replace(parts=())
        if isinstance(step, Every):
            part = "key" if is_key else step.name.lower()
            code = f"{self.code}[{'ijkl'[min(self.path.count(Every.ITEM), 3)]}]"
            code = code if part == "item" else f"{self.code}[key]"
            is_deep = part == "item" and self.repeats
            words = Phrase(
                "guess.every" if is_deep else f"guess.every-{part}",
                code=code if is_deep else self.code,
            )
        else:
            part, code = str(step + 1 if isinstance(step, int) else step), f"{self.code}[{step!r}]"
            words = Phrase("guess.every" if self.repeats else "guess.code", code=code)
        hint = step if isinstance(step, str) else self.label.hint
        variable = self.label.variable if isinstance(step, Every) else ""
        return inner._replace(
            label=Label(f"{self.label.name}.{part}", variable, hint), code=code, words=words
        )


_FAMILIES: dict[type, str] = {
    **dict.fromkeys((int, float), "number"),
    **dict.fromkeys((list, tuple), "list"),
    **dict.fromkeys((set, frozenset), "set"),
    **{kind: kind.__name__ for kind in (datetime.date, datetime.datetime, datetime.time)},
    str: "text",
    dict: "dict",
    bool: "bool",
}
MOMENTS = ("date", "datetime", "time")


def family_of(value: object) -> str:
    """Values of one family can share a shape, as an `int` and a `float` do."""
    if type(value) is Template:
        return f"template {value.text}"
    return _FAMILIES.get(type(value)) or f"other {type(value).__name__}"


def items_of(value: Any) -> list[Any]:
    """A set's in an order that is the same in every process."""
    return sorted(value, key=repr) if type(value) in (set, frozenset) else list(value)


def with_items(value: Any, items: Iterable[Any]) -> Any:
    """A value of the same type, with these items."""
    if type(value) is Template:
        return Template(value.text, items)
    return "".join(items) if type(value) is str else type(value)(items)


def found_at(path: Path, value: Any) -> list[Any]:
    found = [value]
    for step in path:
        if type(step) is int and len(found) == 1:
            found = [] if found[0][step] is UNASKED else [found[0][step]]
        elif step is Every.ITEM:
            found = [item for whole in found for item in items_of(whole)]
        elif step is Every.VALUE:
            found = [item for whole in found for item in whole.values()]
        elif type(step) is Only:
            found = [part for part in found if family_of(part) == step.family]
        else:
            found = [whole[step] for whole in found if whole[step] is not UNASKED]
    return found


def changed_at(path: Path, value: Any, change: Callable[[Any], Any]) -> Any:
    """A copy in which each value at `path` went through `change`."""
    if value is UNASKED:
        return value
    if not path:
        return change(value)

    def inner(part: Any) -> Any:
        return changed_at(path[1:], part, change)

    match path[0]:
        case Only(family):
            return inner(value) if family_of(value) == family else value
        case str(key):
            return {**value, key: inner(value[key])}
        case Every.VALUE:
            return {key: inner(part) for key, part in value.items()}
        case Every.ITEM if type(value) is dict:
            return {inner(key): part for key, part in value.items()}
        case Every.ITEM:
            return with_items(value, map(inner, items_of(value)))
        case index:
            parts = (inner(part) if at == index else part for at, part in enumerate(value))
            return with_items(value, parts)


def distinct(values: Iterable[Any]) -> list[Any]:
    """In their order. They need not be hashable."""
    return list({_spelling(value): value for value in values}.values())


def _spelling(value: Any) -> str:
    return repr(items_of(value) if isinstance(value, set | frozenset) else value)
