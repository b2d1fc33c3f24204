"""Workers in newly started interpreters."""

from collections.abc import Sequence

from grader.hosts.interface import Link
from grader.hosts.native import folders
from grader.hosts.native.command import command_for, environment, settings
from grader.hosts.native.link import ProcessLink
from grader.hosts.pipes import PipedProcess
from grader.script.requests import Job


class SpawnHost:
    _protected: Sequence[str] = ()

    def warm_up(self) -> None:
        """Its workers share nothing."""

    def protect(self, folders: Sequence[str]) -> None:
        self._protected = folders

    def start(self, job: Job) -> Link:
        folder = folders.create()
        try:
            return _SpawnedLink(job, folder, self._protected)
        except OSError:
            folders.remove(folder)
            raise

    def close(self) -> None:
        """Its workers share nothing."""


class _SpawnedLink(PipedProcess, ProcessLink):
    def __init__(self, job: Job, folder: str, protected: Sequence[str]) -> None:
        command = [*command_for("machine"), ascii(folder), settings(protected)]
        super().__init__(command, environment(), lambda pipe: pipe.read1(1 << 16), job.memory)
        ProcessLink.__init__(self, self.pid, folder, job)

    def close(self) -> None:
        super().close()
        folders.remove(self.folder)
