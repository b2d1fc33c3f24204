"""Adds up steps, notes on which lines they are taken, and ends a run that takes too many."""

import sys
from collections import Counter
from typing import NamedTuple

from grader.script.observations import Place
from grader.worker.probes.coverage import OverBudget
from grader.worker.program import Program

_STRIDE = 97
"""Steps between two looks at the line. A prime, so that it keeps pace with no loop."""
_ITEMS_FOR_A_STEP = 8
"""A built-in goes through at least this many items while Python takes one step."""


class Spent(NamedTuple):
    steps: int
    effort: int
    """Nearer to the time that they took, since a step inside a built-in is short."""
    place: Place | None


class Meter:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.begin(sys.maxsize)

    def begin(self, most_effort: int) -> None:
        """Past that, each step raises OverBudget."""
        self._most, self._steps, self._items = most_effort, 0, 0
        self._granted = self._left = _STRIDE
        self._places = Counter[Place | None]()

    def end(self) -> Spent:
        self._steps += self._granted - self._left
        busiest = max(self._places, key=self._places.__getitem__, default=None)
        spent = Spent(self._steps, self._effort(), busiest)
        self.begin(sys.maxsize)
        return spent

    def tick(self) -> bool:
        self._left -= 1
        if self._left < 0:
            self._look()
        return True

    def charge(self, items: int) -> None:
        """One step, and one for each item that a built-in goes through."""
        self._items += items
        self._left -= items + 1
        if self._left < 0:
            self._look()

    def _effort(self) -> int:
        return self._steps - self._items + self._items // _ITEMS_FOR_A_STEP

    def _look(self) -> None:
        taken = self._granted - self._left
        self._steps += taken
        self._granted = self._left = 0 if self._effort() > self._most else _STRIDE
        self._places[self._program.place_above(sys._getframe())] += taken
        if not self._granted:
            raise OverBudget
