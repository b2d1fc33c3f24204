"""The inputs that are like a target's examples, and the drawing of one."""

import contextlib
from collections.abc import Collection

from grader.search.inputs.assumptions.graphs import assume_graph, is_graph
from grader.search.inputs.assumptions.relations import assume_relations
from grader.search.inputs.assumptions.traits import assume_traits
from grader.search.inputs.chance import Below, Chance
from grader.search.inputs.forms.base import InputForm
from grader.search.inputs.landmarks import Landmarks
from grader.search.inputs.positions import Input, Position
from grader.search.inputs.reading import Assumption, Reading
from grader.search.inputs.shapes.containers import Record
from grader.search.inputs.shapes.recognition import recognise

_ROUNDS_OF_MENDING = 4
_VARIED_ONE_IN, _MOST_VARIATIONS = 5, 3
# Mending for one assumption can make a value unfit for the test of another, as a row too short is.
_MISFITS = (TypeError, ValueError, LookupError)


class Space:
    def __init__(self, form: InputForm, landmarks: Landmarks) -> None:
        self._examples = examples = form.examples
        reading = Reading(examples, landmarks, form.labels)
        parts = [
            recognise([example[at] for example in examples], position, reading)
            for at, position in enumerate(form.positions)
        ]
        self._shape = reading.shapes[()] = Record((), parts)
        reading.positions[()] = Position((), "", "")
        # The inner positions first: what is then done to a whole list leaves its rows as they are.
        for position in sorted(reading.positions.values(), key=lambda one: -len(one.path)):
            assume_traits(position, reading, is_graph(position, reading))
            assume_graph(position, reading)
            if position.path or not form.is_story:  # Its statements have no bearing on each other.
                assume_relations(position, reading)
        self.assumptions: list[Assumption] = reading.assumptions
        self.spellings = reading.spellings
        self._aims = reading.aims

    def draw(self, below: Below, kept: Collection[str]) -> Input | None:
        """None where this try does not keep the assumptions with the words in `kept`."""
        chance = Chance(below, kept)
        own = [one for one in self.assumptions if one.words in kept]
        with contextlib.suppress(*_MISFITS):
            values = self._first_try(chance)
            for _ in range(_ROUNDS_OF_MENDING):
                is_mended = False
                for assumption in own:
                    if assumption.mend and not assumption.holds(values):
                        values, is_mended = assumption.mend(values, chance), True
                if not is_mended:
                    return values if all(one.holds(values) for one in own if not one.mend) else None
        return None

    def keeps(self, values: Input, kept: Collection[str]) -> bool:
        with contextlib.suppress(*_MISFITS):
            return all(one.holds(values) for one in self.assumptions if one.words in kept)
        return False

    def _first_try(self, chance: Chance) -> Input:
        """A new input or a varied example, before any assumption is mended."""
        values: Input
        if chance.one_in(_VARIED_ONE_IN):
            values = chance.pick(self._examples)
            for _ in range(chance.between(1, _MOST_VARIATIONS)):
                values = self._shape.vary(values, chance)
        else:
            values = self._shape.draw(chance)
        if self._aims and chance.one_in(2):
            aim = chance.pick(self._aims)
            assert aim.mend
            values = aim.mend(values, chance)
        return values
