"""Workers that a clean server forks: the judge's side of `forkserver`."""

from __future__ import annotations

import _socket  # `socket` only adds to it, and takes five times as long to import.
import contextlib
import os
import sys

from grader.hosts.native.command import command_for, environment, settings

assert sys.platform != "win32"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from grader.hosts.interface import Link
    from grader.hosts.native.forked import ForkedLink
    from grader.script.requests import Job

_START_SECONDS = 60


class ForkHost:
    """It has a server for each worker that lives at the same time."""

    def __init__(self) -> None:
        self._servers: list[_Server] = []

    def warm_up(self) -> None:
        if all(server.is_busy for server in self._servers):
            self._servers.append(_Server())

    def start(self, job: Job, protected: Sequence[str]) -> Link:
        self.warm_up()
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
        self._worker: ForkedLink | None = None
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
        # Not at the top: a command starts its server first, and imports all else meanwhile.
        from grader.hosts.native.forked import ForkedLink

        if self._worker is None:
            self._control.sendall(settings(protected).encode() + b"\n")
        self._worker = ForkedLink(self._control, job)
        return self._worker

    def close(self) -> None:
        self._control.close()
        if self._worker:
            self._worker.close()
        with contextlib.suppress(ChildProcessError):  # The host program reaps its children itself.
            os.waitpid(self.pid, 0)
