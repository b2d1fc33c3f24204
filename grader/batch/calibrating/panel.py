"""The files of a class, on which checks are tried."""

import queue
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, TypeVar

from grader.course.model import Check, Suite
from grader.course.work.submission import Submission
from grader.execution.workers import Workers
from grader.judge.engine import judge
from grader.judge.failure import Failure
from grader.judge.isolation import open_runner
from grader.judge.replay import replay

_T = TypeVar("_T")


class Work(NamedTuple):
    student: str
    submission: Submission


Failures = dict[str, Failure]
"""Of one check, by student."""


class Panel(ExitStack):
    """Runs `jobs` files at once. Its methods raise WorkerError."""

    def __init__(self, jobs: int, protected: Iterable[Path], must_confine: bool) -> None:
        super().__init__()
        self._idle: queue.SimpleQueue[Workers] = queue.SimpleQueue()
        folders = list(protected)
        for _ in range(jobs):
            self._idle.put(self.enter_context(Workers(folders, must_confine)))
        self._threads = ThreadPoolExecutor(jobs)
        self.callback(self._threads.shutdown, cancel_futures=True)

    def passing(self, suite: Suite, works: Sequence[Work]) -> list[Work]:
        """Those that pass every check of the suite."""

        def passes(work: Work, workers: Workers) -> bool:
            return judge(suite, work.submission, workers, fail_fast=True).all_pass

        return [work for work, ok in zip(works, self._each(passes, works), strict=True) if ok]

    def failures(
        self, suite: Suite, checks: Sequence[Check], works: Sequence[Work]
    ) -> list[Failures]:
        """For each check. One that a file hangs on does not keep it from the others."""

        def tried(work: Work, workers: Workers) -> list[Failure | None]:
            with open_runner(suite, work.submission, workers) as runner:
                return [replay(suite, check, runner).failure for check in checks]

        rows = list(zip(works, self._each(tried, works), strict=True)) if checks else []
        return [
            {work.student: failure for work, row in rows if (failure := row[at])}
            for at in range(len(checks))
        ]

    def _each(self, task: Callable[[Work, Workers], _T], works: Sequence[Work]) -> list[_T]:
        def run(work: Work) -> _T:
            workers = self._idle.get()
            try:
                return task(work, workers)
            finally:
                self._idle.put(workers)

        return list(self._threads.map(run, works))
