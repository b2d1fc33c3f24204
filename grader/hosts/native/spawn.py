"""Workers in newly started interpreters."""

import sys
from collections.abc import Sequence

from grader.hosts.interface import Link
from grader.hosts.native import folders
from grader.hosts.native.command import command_for, environment, settings
from grader.hosts.native.link import ProcessLink
from grader.hosts.pipes import PipedProcess
from grader.script.requests import Job

if sys.platform == "win32":
    from grader.hosts.native.windows import JobObject


class SpawnHost:
    def __init__(self) -> None:
        self._links: list[_SpawnedLink] = []

    def warm_up(self) -> None:
        """Its workers share nothing."""

    def start(self, job: Job, protected: Sequence[str]) -> Link:
        self._links = [link for link in self._links if not link.is_closed]
        self._links.append(_SpawnedLink(job, protected))
        return self._links[-1]

    def close(self) -> None:
        while self._links:
            self._links.pop().close()


class _SpawnedLink(ProcessLink):
    def __init__(self, job: Job, protected: Sequence[str]) -> None:
        folder = folders.create()
        command = [*command_for("machine"), ascii(folder), settings(protected)]
        try:
            self._process = PipedProcess(command, environment(), lambda pipe: pipe.read1(1 << 16))
        except OSError:
            folders.remove(folder)
            raise
        super().__init__(self._process.pid, folder, job)
        if sys.platform == "win32":
            self._job_object = JobObject(self.pid, job.memory)

    def send(self, data: bytes) -> None:
        self._process.send(data)

    def close(self) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        self._process.close()
        if sys.platform == "win32":
            self._job_object.close()
        folders.remove(self.folder)

    def _read(self, seconds: float) -> bytes | None:
        return self._process.read(seconds)

    def _exit_status(self) -> int | None:
        return self._process.exit_status()
