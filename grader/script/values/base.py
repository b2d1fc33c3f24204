"""What a type of value must be able to do, and the terms in which two values differ."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from grader.script.texts import TextComparison, Tolerance
from grader.script.values.stand_ins import StandIn, Unknown, Yielded

ABSENT = Unknown("absent", "-")
"""In a difference: the side that has nothing in this place."""


class ValueComparison(NamedTuple):
    tolerance: Tolerance = Tolerance()
    ordered: bool = False
    """Whether the order of a dict's keys counts."""
    text: TextComparison = TextComparison()
    places: bool = False
    """Whether a Decimal must have as many places."""
    number_types: bool = True
    """Whether an int differs from the float of the same value."""
    position: bool = True
    """Whether it counts where a turtle's drawing is, and which way round."""


class View(NamedTuple):
    """What counts of the objects of one of the program's classes."""

    kind: str
    attributes: tuple[str, ...]
    """`__repr__` and `__str__` stand for the texts that those methods give."""
    stated: bool = True
    """Whether the statement shows these. If not, they count only for want of anything else."""
    defines_equality: bool = False


class Gap(IntEnum):
    """How two values differ. Of several gaps in one value, the highest names it."""

    ORDER = 1
    VALUE = 2
    TYPE = 3


class CellName(NamedTuple):
    """A place in a table."""

    row: str
    column: str


class Difference(NamedTuple):
    """The two parts that differ, and the way to them: `[17, 20]`, `['key']`, `.field`, a cell."""

    gap: Gap
    expected: object
    actual: object
    path: tuple[str | CellName, ...] = ()

    def under(self, place: str | CellName) -> "Difference":
        return self._replace(path=(place, *self.path))


class Encoding(Protocol):
    views: Mapping[str, View]
    holders: list[object]
    """The objects that hold what is being encoded, the outermost first."""

    def one(self, value: object) -> object: ...

    def many(self, items: Iterable[object], count: int) -> list[object]: ...

    def require_room(self, count: int) -> None: ...


class Comparing(Protocol):
    how: ValueComparison

    def __call__(self, expected: object, actual: object) -> Difference | None: ...

    def show(self, value: object) -> str: ...


Showing = Callable[[object], str]


class ValueType:
    """One entry of the table. What a method gets besides the value deals with the value's parts."""

    tag: str
    built_in: Any = ()
    """The class that a program's values of this type have, or extend."""
    library: tuple[str, ...] = ()
    """Or, as `comes_from` takes them, a library and the names of its classes."""
    held_as: Any = None
    """Its class once decoded, where `recognises` does not know that one."""
    plain = True
    """Whether a check's own code can use the decoded value in place of the real one."""

    def recognises(self, kind: type) -> bool:
        """Whether a program's values of this class are of this type."""
        return comes_from(kind, *self.library) if self.library else issubclass(kind, self.built_in)

    def encode(self, value: Any, encoding: Encoding) -> object:
        """As JSON data: an object with the one key `tag`, unless JSON has the type itself."""
        raise NotImplementedError

    def decode(self, data: Any) -> object:
        """From what stands under `tag`. The parts in it are decoded already."""
        return self.held_as(*data)

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        """For an `actual` that `accepts` lets through."""
        is_same = self.equals(expected, actual, comparing.how)
        return None if is_same else Difference(Gap.VALUE, expected, actual)

    def equals(self, expected: Any, actual: Any, how: ValueComparison) -> bool:
        """All that `compare` needs of a type without parts."""
        return bool(expected == actual)

    def accepts(self, expected: Any, actual: Any) -> bool:
        """Whether `actual` has the right type."""
        return type(expected) is type(actual) and kind_of(expected) == kind_of(actual)

    def show(self, value: Any, showing: Showing) -> str:
        """Like `repr`, but the same on every run, and valid Python for a plain value."""
        return repr(value)

    def parts(self, value: Any) -> Iterable[object]:
        return ()


def kind_of(value: object) -> str:
    """The name of the type as a reader knows it."""
    if isinstance(value, StandIn):
        return value.kind
    if isinstance(value, Yielded):
        return "iterator"
    bases = () if type(value) is bool else (list, tuple, int, str, float)
    return next((base.__name__ for base in bases if isinstance(value, base)), type(value).__name__)


def comes_from(kind: type, module: str, *names: str) -> bool:
    """Whether the class is, or extends, one of a library. The library is not imported for this."""
    return any(
        base.__name__ in names and str(base.__module__).partition(".")[0] == module
        for base in kind.__mro__
    )


def worst(differences: Iterable[Difference | None]) -> Difference | None:
    """The first of those with the highest gap."""
    return max(filter(None, differences), key=lambda difference: difference.gap, default=None)
