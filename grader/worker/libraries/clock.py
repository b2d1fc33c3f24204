"""The time as a program sees it: `time.sleep` only moves it on, and a script may set the day.

A dramatic pause is no mistake, but 300 are a long wait.
"""

import gc
import sys
import threading
import time
from collections.abc import Callable
from datetime import UTC, date, datetime, tzinfo
from types import MethodType
from typing import Any

from grader.script.observations import StopReason
from grader.worker.needs import Stop

_SLEEP_BUDGET = 30
_NOON = "T12:00"
_STILL_READINGS, _READING = 1000, 1e-3
"""A clock that is set stands still, until a loop seems to wait for `time.time()`."""


class SleeplessClock:
    """`seconds` is the limit of a case."""

    def __init__(self, seconds: float, stop: Stop) -> None:
        self.may_have_been_read = True
        """It is only noticed once a day has been set."""
        self.moment: float | None = None
        """None is the real time."""
        self.slept = 0.0
        """In this case."""
        self._skipped = self._readings = 0.0
        self._replaced: list[object] = []
        self._budget, self._stop = max(_SLEEP_BUDGET, seconds), stop
        self._real_sleep, self._real_time = time.sleep, time.time
        self._own_threads = threading.active_count()
        time.sleep, time.time = self._sleep, self._time  # type: ignore[assignment]
        for name in ("monotonic", "perf_counter"):
            # Like a built-in function, a bound method takes no `self` when a class stores it.
            setattr(time, name, MethodType(self._moved_on, getattr(time, name)))
        for name in ("time", "monotonic", "perf_counter"):
            setattr(time, f"{name}_ns", MethodType(_in_nanoseconds, getattr(time, name)))

    def set(self, moment: str) -> None:
        self.moment, self.slept, self._readings = timestamp_of(moment), 0, 0
        self._replaced = self._replaced or replace_readers(
            self._now, lambda real, stand_in: stand_in
        )
        vars(time).update(timezone=0, altzone=0, daylight=0, tzname=("UTC", "UTC"))

    def forget_readings(self) -> None:
        self.may_have_been_read = not self._replaced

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

    def _now(self) -> float:
        self.may_have_been_read = True
        if self.moment is None:
            return self._moved_on(self._real_time)
        return self.moment + self.slept

    def _time(self) -> float:
        if self.moment is None:
            return self._now()
        self._readings += 1
        return self._now() + max(self._readings - _STILL_READINGS, 0) * _READING


def _in_nanoseconds(clock: Callable[[], float]) -> int:
    seconds, part = divmod(clock(), 1)
    return int(seconds) * 10**9 + round(part * 1e9)


def timestamp_of(moment: str) -> float:
    """Of a moment as a `Today` step has it: in UTC, wherever the machine stands."""
    stated = datetime.fromisoformat(moment if "T" in moment else moment + _NOON)
    return stated.replace(tzinfo=UTC).timestamp()


def replace_readers(now: Callable[[], float], choose: Callable[[Any, Any], object]) -> list[object]:
    """Have `time` and `datetime` go by `now`. `choose` gets each real function and its stand-in.

    That is done in the classes themselves: a subclass would miss whoever holds them already.
    Gives what it has replaced, which the interpreter may still point to.
    """
    (of_date,), (of_datetime,) = (gc.get_referents(vars(kind)) for kind in (date, datetime))
    replaced: list[object] = [dict(of_date), real := of_date | of_datetime]
    for name, stand_in in _for_time(now).items():
        setattr(time, name, choose(staticmethod(getattr(time, name)), staticmethod(stand_in)))
    for name, stand_in in _for_datetime(now, real).items():
        of_datetime[name] = choose(real[name], stand_in)
    for name, stand_in in _for_date(now).items():
        of_date[name] = choose(of_date[name], stand_in)
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()
    return replaced


def _for_time(now: Callable[[], float]) -> dict[str, Any]:
    gmtime, asctime, strftime = time.gmtime, time.asctime, time.strftime

    def parts(seconds: float | None = None) -> time.struct_time:
        return gmtime(now() if seconds is None else seconds)

    def seconds_at(when: Any) -> float:
        """As `mktime`, which takes the 32nd of a month too."""
        year, month, day, hour, minute, second, *_ = when
        first = datetime(year + (month - 1) // 12, (month - 1) % 12 + 1, 1, tzinfo=UTC)
        return float(first.timestamp() + (((day - 1) * 24 + hour) * 60 + minute) * 60 + second)

    return {
        "gmtime": parts,
        "localtime": parts,
        "mktime": seconds_at,
        "time_ns": lambda: _in_nanoseconds(time.time),
        "ctime": lambda seconds=None: asctime(parts(seconds)),
        "asctime": lambda when=None: asctime(when or parts()),
        "strftime": lambda form, when=None: strftime(form, when or parts()),
    }


def _for_date(now: Callable[[], float]) -> dict[str, Any]:
    def day_at(kind: type, timestamp: float) -> Any:
        return kind(*time.gmtime(timestamp)[:3])

    return {
        "fromtimestamp": classmethod(day_at),
        "today": classmethod(lambda kind: day_at(kind, now())),
    }


def _for_datetime(now: Callable[[], float], real: dict[str, Any]) -> dict[str, Any]:
    def zoned(moment: datetime) -> datetime:
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

    def moment_at(kind: type, timestamp: float, tz: tzinfo | None = None) -> Any:
        moment = real["fromtimestamp"](kind, timestamp, tz or UTC)
        return moment if tz else moment.replace(tzinfo=None)

    current: Any = classmethod(lambda kind, tz=None: moment_at(kind, now(), tz))
    return {
        **dict.fromkeys(("now", "utcnow", "today"), current),
        "fromtimestamp": classmethod(moment_at),
        "timestamp": lambda moment: real["timestamp"](zoned(moment)),
        "astimezone": lambda moment, tz=None: real["astimezone"](zoned(moment), tz or UTC),
    }
