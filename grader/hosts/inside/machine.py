"""A host as its worker sees it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from os import _exit as exit_process  # A session replaces `_exit` and `write`.
from os import write
from types import FrameType
from typing import NoReturn

from grader.script.observations import StopReason

Tick = Callable[[FrameType | None], None]


class FramePipe:
    """Frames, to and from whoever holds the other end of these descriptors."""

    def __init__(self, reading: int, writing: int) -> None:
        self._incoming, self._writing = open(reading, "rb", closefd=False), writing

    def send(self, frame: bytes) -> None:
        frame += b"\n"
        try:
            while (written := write(self._writing, frame)) < len(frame):
                frame = frame[written:]
        except OSError:  # The judge has gone, or student code has closed the way to it.
            self.halt()

    def receive(self) -> bytes:
        try:
            return self._incoming.readline() or self.halt()
        except (OSError, ValueError):  # Student code has closed it.
            self.halt()

    def halt(self) -> NoReturn:
        exit_process(0)


class Machine(FramePipe, ABC):
    @abstractmethod
    def confine(self, memory: int) -> bool:
        """Limit the worker for good. Gives whether that holds against code that fights it."""

    @abstractmethod
    def tick_every(self, seconds: float, tick: Tick) -> None:
        """Have `tick` called with the frame that runs, about this often in CPU time."""

    @abstractmethod
    def peak_memory(self) -> int:
        """The most bytes that the worker has held."""

    @abstractmethod
    def falls_short(self, reason: StopReason, memory: int) -> bool:
        """Whether the limit behind this stop is the machine's own, and lower than the course's."""
