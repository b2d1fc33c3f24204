"""Processes that spread a class's work over the cores: grading, comparing and writing pages.

They are plain subprocesses. Those of `multiprocessing` cannot start inside a Dask worker, and
import from the current folder, where a student's `signal.py` may lie. Both ends of their pipes
are the grader's own: student code runs only in the workers below them.
"""

import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

from grader.hosts.pipes import detached
from grader.words import Phrase

_Item = TypeVar("_Item")
_Done = TypeVar("_Done")
_GRACE_SECONDS = 5
_QUEUED_EACH = 4
_STARTED_EARLY = 4


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def packed_task(task: Callable[..., Any], *shared: object) -> bytes:
    """A process makes `task(*shared)` once, and calls that with each item.

    If it is a context manager, it stays open until another task comes.
    """
    return pickle.dumps((task, shared))


class PoolError(Exception):
    """A task raised an error, or its process was lost twice."""


class Pool:
    """`call` starts as many processes as there are threads asking at once."""

    def __init__(self, size: int = 1) -> None:
        self._size, self._threads, self._lock = size, ThreadPoolExecutor(size), threading.Lock()
        self._idle: list[_Helper] = []
        self._all: set[_Helper] = set()
        self._closed = False

    def warm_up(self, *modules: str) -> None:
        """Let the first processes import these while the caller does something else."""
        with suppress(OSError):  # Then `call` will say why.
            self._idle += [self._take(modules) for _ in range(min(self._size, _STARTED_EARLY))]

    def call(self, task: bytes, item: object) -> Any:
        """A process that is lost costs at most this item, which gets a second try."""
        for _ in range(2):
            helper = None
            try:
                helper = self._take()
                done, problem = helper.call(task, item)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
                loss = getattr(error, "strerror", None) or Phrase("class.lost")
                if helper:
                    helper.stop()
                    helper.wait()
                continue
            self._idle.append(helper)
            if problem:
                raise PoolError(problem)
            return done
        raise PoolError(loss)

    def begin(self, task: bytes, item: object) -> Future[Any]:
        """As `call`, while the caller does something else."""
        return self._threads.submit(self.call, task, item)

    def in_order(self, work: Callable[[_Item], _Done], items: Iterable[_Item]) -> Iterator[_Done]:
        """Runs `work` in `size` threads, and takes no more items than it is about to need."""
        pending: deque[Future[_Done]] = deque()
        for item in items:
            pending.append(self._threads.submit(work, item))
            if len(pending) > self._size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def as_done(self, work: Callable[[_Item], _Done], items: Iterable[_Item]) -> Iterator[_Done]:
        """As `in_order`, but a slow item holds up no other."""
        done: queue.SimpleQueue[Future[_Done]] = queue.SimpleQueue()
        pending = 0
        for item in items:
            self._threads.submit(work, item).add_done_callback(done.put)
            pending += 1
            while pending >= self._size * _QUEUED_EACH or not done.empty():
                pending -= 1
                yield done.get().result()
        for _ in range(pending):
            yield done.get().result()

    def close(self) -> None:
        """Also ends those that are at work, with their workers."""
        with self._lock:
            self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for helper in self._all:
            helper.stop()
        for helper in self._all:
            helper.wait()

    def _take(self, modules: Sequence[str] = ()) -> "_Helper":
        with self._lock:
            if self._closed:
                raise EOFError
            if self._idle:
                return self._idle.pop()
            self._all.add(helper := _Helper(modules))
            return helper


class _Helper:
    def __init__(self, modules: Sequence[str]) -> None:
        home = str(Path(__file__).resolve().parents[2])
        boot = (
            f"import gc, sys; gc.set_threshold(20_000); sys.path.append({home!a}); "
            f"import {', '.join([*modules, __name__])} as pool; pool.serve()"
        )
        # Ctrl-C would turn the file at hand into an `error`.
        self._process = detached([sys.executable, "-P", "-c", boot])
        self._task = b""

    def call(self, task: bytes, item: object) -> tuple[Any, str]:
        """What the task gave, and what went wrong."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        pickle.dump((None if task == self._task else task, item), requests)
        requests.flush()
        done, problem = pickle.load(replies)
        self._task = b"" if problem else task
        return done, problem

    def stop(self) -> None:
        if sys.platform != "win32":
            self._process.terminate()
        elif self._process.stdin:
            # Windows has no gentle signal: the end of its input makes a process clean up and go.
            with suppress(OSError):
                self._process.stdin.close()

    def wait(self) -> None:
        try:
            self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


def serve() -> None:
    """The other end of a `_Helper`."""
    # An author's `print` in a property must not reach the pipe.
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.freeze()  # What was imported stays, so no collection need look at it.
    with ExitStack() as end, ExitStack() as stack:
        end.callback(os._exit, 0)  # The run waits for this, and taking Python apart takes long.
        while requests.peek(1):
            packed, item = pickle.load(requests)
            try:
                if packed:
                    stack.close()
                    task, shared = pickle.loads(packed)
                    if isinstance(work := task(*shared), AbstractContextManager):
                        stack.enter_context(work)
                reply = work(item), ""
            except Exception as error:
                reply = None, f"{type(error).__name__}: {error}"
            pickle.dump(reply, replies)
            replies.flush()
