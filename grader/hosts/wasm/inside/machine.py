"""A worker in WebAssembly. A snapshot holds one that is prepared, and has had no job yet."""

import gc
import os
import signal
import sys
from types import FrameType

from grader.hosts.inside.serving import Home, open_session
from grader.hosts.interface import Machine, Tick
from grader.hosts.wasm.inside import likeness
from grader.hosts.wasm.inside.channel import Channel, ask
from grader.script import wire
from grader.script.observations import StopReason
from grader.worker.session import Session

assert sys.platform != "win32"


class WasmMachine(Channel):
    def confine(self, memory: int) -> bool:
        ask("limit", memory)
        return True

    def tick_every(self, seconds: float, tick: Tick) -> None:
        def tick_alone(_: int, frame: FrameType | None) -> None:
            # The next is asked for afterwards: with a deep stack, one outlasts the interval.
            try:
                tick(frame)
            finally:
                ask("tick", seconds)

        signal.signal(signal.SIGPROF, tick_alone)
        ask("tick", seconds)

    def peak_memory(self) -> int:
        return ask("peak") << 10

    def falls_short(self, reason: StopReason, memory: int) -> bool:
        return reason is StopReason.MEMORY and memory > 1 << 31


class Turns:
    """Nothing is on the stack between two turns, so a host need not be able to wait."""

    def __init__(self, home: Home, machine: Machine) -> None:
        self.home, self.machine = home, machine
        self._session: Session | None = None

    def take(self) -> None:
        """Answer one frame: first the job, and then a request."""
        try:
            if self._session:
                self._session.answer_next()
            else:
                likeness.watch_for_lacks()
                self._session = open_session(self.home, self.machine)
        except MemoryError:
            self.machine.send(wire.write_stop(StopReason.MEMORY))
            self.machine.halt()


def prepare() -> Turns:
    """The snapshot has the result as `sys.turns`, since a program replaces `__main__`."""
    likeness.adopt_native_ways()
    turns = Turns(Home(os.getcwd(), [likeness.PACKAGES], []), WasmMachine())
    gc.collect()
    gc.freeze()
    return turns
