"""What a session needs from the host that it runs on."""

from typing import NoReturn, Protocol

from grader.script.observations import Place, StopReason
from grader.script.requests import Request


class Stop(Protocol):
    """Tells the judge why, and ends the worker."""

    def __call__(self, reason: StopReason, place: Place | None = None) -> NoReturn: ...


class Connection(Protocol):
    """The way to the judge."""

    def send(self, frame: bytes) -> None: ...

    def receive(self) -> bytes:
        """The next frame. Where none can come, it halts."""

    def halt(self) -> NoReturn:
        """End the worker at once, so that no `except:` of the student's can carry on."""


class Limiter(Protocol):
    """Holds student code to its time and memory."""

    running: bool
    """Set while student code may run."""

    def start(self, stop: Stop) -> None: ...

    def begin_check(self, request: Request) -> None: ...

    def begin_case(self, shares_budget: bool) -> None:
        """A script or a top-level statement begins."""

    def free_garbage(self, is_unloaded: bool = False) -> None:
        """What the last case, or the whole program, has let go of must not count any more."""

    def busy_loop(self) -> Place | None:
        """Where this case has spent its time."""

    def is_machines_fault(self, reason: StopReason) -> bool: ...
