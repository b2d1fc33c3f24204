"""A trace: the program's own lines as they ran during one step."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from grader.script import wire
from grader.script.observations import Place

ROW = "<row>"
"""The file of a mark that is drawn during a trace. Its line counts the request's rows so far."""
_SEQUENCES = (list, tuple, set, frozenset)
_ITEMS_LOOKED_AT = 50


class Row(NamedTuple):
    """One statement that ran, or the start of one call. Values are text."""

    place: Place
    call: int
    """The same for all rows of one call."""
    depth: int
    function: str
    """Empty outside any function."""
    values: Mapping[str, str] = {}
    """The variables that changed; at the start of a call, its arguments."""
    shapes: Mapping[str, str] | None = None
    """Only at the start of a call: the `shape_of` each argument."""
    printed: str = ""
    """With what was typed, as a terminal shows it."""
    asks: bool = False
    returned: str | None = None
    raised: str | None = None
    """Only in the row where the exception first came up."""
    lookup: tuple[str, str, int] | None = None
    """For an IndexError: the code of the sequence, the index, and the length."""
    after: int = 0
    """At the start of a call: how much of what the calling row prints came before it."""

    @property
    def starts_call(self) -> bool:
        return self.shapes is not None


class Trace(NamedTuple):
    rows: tuple[Row, ...] = ()
    is_cut: bool = False
    """Whether the step went on past the last row."""


def read_trace(data: Any) -> Trace:
    """From what the probe found. One that is damaged is empty."""
    try:
        return wire.read(Trace, data)
    except ValueError:
        return Trace()


def shape_of(value: object) -> str:
    """Its type, and that of its items where they all have one: `list[int]`."""
    kind = type(value)
    if kind not in _SEQUENCES:
        return kind.__name__
    items: Any = value
    inner = {type(item).__name__ for item, _ in zip(items, range(_ITEMS_LOOKED_AT), strict=False)}
    return f"{kind.__name__}[{inner.pop()}]" if len(inner) == 1 else kind.__name__
