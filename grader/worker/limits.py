"""What a session is handed to hold a program in check."""

from collections.abc import Callable
from typing import NoReturn, Protocol

from grader.script.observations import Forbidden, Place, StopReason
from grader.script.requests import Request

Stop = Callable[[StopReason], NoReturn]


class Limits(Protocol):
    """Holds student code to its time and memory, and calls `stop` where it passes them."""

    running: bool
    """Set while student code may run."""
    case: int
    """Counted up for each script and each top-level statement."""
    suspect: Place | None
    """A loop for which this script need not wait the whole limit, if it makes no headway there."""

    def start(self, stop: Stop) -> None: ...

    def begin_check(self, request: Request) -> None: ...

    def busy_places(self) -> set[Place | None]: ...

    def forget_frames(self) -> None: ...

    def is_machines_fault(self, reason: StopReason) -> bool: ...


class Guard(Protocol):
    attempt: Forbidden | None
    """The first action that was refused, until the session takes it."""
