"""The judge's hold on a forked worker: its two pipes, and the line to its server."""

import _socket
import contextlib
import os
import select
import sys

from grader.hosts.native.link import ProcessLink
from grader.script import wire
from grader.script.requests import Job

assert sys.platform != "win32"

_TWO_DESCRIPTORS = 8
"""In bytes."""


class ForkedLink(ProcessLink):
    """Waits for the server's next worker. Raises OSError."""

    def __init__(self, control: _socket.socket, job: Job) -> None:
        note, enclosed, _, _ = control.recvmsg(1 << 13, _socket.CMSG_LEN(_TWO_DESCRIPTORS))
        if not enclosed or len(enclosed[0][2]) != _TWO_DESCRIPTORS:
            raise OSError("the fork server ended before it gave a worker")
        pid, _, folder = os.fsdecode(note).partition(" ")
        super().__init__(int(pid), folder, job)
        self._writing, self._reading = pipes = memoryview(enclosed[0][2]).cast("i")
        self._control, self.is_closed = control, False
        self._unsent = memoryview(b"")
        self._poll = select.poll()
        self._poll.register(self._reading, select.POLLIN)
        os.set_blocking(self._writing, False)
        for descriptor in pipes:
            os.set_inheritable(descriptor, False)

    def send(self, data: bytes) -> None:
        self._unsent = memoryview(bytes(self._unsent) + data)
        self._write()

    def close(self) -> None:
        self.is_closed = True
        os.close(self._reading)
        os.close(self._writing)
        with contextlib.suppress(OSError):  # The server is gone, and took the worker with it.
            self._control.send(b".")

    def read(self, seconds: float) -> bytes | None:
        for descriptor, _ in self._poll.poll(seconds * 1000):
            if descriptor == self._reading:
                return os.read(descriptor, 1 << 16)
            self._write()
        return None

    def exit_status(self) -> int | None:
        self._control.send(b"?")
        if not (answer := self._control.recv(64)):
            raise OSError("the fork server has ended")
        status: int | None = wire.loads(answer)
        return status

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._writing, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = memoryview(b"")
        self._poll.register(self._writing, select.POLLOUT)
        if not self._unsent:
            self._poll.unregister(self._writing)
