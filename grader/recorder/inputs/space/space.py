"""The inputs that are like a target's examples: to draw, to vary and to make smaller."""

import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, TypeVar

from grader.recorder.inputs.space.bounds import WIDER, is_usual
from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.containers import Choice, Record, Union
from grader.recorder.inputs.space.guesses import Guess, Reading, Rebuild, Trait, ValueShape
from grader.recorder.inputs.space.guessing.relations import guess_relations
from grader.recorder.inputs.space.guessing.terms import Sized
from grader.recorder.inputs.space.guessing.traits import guess_traits
from grader.recorder.inputs.space.numbers import Numbers
from grader.recorder.inputs.space.positions import (
    UNASKED,
    Input,
    Label,
    Position,
    Role,
    found_at,
)
from grader.recorder.inputs.space.recognition import recognise
from grader.recorder.inputs.space.texts import Texts

_T = TypeVar("_T")
_ROUNDS_OF_MENDING = 3
_MOST_VARIATIONS = 3
_LONGEST = 300


class Space:
    def __init__(self, positions: Sequence[Position], reading: Reading) -> None:
        roles = [position.role for position in positions]
        reading.is_alone = len(roles) - roles.count(Role.SEED) == 1
        shapes = [
            recognise([example[at] for example in reading.examples], position, reading)
            for at, position in enumerate(positions)
        ]
        self._shape = reading.shapes[()] = Record((), shapes)
        reading.positions[()] = Position.labelled((), Label(""))
        is_story = any(position.role is Role.STATEMENTS for position in positions)
        # The inner positions first: what is then done to a whole list leaves its rows as they are.
        for position in sorted(
            reading.positions.values(), key=lambda position: -len(position.path)
        ):
            if position.path:
                guess_traits(position, reading)
            if position.path or not is_story:  # Its statements have no bearing on each other.
                guess_relations(position, reading)
        self.guesses: list[Guess] = reading.guesses
        self._mendable = [guess for guess in self.guesses if guess.mend]
        self._reading = reading

    @property
    def is_finite(self) -> bool:
        """Whether each value is one of a few plain ones, so that examples can show all."""
        return all(
            isinstance(getattr(shape, "core", shape), Choice | Record | Union)
            and not any(isinstance(value, complex | bytes) for value in self._reading.seen(path))
            for path, shape in self._reading.shapes.items()
        )

    def broken_by(self, values: Input) -> set[str]:
        return {guess.name for guess in self.guesses if not guess.holds(values)}

    def drawn(self, chance: Chance) -> Input:
        values: Input = self._shape.draw(chance)
        if self._reading.aims and chance.one_in(2):
            values = chance.pick(self._reading.aims)(values, chance)
            if chance.one_in(4):  # One slip away from it.
                values = self._shape.vary(values, chance)
        return values

    def varied(self, values: Input, chance: Chance) -> Input:
        chance.earlier += values
        values = self.filled(values, chance)
        for _ in range(chance.pick((1, chance.between(1, _MOST_VARIATIONS)))):
            values = self._shape.vary(values, chance)
        return values

    def filled(self, values: Input, chance: Chance) -> Input:
        """With a line for each question, also for those that were not asked."""
        pairs = zip(self._shape.shapes, values, strict=True)
        return tuple(shape.draw(chance) if value is UNASKED else value for shape, value in pairs)

    def mended(self, values: Input, chance: Chance) -> Input:
        """Nearer to each guess that `chance` is not free to break."""
        for _ in range(_ROUNDS_OF_MENDING):
            before = values
            for guess in self._mendable:
                if guess.mend and guess.name not in chance.free and not guess.holds(values):
                    values = guess.mend(values, chance)
            if values is before:
                break
        return values

    def keeps_all_but(self, values: Input, names: Collection[str]) -> bool:
        return all(guess.name in names or guess.holds(values) for guess in self.guesses)

    def smaller(self, values: Input) -> Iterator[Input]:
        for shape, part, rebuild in _all_parts(self._shape, values, lambda whole: whole):
            yield from map(rebuild, shape.smaller(part))

    def numbers_in(self, values: Input) -> Iterator[tuple[Numbers, float, Rebuild]]:
        for shape, part, rebuild in _all_parts(self._shape, values, lambda whole: whole):
            if isinstance(shape, Numbers) and is_usual(part):
                yield shape, part, rebuild

    def moved(
        self, values: Input, measure: float, others: Sequence[float], chance: Chance
    ) -> Iterator[Input]:
        """With each of the others in the place of a number or a length that has this measure."""
        for shape, part, rebuild in _all_parts(self._shape, values, lambda whole: whole):
            if isinstance(shape, Numbers):
                if is_usual(part) and math.isclose(part, measure):
                    yield from (rebuild(shape.like(part, other)) for other in others)
            elif isinstance(shape, Sized) and len(part) == measure:
                for length in (int(other) for other in others if 0 <= other <= _LONGEST):
                    yield rebuild(shape.resized(part, length, chance))
                    if type(part) is str and part:  # This keeps the pattern that it has.
                        yield rebuild(part.rjust(length, part[0])[:length])

    def shifted(self, values: Input, gap: int) -> Iterator[Input]:
        """With the last number in a text this much lower, and this much higher."""
        for shape, part, rebuild in _all_parts(self._shape, values, lambda whole: whole):
            is_text = isinstance(shape, Sized) and type(part) is str
            if not (is_text and (found := re.search(r"[0-9]{1,18}(?=[^0-9]*$)", part))):
                continue
            width = len(found[0])
            for number in (int(found[0]) - gap, int(found[0]) + gap):
                if 0 <= number < 10**width:
                    yield rebuild(f"{part[: found.start()]}{number:0{width}}{part[found.end() :]}")

    def retyped(self, values: Input) -> Iterator[Input]:
        """With one character of one short text changed."""
        for shape, part, rebuild in _all_parts(self._shape, values, lambda whole: whole):
            if isinstance(shape, Texts):
                yield from map(rebuild, shape.retyped(part))

    def limits_for(self, values: Input) -> dict[str, float]:
        """By the name of its guess: each wider limit that this input needs."""
        return {
            f"{position.label.name}.{trait}": limit
            for position, shape in self._ranges()
            for trait, limit in shape.bounds.limits_for(found_at(position.path, values)).items()
        }

    def widened(self, guess: Guess) -> float:
        """The limit after a yes to this range."""
        assert guess.position
        shape = self._reading.shapes[guess.position.path]
        assert isinstance(shape, Numbers)
        return shape.bounds.widest if guess.trait is Trait.AT_MOST else min(WIDER * shape.low, 0)

    def farthest(
        self, guess: Guess, items: Sequence[_T], values_of: Callable[[_T], Input]
    ) -> list[_T]:
        """Those that a yes to this range would let in, the ones that go farthest first."""
        assert guess.position
        path, limit = guess.position.path, abs(self.widened(guess)) or math.inf

        def reach(item: _T) -> float:
            numbers = [
                abs(number) for number in found_at(path, values_of(item)) if is_usual(number)
            ]
            return float(max(numbers, default=0))

        return sorted((item for item in items if reach(item) <= limit), key=reach, reverse=True)

    def is_past_fence(self, values: Input, in_any_words: bool = False) -> bool:
        numbers = self.numbers_in(values)
        return any(shape.bounds.is_past_fence(number, in_any_words) for shape, number, _ in numbers)

    def with_tighter(self, names: Collection[str]) -> set[str]:
        """With "0 or more" goes "positive"."""
        found = set(names)
        for guess in self.guesses:
            if guess.weaker in found:
                found.add(guess.name)
        return found

    def _ranges(self) -> Iterator[tuple[Position, Numbers]]:
        for path, shape in self._reading.shapes.items():
            if isinstance(shape, Numbers):
                yield self._reading.positions[path], shape


def _all_parts(
    shape: ValueShape, value: Any, rebuild: Rebuild
) -> Iterator[tuple[ValueShape, Any, Rebuild]]:
    yield shape, value, rebuild
    for inner, part, put in shape.parts(value):
        yield from _all_parts(inner, part, _composed(rebuild, put))


def _composed(outer: Rebuild, inner: Rebuild) -> Callable[[Any], Any]:
    return lambda part: outer(inner(part))
