"""Gathers what a step showed besides its answer: text, draws, files, figures and errors."""

import errno
import os

from grader.script.observations import Action, Forbidden, Raised, StopReason
from grader.script.values import Encoder
from grader.script.values.objects import without_addresses
from grader.script.wire import Fields
from grader.worker.console import Console
from grader.worker.libraries.arrivals import Arrivals
from grader.worker.libraries.figures import Figures
from grader.worker.libraries.testing import steady_hypothesis
from grader.worker.needs import Stop
from grader.worker.probes.draws import Draws
from grader.worker.program import Program
from grader.worker.scratch import Scratch

_MAX_MESSAGE = 2000


class Observer:
    def __init__(self, program: Program, scratch: Scratch, output: int, stop: Stop) -> None:
        arrivals = Arrivals()
        arrivals.expect("hypothesis", steady_hypothesis)
        self.console, self.scratch = Console(output, stop), scratch
        arrivals.expect("getpass", self.console.take_passwords)
        self.draws, self.figures = Draws(arrivals), Figures(arrivals, program, stop)
        self.attempt: Forbidden | None = None
        """The first action that was refused, until it is reported."""
        self._program, self._stop = program, stop
        self._reserve = bytes(2 << 20)

    def note_attempt(self, attempt: Forbidden) -> None:
        self.attempt = self.attempt or attempt

    def make_room(self) -> None:
        """Give up some memory, to be able to say that it has run out."""
        self._reserve = b""

    def collect(self, seen: Fields) -> None:
        """Move all that has happened since the last call into an observation."""
        if self.console.used:
            self.console.report(seen)
        if self.draws.runs:
            seen["draws"], self.draws.runs = self.draws.runs, []
        if self.scratch.written:
            if self.scratch.is_overfull():
                self._stop(StopReason.DISK)
            if files := self.scratch.take_written():
                seen["files"] = files
        if self.attempt:
            seen["forbidden"], self.attempt = self.attempt, None

    def collect_figures(self, seen: Fields, encode: Encoder) -> None:
        try:
            if figures := self.figures.take(encode):
                seen["figures"] = figures
        except Exception as error:  # matplotlib would have raised it while drawing.
            seen.setdefault("raised", self.raised(error))

    def raised(self, error: BaseException) -> Raised:
        """An error that comes from one of the limits stops the worker."""
        if isinstance(error, MemoryError):
            self.make_room()
            place = self._program.loop_around([self._program.place_of(error)])
            self._stop(StopReason.MEMORY, place)
        place = self._program.place_of(error)
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            self._stop(StopReason.DISK, place)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            self._stop(StopReason.DISK if self.scratch.is_overfull() else StopReason.MACHINE, place)
        if isinstance(error, PermissionError) and error.errno:
            self.note_attempt(Forbidden(Action.SYSTEM, str(error.filename or ""), place))
        try:
            message = str(error)[:_MAX_MESSAGE].replace(self.scratch.folder + os.sep, "")
        except Exception:  # The student's own `__str__`.
            message = ""
        kinds = tuple(kind.__name__ for kind in type(error).__mro__[:-1])
        return Raised(kinds, without_addresses(message), place)
