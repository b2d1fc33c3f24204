"""What a request can ask the worker to watch during each step. A new probe is one entry."""

from importlib import import_module

from grader.worker.probes.calls import Calls, Entered, Reaches, Recursion, Uses
from grader.worker.probes.coverage import Budget, Fuse
from grader.worker.probes.measuring import Measure
from grader.worker.probes.tracing import Tracing
from grader.worker.probes.watcher import PromptText, Seconds, Watcher

PROBES: dict[str, type[Watcher]] = {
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
    "text": PromptText,
}


def probe_named(name: str) -> type[Watcher]:
    """One that few checks need is the `WATCHER` of its own module, named in `Job.probes`."""
    return PROBES.get(name) or import_module(f"{__name__}.{name}").WATCHER
