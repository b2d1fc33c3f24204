"""Probes that count the lines that a program runs."""

import sys
from types import FrameType
from typing import Any

from grader.worker.probes.watcher import Watcher


class OverBudget(BaseException):
    """Ends a step that has run more lines than it may."""


class Budget(Watcher):
    """Ends a step after as many of the program's lines and returns as its one subject says.

    Unlike a time limit, it ends an endless loop at the same point on every machine, and the worker
    lives on.
    """

    _left = _budget = 0

    def start(self) -> None:
        self._left = self._budget = int(self._subjects[0])
        sys.settrace(self._enter)

    def stop(self, value: object) -> object:
        sys.settrace(None)
        return self._budget - self._left

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        return self._notice if self._program.owns(frame) else None

    def _notice(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._left -= 1
        if self._left < 0:
            raise OverBudget
        return self._notice


class Fuse(Budget):
    """It reports nothing, so that a right reply stays the recorded one."""

    def stop(self, value: object) -> object:
        super().stop(value)
        return None
