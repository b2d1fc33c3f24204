"""Gives each submission a Deno process of its own, and each of its workers a clean memory."""

from collections.abc import Sequence
from functools import cached_property

from grader.hosts.deno.process import DenoProcess
from grader.hosts.interface import Link
from grader.hosts.wasm.libraries import Libraries
from grader.hosts.wasm.runtime import Runtime, runtime
from grader.script.requests import Job
from grader.supplies.cache import Cache
from grader.supplies.scripts import deno

_RENEWAL_SECONDS = 0.5
"""The CPU time that a worker gets to finish what nobody waits for: about that of a new process."""


class DenoHost:
    """With a language, it shows what it fetches. Starting a worker may raise SupplyError."""

    def __init__(self, language: str | None = None) -> None:
        self._cache = Cache(language)
        self._libraries = Libraries(self._cache)
        self._processes: list[DenoProcess] = []

    def warm_up(self) -> None:
        """Only fetches: a process is started for a program."""
        deno(self._cache)
        runtime(self._cache)

    def protect(self, folders: Sequence[str]) -> None:
        self._libraries.protected = folders

    def start(self, job: Job) -> Link:
        for process in [process for process in self._processes if not process.is_lent]:
            if process.sources == job.sources and process.begin_worker(_RENEWAL_SECONDS):
                return process
            self._processes.remove(process)
            process.kill()
        process = DenoProcess(self._cache, self._runtime, self._libraries, job.sources)
        self._processes.append(process)
        if not process.begin_worker():
            raise OSError(f"Deno ended with status {process.exit_status()}")
        return process

    def close(self) -> None:
        while self._processes:
            self._processes.pop().kill()

    @cached_property
    def _runtime(self) -> Runtime:
        return runtime(self._cache)
