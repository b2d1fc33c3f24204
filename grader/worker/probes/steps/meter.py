"""Adds up steps, notes on which lines they are taken, and ends a run that takes too many."""

import sys
from collections import Counter
from typing import NamedTuple

from grader.script.observations import Place
from grader.worker.probes.coverage import OverBudget
from grader.worker.program import Program

_STRIDE = 97
"""The most effort between two looks at the line. A prime, so that it keeps pace with no loop."""
_ITEMS_FOR_A_HOOK = 5
"""A built-in goes through at least this many items in the time of one hook."""


class Spent(NamedTuple):
    steps: int
    """Rounds of loops, calls of the program's own functions, and items inside built-ins."""
    effort: int
    """In calls of hooks. It stands for the time that counting took."""
    place: Place | None


class Meter:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.begin(sys.maxsize)

    def begin(self, most_effort: int) -> None:
        """Past that, each hook raises OverBudget."""
        self._most, self._steps, self._effort, self._noted = most_effort, 0, 0, 0
        self._next_look = 0
        self._places = Counter[Place | None]()

    def end(self) -> Spent:
        busiest = max(self._places, key=self._places.__getitem__, default=None)
        spent = Spent(self._steps, self._effort, busiest)
        self.begin(sys.maxsize)
        return spent

    def tick(self) -> bool:
        self._steps += 1
        self._effort += 1
        if self._effort > self._next_look:
            self._look()
        return True

    def charge(self, items: int, effort: int = 1) -> None:
        """A step for each item that a built-in goes through."""
        self._steps += items
        self._effort += effort + items // _ITEMS_FOR_A_HOOK
        if self._effort > self._next_look:
            self._look()

    def _look(self) -> None:
        self._places[self._program.place_above(sys._getframe())] += self._steps - self._noted
        self._noted = self._steps
        if self._effort > self._most:
            raise OverBudget
        self._next_look = self._effort + min(self._effort // 8, _STRIDE)  # A short run too.
