"""Workers that a clean server forks: the judge's side of `forkserver`."""

import _socket  # `socket` only adds to it, and takes five times as long to import.
import contextlib
import os
import select
import struct
import sys
from collections.abc import Sequence

from grader.hosts.interface import Link
from grader.hosts.native.command import command_for, environment, settings
from grader.hosts.native.link import ProcessLink
from grader.script import wire
from grader.script.requests import Job

assert sys.platform != "win32"

_START_SECONDS = 60
_PIPES = struct.Struct("ii")


class ForkHost:
    """It has a server for each worker that lives at the same time."""

    def __init__(self) -> None:
        self._servers: list[_Server] = []

    def warm_up(self, count: int) -> None:
        while len(self._servers) < count:
            self._servers.append(_Server())

    def start(self, job: Job, protected: Sequence[str]) -> Link:
        self.warm_up(sum(server.is_busy for server in self._servers) + 1)
        server = next(server for server in self._servers if not server.is_busy)
        try:
            return server.lend(job, protected)
        except OSError:
            self._servers.remove(server)
            os.kill(server.pid, 9)
            server.close()
            raise

    def close(self) -> None:
        while self._servers:
            self._servers.pop().close()


class _Server:
    def __init__(self) -> None:
        self._worker: _ForkedLink | None = None
        self._control, theirs = _socket.socketpair()
        actions = [
            (os.POSIX_SPAWN_DUP2, theirs.fileno(), 0),
            (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_RDWR, 0),
            (os.POSIX_SPAWN_DUP2, 1, 2),
        ]
        command = command_for("forkserver")
        try:
            self.pid = os.posix_spawn(command[0], command, environment(), file_actions=actions)
        except OSError:
            self._control.close()
            raise
        finally:
            theirs.close()
        self._control.settimeout(_START_SECONDS)

    @property
    def is_busy(self) -> bool:
        return self._worker is not None and not self._worker.is_closed

    def lend(self, job: Job, protected: Sequence[str]) -> Link:
        if self._worker is None:
            self._control.sendall(wire.dumps(settings(protected)) + b"\n")
        note, enclosed, _, _ = self._control.recvmsg(1 << 13, _socket.CMSG_LEN(_PIPES.size))
        if not enclosed or len(pipes := enclosed[0][2]) != _PIPES.size:
            raise OSError("the fork server ended before it gave a worker")
        pid, _, folder = os.fsdecode(note).partition(" ")
        self._worker = _ForkedLink(int(pid), folder, job, _PIPES.unpack(pipes), self._control)
        return self._worker

    def close(self) -> None:
        self._control.close()
        if self._worker:
            self._worker.close()
        with contextlib.suppress(ChildProcessError):  # The host program reaps its children itself.
            os.waitpid(self.pid, 0)


class _ForkedLink(ProcessLink):
    def __init__(
        self, pid: int, folder: str, job: Job, pipes: Sequence[int], control: _socket.socket
    ) -> None:
        super().__init__(pid, folder, job)
        (self._writing, self._reading), self._control = pipes, control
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
        if self.is_closed:
            return
        self.is_closed = True
        os.close(self._reading)
        os.close(self._writing)
        with contextlib.suppress(OSError):  # The server is gone, and took the worker with it.
            self._control.send(b".")

    def _read(self, seconds: float) -> bytes | None:
        for descriptor, _ in self._poll.poll(seconds * 1000):
            if descriptor == self._reading:
                return os.read(descriptor, 1 << 16)
            self._write()
        return None

    def _exit_status(self) -> int | None:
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
