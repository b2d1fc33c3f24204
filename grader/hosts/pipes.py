"""A child process whose pipes never keep the judge waiting. Windows cannot poll one: threads do."""

import contextlib
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any

if sys.platform == "win32":
    from grader.hosts.native.windows import JobObject


def detached(command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """With pipes, and out of reach of Ctrl-C: that is for its parent, which then ends it."""
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=sys.platform != "win32",
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **options,
    )


class PipedProcess:
    """`read` takes the next part of its output, or nothing at the end. Raises OSError.

    Windows holds it to this much `memory`, and ends it with the judge, however that goes.
    """

    def __init__(
        self,
        command: Sequence[str],
        variables: Mapping[str, str],
        read: Callable[[Any], bytes],
        memory: int,
        folder: str | None = None,
    ) -> None:
        self._process = detached(command, env=variables, cwd=folder)
        self.pid, self._is_closed = self._process.pid, False
        if sys.platform == "win32":
            self._job_object = JobObject(self.pid, memory)
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.Queue[bytes] = queue.Queue(maxsize=256)
        requests, replies = self._process.stdin, self._process.stdout
        threading.Thread(target=self._keep_writing, args=[requests], daemon=True).start()
        threading.Thread(target=self._keep_reading, args=[replies, read], daemon=True).start()

    def send(self, data: bytes) -> None:
        self._requests.put(data)

    def read(self, seconds: float) -> bytes | None:
        """What has come: None if nothing has yet, empty if nothing ever will."""
        try:
            data = self._replies.get(timeout=seconds)
        except queue.Empty:
            return None
        if not data:
            self._replies.put(data)  # For whoever asks next.
        return data

    def exit_status(self) -> int | None:
        try:
            return self._process.wait(1)
        except subprocess.TimeoutExpired:
            return None

    def close(self) -> None:
        self._is_closed = True
        self._process.kill()
        self._process.wait()
        if sys.platform == "win32":
            self._job_object.close()
        self._requests.put(b"")
        while self.read(0):  # Frees the reader if it waits for room.
            pass

    def _keep_writing(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(OSError, ValueError), stream:
            while data := self._requests.get():
                stream.write(data)
                stream.flush()

    def _keep_reading(self, stream: IO[bytes], read: Callable[[Any], bytes]) -> None:
        with contextlib.suppress(OSError, ValueError), stream:
            while not self._is_closed and (data := read(stream)):
                self._replies.put(data)
        self._replies.put(b"")
