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
        self._servers: list[_ForkServer] = []
        self._protected: Sequence[str] = ()

    def warm_up(self) -> None:
        if not self._free_servers():
            self._servers.append(_ForkServer())

    def protect(self, folders: Sequence[str]) -> None:
        self._protected = folders
        for server in self._free_servers():
            with contextlib.suppress(OSError):  # Then `start` will say so.
                server.prepare(folders)

    def start(self, job: Job) -> Link:
        self.warm_up()
        server = self._free_servers()[0]
        try:
            server.prepare(self._protected)
            return server.lend(job)
        except OSError:
            self._servers.remove(server)
            os.kill(server.pid, 9)
            server.close()
            raise

    def close(self) -> None:
        while self._servers:
            self._servers.pop().close()

    def _free_servers(self) -> list[_ForkServer]:
        fit = (server for server in self._servers if server.protected in (None, self._protected))
        return [server for server in fit if not server.worker or server.worker.is_closed]


class _ForkServer:
    def __init__(self) -> None:
        self.worker: ForkedLink | None = None
        self.protected: Sequence[str] | None = None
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

    def prepare(self, protected: Sequence[str]) -> None:
        """It is told once, and then forks its first worker."""
        if self.protected is None:
            self._control.sendall(settings(protected).encode() + b"\n")
            self.protected = protected

    def lend(self, job: Job) -> Link:
        # Not at the top: a command starts its server first, and imports all else meanwhile.
        from grader.hosts.native.forked import ForkedLink

        self.worker = ForkedLink(self._control, job)
        return self.worker

    def close(self) -> None:
        """It takes its worker with it."""
        self._control.close()
        with contextlib.suppress(ChildProcessError):  # The host program reaps its children itself.
            os.waitpid(self.pid, 0)
