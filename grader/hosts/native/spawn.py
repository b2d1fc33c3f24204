"""Workers in newly started interpreters. Threads do the waiting: Windows cannot poll a pipe."""

import contextlib
import queue
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import IO, Any

from grader.hosts.interface import Link
from grader.hosts.native import folders
from grader.hosts.native.command import command_for, environment, settings
from grader.hosts.native.link import ProcessLink
from grader.script.requests import Job

if sys.platform == "win32":
    from grader.hosts.native.windows import JobObject


class SpawnHost:
    def __init__(self) -> None:
        self._links: list[_SpawnedLink] = []

    def warm_up(self) -> None:
        """Its workers share nothing."""

    def start(self, job: Job, protected: Sequence[str]) -> Link:
        self._links = [link for link in self._links if not link.is_closed]
        self._links.append(_SpawnedLink(job, protected))
        return self._links[-1]

    def close(self) -> None:
        while self._links:
            self._links.pop().close()


class _SpawnedLink(ProcessLink):
    def __init__(self, job: Job, protected: Sequence[str]) -> None:
        folder = folders.create()
        try:
            self._process = subprocess.Popen(
                [*command_for("machine"), ascii(folder), settings(protected)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=environment(),
                # Out of reach of Ctrl-C: that is for the judge, which then ends the worker.
                start_new_session=sys.platform != "win32",
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError:
            folders.remove(folder)
            raise
        super().__init__(self._process.pid, folder, job)
        if sys.platform == "win32":
            self._job_object = JobObject(self.pid, job.memory)
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.Queue[bytes] = queue.Queue(maxsize=256)
        requests, replies = self._process.stdin, self._process.stdout
        threading.Thread(target=self._keep_writing, args=[requests], daemon=True).start()
        threading.Thread(target=self._keep_reading, args=[replies], daemon=True).start()

    def send(self, data: bytes) -> None:
        self._requests.put(data)

    def close(self) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        self._process.kill()
        self._process.wait()
        self._requests.put(b"")
        while self._read(0) is not None:  # Frees the reader if it waits for room.
            pass
        if sys.platform == "win32":
            self._job_object.close()
        folders.remove(self.folder)

    def _read(self, seconds: float) -> bytes | None:
        try:
            return self._replies.get(timeout=seconds)
        except queue.Empty:
            return None

    def _exit_status(self) -> int | None:
        try:
            return self._process.wait(1)
        except subprocess.TimeoutExpired:
            return None

    def _keep_writing(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(OSError, ValueError), stream:
            while data := self._requests.get():
                stream.write(data)
                stream.flush()

    def _keep_reading(self, stream: Any) -> None:
        with contextlib.suppress(OSError, ValueError), stream:
            while not self.is_closed and (data := stream.read1(1 << 16)):
                self._replies.put(data)
        self._replies.put(b"")
