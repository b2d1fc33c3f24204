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
        self._slept = self._skipped = self._readings = 0.0
        self._moment: float | None = None
        self._replaced: list[object] = []
        self._budget, self._stop = max(_SLEEP_BUDGET, seconds), stop
        self._real_sleep, self._real_time = time.sleep, time.time
        self._own_threads = threading.active_count()
        time.sleep, time.time = self._sleep, self._time  # type: ignore[assignment]
        for name in ("monotonic", "perf_counter"):
            # Like a built-in function, a bound method takes no `self` when a class stores it.
            setattr(time, name, MethodType(self._moved_on, getattr(time, name)))

    def begin_case(self) -> None:
        self._slept = 0

    def set(self, moment: str | None) -> None:
        """As a `Today` step has it, in UTC wherever the machine stands. None is the real time."""
        if moment is None:
            self._moment = None
            return
        stated = datetime.fromisoformat(moment if "T" in moment else moment + _NOON)
        self._moment = stated.replace(tzinfo=UTC).timestamp()
        self._slept = self._readings = 0
        if not self._replaced:
            _stand_in_for_time(self._now)
            self._replaced = _stand_in_for_datetime(self._now)
        vars(time).update(timezone=0, altzone=0, daylight=0, tzname=("UTC", "UTC"))

    def forget_readings(self) -> None:
        self.may_have_been_read = not self._replaced

    def _sleep(self, seconds: float, /) -> None:
        has_threads = threading.active_count() > self._own_threads
        if has_threads or not isinstance(seconds, int | float) or not seconds > 0:
            self._real_sleep(seconds)
            return
        self._slept += seconds
        self._skipped += seconds
        if self._slept > self._budget:
            self._stop(StopReason.SLEEP)

    def _moved_on(self, clock: Callable[[], float]) -> float:
        return clock() + self._skipped

    def _now(self) -> float:
        self.may_have_been_read = True
        if self._moment is None:
            return self._moved_on(self._real_time)
        return self._moment + self._slept

    def _time(self) -> float:
        if self._moment is None:
            return self._now()
        self._readings += 1
        return self._now() + max(self._readings - _STILL_READINGS, 0) * _READING


def _stand_in_for_time(now: Callable[[], float]) -> None:
    gmtime, asctime, strftime = time.gmtime, time.asctime, time.strftime

    def parts(seconds: float | None = None) -> time.struct_time:
        return gmtime(now() if seconds is None else seconds)

    def seconds_at(when: Any) -> float:
        """As `mktime`, which takes the 32nd of a month too."""
        year, month, day, hour, minute, second, *_ = when
        first = datetime(year + (month - 1) // 12, (month - 1) % 12 + 1, 1, tzinfo=UTC)
        return float(first.timestamp() + (((day - 1) * 24 + hour) * 60 + minute) * 60 + second)

    functions: dict[str, Callable[..., object]] = {
        "gmtime": parts,
        "localtime": parts,
        "mktime": seconds_at,
        "time_ns": lambda: round(time.time() * 1e6) * 1000,
        "ctime": lambda seconds=None: asctime(parts(seconds)),
        "asctime": lambda when=None: asctime(when or parts()),
        "strftime": lambda form, when=None: strftime(form, when or parts()),
    }
    vars(time).update({name: staticmethod(function) for name, function in functions.items()})


def _stand_in_for_datetime(now: Callable[[], float]) -> list[object]:
    """In the classes themselves: a subclass would miss whoever holds them already.

    Gives what it has replaced, which the interpreter may still point to.
    """
    (of_date,), (of_datetime,) = (gc.get_referents(vars(kind)) for kind in (date, datetime))
    real = dict(of_datetime)
    replaced: list[object] = [dict(of_date), real]

    def zoned(moment: datetime) -> datetime:
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

    def moment_at(kind: type, timestamp: float, tz: tzinfo | None = None) -> Any:
        moment = real["fromtimestamp"](kind, timestamp, tz or UTC)
        return moment if tz else moment.replace(tzinfo=None)

    def day_at(kind: type, timestamp: float) -> Any:
        return kind(*time.gmtime(timestamp)[:3])

    of_date.update(
        fromtimestamp=classmethod(day_at), today=classmethod(lambda kind: day_at(kind, now()))
    )
    current: Any = classmethod(lambda kind, tz=None: moment_at(kind, now(), tz))
    of_datetime.update(
        dict.fromkeys(("now", "utcnow", "today"), current),
        fromtimestamp=classmethod(moment_at),
        timestamp=lambda moment: real["timestamp"](zoned(moment)),
        astimezone=lambda moment, tz=None: real["astimezone"](zoned(moment), tz or UTC),
    )
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()
    return replaced
