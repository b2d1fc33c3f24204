"""One Deno process, which runs `web/deno/main.ts`: the workers of one submission, in turn."""

import contextlib
import os
import struct
from pathlib import Path
from typing import IO

import psutil

from grader.hosts.interface import LackError, Usage
from grader.hosts.pipes import PipedProcess
from grader.hosts.wasm import SLOWDOWN
from grader.hosts.wasm.libraries import Libraries
from grader.hosts.wasm.runtime import Runtime
from grader.supplies.cache import Cache
from grader.supplies.scripts import deno_command, deno_variables

_HEAD = struct.Struct(">cI")
_NEW, _FRAME, _PACK, _ANSWER = b"n", b"f", b"p", b"a"
_READY, _DATA, _WANTS = b"r", b"d", b"w"
_MAX_PACKET = 1 << 16
_OWN_MEMORY = 512 << 20
"""Deno's, with the libraries and the files. Python's own limit is held by the host's script."""
_STACK_KILOBYTES = 3800
"""Deno's main thread has 4 MB on Windows, and 8 MB elsewhere."""


class DenoProcess:
    """It serves the program with these sources, and no other. Raises OSError."""

    def __init__(
        self, cache: Cache, runtime: Runtime, libraries: Libraries, sources: dict[str, str]
    ) -> None:
        self.sources = sources
        stack = f"--stack-size={_STACK_KILOBYTES}"
        command = deno_command(cache, "deno/main.ts", runtime, stack)
        passed = {name: os.environ[name] for name in ("SYSTEMROOT", "TZ") if name in os.environ}
        self._pipes = PipedProcess(command, passed | deno_variables(cache), _read_packet)
        self._process = psutil.Process(self._pipes.pid)
        self._libraries, self._sent = libraries, set[Path]()
        self._spent = 0.0
        """The CPU time before the present worker began."""
        self.is_lent = False

    def begin_worker(self, seconds: float) -> bool:
        """The last one may still be at work. Gives whether this much CPU time was enough."""
        self._send(_NEW, b"%f" % SLOWDOWN)
        before = self._cpu_seconds()
        while (packet := self._pipes.read(0.02)) != _READY:
            if packet == b"" or self._cpu_seconds() - before > seconds:
                return False
        self._spent, self.is_lent = self._cpu_seconds(), True
        return True

    def send(self, data: bytes) -> None:
        self._send(_FRAME, data)

    def receive(self, seconds: float) -> bytes:
        if (packet := self._pipes.read(seconds)) is None:
            return b""
        kind, content = packet[:1], packet[1:]
        if kind == _DATA:
            return content
        if kind == _WANTS:
            self._bring(content.decode(errors="replace"))
            return b""
        state, _, detail = content.decode(errors="replace").partition(" ")
        if state == "ended":
            raise EOFError
        if state == "lacks":
            raise LackError(detail)
        raise OSError(detail.strip().rpartition("\n")[2] or f"exit status {self.exit_status()}")

    def usage(self) -> Usage:
        try:
            with self._process.oneshot():
                status, memory = self._process.status(), self._process.memory_info().rss
        except psutil.Error:
            return Usage()
        # It has nothing to wait for but the judge, who does not ask then, and a processor.
        is_held_up = status != psutil.STATUS_SLEEPING and psutil.LINUX
        seconds = (self._cpu_seconds() - self._spent) / SLOWDOWN
        return Usage(seconds, memory - _OWN_MEMORY, is_held_up=is_held_up)

    def exit_status(self) -> int | None:
        return self._pipes.exit_status()

    def kill(self) -> None:
        self._pipes.close()

    def _bring(self, module: str) -> None:
        found = self._libraries.find(module)
        for path in [] if isinstance(found, str) else sorted(set(found) - self._sent):
            self._sent.add(path)
            self._send(_PACK, path.read_bytes())
        self._send(_ANSWER, found.encode() if isinstance(found, str) else b"found")

    def _send(self, kind: bytes, content: bytes) -> None:
        self._pipes.send(_HEAD.pack(kind, len(content)) + content)

    def _cpu_seconds(self) -> float:
        with contextlib.suppress(psutil.Error):
            return float(sum(self._process.cpu_times()[:2]))
        return self._spent


class DenoLink:
    """One worker of a process. Closed, it is left until the host knows whose turn is next."""

    def __init__(self, process: DenoProcess) -> None:
        self.send, self.receive, self.usage = process.send, process.receive, process.usage
        self._process: DenoProcess | None = process

    def has_room(self) -> bool:
        return True

    def close(self) -> None:
        if self._process:
            self._process.is_lent = False
        self._process = None


def _read_packet(stream: IO[bytes]) -> bytes:
    """Its kind and its content."""
    if len(head := stream.read(_HEAD.size)) < _HEAD.size:
        return b""
    kind, length = _HEAD.unpack(head)
    return bytes(kind) + stream.read(length) if length <= _MAX_PACKET else b""
