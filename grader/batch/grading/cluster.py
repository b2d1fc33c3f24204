"""Grades on Dask distributed. Suites and files travel with the tasks, so no disk is shared."""

import logging
import queue
import time
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import Any

import distributed
from distributed.comm.addressing import get_address_host_port

from grader.batch.errors import StopError
from grader.batch.grading.jobs import Delivery, Graded, PackedSuite, Parcel, grade_in
from grader.batch.grading.suites import cause_of
from grader.batch.pool import Pool
from grader.judge.verdict import Status
from grader.version import VERSION
from grader.words import Phrase

_CHUNK_FILES, _CHUNK_BYTES = 24, 2 << 20
_QUEUED_EACH = 3
_CONNECT_SECONDS, _NO_WORKER_SECONDS, _LOOK_SECONDS = 10, 60, 2
_PLUGIN = f"grader-{VERSION}"


def grade(address: str, deliveries: Iterable[Delivery]) -> Generator[Graded, None, None]:
    # Dask logs a traceback for each hiccup; what matters is said in one line below.
    logging.disable()
    try:
        with closing(_connected(address)) as client:
            yield from _ClusterRun(client, address).graded(deliveries)
    except (OSError, CancelledError) as error:
        raise StopError("lost-cluster", address=address) from error
    finally:
        logging.disable(logging.NOTSET)


def _connected(address: str) -> Any:
    try:
        get_address_host_port(address)
    except (ValueError, NotImplementedError) as error:
        raise StopError("no-address", address=address) from error
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise StopError("no-scheduler", address=address) from error
    try:
        client.register_plugin(_JudgesOnWorker(), name=_PLUGIN)
    except Exception as error:
        client.close()
        problem = f"{type(error).__name__}: {error}"
        raise StopError("old-cluster", address=address, version=VERSION, problem=problem) from error
    return client


class _ClusterRun:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._pending: dict[Any, list[Parcel]] = {}
        self._threads = 0
        self._looked = self._staffed = time.monotonic()

    def graded(self, deliveries: Iterable[Delivery]) -> Iterator[Graded]:
        self._look()
        submit = partial(self._client.submit, pure=False)  # So each task gets a key of its own.
        for suite, group in groupby(deliveries, key=lambda delivery: delivery[0]):
            # A task and not `scatter`: the scheduler can then make it again for a new worker.
            shared = submit(_as_is, suite)
            for chunk in _chunks(group):
                while len(self._pending) >= max(self._threads, 1) * _QUEUED_EACH:
                    yield from self._next()
                future = submit(_grade_chunk, shared, _Chunk(chunk), VERSION)
                self._pending[future] = chunk
                future.add_done_callback(self._done.put)
        while self._pending:
            yield from self._next()

    def _next(self) -> list[Graded]:
        if time.monotonic() - self._looked > _LOOK_SECONDS:
            self._look()
        try:
            future = self._done.get(timeout=_LOOK_SECONDS)
        except queue.Empty:
            return []
        chunk = self._pending.pop(future)
        if future.cancelled():
            raise CancelledError
        try:
            graded: list[Graded] = future.result(timeout=_NO_WORKER_SECONDS)
        except _UnfitError as error:
            worker, exercise, problem = error.args
            raise StopError("unfit", worker=worker, exercise=exercise, problem=problem) from error
        except Exception as error:
            fault = Phrase("class.cluster-failed", problem=f"{type(error).__name__}: {error}")
            return [Graded(parcel.key, fault=fault) for parcel in chunk]
        return graded

    def _look(self) -> None:
        """Workers come and go."""
        if self._client.status != "running":
            raise CancelledError
        self._threads, self._looked = sum(self._client.nthreads().values()), time.monotonic()
        if self._threads:
            self._staffed = self._looked
        elif self._looked - self._staffed > _NO_WORKER_SECONDS:
            raise StopError("idle-cluster", address=self._address)


def _chunks(deliveries: Iterable[Delivery]) -> Iterator[list[Parcel]]:
    chunk: list[Parcel] = []
    for _, parcel in deliveries:
        chunk.append(parcel)
        size = sum(len(data) for kept in chunk for data in kept.work.values())
        if len(chunk) == _CHUNK_FILES or size > _CHUNK_BYTES:
            yield chunk
            chunk = []
    if chunk:
        yield chunk


class _UnfitError(Exception):
    """The reference fails on a worker. It holds that worker, the exercise and the cause."""


class _Chunk:
    """Keeps Dask from searching the files for tasks and futures."""

    def __init__(self, parcels: list[Parcel]) -> None:
        self.parcels = parcels


class _JudgesOnWorker(distributed.WorkerPlugin):
    """One judge for each thread of a Dask worker, kept from chunk to chunk and from run to run."""

    idempotent = True

    def setup(self, worker: object) -> None:
        self.pool = Pool()
        self.proven: set[bytes] = set()

    def teardown(self, worker: object) -> None:
        self.pool.close()


def _as_is(suite: PackedSuite) -> PackedSuite:
    return suite


def _grade_chunk(suite: PackedSuite, chunk: _Chunk, version: str) -> list[Graded]:
    if version != VERSION:
        raise RuntimeError(f"a worker has grader {VERSION}, and this machine {version}")
    plugin = distributed.get_worker().plugins[_PLUGIN]
    assert isinstance(plugin, _JudgesOnWorker)
    if suite.reference is not None and suite.fingerprint not in plugin.proven:
        proof = grade_in(plugin.pool, (suite, Parcel(b"", suite.reference)))
        if not proof.result_text:
            return [Graded(parcel.key, fault=proof.fault) for parcel in chunk.parcels]
        if proof.result.status is not Status.PASSED:
            worker = distributed.get_worker().address
            raise _UnfitError(worker, suite.exercise, cause_of(proof.named("reference.py").result))
        plugin.proven.add(suite.fingerprint)
    return [grade_in(plugin.pool, (suite, parcel)) for parcel in chunk.parcels]
