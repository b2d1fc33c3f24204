"""Stops a case that takes too long, from inside, where the line can still be seen.

Student code can switch this off; the judge then ends the worker from outside.
"""

from __future__ import annotations

import _thread
import sys
import time

if sys.platform == "win32":
    from grader.worker.windows import peak_memory
else:
    import resource
    import signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import NoReturn

CHECK_BUDGET = 10
"""All cases of one check together may take this many times the limit of one."""

_TICK = 0.025
_SLEEP_BUDGET = 30


class Watchdog:
    """Samples the stack. The session counts `step` up for each case and top-level statement."""

    def __init__(
        self, seconds: float, memory: int, filename: str, stop: Callable[[str], NoReturn]
    ) -> None:
        self.step = 0
        self.running = False
        self._seconds, self._memory, self._filename, self._stop = seconds, memory, filename, stop
        self._sampled_step = self._slept_step = -1
        self._check_began = self._step_began = self._slept = self._skipped = 0.0
        # A spawned process starts out with the peak of the one that spawned it.
        self._memory_before = self._inherited = _peak_memory()
        self._samples: list[tuple[FrameType, set[int]]] = []
        self._real_sleep = time.sleep
        self._skip_sleeping()
        if sys.platform == "win32":
            _thread.start_new_thread(self._watch, (_thread.get_ident(),))
        else:
            signal.signal(signal.SIGPROF, lambda _, frame: self._tick(frame))
            signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)

    def begin_check(self) -> None:
        self._check_began = time.process_time()

    def busy_lines(self) -> set[int]:
        """The lines seen in the deepest call that lasted for this whole step."""
        return self._samples[-1][1] if self._samples and self._sampled_step == self.step else set()

    def _watch(self, thread: int) -> None:
        while True:
            self._real_sleep(_TICK)
            self._tick(sys._current_frames().get(thread))

    def _tick(self, frame: FrameType | None) -> None:
        if not self.running:
            return
        try:
            now, peak = time.process_time(), _peak_memory()
            self._sample(frame, now, peak)
        except (RecursionError, MemoryError):
            return
        if peak > max(self._memory, self._inherited):
            self._stop("memory")
        if now - self._step_began > self._seconds:
            # An endless `append` meets either limit first, by the machine's speed: call it one.
            self._stop("memory" if peak - self._memory_before > self._memory // 8 else "time")
        if now - self._check_began > self._seconds * CHECK_BUDGET:
            self._stop("slow")

    def _sample(self, frame: FrameType | None, now: float, peak: int) -> None:
        stack = []
        while frame:
            if frame.f_code.co_filename == self._filename:
                stack.append(frame)
            frame = frame.f_back
        stack.reverse()
        if self._sampled_step != self.step:
            self._sampled_step, self._step_began, self._memory_before = self.step, now, peak
            self._samples = []
        if not self._samples:
            self._samples = [(frame, set()) for frame in stack]
        for depth, (frame, lines) in enumerate(self._samples):
            if depth >= len(stack) or stack[depth] is not frame:
                del self._samples[depth:]
                break
            if frame.f_lineno:  # A jump back to the top of a loop may have no line.
                lines.add(frame.f_lineno)

    def _skip_sleeping(self) -> None:
        """A dramatic pause is no mistake, but 300 of them are a long wait: move the clock on."""

        def sleep(seconds: float, /) -> None:
            other_threads = _thread._count() > (sys.platform == "win32")
            if other_threads or not isinstance(seconds, int | float) or not seconds > 0:
                self._real_sleep(seconds)
                return
            if self._slept_step != self.step:
                self._slept_step, self._slept = self.step, 0.0
            self._slept += seconds
            self._skipped += seconds
            if self._slept > max(_SLEEP_BUDGET, self._seconds):
                self._stop("sleep")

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
