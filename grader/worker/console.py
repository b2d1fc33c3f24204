"""The terminal as student code sees it: typed lines go in, printed text is kept."""

import builtins
import contextlib
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from grader.script.observations import Asked, StopReason
from grader.script.wire import Fields
from grader.worker.needs import Stop

_MAX_EMPTY_READS = 100
_KEPT_ON_OVERFLOW = 2000
_SCREEN_COMMANDS = ("", "cls", "clear")


Ask = Callable[[Asked], str | None]
"""Gets the line that is typed at this question, or None at the end of the input."""


class MainProgramReached(BaseException):
    """Ends a top-level statement that asks for input while only definitions are wanted."""


class _Stream(io.BufferedIOBase):
    """A standard stream, which outlives every wrapper that student code closes."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self.name = ("<stdin>", "<stdout>", "<stderr>")[descriptor]

    def close(self) -> None:
        pass

    def fileno(self) -> int:
        return self._descriptor

    def readable(self) -> bool:
        return self._descriptor == 0

    def writable(self) -> bool:
        return self._descriptor != 0


class OutputStream(_Stream):
    def __init__(self, descriptor: int, console: "Console") -> None:
        super().__init__(descriptor)
        self._console = console
        self.data = bytearray()

    def write(self, data: Any) -> int:
        self.data += data
        if self._console.echo:
            self._console.echo(self._descriptor, bytes(data[: self._console.limit]))
        self._console.used += len(data)
        if self._console.used > self._console.limit:
            del self.data[_KEPT_ON_OVERFLOW:]
            self._console.stop(StopReason.OUTPUT)
        return len(data)

    def take(self) -> str:
        text = self.data.decode("utf-8", "surrogateescape")
        self.data.clear()
        return text


class _Keyboard(_Stream):
    def __init__(self, next_line: Callable[[], bytes]) -> None:
        super().__init__(0)
        self._next_line = next_line
        self.rest = b""

    def read1(self, size: int | None = -1) -> bytes:
        line = self.rest or self._next_line()
        end = len(line) if size is None or size < 0 else size
        self.rest = line[end:]
        return line[:end]

    readline = read1

    def read(self, size: int | None = -1) -> bytes:
        if size is None or size < 0:
            return b"".join(iter(self.read1, b""))
        data = b""
        while len(data) < size and (more := self.read1(size - len(data))):
            data += more
        return data


class Console:
    """Replaces the standard streams, and tells prompt, typed text and output apart."""

    def __init__(self, limit: int, stop: Stop) -> None:
        self.limit = limit
        self.stop = stop
        self.used = 0
        self.echo: Callable[[int, bytes], None] | None = None
        """Also gets what is printed, with its descriptor, where somebody watches a run."""
        self._out = OutputStream(1, self)
        self._err = OutputStream(2, self)
        self._keyboard = _Keyboard(self.next_line)
        self._lines: list[str] | None = None
        self._asked: list[Asked] = []
        self._ask: Ask | None = None
        self._prompt = ""
        self._empty_reads = 0
        self._route_descriptors()

    def connect(self, typed: str | None, ask: Ask | None = None) -> None:
        """Start afresh with this input. With None, asking for input ends the statement."""
        self._ask = ask
        self._lines = None if typed is None else io.StringIO(typed).readlines()[::-1]
        self._keyboard.rest = b""
        self._empty_reads = 0
        sys.stdin = sys.__stdin__ = self._wrap(self._keyboard)  # type: ignore[misc]
        sys.stdout = sys.__stdout__ = self._wrap(self._out)  # type: ignore[misc]
        sys.stderr = sys.__stderr__ = self._wrap(self._err)  # type: ignore[misc]
        self._stdout = sys.stdout
        builtins.input = self._input

    def stop_waiting(self) -> None:
        self._ask = None

    @contextlib.contextmanager
    def importing(self) -> Iterator[None]:
        """Meanwhile, asking for input ends the statement, and is no part of the observation."""
        before = self._lines, self._empty_reads, self._asked
        self._lines, self._empty_reads, self._asked = None, 0, []
        try:
            yield
        finally:
            self._lines, self._empty_reads, self._asked = before

    def report(self, seen: Fields) -> None:
        """Move what was asked and printed since the last report into an observation."""
        if self._asked:
            seen["asked"], self._asked = self._asked, []
        if self._out.data:
            seen["out"] = self._out.take()
        if self._err.data:
            seen["err"] = f"{self._err.take()}{seen.get('err', '')}"
        self.used = self._empty_reads = 0

    def flush(self) -> None:
        """Empty a buffer that student code has put in front of ours."""
        if sys.stdout is not self._stdout:
            with contextlib.suppress(Exception):
                sys.stdout.flush()

    @staticmethod
    def _wrap(stream: Any) -> "io.TextIOWrapper[Any]":
        return io.TextIOWrapper(stream, "utf-8", "surrogateescape", "\n", write_through=True)

    def _input(self, prompt: object = "", /) -> str:
        self._prompt = str(prompt)
        sys.stdout.write(self._prompt)
        line = sys.stdin.readline()
        if not line:
            raise EOFError("EOF when reading a line")
        return str(line).removesuffix("\n")

    def take_passwords(self, getpass: Any) -> None:
        """That module would go to the real terminal."""
        getpass.getpass = lambda prompt="Password: ", stream=None: self._input(prompt)

    def next_line(self) -> bytes:
        self.flush()
        self.used += 1
        line = self._lines.pop() if self._lines else self._awaited()
        if not line:
            self._empty_reads += 1
            if self._empty_reads > _MAX_EMPTY_READS:
                self._out.data.clear()
                self.stop(StopReason.INPUT)
            if self._lines is None:
                raise MainProgramReached
        if self._empty_reads <= 1:
            self._asked.append(self._question(line.removesuffix("\n") if line else None))
            self._out.data.clear()
        self._prompt = ""
        return line.encode("utf-8", "surrogateescape")

    def _question(self, typed: str | None) -> Asked:
        printed = self._out.data.decode("utf-8", "surrogateescape")
        prompt = self._prompt if printed.endswith(self._prompt) else ""
        return Asked(printed.removesuffix(prompt), prompt, typed)

    def _awaited(self) -> str:
        if self._ask and self._lines is not None:
            if (line := self._ask(self._question(None))) is not None:
                return line + "\n"
            self.stop_waiting()
        return ""

    def _route_descriptors(self) -> None:
        """Make `open(0)`, `os.write(1, ...)` and `os.system("cls")` act on this console."""
        streams: tuple[Any, ...] = (self._keyboard, self._out, self._err)
        real_open, real_read, real_write, real_system = io.open, os.read, os.write, os.system

        def routed_open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
            if type(file) is int and 0 <= file <= 2:
                return streams[file] if "b" in mode else self._wrap(streams[file])
            return real_open(file, mode, *args, **options)

        def read(descriptor: int, size: int, /) -> bytes:
            return self._keyboard.read1(size) if descriptor == 0 else real_read(descriptor, size)

        def write(descriptor: int, data: Any, /) -> int:
            if descriptor in (1, 2):
                return int(streams[descriptor].write(data))
            return real_write(descriptor, data)

        def system(command: Any) -> int:
            return 0 if command in _SCREEN_COMMANDS else real_system(command)

        builtins.open = io.open = routed_open
        os.read, os.write, os.system = read, write, system
