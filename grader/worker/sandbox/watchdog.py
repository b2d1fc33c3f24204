"""Stops a case that takes too long, from inside, where the line can still be seen.

Student code can switch this off; the judge then ends the worker from outside.
"""

import contextlib
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

from grader.script import wire
from grader.script.observations import Place, StopReason
from grader.script.requests import CHECK_BUDGET, MAX_IMPORT_SECONDS, Job, Request
from grader.worker.program import Program
from grader.worker.sandbox.endless import Inspection
from grader.worker.sandbox.headway import Headway
from grader.worker.scratch import MAX_FILE

if sys.platform == "win32":
    from grader.worker.sandbox.windows import peak_memory
else:
    import resource
    import signal

_TICK = 0.025
_INSPECT_AFTER, _INSPECT_AGAIN = 0.04, 3
_SLEEP_BUDGET = 30
_SUSPECTS_SHARE = 0.05
_OWN_THREADS = 2 if sys.platform == "win32" else 1


class Watchdog:
    """Samples the stack. It is the `Limits` of a session."""

    def __init__(self, job: Job, program: Program, send: Callable[[bytes], None]) -> None:
        self.case = 0
        self.running = False
        self.suspect: Place | None = None
        self._headway: Headway | None = None
        self._job, self._program, self._send = job, program, send
        self._seconds = job.seconds
        self._sampled_case = self._slept_case = -1
        self._check_began = self._case_began = self._slept = self._skipped = 0.0
        self._ticked = self._began = time.process_time()
        # A spawned process starts out with the peak of the one that spawned it.
        self._memory_before = self._inherited = _peak_memory()
        self._samples: list[tuple[FrameType, set[Place | None]]] = []
        self._inspect_after = _INSPECT_AFTER
        self._real_sleep = time.sleep

    def start(self, stop: Callable[[StopReason], NoReturn]) -> None:
        self._stop = stop
        self._skip_sleeping()
        if sys.platform == "win32":
            threading.Thread(target=self._watch, args=(threading.get_ident(),), daemon=True).start()
        else:
            signal.signal(signal.SIGPROF, lambda _, frame: self._tick(frame))
            signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)

    def begin_check(self, request: Request) -> None:
        self._seconds = request.seconds or self._job.seconds
        self._check_began = self._students_time()

    def busy_places(self) -> set[Place | None]:
        """The lines seen in the deepest call that lasted for this whole case."""
        return self._samples[-1][1] if self._samples and self._sampled_case == self.case else set()

    def is_machines_fault(self, reason: StopReason) -> bool:
        """Whether the limit that was met is one of this machine's, and lower than the course's."""
        if sys.platform == "win32" or reason not in (StopReason.DISK, StopReason.MEMORY):
            return False
        else:
            is_disk = reason is StopReason.DISK
            limit = resource.getrlimit(resource.RLIMIT_FSIZE if is_disk else resource.RLIMIT_AS)[0]
            return 0 <= limit < (MAX_FILE if is_disk else self._job.memory)

    def _students_time(self) -> float:
        return time.process_time() - self._program.import_seconds

    def _watch(self, thread: int) -> None:
        while True:
            self._real_sleep(_TICK)
            self._tick(sys._current_frames().get(thread))

    def _tick(self, frame: FrameType | None) -> None:
        before, self._ticked = self._ticked, time.process_time()
        if not self.running:
            return
        job = self._job
        try:
            peak = _peak_memory()
            if self._imports_library(frame) and self._program.import_seconds < MAX_IMPORT_SECONDS:
                self._program.import_seconds += self._ticked - before
                self._memory_before = peak
                self._send(wire.CREDIT + wire.dumps(self._ticked - before))
            now = self._students_time()
            self._sample(frame, now, peak)
            is_stuck_again = self._is_stuck_again()
        except (RecursionError, MemoryError):
            return
        if peak > max(job.memory, self._inherited):
            self._stop(StopReason.MEMORY)
        if now - self._case_began > self._seconds:
            # An endless `append` meets either limit first, by the machine's speed: call it one.
            grown = peak - self._memory_before > job.memory // 8
            self._stop(StopReason.MEMORY if grown else StopReason.TIME)
        if job.total_seconds and now - self._began > job.total_seconds:
            mostly_here = now - self._case_began > job.total_seconds / 2
            self._stop(StopReason.TIME if mostly_here else StopReason.SLOW)
        if now - self._check_began > self._seconds * CHECK_BUDGET:
            self._stop(StopReason.SLOW)
        if is_stuck_again and now - self._case_began > self._seconds * _SUSPECTS_SHARE:
            self._stop(StopReason.TIME)
        if now - self._case_began > self._inspect_after and self._may_inspect():
            self._inspect_after *= _INSPECT_AGAIN
            with contextlib.suppress(RecursionError, MemoryError):
                Inspection(self._program, self._samples[-1][0], self._stop_loop)

    def _is_stuck_again(self) -> bool:
        if not self.suspect or threading.active_count() > _OWN_THREADS:
            return False
        if self._program.loop_around(self.busy_places()) != self.suspect:
            return False
        line, file = self.suspect
        tree = self._program.tree_of(file or self._program.entry)
        self._headway = self._headway or Headway(tree, line)
        return self._headway.is_stuck(self._samples[-1][0])

    def _may_inspect(self) -> bool:
        """Not where another thread could end the loop, nor where a probe has the trace."""
        return bool(self._samples) and threading.active_count() == 1 and not sys.gettrace()

    def _stop_loop(self, place: Place, grows: bool) -> None:
        """With the reason that it would have met."""
        self._samples = [(self._samples[-1][0], {place})]
        self._stop(StopReason.MEMORY if grows else StopReason.TIME)

    def _imports_library(self, frame: FrameType | None) -> bool:
        """Whether the import system stands between the student's last line and this frame."""
        while frame and not self._program.owns(frame):
            if frame.f_code.co_filename.startswith("<frozen importlib"):
                return True
            frame = frame.f_back
        return False

    def _sample(self, frame: FrameType | None, now: float, peak: int) -> None:
        stack = []
        while frame:
            if self._program.owns(frame):
                stack.append(frame)
            frame = frame.f_back
        stack.reverse()
        if self._sampled_case != self.case:
            self._sampled_case, self._case_began, self._memory_before = self.case, now, peak
            self._samples, self._inspect_after, self._headway = [], _INSPECT_AFTER, None
        if not self._samples:
            self._samples = [(frame, set()) for frame in stack]
        for depth, (frame, places) in enumerate(self._samples):
            if depth >= len(stack) or stack[depth] is not frame:
                del self._samples[depth:]
                break
            places.add(self._program.place_above(frame))

    def forget_frames(self) -> None:
        """They would keep a program's objects alive past its end."""
        self._samples = []

    def _skip_sleeping(self) -> None:
        """A dramatic pause is no mistake, but 300 of them are a long wait: move the clock on."""

        def sleep(seconds: float, /) -> None:
            other_threads = threading.active_count() > _OWN_THREADS
            if other_threads or not isinstance(seconds, int | float) or not seconds > 0:
                self._real_sleep(seconds)
                return
            if self._slept_case != self.case:
                self._slept_case, self._slept = self.case, 0.0
            self._slept += seconds
            self._skipped += seconds
            if self._slept > max(_SLEEP_BUDGET, self._job.seconds):
                self._stop(StopReason.SLEEP)

        def moved_on(clock: Callable[[], float]) -> Callable[[], float]:
            return lambda: clock() + self._skipped

        time.sleep = sleep  # type: ignore[assignment]
        for name in ("time", "monotonic", "perf_counter"):
            setattr(time, name, _Unbound(moved_on(getattr(time, name))))


class _Unbound:
    """Like a built-in function, this takes no `self` when a class stores it."""

    def __init__(self, function: Callable[[], float]) -> None:
        self._function = function

    def __call__(self) -> float:
        return self._function()


def _peak_memory() -> int:
    if sys.platform == "win32":
        return peak_memory()
    else:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak if sys.platform == "darwin" else peak * 1024
