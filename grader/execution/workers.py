"""Gets workers from a host, and keeps one that is as good as new."""

import os
from collections.abc import Sequence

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
        self, protected: Sequence[Folder] = (), must_confine: bool = False, host: Host | None = None
    ) -> None:
        self._must_confine, self._host = must_confine, host or default_host()
        self._lent: list[Worker] = []
        self._spare: Worker | None = None
        self._protected: tuple[str, ...] = ()
        if protected:
            self.protect(*protected)

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def has_lacked(self) -> bool:
        """Whether the last worker needed what this host does not have. To try again is no use."""
        return any(worker.supervisor.has_lacked for worker in self._lent[-1:])

    def protect(self, *folders: Folder) -> None:
        """Call it before the first worker is started, and early: a host may prepare meanwhile."""
        self._protected = tuple(dict.fromkeys((*self._protected, *map(os.path.abspath, folders))))
        self._host.protect(self._protected)

    def lend(self, job: Job) -> Worker:
        """One that has taken this job. Raises WorkerError."""
        spare, self._spare = self._spare, None
        if spare and spare.job == job:
            return spare
        if spare:
            spare.close()
        try:
            worker = Worker(self._host.start(job), job)
        except OSError as error:
            raise WorkerError(Phrase("worker.not-started", problem=error)) from error
        self._lent = [*(other for other in self._lent if not other.is_closed), worker]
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

    def dismiss(self) -> None:
        """End all workers. The host stays warm."""
        self._spare = None
        for worker in self._lent:
            worker.close()

    def close(self) -> None:
        self._host.close()  # First, or it would make a worker ready for each that ends.
        self.dismiss()
