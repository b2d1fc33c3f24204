"""What the judge holds in place of a value whose class only the program has."""

from collections.abc import Callable, Sequence
from typing import Any


class StandIn:
    """Known by its class's name. Two are `==` where all that is known of them is."""

    __slots__ = ("__dict__", "reach")
    reach: Callable[[], Any]
    """Gives the object itself, to a scenario that uses more of it than has crossed."""

    def __init__(self, kind: str) -> None:
        self.kind = str(kind)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "reach" or not hasattr(self, "reach"):
            raise AttributeError(f"{vars(self).get('kind')!r} object has no attribute {name!r}")
        return getattr(self.reach(), name)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.kind, len(repr(self))))

    def __repr__(self) -> str:
        from grader.script.values.table import show  # The table is built of these classes.

        return show(self)


class Described(StandIn):
    """An object that is known by its `repr`."""

    def __init__(self, kind: str, text: str) -> None:
        super().__init__(kind)
        self.text = str(text)


class Unknown(StandIn):
    """A value that cannot be compared, or was cut off for its size. It equals nothing."""

    def __init__(self, kind: str, text: str) -> None:
        super().__init__(kind)
        self.text = str(text)

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        """It may be a function."""
        return self.reach()(*arguments, **keywords)

    def __eq__(self, other: object) -> bool:
        return False

    __hash__ = object.__hash__


class Instance(StandIn):
    """An object that is known by its attributes, which a check's own code can read."""

    def __init__(self, kind: str, attributes: dict[str, object]) -> None:
        super().__init__(kind)
        self.attributes = attributes

    def __getattr__(self, name: str) -> Any:
        attributes = vars(self).get("attributes", {})
        return attributes[name] if name in attributes else super().__getattr__(name)


class Member(StandIn):
    """Of an enum. Its value is left out: `auto()` may have chosen it."""

    def __init__(self, kind: str, name: str) -> None:
        super().__init__(kind)
        self.name = str(name)


class Items(StandIn):
    """What a standard container with an order holds, such as a deque or a view of a dict."""

    def __init__(self, kind: str, items: list[object]) -> None:
        super().__init__(kind)
        self.items = list(items)


class Array(StandIn):
    """A numpy array, with its cells row after row."""

    def __init__(self, shape: Sequence[int], cells: list[object], dtype: str = "") -> None:
        super().__init__("ndarray")
        self.shape, self.cells = tuple(map(int, shape)), list(cells)
        self.dtype = str(dtype)
        """Empty where the cells tell it. It is not compared."""


class Table(StandIn):
    """A DataFrame, with a list of cells for each column; or a Series, with one and no `columns`."""

    def __init__(
        self, index: list[object], columns: list[object] | None, cells: list[list[object]]
    ) -> None:
        super().__init__("Series" if columns is None else "DataFrame")
        self.index, self.cells = list(index), list(map(list, cells))
        self.columns = None if columns is None else list(columns)


class NamedFields(tuple[object, ...]):
    """A named tuple. Like the real one, it equals the plain tuple."""

    kind: str
    names: tuple[str, ...]

    def __getattr__(self, name: str) -> Any:
        if name in vars(self).get("names", ()):
            return self[self.names.index(name)]
        raise AttributeError(name)


class IntMember(int):
    """Of an enum whose members are numbers too."""

    member: Member


class StrMember(str):
    member: Member


class Single(float):
    """A float that was held in 32 bits or fewer, and so has fewer digits to agree on."""


class Yielded(list[object]):
    """The items of an iterator."""


class ListOrTuple(list[object]):
    """An expected value for which either will do."""


# Python puts a class's name in its own messages, such as that something has no attribute.
_PUBLIC_NAMES: dict[type, str] = {
    **dict.fromkeys((Described, Unknown, Instance, Member, Items), "object"),
    Array: "ndarray",
    Table: "DataFrame",
    NamedFields: "tuple",
    Yielded: "iterator",
    ListOrTuple: "list",
}
for _held, _name in _PUBLIC_NAMES.items():
    _held.__name__ = _held.__qualname__ = _name
