"""Gives a planned check a worker of its own, with a probe that changes how the program runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from grader.execution.runner import Runner
from grader.script import wire
from grader.script.requests import Request, Start

_SLOWER_WHEN_PROBED, _MOST_OUTPUT = 3, 4 << 20


class Probing:
    """Its scripts are one request, though each may hang on the replies before it."""

    def __init__(self, runner: Runner, request: Request) -> None:
        self._runner, self._request, self._has_begun = runner, request, False

    def run(self, script: bytes) -> bytes:
        request = self._request._replace(start=Start.NEXT) if self._has_begun else self._request
        reply = self._runner.run_one(script, request)
        self._has_begun = not reply.startswith(wire.LAST)
        return reply


@contextmanager
def probing(runner: Runner, request: Request, **changes: Any) -> Iterator[Probing]:
    """For the job of this runner with these `changes`, under the probes of this request."""
    runner.retire()
    probes, output = (
        tuple(probe.name for probe in request.probes),
        max(runner.job.output, _MOST_OUTPUT),
    )
    job = runner.job._replace(probes=probes, output=output, total_seconds=None, **changes)
    with Runner(runner.workers, job) as own:
        yield Probing(own, request._replace(seconds=_SLOWER_WHEN_PROBED * job.seconds))
