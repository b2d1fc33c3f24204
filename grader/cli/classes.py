"""What the commands on a class share: its exercises, and the processes that grade it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from grader.batch.errors import StopError
from grader.batch.grading import judging
from grader.batch.grading.jobs import Backend, Graded, grade_here
from grader.batch.pool import Pool, cores
from grader.batch.run import Means
from grader.cli.context import Context
from grader.course import locate
from grader.report.cohort import pages


def exercises_asked(context: Context) -> tuple[str, ...]:
    """The full name for each `--exercise`."""
    names = context.options.exercises or ()
    return tuple(locate.find_exercise(context.course, name).name for name in names)


@contextmanager
def means_for(context: Context, jobs: int | None = None, address: str = "") -> Iterator[Means]:
    """With the `address` of a Dask scheduler, student code runs there."""
    with closing(Pool(jobs or cores())) as pool:
        backend: Backend = partial(grade_here, pool)
        if address:
            try:
                from grader.batch.grading import cluster  # Dask is optional.
            except ImportError as error:
                raise StopError("no-dask") from error
            backend = partial(cluster.grade, address)
        else:
            pool.warm_up(judging.__name__, pages.__name__)
        progress = partial(_progress, context.words("summary.grading"))
        yield Means(context.workers, pool, backend, progress)


def _progress(title: str, every: Iterable[Graded], count: int) -> Iterable[Graded]:
    if not sys.stderr.isatty():
        yield from every
        return
    from rich import console, progress  # Slow to import, and only a terminal needs it.

    parts = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    terminal = console.Console(stderr=True)
    with progress.Progress(title, *parts, console=terminal, transient=True) as bar:
        task = bar.add_task("", total=count)
        for graded in every:
            yield graded
            bar.advance(task)
