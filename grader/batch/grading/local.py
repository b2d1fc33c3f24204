"""Grades on this machine."""

import os
import queue
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial

from grader.batch.grading.jobs import Answer, Backend, Job
from grader.batch.grading.judges import Judges

_QUEUED_EACH = 4
_STARTED_EARLY = 4


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def backend(count: int) -> Iterator[Backend]:
    """With `count` judges at once. The first start while the exercises are still being prepared."""
    with closing(Judges()) as judges:
        judges.warm_up(min(count, _STARTED_EARLY))
        yield partial(_grade, judges, count)


def _grade(judges: Judges, count: int, jobs: Iterable[Job]) -> Generator[Answer, None, None]:
    threads = ThreadPoolExecutor(count)
    done: queue.SimpleQueue[Future[Answer]] = queue.SimpleQueue()
    pending = 0
    try:
        for job in jobs:
            threads.submit(judges.grade, job).add_done_callback(done.put)
            pending += 1
            while pending >= count * _QUEUED_EACH or not done.empty():
                pending -= 1
                yield done.get().result()
        for _ in range(pending):
            yield done.get().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        judges.close()
