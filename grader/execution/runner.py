"""Runs scripts against one program, in as many workers as that takes."""

import contextlib
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.execution.errors import StoppedError, WorkerError
from grader.execution.supervision import Supervisor
from grader.execution.workers import Spare, Workers
from grader.script import wire
from grader.script.observations import Observation, StopReason
from grader.script.requests import CHECK_BUDGET, Job, Request, Start, SyntaxProblem
from grader.script.steps import Step
from grader.worker import scratch

_MAX_SKIPPED = 3
# What each worker may take without it counting to a total.
_FREE_SECONDS = 0.1
# What a program still gets of a total, so that its other checks are scored after one has failed.
_SECONDS_AFTER_TIMEOUT = 5
# Cases come smallest first, so most failures are early. Then the later portions are never sent.
_PORTION_ENDS = (16, 80)
_NEW_WORKER_SECONDS = 0.01


class Runner:
    """Starts its first worker at once, which says whether the program can be compiled.

    With `isolates`, each request gets a new worker, and so does each script that runs the program.
    A program that `forgets` is as new each time that it is loaded, so a failure need not end its
    worker. The methods raise WorkerError.
    """

    def __init__(
        self, workers: Workers, job: Job, isolates: bool = False, forgets: bool = False
    ) -> None:
        self.workers, self.job, self.isolates = workers, job, isolates
        self._forgets = forgets and not job.total_seconds
        self.confined = False
        self.syntax: SyntaxProblem | None = None
        self.load_problems: tuple[Observation, ...] = ()
        """What went wrong in top-level statements."""
        self._worker: Supervisor | None = None
        self._unread = 0
        """The replies that the worker has yet to give."""
        self._used = self._timed_out = False
        self._folder = ""
        self._spent = self._starting_took = 0.0
        self._skipped: list[int] = []
        self._load_stops: list[Observation] = []
        self._unloadable: dict[object, bytes] = {}
        self._tested = False
        self._start()

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def retire(self) -> None:
        """End the worker; the next script gets a new one."""
        if self._worker and self._counts_time:
            used = self._worker.students_seconds() - self._starting_took
            self._spent += max(used - _FREE_SECONDS, 0)
        self._close()

    def start_over(self) -> None:
        """The next request finds nothing left of earlier ones."""
        with contextlib.suppress(StoppedError):
            if self._worker and self._forgets and not (self.isolates or self._tested):
                if self._worker.skip(self._unread, _NEW_WORKER_SECONDS):
                    self._unread = 0
                    return
        self.retire()

    def hand_on(self) -> None:
        """Leave the worker to the next runner for the same job, where that cannot show."""
        self.start_over()
        if self._worker:
            self.workers.keep(Spare(self.job, self._worker.channel, self.confined))
            self._worker = None

    def run(self, scripts: Sequence[bytes], request: Request) -> Iterator[bytes]:
        """A reply for each script, as it comes. One that tells of a stop is the last."""
        if not self.isolates or request.start is not Start.NOTHING:
            yield from self._run_together(scripts, request)
            return
        budget = self._spent + self.job.seconds * CHECK_BUDGET
        for script in scripts:
            in_time = self._spent <= budget
            (reply,) = self._run_together([script], request) if in_time else [_TOO_SLOW]
            yield reply
            if reply.startswith(wire.LAST):
                return

    def run_one(self, script: bytes, request: Request) -> bytes:
        (reply,) = self.run([script], request)
        return reply

    def observe(self, steps: Sequence[Step], request: Request) -> tuple[Observation, ...]:
        return wire.read_reply(self.run_one(wire.write_script(steps), request), len(steps))

    def require_room(self) -> None:
        """A program may fail quietly on a full disk, so ask before it is blamed."""
        if not scratch.has_room(self._folder):
            raise WorkerError("the temporary folder is full")

    @property
    def _counts_time(self) -> bool:
        """Whether a limit holds for several workers together."""
        return self.isolates or bool(self.job.total_seconds)

    def _run_together(self, scripts: Sequence[bytes], request: Request) -> Iterator[bytes]:
        try:
            portions = self._portions(scripts, request)
            worker = self._request(portions[0], request)
            if worker is None:
                yield self._unloadable[request.files]
                return
            for at, portion in enumerate(portions):
                if at:
                    self._send(worker, portion, Request(Start.NEXT))
                remaining = len(portion)
                while remaining:
                    frames = worker.frames(remaining)
                    self._unread = remaining = remaining - len(frames)
                    # A worker that has stopped is gone, whether or not the caller reads this far.
                    self._forgets &= not frames[-1].startswith(wire.LAST)
                    for frame in frames:
                        if frame.startswith(wire.LAST):
                            yield self._after_stop(frame)
                            return
                        yield frame
        except StoppedError as stop:
            yield self._after_stop(wire.write_stop(stop.reason))

    def _portions(self, scripts: Sequence[bytes], request: Request) -> list[Sequence[bytes]]:
        if not self._forgets or request.start is Start.TESTS:
            return [scripts]
        ends = [end for end in _PORTION_ENDS if 2 * end < len(scripts)]
        return [scripts[start:end] for start, end in pairwise((0, *ends, len(scripts)))]

    def _send(self, worker: Supervisor, scripts: Sequence[bytes], request: Request) -> None:
        frame = wire.write_request(request, scripts)
        self._forgets &= not wire.may_outlast(frame)
        self._unread, self._used = len(scripts), True
        worker.request(frame)

    def _after_stop(self, reply: bytes) -> bytes:
        self.retire()
        stopped = wire.read_reply(reply)[-1].stopped
        assert stopped
        if stopped.reason is StopReason.MACHINE:
            raise WorkerError("this machine has too little disk space or memory for a worker")
        self._timed_out |= stopped.reason.is_timeout
        return reply

    def _request(self, scripts: Sequence[bytes], request: Request) -> Supervisor | None:
        loads = request.start in (Start.DEFINITIONS, Start.TESTS)
        while not (loads and request.files in self._unloadable):
            # Tests may change anything in their process, and hold answers.
            alone = self.isolates or self._tested or request.start is Start.TESTS
            if self._unread or (alone and self._used and request.start is not Start.RESUME):
                self.retire()
            self._tested = request.start is Start.TESTS
            worker = self._worker or self._start()
            self._send(worker, scripts, request._replace(skipped=(*self._skipped,)))
            if not loads or self._loaded(worker, request):
                return worker
        return None

    def _loaded(self, worker: Supervisor, request: Request) -> bool:
        """If a top-level statement takes the worker down, the next one is told to skip it."""
        statement = -1
        try:
            for _ in range(sum(len(text) + 2 for text in self.job.sources.values()) + 2):
                if not (frame := worker.frame()).removeprefix(b"-").isdigit() or len(frame) > 9:
                    break
                statement = int(frame)
        except StoppedError as stop:
            frame = wire.write_stop(stop.reason)
        problems = wire.read_reply(frame)
        if not (problems and problems[-1].stopped):
            self.load_problems = (*self._load_stops, *problems)
            return True
        frame = self._after_stop(wire.LAST + frame.removeprefix(wire.LAST))
        if statement >= 0 or not request.files:
            self._load_stops.append(problems[-1])
            self._skipped.append(statement)
        if statement < 0 or len(self._skipped) > _MAX_SKIPPED:
            self._unloadable[request.files] = frame
        return False

    def _start(self) -> Supervisor:
        job = self._with_time_left()
        if spare := self.workers.spare_for(job):
            self._worker, self._used = Supervisor(spare.channel, job), True
            self._folder, self.confined = spare.channel.folder, spare.confined
            return self._worker
        try:
            worker = self._worker = Supervisor(self.workers.start(job.memory), job)
            worker.request(wire.write_job(job))
            greeting = worker.frame()
        except (OSError, StoppedError, WorkerError) as error:
            self._close()
            raise WorkerError(f"the worker did not start: {error}") from error
        self._folder, self.confined = worker.channel.folder, greeting == wire.dumps(True)
        try:
            if not self.confined and greeting != wire.dumps(False):
                raise WorkerError("the worker answered with garbage")
            if self.workers.must_confine and not self.confined:
                raise WorkerError("the worker is not confined")
            self.syntax = _syntax_problem(worker)
        except WorkerError:
            self._close()
            raise
        # A new interpreter takes a slow machine longer than many a program may.
        if self._counts_time and not self.workers.forks:
            self._starting_took = worker.students_seconds()
        return worker

    def _with_time_left(self) -> Job:
        if not (total := self.job.total_seconds):
            return self.job
        least = min(total, _SECONDS_AFTER_TIMEOUT) if self._timed_out else _FREE_SECONDS
        left = least if self._timed_out else max(total - self._spent, least)
        return self.job._replace(seconds=min(self.job.seconds, left), total_seconds=left)

    def _close(self) -> None:
        if self._worker:
            self._worker.channel.close()
        self._worker, self._unread, self._used, self._starting_took = None, 0, False, 0


_TOO_SLOW = wire.write_stop(StopReason.SLOW)


def _syntax_problem(worker: Supervisor) -> SyntaxProblem | None:
    try:
        return wire.read_syntax(worker.frame())
    except StoppedError as stop:
        if stop.reason in (StopReason.KILLED, StopReason.MEMORY):
            return SyntaxProblem("SyntaxError", "too complex")
        raise WorkerError(f"the worker was lost while compiling: {stop}") from stop
    except (ValueError, TypeError) as error:
        raise WorkerError("the worker answered with garbage") from error


def can_confine(workers: Workers) -> bool:
    """Whether the kernel confines workers on this machine."""
    job = Job({"empty.py": ""}, "empty.py", "", (), seconds=2, memory=512 << 20, output=1)
    with Runner(workers, job) as runner:
        return runner.confined
