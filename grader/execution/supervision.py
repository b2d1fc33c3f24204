"""Waits for a worker, and holds it to its limits from outside."""

import time

from grader.execution.errors import StoppedError, UnfitHostError, WorkerError
from grader.hosts.interface import LackError, Link, Usage
from grader.script.observations import StopReason
from grader.script.requests import CHECK_BUDGET, MAX_IMPORT_SECONDS, Job
from grader.words import Phrase

LOOK_EVERY = 0.05
_IDLE_SECONDS = 5
# Above the worker's own limits: its watchdog goes first, because it can name the line.
_CASE_MARGIN, _CHECK_MARGIN, _MEMORY_MARGIN, _WALL_FACTOR = 1.0, 1.2, 1.25, 10
_ASSUMED_SHARE = 0.5
"""Of a processor, for a worker whose host cannot tell its CPU time."""


class _Stretch:
    """Some of a worker's life, from the first look at it on."""

    def __init__(self, cpu: float, waited: float) -> None:
        self.cpu, self.waited = cpu, waited
        self.idle = 0.0


class Supervisor:
    """Its methods raise StoppedError, or WorkerError where the program is not to blame."""

    def __init__(self, link: Link, job: Job) -> None:
        self._link, self._job = link, job
        self._seconds, self._budget = job.seconds, job.seconds
        """For one case, and for the whole request."""
        self._looked = self._waited = self._credit = 0.0
        self._request: _Stretch | None = None
        self._case: _Stretch | None = None
        self._last_busy = 0.0
        self.has_lacked = False

    def expect(self, seconds: float | None = None, apart: int = 0) -> None:
        """A request is sent. So many of its cases have their time `apart` from the budget."""
        self._seconds = max(self._job.seconds, seconds or 0)
        self._budget = self._seconds * (CHECK_BUDGET + apart)
        self._looked, self._request, self._case = time.monotonic(), None, None

    def note_answer(self) -> None:
        self._case = None

    def credit(self, seconds: float) -> None:
        """So much of the worker's time went to its own start, or to importing a library."""
        self._credit = min(self._credit + seconds, MAX_IMPORT_SECONDS)

    def receive(self, seconds: float) -> bytes:
        try:
            data = self._link.receive(seconds)
        except EOFError:
            raise StoppedError(StopReason.CRASH) from None
        except LackError as error:
            self.has_lacked = True
            raise UnfitHostError(error.need, error.cause) from error
        except OSError as error:
            raise WorkerError(Phrase("worker.lost", problem=error)) from error
        if (elapsed := time.monotonic() - self._looked) >= LOOK_EVERY:
            self._looked += elapsed
            # A judge that was suspended, or a laptop that slept, has not been kept waiting.
            self._waited += (elapsed := min(elapsed, 4 * LOOK_EVERY))
            if reason := self._passed_limit(self._link.usage(), elapsed):
                raise StoppedError(reason)
        return data

    def students_seconds(self, usage: Usage | None = None) -> float:
        """The worker's CPU time so far, without its credit."""
        cpu = (usage or self._link.usage()).cpu_seconds
        return (self._waited * _ASSUMED_SHARE if cpu is None else cpu) - self._credit

    def _passed_limit(self, usage: Usage, elapsed: float) -> StopReason | None:
        cpu = self.students_seconds(usage)
        request = self._request = self._request or _Stretch(cpu, self._waited)
        case = self._case = self._case or _Stretch(cpu, self._waited)
        case.idle += 0 if usage.is_held_up else elapsed
        if cpu + self._credit > self._last_busy + 0.1:
            self._last_busy, case.idle = cpu + self._credit, 0
        if usage.is_overfull:
            return StopReason.DISK
        if usage.memory > self._job.memory * _MEMORY_MARGIN:
            return StopReason.MEMORY
        if cpu - case.cpu > self._seconds + _CASE_MARGIN:
            return StopReason.KILLED
        if cpu - request.cpu > self._budget * _CHECK_MARGIN + _CASE_MARGIN:
            return StopReason.SLOW
        if case.idle > max(_IDLE_SECONDS, self._seconds):
            return StopReason.BLOCKED
        patience = (self._seconds + _IDLE_SECONDS + self._credit) * _WALL_FACTOR * usage.slowdown
        if self._waited - case.waited <= patience:
            return None
        if usage.is_held_up:
            raise WorkerError(Phrase("worker.too-busy"))
        return StopReason.BLOCKED
