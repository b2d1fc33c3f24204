"""What is learnt from one target's examples: a shape for each position, and assumptions."""

import copy
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grader.search.inputs.chance import ALWAYS, Assumed, Chance
from grader.search.inputs.landmarks import Landmarks
from grader.search.inputs.positions import Input, Path, Position, changed_at, found_at

Test = Callable[[Any], object]
Mend = Callable[[Any, Chance], Any]
Assume = Callable[..., Assumed]
"""`Reading.assume`, with its path filled in."""


class Label(NamedTuple):
    """As in a `Position`."""

    words: str
    name: str


Labels = dict[tuple[str, int], Label]
"""By a template's text and the index of a value in it."""


class Shape:
    """What the values at one position look like."""

    def draw(self, chance: Chance) -> Any:
        raise NotImplementedError

    def vary(self, value: Any, chance: Chance) -> Any:
        """Another value, near this one."""
        return self.draw(chance)


class Assumption(NamedTuple):
    words: str
    """They are also its name, in `checks.py` and in a calibration."""
    holds: Callable[[Input], bool]
    mend: Callable[[Input, Chance], Input] | None
    """Changes an input so that this holds, or comes nearer to that."""
    witness: str
    """For one that examples easily share by chance: a pattern that the statement must have."""
    weaker: str | None = None
    """The assumption that this one tightens, as "positive" does "0 or more"."""


class Reading:
    """Shapes and assumptions are added to it as they are recognised."""

    def __init__(self, examples: Sequence[Input], landmarks: Landmarks, labels: Labels) -> None:
        self.examples, self.landmarks, self.labels = examples, landmarks, labels
        self.assumptions: list[Assumption] = []
        """What all examples share."""
        self.aims: list[Assumption] = []
        """What chance would seldom hit, and is therefore brought about now and then."""
        self.spellings: list[str] = []
        """The words of the assumptions that say what a text is."""
        self.shapes: dict[Path, Shape] = {}
        self.positions: dict[Path, Position] = {}
        self._is_listing = True

    def unlisted(self) -> "Reading":
        """For a shape that lies behind another, whose assumption speaks for it."""
        other = copy.copy(self)
        other.shapes, other.positions, other._is_listing = {}, {}, False
        return other

    def seen(self, path: Path) -> list[Any]:
        """The values at `path`, in all examples."""
        return [value for example in self.examples for value in found_at(path, example)]

    def assume(
        self,
        path: Path,
        words: str,
        test: Test,
        mend: Mend | None = None,
        witness: str = "",
        seen: Sequence[Any] | None = None,
        weaker: str | None = None,
    ) -> Assumed:
        """Gives the words if each value at `path` passes `test` in every example.

        `seen` stands for those values where the examples have none there.
        """
        passed = list(map(test, self.seen(path) if seen is None else seen))
        if not self._is_listing:
            return ALWAYS if all(passed) else None
        assumption = _assumption(path, words, test, mend, witness)._replace(weaker=weaker)
        if mend and any(passed):
            self.aims.append(assumption)
        if not all(passed):
            return None
        self.assumptions.append(assumption)
        return words

    def aim(self, path: Path, mend: Mend) -> None:
        """Have `mend` applied to some inputs, though nothing is assumed."""
        if self._is_listing:
            self.aims.append(_assumption(path, "", lambda _: False, mend, ""))


def _assumption(path: Path, words: str, test: Test, mend: Mend | None, witness: str) -> Assumption:
    def holds(values: Input) -> bool:
        return all(map(test, found_at(path, values)))

    def mended(values: Input, chance: Chance) -> Any:
        assert mend
        return changed_at(path, values, lambda one: one if test(one) else mend(one, chance))

    return Assumption(words, holds, mend and mended, witness)
