"""Probes that follow a program through its own lines."""

import sys
from collections.abc import Sequence
from types import FrameType
from typing import Any

from grader.script.observations import Place
from grader.worker.console import Console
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


class Lines(Budget):
    """The lines that ran in each file, and how many ran in all. Only lines count to the budget."""

    def start(self) -> None:
        self._reached: set[tuple[str, int]] = set()
        super().start()

    def stop(self, value: object) -> object:
        count = super().stop(value)
        reached: dict[str, list[int]] = {}
        for file, line in self._reached:
            reached.setdefault("" if file == self._program.entry else file, []).append(line)
        return {"reached": list(reached.items()), "count": count}

    def _notice(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self._reached.add((frame.f_code.co_filename, frame.f_lineno))
            self._left -= 1
            if self._left < 0:
                raise OverBudget
        return self._notice


class Questions:
    """For each typed line: the place and column of each call that asked for it, innermost first."""

    def __init__(self, program: Program, subjects: Sequence[str]) -> None:
        self._program = program
        self._found: list[list[tuple[Place | None, int]]] = []

    def start(self) -> None:
        self._found = []
        sys.setprofile(self._notice)

    def stop(self, value: object) -> object:
        sys.setprofile(None)
        return self._found

    def _notice(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "call" and frame.f_code is Console.next_line.__code__:
            # One for each line: from Python 3.12 on, a comprehension has no frame of its own.
            columns: dict[Place | None, int] = {}
            caller: FrameType | None = frame
            while caller:
                if self._program.owns(caller):
                    position = list(caller.f_code.co_positions())[caller.f_lasti // 2]
                    columns.setdefault(self._program.place_above(caller), position[2] or 0)
                caller = caller.f_back
            self._found.append(list(columns.items()))
