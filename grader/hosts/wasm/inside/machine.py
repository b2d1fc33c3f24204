"""A worker in WebAssembly. A snapshot holds one that is prepared, and has had no job yet."""

import gc
import os
import signal
import sys
from types import FrameType

from grader.hosts.inside.machine import Machine, Tick
from grader.hosts.inside.serving import Home, Turns
from grader.hosts.wasm.inside import likeness
from grader.hosts.wasm.inside.channel import FRAMES, ask
from grader.script.observations import StopReason

assert sys.platform != "win32"


class WasmMachine(Machine):
    def __init__(self) -> None:
        super().__init__(FRAMES, FRAMES)

    def confine(self, memory: int) -> bool:
        likeness.watch_for_lacks()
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


def prepare() -> Turns:
    """The snapshot has the result as `sys.turns`, since a program replaces `__main__`."""
    likeness.adopt_native_ways()
    turns = Turns(Home(os.getcwd(), [likeness.PACKAGES], []), WasmMachine())
    gc.collect()
    gc.freeze()
    return turns
