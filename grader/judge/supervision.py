"""Reads a worker's frames, and holds it to its limits from outside."""

import time
from collections.abc import Iterator
from itertools import islice

from grader.course.model import Suite
from grader.judge.channel import Channel
from grader.worker import scratch, wire

_LOOK_EVERY = 0.05
_MANY, _REPLY_SECONDS, _GATHER_SECONDS = 40, 0.000_004, 0.002
_IDLE_SECONDS = 5
_MAX_WRITTEN = 256 << 20
# Above the worker's own limits: its watchdog goes first, because it can name the line.
_CASE_MARGIN, _CHECK_FACTOR, _WALL_FACTOR = 1.0, 12, 10


class LostWorkerError(Exception):
    """The worker is of no more use; `reason` is as in an observation's `stopped`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Supervisor:
    def __init__(self, channel: Channel, suite: Suite) -> None:
        self.channel = channel
        self._seconds = suite.limits.seconds
        self._given = (sum(len(content) for _, content in suite.files), len(suite.files))
        self._frames: Iterator[bytes] = iter(())
        self._partial = bytearray()
        self._received = 0
        self._looked = 0.0
        self._answered = True
        self._cpu = self._idle = self._waited = self._cpu_at_answer = 0.0
        self._cpu_at_request: float | None = None

    def request(self, frame: bytes) -> None:
        self._looked, self._answered, self._cpu_at_request = time.monotonic(), True, None
        self.channel.send(frame + b"\n")

    def frame(self) -> bytes:
        """The next frame. Raises LostWorkerError."""
        return self.frames(1)[0]

    def frames(self, most: int) -> list[bytes]:
        """The frames that have come: at least one. Raises LostWorkerError."""
        while not (frames := list(islice(self._frames, most))):
            if most > _MANY and not self._partial:
                # Waking for each reply would cost both processes more than the replies do.
                time.sleep(min(most * _REPLY_SECONDS, _GATHER_SECONDS))
            data = self.channel.receive(_LOOK_EVERY)
            if data == b"":
                raise LostWorkerError("crash")
            if data:
                self._take(data)
            if (elapsed := time.monotonic() - self._looked) >= _LOOK_EVERY:
                self._looked += elapsed
                # A judge that was suspended, or a laptop that slept, has not been kept waiting.
                self._look(min(elapsed, 4 * _LOOK_EVERY))
        return frames

    def _take(self, data: bytes) -> None:
        self._received += len(data)
        *frames, rest = data.split(b"\n")
        if frames:
            frames[0] = bytes(self._partial) + frames[0]
            self._partial.clear()
            self._frames, self._answered = iter(frames), True
        self._partial += rest
        if len(self._partial) > wire.MAX_FRAME:
            raise LostWorkerError("damaged")

    def _look(self, elapsed: float) -> None:
        too_full = scratch.overfull(self.channel.folder, *self._given)
        if too_full or self.channel.bytes_written(self._received) > _MAX_WRITTEN:
            raise LostWorkerError("disk")
        cpu = self.channel.cpu_seconds()
        if self._answered:
            self._answered, self._cpu_at_answer, self._waited, self._idle = False, cpu or 0, 0, 0
        self._waited += elapsed
        if cpu is None:
            if self._waited > self._seconds * _WALL_FACTOR / 2 + _IDLE_SECONDS:
                raise LostWorkerError("killed")
            return
        if self._cpu_at_request is None:
            self._cpu_at_request = cpu
        self._idle += elapsed
        if cpu > self._cpu + 0.1:
            self._cpu, self._idle = cpu, 0
        if cpu - self._cpu_at_answer > self._seconds + _CASE_MARGIN:
            raise LostWorkerError("killed")
        if cpu - self._cpu_at_request > self._seconds * _CHECK_FACTOR + _CASE_MARGIN:
            raise LostWorkerError("slow")
        if self._idle > max(_IDLE_SECONDS, self._seconds):
            raise LostWorkerError("blocked")
        if self._waited > (self._seconds + _IDLE_SECONDS) * _WALL_FACTOR:
            raise LostWorkerError("killed")
