"""The probe behind a reference that was rewritten to report on itself, for inferring its inputs."""

import builtins
import datetime
import sys
from collections.abc import Sequence
from enum import IntEnum
from itertools import cycle, islice
from types import FrameType
from typing import Any, TypeVar

from grader.script import wire
from grader.worker.probes.coverage import OverBudget
from grader.worker.probes.watcher import Watcher
from grader.worker.program import Program

HOOK = "_grader_measure"
_T = TypeVar("_T")
_NUMBERS = (int, float)
_ORDERED = (str, tuple, datetime.date, datetime.datetime, datetime.time)
_LARGEST = 1e30
_MOST_THRESHOLDS = 60


class Threshold(IntEnum):
    """Which side of a comparison is a constant."""

    NONE = 0
    LEFT = 1
    RIGHT = 2


class Measure(Watcher):
    """Its subjects: how many blocks a step may enter, and for each question which lines answer it.

    It reports how often each block was entered, how near each comparison came to turning, and
    which questions were asked.
    """

    def __init__(self, program: Program, subjects: Sequence[str]) -> None:
        super().__init__(program, subjects)
        self._budget = int(subjects[0])
        self._columns: dict[str, int] = dict(wire.loads(subjects[1].encode()))
        self._lines: list[Any] = []
        self._clear()
        self._rounds_left = sys.maxsize  # Loading is not counted.
        setattr(builtins, HOOK, self)

    def start(self) -> None:
        self._clear()
        self._program.typist = self._next_line

    def stop(self, value: object) -> object:
        self._program.typist = None
        return {
            "blocks": list(self._entered.items()),
            "gaps": [[*key, *gaps] for key, gaps in self._gaps.items()],
            "questions": self._questions,
            "rounds": self._budget - self._rounds_left,
        }

    def feed(self, columns: list[list[str]], counts: list[int]) -> None:
        """For the next run: each column gives its lines over and over, up to its count."""
        self._lines = [
            islice(cycle(lines), count) for lines, count in zip(columns, counts, strict=True)
        ]

    def enter(self, block: int) -> bool:
        self._entered[block] = self._entered.get(block, 0) + 1
        self._rounds_left -= 1
        if self._rounds_left < 0:
            raise OverBudget
        return True

    def test(self, block: int, value: object) -> bool:
        """The branch that is not taken has the next number."""
        is_true = bool(value)
        block += not is_true
        self._entered[block] = self._entered.get(block, 0) + 1
        return is_true

    def left(self, site: int, value: _T) -> _T:
        self._left[site] = value
        return value

    def right(self, site: int, threshold: int, value: _T) -> _T:
        left: Any = self._left.get(site)
        right: Any = value
        if threshold == Threshold.LEFT:
            left, right = right, left
        if type(left) in _NUMBERS and type(right) in _NUMBERS:
            if abs(left) < _LARGEST and abs(right) < _LARGEST:
                self._note((site, right if threshold else None), left - right)
        elif type(left) is type(right) and type(left) in _ORDERED:
            self._note((site, None), 0 if left == right else _LARGEST)
        return value

    def _note(self, key: tuple[int, float | None], gap: float) -> None:
        """The nearest gap below, whether there was none, the nearest above, and the widest."""
        if (gaps := self._gaps.get(key)) is None:
            if len(self._gaps) >= _MOST_THRESHOLDS:
                return
            gaps = self._gaps[key] = [None, False, None, gap]
        if gap == 0:
            gaps[1] = True
        elif gap < 0:
            if gaps[0] is None or gap > gaps[0]:
                gaps[0] = gap
        elif gaps[2] is None or gap < gaps[2]:
            gaps[2] = gap
        if gap > gaps[3]:
            gaps[3] = gap

    def _clear(self) -> None:
        self._entered: dict[int, int] = {}
        self._gaps: dict[tuple[int, float | None], list[Any]] = {}
        self._left: dict[int, object] = {}
        self._questions: list[list[str]] = []
        self._rounds_left = self._budget

    def _next_line(self) -> str | None:
        """A question is known by all the calls that lead to it, or else by the innermost."""
        calls = self._calls_above(sys._getframe())
        keys = (" ".join(calls), *calls[:1], "")
        key = next((key for key in keys if key in self._columns), None)
        line: str | None = None if key is None else next(self._lines[self._columns[key]], None)
        if line is not None:
            self._questions.append(calls if key == "" else [str(key)])
        return line

    def _calls_above(self, frame: FrameType | None) -> list[str]:
        """One for each line: from Python 3.12 on, a comprehension has no frame of its own."""
        calls: dict[object, str] = {}
        while frame:
            if self._program.owns(frame) and (place := self._program.place_above(frame)):
                positions = islice(frame.f_code.co_positions(), frame.f_lasti // 2, None)
                calls.setdefault(place, f"{place.file}:{place.line}:{next(positions)[3]}")
            frame = frame.f_back
        return list(calls.values())
