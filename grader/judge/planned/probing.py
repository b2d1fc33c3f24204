"""Gives a planned check a worker of its own, with a probe that changes how the program runs."""

from typing import Any, Self

from grader.execution.runner import Runner
from grader.script import wire
from grader.script.requests import Request, Start

_SLOWER_WHEN_PROBED, _MOST_OUTPUT = 3, 4 << 20


class Probing:
    """For the job of this runner with these `changes`, under the probes of this request.

    Its scripts are one request, though each may hang on the replies before it.
    """

    def __init__(self, runner: Runner, request: Request, **changes: Any) -> None:
        runner.retire()
        probes = tuple(probe.name for probe in request.probes)
        job = runner.job._replace(output=max(runner.job.output, _MOST_OUTPUT), total_seconds=None)
        self._runner = Runner(runner.workers, job._replace(probes=probes, **changes))
        self._request = request._replace(seconds=_SLOWER_WHEN_PROBED * job.seconds)
        self._has_begun = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._runner.retire()

    def run(self, script: bytes) -> bytes:
        request = self._request._replace(start=Start.NEXT) if self._has_begun else self._request
        reply = self._runner.run_one(script, request)
        self._has_begun = not reply.startswith(wire.LAST)
        return reply
