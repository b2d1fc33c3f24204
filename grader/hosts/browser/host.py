"""The judge's side. A worker runs while the judge asks what it has sent."""

import json
from binascii import crc32
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

from grader.hosts.inside.machine import FramePipe
from grader.hosts.interface import LackError, Usage
from grader.script import wire
from grader.script.requests import Job, Request, Start

_FOREVER = 10_000.0
"""Seconds: past every limit."""


class BrowserHost:
    def __init__(self, channel: FramePipe) -> None:
        self.is_live = self.is_muted = False
        self.is_shallow = False
        """Whether a worker has used up the browser's stack. Then the next ones get a low limit on
        recursion, so that the judge's second try meets a RecursionError, as it would natively."""
        self._channel, self._numbers = channel, count()

    def warm_up(self) -> None:
        """The page does that."""

    def protect(self, folders: Sequence[str]) -> None:
        """No folder is within a browser's reach."""

    def start(self, job: Job) -> "BrowserLink":
        return BrowserLink(self, next(self._numbers), job)

    def close(self) -> None:
        """The interpreter stays, and a live worker goes on from one typed line to the next."""

    @contextmanager
    def live(self, is_muted: bool) -> Iterator[None]:
        """Meanwhile, a new worker shows the page what it does, unless it is asked muted."""
        self.is_live, self.is_muted = True, is_muted
        try:
            yield
        finally:
            self.is_live = self.is_muted = False

    def tell(self, message: dict[str, object], frame: bytes = b"") -> None:
        self._channel.send(json.dumps(message).encode() + b"\n" + frame)

    def hear(self) -> tuple[dict[str, Any], bytes]:
        state = json.loads(self._channel.receive())
        return state, b"".join(self._channel.receive() for _ in range(state["lines"]))[:-1]


class BrowserLink:
    def __init__(self, host: BrowserHost, number: int, job: Job) -> None:
        self._host, self._number, self._job = host, number, job
        self._traits = {"isLive": host.is_live, "isShallow": host.is_shallow}
        self._has_job = False
        self._seconds, self._is_hung = 0.0, False
        # It names a point in this worker's life, also after all has been started anew.
        self._mark = crc32(wire.dumps(job.sources))

    def send(self, data: bytes) -> None:
        frame, goes_on, seconds = data.removesuffix(b"\n"), False, self._job.seconds
        if self._has_job:
            # Only the head is read: the scripts behind it are the worker's to parse.
            request = Request(*json.JSONDecoder().raw_decode(frame.decode(), 1)[0])
            goes_on = request.start in (Start.NEXT, Start.RESUME)
            seconds, self._mark = request.seconds or seconds, crc32(frame, self._mark)
        self._has_job = True
        how = {"goesOn": goes_on, "seconds": seconds, "isMuted": self._host.is_muted}
        message = {"kind": "tell", "life": self._number, "mark": self._mark}
        self._host.tell({**message, **self._traits, **how}, frame)

    def receive(self, seconds: float) -> bytes:
        self._host.tell({"kind": "turn", "life": self._number})
        turn, data = self._host.hear()
        self._seconds = max(self._seconds, turn["seconds"])
        if data:
            return data
        if turn["state"] == "ended":
            raise EOFError
        if turn["state"] == "lacks":
            self._host.is_shallow |= turn["detail"] == "recursion"
            raise LackError(turn["detail"])
        if turn["state"] == "failed":
            raise OSError(turn["detail"])
        self._is_hung = turn["state"] == "hung"
        return b""

    def usage(self) -> Usage:
        """One that hung in an earlier try is not run again, and seems to go on for ever."""
        usage = Usage(self._seconds)
        self._seconds += _FOREVER * self._is_hung
        return usage

    def has_room(self) -> bool:
        return True

    def close(self) -> None:
        self._host.tell({"kind": "close", "life": self._number})
