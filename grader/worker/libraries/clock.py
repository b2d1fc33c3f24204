"""Makes `time.sleep` move the clock on: a dramatic pause is no mistake, but 300 are a long wait."""

import threading
import time
from collections.abc import Callable
from types import MethodType

from grader.script.observations import StopReason
from grader.worker.needs import Stop

_SLEEP_BUDGET = 30


class SleeplessClock:
    """`seconds` is the limit of a case."""

    def __init__(self, seconds: float, stop: Stop) -> None:
        self.slept = 0.0
        """In this case."""
        self._skipped = 0.0
        self._budget, self._stop = max(_SLEEP_BUDGET, seconds), stop
        self._real_sleep, self._own_threads = time.sleep, threading.active_count()
        time.sleep = self._sleep  # type: ignore[assignment]
        for name in ("time", "monotonic", "perf_counter"):
            # Like a built-in function, a bound method takes no `self` when a class stores it.
            setattr(time, name, MethodType(self._moved_on, getattr(time, name)))

    def _sleep(self, seconds: float, /) -> None:
        has_threads = threading.active_count() > self._own_threads
        if has_threads or not isinstance(seconds, int | float) or not seconds > 0:
            self._real_sleep(seconds)
            return
        self.slept += seconds
        self._skipped += seconds
        if self.slept > self._budget:
            self._stop(StopReason.SLEEP)

    def _moved_on(self, clock: Callable[[], float]) -> float:
        return clock() + self._skipped
