"""Counts the steps that a program takes, inside built-ins too. No clock has a say in that."""

import builtins
from collections.abc import Sequence

from grader.worker.hooks import PREFIX
from grader.worker.probes.steps.meter import Meter
from grader.worker.probes.steps.prices import Prices
from grader.worker.probes.steps.rewriting import HOOKS, with_prices
from grader.worker.probes.watcher import Watcher
from grader.worker.program import Program


class Effort(Watcher):
    """Its subject is the effort that all steps together may take. It is for a worker of its own.

    It reports a step's count, its effort, and the line that took the most.
    """

    def __init__(self, program: Program, subjects: Sequence[str]) -> None:
        super().__init__(program, subjects)
        self._meter, self._left = Meter(program), int(subjects[0])
        prices = Prices(self._meter)
        vars(builtins).update({PREFIX + name: getattr(prices, name) for name in HOOKS})
        program.rewrite_with(with_prices)

    def start(self) -> None:
        self._meter.begin(self._left)

    def stop(self, value: object) -> object:
        spent = self._meter.end()
        self._left -= spent.effort
        return spent


WATCHER = Effort
