"""One side of a relation: the values at a position, as a record that holds them has them."""

from typing import Any, NamedTuple

from grader.recorder.inputs.space.bounds import is_usual
from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.containers import Collection
from grader.recorder.inputs.space.guesses import ValueShape
from grader.recorder.inputs.space.layouts import Layout
from grader.recorder.inputs.space.moments import Moments
from grader.recorder.inputs.space.positions import (
    Every,
    Path,
    Position,
    Role,
    changed_at,
    found_at,
)
from grader.recorder.inputs.space.texts import Texts

Sized = Collection | Texts
"""The shapes whose values can be given another length."""


class RelationTerm(NamedTuple):
    """A position, seen from a record that holds it."""

    position: Position
    path: Path
    shape: ValueShape
    family: str
    is_whole: bool

    @property
    def is_single(self) -> bool:
        return not any(isinstance(step, Every) for step in self.path)

    @property
    def has_length(self) -> bool:
        """One that is free to choose."""
        core = self.shape.core if isinstance(self.shape, Texts) else None
        is_text = isinstance(core, Layout) and not core.has_fields
        return (
            is_text or isinstance(self.shape, Collection)
        ) and self.position.role is not Role.ASKED_LINES

    @property
    def moments(self) -> Moments | None:
        shape = self.shape.core if isinstance(self.shape, Texts) else self.shape
        return shape if isinstance(shape, Moments) else None

    def of(self, record: Any) -> list[Any]:
        return found_at(self.path, record)

    def numbers(self, record: Any) -> list[Any]:
        return list(filter(is_usual, self.of(record)))

    def lengths(self, record: Any) -> list[int]:
        return list(map(len, self.of(record)))

    def resized(self, record: Any, length: int, chance: Chance) -> Any:
        shape = self.shape
        assert isinstance(shape, Sized)
        return changed_at(self.path, record, lambda value: shape.resized(value, length, chance))
