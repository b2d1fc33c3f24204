"""Starts workers: forked from a clean server where that is possible, else spawned."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from grader.execution.channel import Channel
    from grader.execution.forked import ForkServer
    from grader.script.requests import Job

_HOME = str(Path(__file__).absolute().parents[2])
_PASSED_ON = ("SYSTEMROOT", "TZ", "LD_LIBRARY_PATH", "PYTHONHOME", "TMPDIR", "TEMP", "TMP")


class Spare(NamedTuple):
    """A worker that has its job, and is as good as a new one for it."""

    job: Job
    channel: Channel
    confined: bool


class Workers:
    """A source of workers for one thread. Closing it leaves no process and no folder behind.

    Student code cannot read `protected` folders, even where they lie among the libraries. With
    `must_confine`, a worker that the kernel does not confine is an error and runs nothing.
    """

    def __init__(self, protected: Iterable[Path] = (), must_confine: bool = False) -> None:
        self.must_confine = must_confine
        self._protected = [os.path.abspath(path) for path in protected]
        self.forks = sys.platform != "win32" and os.environ.get("GRADER_WORKER") != "spawn"
        self._servers: list[ForkServer] = []
        self._spawned: list[Channel] = []
        self._spare: Spare | None = None

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def protect(self, folder: Path) -> None:
        """Holds for workers of servers that have lent none yet, so call it first."""
        self._protected.append(os.path.abspath(folder))

    def warm_up(self, count: int = 1) -> None:
        """Let servers start while the caller does something else."""
        while self.forks and len(self._servers) < count:
            from grader.execution.forked import ForkServer

            self._servers.append(ForkServer(_command("forkserver"), _environment()))

    def keep(self, spare: Spare) -> None:
        """Until the next worker is wanted."""
        if self._spare:
            self._spare.channel.close()
        self._spare = spare

    def spare_for(self, job: Job) -> Spare | None:
        """One that was kept for another job is ended."""
        spare, self._spare = self._spare, None
        if spare and spare.job != job:
            spare.channel.close()
            return None
        return spare

    def start(self, memory: int) -> Channel:
        """Raises OSError where no worker can be had."""
        libraries = [
            path
            for path in sys.path
            if os.path.basename(path) in ("site-packages", "dist-packages")
        ]
        if not self.forks:
            from grader.execution.spawned import SpawnedWorker

            settings = [libraries, self._protected]
            worker = SpawnedWorker(_command("serve"), _environment(), settings, memory)
            self._spawned = [*(one for one in self._spawned if not one.closed), worker]
            return worker
        self._servers = [server for server in self._servers if not server.closed]
        if all(server.busy for server in self._servers):
            self.warm_up(len(self._servers) + 1)
        server = next(server for server in self._servers if not server.busy)
        return server.lend([libraries, self._protected])

    def close(self) -> None:
        for worker in self._spawned:
            worker.close()
        for server in self._servers:
            server.close()
        self._servers, self._spawned, self._spare = [], [], None


def _command(module: str) -> list[str]:
    # On Windows a virtual environment's python.exe only starts the real one, beyond our reach.
    python = sys.executable
    if sys.platform == "win32":
        python = getattr(sys, "_base_executable", python)
    boot = (
        f"import gc, sys; gc.disable(); sys.path.append({_HOME!a}); "
        f"from grader.worker.{module} import main; sys.path.pop(); main()"
    )
    # Not `-I`: it would ignore PYTHONHASHSEED, and the order of a set would differ by run.
    return [python, "-S", "-P", "-c", boot]


def _environment() -> dict[str, str]:
    passed = (*_PASSED_ON, "PATH") if sys.platform == "win32" else _PASSED_ON
    return {
        **{name: os.environ[name] for name in passed if name in os.environ},
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        # Threads reserve address space, which is what the memory limit counts.
        "OPENBLAS_NUM_THREADS": "1",
        "MALLOC_ARENA_MAX": "1",
    }
