"""Finds where a case spends its time, from samples of the stack."""

from types import FrameType

from grader.script.observations import Place
from grader.worker.program import Program


def untraced(frame: FrameType, event: str, argument: object) -> None:
    """The trace function of a frame that has been sampled. It does nothing."""


class StackSamples:
    """For each call of the program's that has lasted through all samples, the lines seen in it.

    No frame is kept: it would keep its variables alive after the call has returned.
    """

    def __init__(self, program: Program) -> None:
        self._program = program
        self._calls: list[tuple[int, set[Place | None]]] = []

    def add(self, frame: FrameType | None) -> FrameType | None:
        """Gives the deepest call that has lasted."""
        stack = []
        while frame:
            if self._program.owns(frame):
                stack.append(frame)
            frame = frame.f_back
        stack.reverse()
        if not self._calls:
            self._calls = [(id(frame), set()) for frame in stack]
            for frame in stack:
                # A later call may get the same address, but it will not have this mark.
                frame.f_trace = frame.f_trace or untraced
        lasted = 0
        for frame, (address, places) in zip(stack, self._calls, strict=False):
            if id(frame) != address or not frame.f_trace:
                break
            places.add(self._program.place_above(frame))
            lasted += 1
        del self._calls[lasted:]
        return stack[lasted - 1] if lasted else None

    def busy_loop(self) -> Place | None:
        return self._program.loop_around(self._calls[-1][1] if self._calls else ())
