"""Lets an author's function read the day of its case, as the program does in its worker."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from typing import Any

from grader.script.steps import Step, Today
from grader.worker.libraries.clock import replace_readers, timestamp_of


class _Reader:
    """One of Python's own, or its stand-in for the thread that has set a moment."""

    def __init__(self, moment: ContextVar[float], real: Any, stand_in: Any) -> None:
        self._moment, self._real, self._stand_in = moment, real, stand_in

    def _chosen(self) -> Any:
        return self._real if self._moment.get(None) is None else self._stand_in

    def __get__(self, instance: object, kind: type) -> Any:
        return self._chosen().__get__(instance, kind)

    def __call__(self, *arguments: object) -> Any:
        return self._chosen()(*arguments)


@contextmanager
def on_day_of(opening: Sequence[Step]) -> Iterator[None]:
    """Meanwhile, the clock of this thread stands at the day that these steps set, if any."""
    days = [step.moment for step in opening if isinstance(step, Today)]
    token = _moment().set(timestamp_of(days[-1])) if days else None
    try:
        yield
    finally:
        if token:
            _moment().reset(token)


@cache
def _moment() -> ContextVar[float]:
    """The readers are replaced once and for all, since running code may keep pointing to them."""
    moment = ContextVar[float]("moment")
    time.time = _Reader(moment, staticmethod(time.time), staticmethod(moment.get))
    replace_readers(moment.get, partial(_Reader, moment))
    return moment
