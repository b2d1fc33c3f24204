"""Runs scripts against one program, in as many workers as that takes."""

from collections.abc import Iterator, Sequence

from grader.execution.errors import StoppedError, WorkerError
from grader.execution.worker import Worker
from grader.execution.workers import Workers
from grader.script import wire
from grader.script.observations import Observation, StopReason
from grader.script.requests import CHECK_BUDGET, Job, Request, Start
from grader.script.steps import Step
from grader.words import Phrase

_MAX_SKIPPED = 3
# What each worker may take without it counting to a total.
_FREE_SECONDS = 0.1
# What a program still gets of a total, so that its other checks are scored after one has failed.
_SECONDS_AFTER_TIMEOUT = 5
# Cases come smallest first, so most failures are among these. Then the rest is never sent.
_FIRST_PORTION = 32
_NEW_WORKER_SECONDS = 0.01


class _Spending:
    """The CPU time that a program has had in its earlier workers."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.has_timed_out = False

    def add(self, worker: Worker) -> None:
        self.seconds += max(worker.supervisor.students_seconds() - _FREE_SECONDS, 0)

    def taken_from(self, job: Job) -> Job:
        """The job for a next worker."""
        if not (total := job.total_seconds):
            return job
        left = max(total - self.seconds, _FREE_SECONDS)
        left = min(total, _SECONDS_AFTER_TIMEOUT) if self.has_timed_out else left
        return job._replace(seconds=min(job.seconds, left), total_seconds=left)


class _Loading:
    """What is known about a program's top-level statements."""

    def __init__(self) -> None:
        self.skipped: tuple[int, ...] = ()
        """Those that took a worker down, which later workers leave out."""
        self.hopeless: dict[object, bytes] = {}
        """By the files of a request: the reply that stands for all, where none gets through."""
        self.stops: tuple[Observation, ...] = ()

    def follow(self, worker: Worker, request: Request) -> bytes:
        """Read how the worker loads the program. Gives the reply that says what went wrong."""
        statement = -1
        try:
            # However many numbers a worker sends, a program has fewer statements than letters.
            for _ in range(sum(len(text) + 2 for text in worker.job.sources.values()) + 2):
                if not (frame := worker.frame()).removeprefix(b"-").isdigit() or len(frame) > 9:
                    break
                statement = int(frame)
        except StoppedError as stop:
            frame = wire.write_stop(stop.reason)
        problems = wire.read_reply(frame)
        if not (problems and problems[-1].stopped):
            return frame
        frame = wire.LAST + frame.removeprefix(wire.LAST)
        if statement >= 0 or not request.files:
            self.stops, self.skipped = (*self.stops, problems[-1]), (*self.skipped, statement)
        if statement < 0 or len(self.skipped) > _MAX_SKIPPED:
            self.hopeless[request.files] = frame
        return frame


class Runner:
    """Starts its first worker at once, which says whether the program can be compiled.

    With `isolates`, each request gets a new worker, and so does each script that runs the program.
    A program that `forgets` is as new each time that it is loaded, so a failure need not end its
    worker. The methods raise WorkerError.
    """

    def __init__(
        self, workers: Workers, job: Job, isolates: bool = False, forgets: bool = False
    ) -> None:
        self.workers, self.job, self.isolates, self.forgets = workers, job, isolates, forgets
        self._spending, self._loading = _Spending(), _Loading()
        self._apart = {Start.NOTHING}
        self.load_problems: tuple[Observation, ...] = ()
        """What went wrong in top-level statements."""
        first = workers.lend(job)
        self._worker: Worker | None = first
        self.syntax, self._has_room = first.syntax, first.link.has_room

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def run(self, scripts: Sequence[bytes], request: Request) -> Iterator[bytes]:
        """A reply for each script, as it comes. One that tells of a stop is the last."""
        run = self._run_apart if self._is_apart(request.start) else self._run_together
        return run(scripts, request)

    def run_one(self, script: bytes, request: Request) -> bytes:
        (reply,) = self.run([script], request)
        return reply

    def observe(self, steps: Sequence[Step], request: Request) -> tuple[Observation, ...]:
        return wire.read_reply(self.run_one(wire.write_script(steps), request), len(steps))

    def may_share(self, start: Start) -> bool:
        """Whether the scripts of such a request share a worker, and need not."""
        return start in (Start.NOTHING, Start.DEFINITIONS) and not self._is_apart(start)

    def _is_apart(self, start: Start) -> bool:
        return self.isolates and start in self._apart

    def keep_apart(self, start: Start) -> None:
        """From now on, each script of such a request gets a new worker."""
        self.isolates = True
        self._apart.add(start)

    def retire(self) -> None:
        """End the worker; the next script gets a new one."""
        if self._worker and (self.isolates or self.job.total_seconds):
            self._spending.add(self._worker)
        self._close()

    def start_over(self) -> None:
        """The next request finds nothing left of earlier ones."""
        if not (self._may_reuse and self._worker and self._worker.comes_clean(_NEW_WORKER_SECONDS)):
            self.retire()

    def hand_on(self) -> None:
        """Leave the worker to the next runner for the same job, where that cannot show."""
        self.start_over()
        if self._worker:
            self.workers.keep(self._worker)
            self._worker = None

    def require_room(self) -> None:
        """A program may fail quietly on a full disk, so ask before it is blamed."""
        if not self._has_room():
            raise WorkerError(Phrase("worker.disk-full"))

    @property
    def _may_reuse(self) -> bool:
        return self.forgets and not (self.isolates or self.job.total_seconds)

    def _run_apart(self, scripts: Sequence[bytes], request: Request) -> Iterator[bytes]:
        budget = self._spending.seconds + self.job.seconds * CHECK_BUDGET
        budgeted = len(scripts) if request.budgeted is None else request.budgeted
        for index, script in enumerate(scripts):
            if index < budgeted and self._spending.seconds > budget:
                reply = wire.write_stop(StopReason.SLOW)
            else:
                (reply,) = self._run_together([script], request)
            yield reply
            if reply.startswith(wire.LAST):
                return

    def _run_together(self, scripts: Sequence[bytes], request: Request) -> Iterator[bytes]:
        is_split = self._may_reuse and request.start is not Start.TESTS
        end = _FIRST_PORTION if is_split and len(scripts) > 2 * _FIRST_PORTION else len(scripts)
        first, rest = scripts[:end], scripts[end:]
        try:
            if not (worker := self._ask(request, first)):
                yield self._loading.hopeless[request.files]
                return
            while True:
                for reply in worker.replies():
                    if reply.startswith(wire.LAST):
                        yield self._after_stop(reply)
                        return
                    yield reply
                if not rest:
                    return
                worker.ask(request._replace(start=Start.NEXT), rest)
                rest = ()
        except StoppedError as stop:
            yield self._after_stop(wire.write_stop(stop.reason))

    def _ask(self, request: Request, scripts: Sequence[bytes]) -> Worker | None:
        """A worker that is about to reply, or None if the program cannot be loaded."""
        loads = request.start in (Start.DEFINITIONS, Start.TESTS)
        while not (loads and request.files in self._loading.hopeless):
            worker = self._worker_for(request.start)
            worker.ask(request._replace(skipped=self._loading.skipped), scripts)
            if not loads:
                return worker
            if not (frame := self._loading.follow(worker, request)).startswith(wire.LAST):
                self.load_problems = (*self._loading.stops, *wire.read_reply(frame))
                return worker
            self._after_stop(frame)
        return None

    def _worker_for(self, start: Start) -> Worker:
        if (worker := self._worker) and worker.last_start:
            # Tests may change anything in their process, and hold answers.
            is_alone = self.isolates or Start.TESTS in (start, worker.last_start)
            if worker.unread or (is_alone and start is not Start.RESUME):
                self.retire()
        self._worker = self._worker or self.workers.lend(self._spending.taken_from(self.job))
        return self._worker

    def _after_stop(self, reply: bytes) -> bytes:
        self.retire()
        stopped = wire.read_reply(reply)[-1].stopped
        assert stopped
        if stopped.reason is StopReason.MACHINE:
            raise WorkerError(Phrase("worker.too-small"))
        self._spending.has_timed_out |= stopped.reason.is_timeout
        return reply

    def _close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None


def can_confine(workers: Workers) -> bool:
    """Whether the host of these workers confines them."""
    worker = workers.lend(Job({"empty.py": ""}, "empty.py", "", (), 2, 512 << 20, 1))
    worker.close()
    return worker.is_confined
