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
_FREE, _READY, _DATA, _WANTS, _WAITS = b"f", b"r", b"d", b"w", b"i"
_MAX_PACKET, _MOST_AT_ONCE = 1 << 16, 256
_START_SECONDS, _SILENT_LOOKS = 60, 15_000
_MOST_MEMORY = 4 << 30
_OWN_MEMORY = 512 << 20
"""Deno's, with the libraries and the files. Python's own limit is held by the host's script."""
_V8_FLAGS = (
    "--stack-size=3800",  # In kilobytes. Deno's main thread has 4 MB on Windows.
    # Most programs are over before optimising would pay.
    *("--wasm-tiering-budget=200000000", "--no-wasm-inlining", "--no-wasm-inlining-call-indirect"),
    "--min-semi-space-size=16",
)


class DenoProcess:
    """The `Link` to each worker of the program with these sources, and no other. Raises OSError."""

    def __init__(
        self, cache: Cache, runtime: Runtime, libraries: Libraries, sources: dict[str, str]
    ) -> None:
        self.sources = sources
        command = deno_command(cache, "deno/main.ts", runtime, *_V8_FLAGS)
        passed = {name: os.environ[name] for name in ("SYSTEMROOT", "TZ") if name in os.environ}
        variables, folder = passed | deno_variables(cache), str(cache.folder)
        self._pipes = PipedProcess(command, variables, _read_packet, _MOST_MEMORY, folder)
        self._process = psutil.Process(self._pipes.pid)
        self._libraries, self._sent = libraries, set[Path]()
        self._spent = 0.0
        """The CPU time before the present worker began."""
        self._frames, self._is_waiting = 0, False
        """How many frames the worker was sent, and whether it waits for one more."""
        self._held: bytes | None = None
        """A packet that was read after some frames, and has yet to be acted on."""
        self.is_lent = False

    def begin_worker(self, patience: float = _START_SECONDS) -> bool:
        """The last one may still be at work. Gives whether it finished in this much CPU time."""
        self._held = None
        self._send(_NEW, b"%f" % SLOWDOWN)
        if not (self._awaits(_FREE, patience) and self._awaits(_READY, _START_SECONDS)):
            return False
        self._spent, self._frames, self.is_lent = self._cpu_seconds(), 0, True
        return True

    def send(self, data: bytes) -> None:
        self._frames, self._is_waiting = self._frames + 1, False
        self._send(_FRAME, data)

    def receive(self, seconds: float) -> bytes:
        """All frames that have come, since the judge pauses whenever it is through them."""
        packet, self._held = self._held or self._pipes.read(seconds), None
        parts: list[bytes] = []
        while packet and packet[:1] == _DATA:
            parts.append(packet[1:])
            packet = self._pipes.read(0) if len(parts) < _MOST_AT_ONCE else None
        if parts or packet is None:
            self._held = packet
            return b"".join(parts)
        kind, content = packet[:1], packet[1:]
        if kind == _WAITS:
            self._is_waiting = int(content) == self._frames
            return b""
        if kind == _WANTS:
            self._bring(content.decode(errors="replace"))
            return b""
        state, _, detail = content.decode(errors="replace").partition(" ")
        if state == "ended":
            raise EOFError
        if state == "lacks":
            raise LackError(detail, self._libraries.problems.get(detail))
        raise OSError(detail.strip().rpartition("\n")[2] or f"exit status {self.exit_status()}")

    def usage(self) -> Usage:
        try:
            memory = self._process.memory_info().rss - _OWN_MEMORY
        except psutil.Error:
            return Usage()
        seconds = (self._cpu_seconds() - self._spent) / SLOWDOWN
        # WebAssembly cannot sleep: it waits only for the judge, or for a processor.
        return Usage(seconds, memory, is_held_up=not self._is_waiting, slowdown=SLOWDOWN)

    def has_room(self) -> bool:
        return True

    def close(self) -> None:
        """The worker is left as it is, until the host knows whose turn is next."""
        self.is_lent = False

    def exit_status(self) -> int | None:
        return self._pipes.exit_status()

    def kill(self) -> None:
        self._pipes.close()

    def _awaits(self, kind: bytes, seconds: float) -> bool:
        """All before it is of the last worker."""
        before, looks = self._cpu_seconds(), 0
        while (packet := self._pipes.read(0.02)) != kind:
            looks += packet is None
            if packet == b"" or self._cpu_seconds() - before > seconds or looks > _SILENT_LOOKS:
                return False
        return True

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


def _read_packet(stream: IO[bytes]) -> bytes:
    """Its kind and its content."""
    if len(head := stream.read(_HEAD.size)) < _HEAD.size:
        return b""
    kind, length = _HEAD.unpack(head)
    return bytes(kind) + stream.read(length) if length <= _MAX_PACKET else b""
