"""Reads a worker's frames, and holds it to its limits from outside."""

import contextlib
import signal
import time
from collections.abc import Iterator
from itertools import islice

from grader.execution.channel import Channel, Usage
from grader.execution.errors import StoppedError, WorkerError
from grader.script import wire
from grader.script.observations import StopReason
from grader.script.requests import CHECK_BUDGET, MAX_IMPORT_SECONDS, Job
from grader.worker import OWN_FAULT, scratch

_LOOK_EVERY = 0.05
_YOUNG_SECONDS = 0.2
_MANY, _REPLY_SECONDS, _GATHER_SECONDS = 4, 0.000_010, 0.003
_IDLE_SECONDS = 5
_MAX_WRITTEN = 256 << 20
# Above the worker's own limits: its watchdog goes first, because it can name the line.
_CASE_MARGIN, _CHECK_MARGIN, _MEMORY_MARGIN, _WALL_FACTOR = 1.0, 1.2, 1.25, 10
# Student code cannot send these. On Windows, a process that is ended from outside gets a status.
_FROM_OUTSIDE = (
    "SIGKILL",
    "SIGTERM",
    "SIGHUP",
    "SIGINT",
    "SIGQUIT",
    "SIGXCPU",
    "SIGUSR1",
    "SIGUSR2",
)
_NOT_THE_PROGRAMS = {OWN_FAULT, 1, signal.SIGTERM}.union(
    -getattr(signal, name) for name in _FROM_OUTSIDE if hasattr(signal, name)
)


class Supervisor:
    """Its methods raise StoppedError, or WorkerError where the program is not to blame."""

    def __init__(self, channel: Channel, job: Job) -> None:
        self.channel = channel
        self._job = job
        self._given = (sum(len(content) for _, content in job.files), len(job.files))
        self._frames: Iterator[bytes] = iter(())
        self._partial = bytearray()
        self._received = 0
        self._answered = True
        self._looked = self._age = self._importing = 0.0
        self._cpu = self._idle = self._waited = self._cpu_at_answer = 0.0
        self._cpu_at_request: float | None = None

    def request(self, frame: bytes) -> None:
        self._looked, self._answered, self._cpu_at_request = time.monotonic(), True, None
        self.channel.send(frame + b"\n")

    def frame(self) -> bytes:
        return self.frames(1)[0]

    def frames(self, most: int) -> list[bytes]:
        """The frames that have come: at least one."""
        while not (frames := list(islice(self._frames, most))):
            if most > _MANY and not self._partial:
                # Waking for each reply would cost both processes more than the replies do.
                time.sleep(min(most * _REPLY_SECONDS, _GATHER_SECONDS))
            data = self.channel.receive(_LOOK_EVERY)
            if data == b"":
                raise self._cause_of_death()
            if data:
                self._take(data)
            if (elapsed := time.monotonic() - self._looked) >= _LOOK_EVERY:
                self._looked += elapsed
                # A judge that was suspended, or a laptop that slept, has not been kept waiting.
                self._look(min(elapsed, 4 * _LOOK_EVERY))
        return frames

    def skip(self, count: int, seconds: float) -> bool:
        """Whether that many replies came in this time, and the worker goes on after them."""
        deadline = time.monotonic() + seconds
        while True:
            replies = list(islice(self._frames, count))
            if any(reply.startswith(wire.LAST) for reply in replies):
                return False
            if not (count := count - len(replies)):
                return True
            left = deadline - time.monotonic()
            if left <= 0 or not (data := self.channel.receive(left)):
                return False
            self._take(data)

    def students_seconds(self) -> float:
        """The worker's CPU time so far, without that of importing libraries."""
        usage = self.channel.usage()
        return max(usage.cpu_seconds - self._importing, 0) if usage else 0

    def _cause_of_death(self) -> Exception:
        try:
            status = self.channel.exit_status()
        except OSError as error:
            return WorkerError(f"the worker was lost: {error}")
        if status in _NOT_THE_PROGRAMS:
            ending = "broke down" if status == OWN_FAULT else f"was ended from outside ({status})"
            return WorkerError(f"the worker {ending}")
        return StoppedError(StopReason.CRASH)

    def _take(self, data: bytes) -> None:
        self._received += len(data)
        *frames, rest = data.split(b"\n")
        if frames:
            frames[0] = bytes(self._partial) + frames[0]
            self._partial.clear()
            if wire.CREDIT in data or frames[0].startswith(wire.CREDIT):
                frames = [frame for frame in frames if not self._credited(frame)]
            self._frames, self._answered = iter(frames), self._answered or bool(frames)
        self._partial += rest
        if len(self._partial) > wire.MAX_FRAME:
            raise StoppedError(StopReason.DAMAGED)

    def _credited(self, frame: bytes) -> bool:
        if frame.startswith(wire.CREDIT):
            with contextlib.suppress(ValueError):
                if (seconds := float(frame.removeprefix(wire.CREDIT))) >= 0:
                    self._importing = min(self._importing + seconds, MAX_IMPORT_SECONDS)
                    return True
        return False

    def _look(self, elapsed: float) -> None:
        if scratch.overfull(self.channel.folder, *self._given):
            raise StoppedError(StopReason.DISK)
        self._age += elapsed
        if self._age < _YOUNG_SECONDS:
            return
        usage = self.channel.usage()
        cpu = usage.cpu_seconds - self._importing if usage else 0
        if self._answered:
            self._answered, self._cpu_at_answer, self._waited, self._idle = False, cpu, 0, 0
        self._waited += elapsed
        if usage:
            self._hold_to_limits(usage, cpu, elapsed)
        patience = (self._job.seconds + _IDLE_SECONDS + self._importing) * _WALL_FACTOR
        if self._waited > patience:
            if not usage or usage.held_up:
                raise WorkerError("the machine is too busy to run the worker")
            raise StoppedError(StopReason.BLOCKED)

    def _hold_to_limits(self, usage: Usage, cpu: float, elapsed: float) -> None:
        job = self._job
        if self._cpu_at_request is None:
            self._cpu_at_request = cpu
        self._idle += 0 if usage.held_up else elapsed
        if usage.cpu_seconds > self._cpu + 0.1:
            self._cpu, self._idle = usage.cpu_seconds, 0
        if usage.written - self._received > _MAX_WRITTEN:
            raise StoppedError(StopReason.DISK)
        if usage.memory > job.memory * _MEMORY_MARGIN:
            raise StoppedError(StopReason.MEMORY)
        if cpu - self._cpu_at_answer > job.seconds + _CASE_MARGIN:
            raise StoppedError(StopReason.KILLED)
        if cpu - self._cpu_at_request > job.seconds * CHECK_BUDGET * _CHECK_MARGIN + _CASE_MARGIN:
            raise StoppedError(StopReason.SLOW)
        if self._idle > max(_IDLE_SECONDS, job.seconds):
            raise StoppedError(StopReason.BLOCKED)
