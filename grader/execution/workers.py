"""Gets workers from a host, and keeps one that is as good as new."""

import os
from collections.abc import Iterable

from grader.execution.errors import WorkerError
from grader.execution.worker import Worker
from grader.hosts.choice import default_host
from grader.hosts.interface import Host
from grader.script.requests import Job
from grader.words import Phrase

Folder = str | os.PathLike[str]


class Workers:
    """A source of workers for one thread. Closing it leaves no process and no folder behind.

    Student code cannot read `protected` folders, even where they lie among the libraries. With
    `must_confine`, a worker that its host does not confine is an error and runs nothing.
    """

    def __init__(
        self, protected: Iterable[Folder] = (), must_confine: bool = False, host: Host | None = None
    ) -> None:
        self._protected = [os.path.abspath(folder) for folder in protected]
        self._must_confine, self._host = must_confine, host or default_host()
        self._spare: Worker | None = None
        self._last: Worker | None = None

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def has_lacked(self) -> bool:
        """Whether the last worker needed what this host does not have. To try again is no use."""
        return bool(self._last and self._last.supervisor.has_lacked)

    def protect(self, folder: Folder) -> None:
        """Call it before the first worker is started."""
        self._protected.append(os.path.abspath(folder))

    def lend(self, job: Job) -> Worker:
        """One that has taken this job. Raises WorkerError."""
        spare, self._spare = self._spare, None
        if spare and spare.job == job:
            return spare
        if spare:
            spare.close()
        try:
            worker = self._last = Worker(self._host.start(job, self._protected), job)
        except OSError as error:
            raise WorkerError(Phrase("worker.not-started", problem=error)) from error
        try:
            worker.take_job()
            if self._must_confine and not worker.is_confined:
                raise WorkerError(Phrase("worker.unconfined"))
        except WorkerError:
            worker.close()
            raise
        return worker

    def keep(self, worker: Worker) -> None:
        """Until the next worker is wanted, in case that is for the same job."""
        if self._spare:
            self._spare.close()
        self._spare = worker

    def close(self) -> None:
        self._spare = None
        self._host.close()
