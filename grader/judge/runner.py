"""Runs scripts against one program, in as many workers as that takes."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from grader.course.model import Suite
from grader.judge.observation import Observation, read_frame
from grader.judge.supervision import LostWorkerError, Supervisor
from grader.judge.workers import Workers
from grader.worker import wire

_MAX_SKIPPED = 3
_STOPPED = b'"stopped":'


class WorkerError(Exception):
    """No worker could be had: the grader's fault or the machine's, never the student's."""


class Mode(StrEnum):
    LOAD = "load"
    """Load the definitions afresh first."""
    PLAIN = "plain"
    RESUME = "resume"
    """Go on with the variables of the last script."""


class SyntaxProblem(NamedTuple):
    kind: str
    message: str
    line: int | None
    column: int | None


class Runner:
    """Starts its first worker at once, which says whether the program can be compiled."""

    def __init__(self, workers: Workers, suite: Suite, source: str) -> None:
        self.workers, self._suite = workers, suite
        self._memory = int(suite.limits.memory_mb) << 20
        self._statements = len(source)
        self._job = wire.dumps(
            {
                "source": source,
                "filename": suite.filename,
                "given": suite.given,
                "files": [[name, wire.encode(content)] for name, content in suite.files],
                "seconds": suite.limits.seconds,
                "memory": self._memory,
                "output": int(suite.limits.output_kb) << 10,
            }
        )
        self._worker: Supervisor | None = None
        self._idle = True
        self._skipped: list[int] = []
        self._load_stops: list[Observation] = []
        self._unloadable: bytes | None = None
        self.confined = False
        self.syntax: SyntaxProblem | None = None
        self.load_problems: tuple[Observation, ...] = ()
        """What went wrong in top-level statements."""
        self._start()

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self.retire()

    def retire(self) -> None:
        """End the worker; the next script gets a new one."""
        if self._worker:
            self._worker.channel.close()
        self._worker = None

    def run(self, scripts: Sequence[bytes], mode: Mode, watched: str = "") -> Iterator[bytes]:
        """A reply for each script, as it comes. A reply that says `stopped` is the last."""
        try:
            worker = self._request(scripts, mode, watched)
            if worker is None:
                yield self._unloadable or b""
                return
            remaining = len(scripts)
            while remaining:
                frames = worker.frames(remaining)
                remaining -= len(frames)
                if _STOPPED in b"".join(frames):
                    self.retire()
                    last = next(at for at, frame in enumerate(frames) if _STOPPED in frame)
                    yield from frames[: last + 1]
                    return
                self._idle = not remaining
                yield from frames
        except LostWorkerError as lost:
            self.retire()
            yield _stop_frame(lost.reason)

    def run_one(self, script: bytes, mode: Mode) -> bytes:
        return next(self.run([script], mode))

    def _request(self, scripts: Sequence[bytes], mode: Mode, watched: str) -> Supervisor | None:
        while not (mode is Mode.LOAD and self._unloadable):
            if not self._idle:
                self.retire()
            worker = self._worker or self._start()
            self._idle = False
            head = wire.dumps([mode, self._skipped, watched])[:-1]
            worker.request(b"%s,[%s]]" % (head, b",".join(scripts)))
            if mode is not Mode.LOAD or self._loaded(worker):
                return worker
        return None

    def _loaded(self, worker: Supervisor) -> bool:
        """If a top-level statement takes the worker down, the next one is told to skip it."""
        statement = -1
        try:
            for _ in range(self._statements + 2):
                if not (frame := worker.frame()).isdigit() or len(frame) > 9:
                    break
                statement = int(frame)
        except LostWorkerError as lost:
            frame = _stop_frame(lost.reason)
        problems = read_frame(frame)
        if not (problems and problems[-1].stopped):
            self.load_problems = (*self._load_stops, *problems)
            return True
        self._load_stops.append(problems[-1])
        self._skipped.append(statement)
        if statement < 0 or len(self._skipped) > _MAX_SKIPPED:
            self._unloadable = frame
        return False

    def _start(self) -> Supervisor:
        try:
            worker = self._worker = Supervisor(self.workers.start(self._memory), self._suite)
            worker.request(self._job)
            greeting = worker.frame()
        except (OSError, LostWorkerError) as error:
            self.retire()
            raise WorkerError(f"the worker did not start: {error}") from error
        self.confined, self._idle = greeting == b"true", True
        if greeting not in (b"true", b"false") or self.workers.must_confine > self.confined:
            self.retire()
            problem = "is not confined" if greeting == b"false" else "answered with garbage"
            raise WorkerError(f"the worker {problem}")
        try:
            if (syntax := wire.loads(worker.frame())) is not None:
                self.syntax = SyntaxProblem(*syntax)
        except LostWorkerError as lost:
            self.retire()
            if lost.reason != "killed":
                raise WorkerError(f"the worker was lost while compiling: {lost}") from lost
            self.syntax = SyntaxProblem("SyntaxError", "too complex", None, None)
        except (ValueError, TypeError) as error:
            self.retire()
            raise WorkerError("the worker answered with garbage") from error
        return worker


def can_confine(workers: Workers, suite: Suite) -> bool:
    """Whether the kernel confines workers on this machine."""
    with Runner(workers, suite, "") as runner:
        return runner.confined


def _stop_frame(reason: str) -> bytes:
    return wire.dumps([{"stopped": [reason, None]}])
