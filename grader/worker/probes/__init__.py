"""What a request can ask the worker to watch during each step. A new probe is one entry."""

from collections.abc import Callable, Sequence
from typing import Protocol

from grader.worker.probes.calls import Calls, Entered, Reaches, Recursion, Uses
from grader.worker.probes.coverage import Budget, Fuse
from grader.worker.probes.measures import Seconds, Text
from grader.worker.probes.measuring import Measure
from grader.worker.probes.tracing import Tracing
from grader.worker.program import Program


class Watcher(Protocol):
    def start(self) -> None: ...

    def stop(self, value: object) -> object:
        """What it found, as JSON data, or None. `value` is the step's answer."""


PROBES: dict[str, Callable[[Program, Sequence[str]], Watcher]] = {
    "calls": Calls,
    "recursion": Recursion,
    "reaches": Reaches,
    "entered": Entered,
    "uses": Uses,
    "measure": Measure,
    "fuse": Fuse,
    "budget": Budget,
    "trace": Tracing,
    "seconds": Seconds,
    "text": Text,
}
