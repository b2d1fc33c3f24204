"""Probes that count the lines that a program runs."""

import sys
from collections.abc import Sequence
from types import FrameType
from typing import Any

from grader.worker.program import Program


class OverBudget(BaseException):
    """Ends a step that has run more lines than it may."""


class Budget:
    """Ends a step after as many of the program's lines and returns as its one subject says.

    Unlike a time limit, it ends an endless loop at the same point on every machine, and the worker
    lives on.
    """

    def __init__(self, program: Program, subjects: Sequence[str]) -> None:
        self._program, self._budget = program, int(subjects[0])
        self._left = 0

    def start(self) -> None:
        self._left = self._budget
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
