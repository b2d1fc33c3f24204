"""One worker as the judge sees it: requests go in, and frames come out."""

import contextlib
import time
from collections import deque
from collections.abc import Iterator, Sequence

from grader.execution.errors import StoppedError, WorkerError
from grader.execution.supervision import LOOK_EVERY, Supervisor
from grader.hosts.interface import Link
from grader.script import wire
from grader.script.observations import StopReason
from grader.script.requests import Job, Request, Start, SyntaxProblem
from grader.words import Phrase

_MANY, _REPLY_SECONDS, _GATHER_SECONDS = 4, 0.000_006, 0.003


class Worker:
    """Its methods raise StoppedError, or WorkerError where the program is not to blame."""

    def __init__(self, link: Link, job: Job) -> None:
        self.link, self.job = link, job
        self.supervisor = Supervisor(link, job)
        self.is_confined = self.is_closed = False
        self.syntax: SyntaxProblem | None = None
        self.last_start: Start | None = None
        """That of its last request, if it has had one."""
        self.unread = 0
        """The replies that it has yet to give."""
        self._is_spoilt = False
        self._frames: deque[bytes] = deque()
        self._partial = bytearray()

    def take_job(self) -> None:
        """Learn whether it is confined, and whether the program can be compiled."""
        self.supervisor.expect()
        self.link.send(wire.write_job(self.job) + b"\n")
        try:
            greeting = self.frame()
        except StoppedError as stop:
            raise WorkerError(Phrase("worker.not-started", problem=stop)) from stop
        if greeting not in (b"true", b"false"):
            raise WorkerError(Phrase("worker.garbled"))
        self.is_confined = greeting == b"true"
        try:
            self.syntax = wire.read_syntax(self.frame())
        except StoppedError as stop:
            if stop.reason not in (StopReason.KILLED, StopReason.MEMORY):
                raise WorkerError(Phrase("worker.lost", problem=stop)) from stop
            self.syntax = SyntaxProblem("SyntaxError", "too complex")
        except (ValueError, TypeError) as error:
            raise WorkerError(Phrase("worker.garbled")) from error

    def ask(self, request: Request, scripts: Sequence[bytes]) -> None:
        self.last_start, self.unread = request.start, len(scripts)
        has_own_time = request.budgeted is not None or request.start is Start.TESTS
        self.supervisor.expect(request.seconds, apart=len(scripts) * has_own_time)
        self.link.send(wire.write_request(request, scripts) + b"\n")

    def replies(self) -> Iterator[bytes]:
        while self.unread:
            reply = self._frames.popleft() if self._frames else self.frame()
            self.unread -= 1
            yield reply
            if not self._frames and self.unread > _MANY and not self._partial:
                # Waking for each reply would cost both processes more than the replies do.
                time.sleep(min(self.unread * _REPLY_SECONDS, _GATHER_SECONDS))

    def frame(self) -> bytes:
        while not self._frames:
            self._take(self.supervisor.receive(LOOK_EVERY))
        return self._frames.popleft()

    def comes_clean(self, seconds: float) -> bool:
        """Whether it is through its unread replies in this time, and no step has left a trace."""
        deadline = time.monotonic() + seconds
        with contextlib.suppress(StoppedError):
            while len(self._frames) < self.unread and (left := deadline - time.monotonic()) > 0:
                self._take(self.supervisor.receive(min(left, LOOK_EVERY)))
            goes_on = not any(frame.startswith(wire.LAST) for frame in self._frames)
            if goes_on and len(self._frames) == self.unread:
                self._frames.clear()
                self.unread = 0
                return not self._is_spoilt and self.last_start is not Start.TESTS
        return False

    def close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            self.link.close()

    def _take(self, data: bytes) -> None:
        *frames, rest = data.split(b"\n")
        if frames:
            frames[0] = bytes(self._partial) + frames[0]
            self._partial.clear()
            if wire.NOTE in data or frames[0].startswith(wire.NOTE):
                frames = [frame for frame in frames if not self._noted(frame)]
            if frames:
                self._frames.extend(frames)
                self.supervisor.note_answer()
        self._partial += rest
        if len(self._partial) > wire.MAX_FRAME:
            raise StoppedError(StopReason.DAMAGED)

    def _noted(self, frame: bytes) -> bool:
        if frame == wire.SPOILT:
            self._is_spoilt = True
            return True
        if (seconds := wire.read_credit(frame)) is not None:
            self.supervisor.credit(seconds)
        return seconds is not None
