"""What the judge can learn about a worker's process, forked or spawned."""

import contextlib
import os
from abc import ABC, abstractmethod

from grader.hosts.interface import Usage
from grader.hosts.native import OWN_FAULT
from grader.script.requests import Job

_MAX_WRITTEN = 256 << 20
_SOME_SIZE = 1 << 16
# Student code cannot send these. On Windows, a process that is ended from outside gets a status.
_SIGNALS = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGXCPU", "SIGUSR1", "SIGUSR2")


class ProcessLink(ABC):
    """The part of a `Link` that does not depend on how the process began."""

    def __init__(self, pid: int, folder: str, job: Job) -> None:
        self.pid, self.folder = pid, folder
        self._given = dict(job.files)
        self._received = 0

    def receive(self, seconds: float) -> bytes:
        if (data := self.read(seconds)) != b"":
            self._received += len(data or b"")
            return data or b""
        if (status := self.exit_status()) == OWN_FAULT or _is_from_outside(status):
            raise OSError(f"exit status {status}")
        raise EOFError

    def usage(self) -> Usage:
        # Not at the top: most checks are over before the first look.
        import psutil

        from grader.worker import scratch

        is_overfull = scratch.is_overfull(self.folder, self._given)
        try:
            process = psutil.Process(self.pid)
            with process.oneshot():
                times, status, memory = process.cpu_times(), process.status(), process.memory_info()
                counters = process.io_counters() if hasattr(process, "io_counters") else None
        except (psutil.Error, OSError):
            return Usage(is_overfull=is_overfull)
        # This counts deleted files too, and what went to the judge.
        written = max(getattr(counters, name, 0) for name in ("write_chars", "write_bytes"))
        is_overfull |= written - self._received > _MAX_WRITTEN
        waiting = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP, psutil.STATUS_STOPPED)
        # Elsewhere, a process counts as running also while it sleeps.
        is_held_up = status in waiting and psutil.LINUX
        return Usage(times.user + times.system, memory.rss, is_overfull, is_held_up)

    def has_room(self) -> bool:
        beside = f"{self.folder}-{os.urandom(8).hex()}"
        try:
            with open(beside, "xb") as file:
                return bool(file.write(bytes(_SOME_SIZE)))
        except OSError:
            return False
        finally:
            with contextlib.suppress(OSError):
                os.remove(beside)

    @abstractmethod
    def read(self, seconds: float) -> bytes | None:
        """What has come: None if nothing has yet, empty if nothing ever will."""

    @abstractmethod
    def exit_status(self) -> int | None:
        """As `subprocess` gives it, or None if the worker lives on. Raises OSError."""


def _is_from_outside(status: int | None) -> bool:
    import signal  # Its enums are slow to make, and few workers are lost.

    sent = (-getattr(signal, name) for name in _SIGNALS if hasattr(signal, name))
    return status in (1, signal.SIGTERM, *sent)
