"""Stops a case that passes a limit, from inside, where the line can still be seen.

Student code can switch this off; the judge then ends the worker from outside.
"""

import contextlib
import gc
import sys
import threading
from time import process_time
from types import FrameType

from grader.hosts.inside.endless import Inspection
from grader.hosts.inside.machine import Machine
from grader.hosts.inside.sampling import StackSamples
from grader.script import wire
from grader.script.observations import Place, StopReason
from grader.script.requests import CHECK_BUDGET, MAX_IMPORT_SECONDS, Job, Request
from grader.worker.needs import Stop
from grader.worker.program import Program

_TICK = 0.025
_INSPECT_AFTER, _INSPECT_AGAIN = 0.04, 3
_MUCH_MEMORY = 1 / 8
"""Of the limit."""


class _TimedCase:
    """A case from its first tick on, so that it never gets less than its limit."""

    def __init__(self, program: Program, began: float, peak: int) -> None:
        self.began, self.peak_before = began, peak
        self.samples = StackSamples(program)
        self.inspect_after = _INSPECT_AFTER


class Watchdog:
    """The `Limiter` of a session. All its times are CPU time, without that of importing."""

    def __init__(self, job: Job, program: Program, machine: Machine) -> None:
        self.running = False
        self._job, self._program, self._machine = job, program, machine
        self._seconds, self._shares_budget = job.seconds, True
        self._case: _TimedCase | None = None
        self._began = self._check_began = self._ticked = process_time()
        self._peak_of_libraries = machine.peak_memory()
        # A spawned process starts out with the peak of the one that spawned it.
        self._most_memory = max(job.memory, self._peak_of_libraries)
        self._is_large = False
        """Whether the program has held much memory."""

    def start(self, stop: Stop) -> None:
        self._stop = stop
        self._machine.tick_every(_TICK, self._tick)

    def begin_check(self, request: Request) -> None:
        self._seconds = request.seconds or self._job.seconds
        self._check_began = process_time() - self._program.import_seconds

    def begin_case(self, shares_budget: bool) -> None:
        self._case, self._shares_budget = None, shares_budget

    def free_garbage(self, is_unloaded: bool = False) -> None:
        if not self._is_large:
            return
        began = process_time()
        if is_unloaded:
            gc.unfreeze()
        gc.collect()
        gc.freeze()  # Or a table that the program keeps would be gone through for each case.
        self._credit(process_time() - began)

    def busy_loop(self) -> Place | None:
        return self._case.samples.busy_loop() if self._case else None

    def is_machines_fault(self, reason: StopReason) -> bool:
        return self._machine.falls_short(reason, self._job.memory)

    def _tick(self, frame: FrameType | None) -> None:
        before, self._ticked = self._ticked, process_time()
        if not self.running:
            return
        program = self._program
        with contextlib.suppress(RecursionError, MemoryError):  # The next tick may have room.
            peak = self._machine.peak_memory()
            if self._imports_library(frame):
                self._peak_of_libraries = peak
                self._credit(self._ticked - before)
            self._is_large |= self._is_much(peak - self._peak_of_libraries)
            now = self._ticked - program.import_seconds
            case = self._case = self._case or _TimedCase(program, now, peak)
            lasting = case.samples.add(frame)
            if reason := self._passed_limit(case, now, peak):
                self._stop(reason)
            if lasting and now - case.began > case.inspect_after and self._may_inspect():
                case.inspect_after *= _INSPECT_AGAIN
                Inspection(program, lasting, self._stop_loop)

    def _credit(self, seconds: float) -> None:
        """These were not the program's."""
        if self._program.import_seconds < MAX_IMPORT_SECONDS:
            self._program.import_seconds += seconds
            self._machine.send(wire.write_credit(seconds))

    def _passed_limit(self, case: _TimedCase, now: float, peak: int) -> StopReason | None:
        total = self._job.total_seconds
        if peak > self._most_memory:
            return StopReason.MEMORY
        if now - case.began > self._seconds:
            # An endless `append` meets either limit first, by the machine's speed: call it one.
            grown = peak - max(case.peak_before, self._peak_of_libraries)
            return StopReason.MEMORY if self._is_much(grown) else StopReason.TIME
        if total and now - self._began > total:
            return StopReason.TIME if now - case.began > total / 2 else StopReason.SLOW
        if self._shares_budget and now - self._check_began > self._seconds * CHECK_BUDGET:
            return StopReason.SLOW
        return None

    def _is_much(self, memory: int) -> bool:
        return memory > self._job.memory * _MUCH_MEMORY

    def _may_inspect(self) -> bool:
        """Not where another thread could end the loop, nor where a probe has the trace.

        Nor in a large program: before Python 3.13, a frame keeps the values that were looked at.
        """
        return threading.active_count() == 1 and not (sys.gettrace() or self._is_large)

    def _stop_loop(self, place: Place, grows: bool) -> None:
        """With the reason that it would have met."""
        self._stop(StopReason.MEMORY if grows else StopReason.TIME, place)

    def _imports_library(self, frame: FrameType | None) -> bool:
        """Whether the import system stands between the student's last line and this frame."""
        while frame and not self._program.owns(frame):
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                return True
            frame = frame.f_back
        return False
