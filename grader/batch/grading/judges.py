"""Judge processes, each of which grades one file at a time.

They are plain subprocesses. Those of `multiprocessing` cannot start inside a Dask worker, and
import from the current folder, where a student's `signal.py` may lie.
"""

import contextlib
import pickle
import subprocess
import sys
import threading
from pathlib import Path

from grader.batch.grading.jobs import Answer, Job

_GRACE_SECONDS = 5
_SERVER = "grader.batch.grading.serve"


class Judges:
    """Starts as many as there are threads asking at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Judge] = []
        self._all: set[_Judge] = set()
        self._closed = False

    def warm_up(self, count: int) -> None:
        """Let them start while the caller does something else."""
        with contextlib.suppress(OSError):  # Then `grade` will say why.
            self._idle += [self._take() for _ in range(count)]

    def grade(self, job: Job) -> Answer:
        """A judge that is lost costs at most this job, which gets a second try."""
        for _ in range(2):
            judge = None
            try:
                judge = self._take()
                answer = judge.grade(job)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
                problem = getattr(error, "strerror", None) or "its process ended"
                if judge:
                    judge.stop()
                    judge.wait()
            else:
                self._idle.append(judge)
                return answer
        return Answer(job.key, fault=f"the judge was lost: {problem}")

    def close(self) -> None:
        """Also ends those that are at work, with their workers."""
        with self._lock:
            self._closed = True
        for judge in self._all:
            judge.stop()
        for judge in self._all:
            judge.wait()

    def _take(self) -> "_Judge":
        with self._lock:
            if self._closed:
                raise EOFError
            if self._idle:
                return self._idle.pop()
            self._all.add(judge := _Judge())
            return judge


class _Judge:
    def __init__(self) -> None:
        home = str(Path(__file__).resolve().parents[3])
        boot = (
            f"import gc, sys; gc.set_threshold(20_000); sys.path.append({home!a}); "
            f"from {_SERVER} import main; main()"
        )
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", boot],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Out of reach of Ctrl-C, which would turn the file at hand into an `error`.
            start_new_session=sys.platform != "win32",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._suite = b""

    def grade(self, job: Job) -> Answer:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        packed = None if job.suite.content == self._suite else job.suite.content
        self._suite = job.suite.content
        pickle.dump((packed, job.key, job.name, job.files), requests)
        requests.flush()
        answer: Answer = pickle.load(answers)
        return answer

    def stop(self) -> None:
        if sys.platform != "win32":
            self._process.terminate()
        elif self._process.stdin:
            # Windows has no gentle signal: the end of its input makes a judge clean up and go.
            with contextlib.suppress(OSError):
                self._process.stdin.close()

    def wait(self) -> None:
        try:
            self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with contextlib.suppress(OSError):
                assert pipe
                pipe.close()
