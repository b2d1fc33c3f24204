"""What a host is: a `Host` and its `Link`s for the judge, and a `Machine` for each worker."""

from collections.abc import Callable, Sequence
from types import FrameType
from typing import NamedTuple, Protocol

from grader.script.observations import StopReason
from grader.script.requests import Job
from grader.worker.needs import Connection

Tick = Callable[[FrameType | None], None]


class LackError(Exception):
    """A program needs what its host does not have: a module, or a key of `worker.lacks`."""

    def __init__(self, need: str, cause: Exception | None = None) -> None:
        super().__init__(need)
        self.need, self.cause = need, cause


class Usage(NamedTuple):
    """What a host can tell of a worker from outside. It may leave out any of it."""

    cpu_seconds: float | None = None
    memory: int = 0
    is_overfull: bool = False
    """Whether it has passed its quota of disk space."""
    is_held_up: bool = False
    """Whether it waits for a processor or a disk, or was suspended, and not of its own accord."""
    slowdown: float = 1
    """How many seconds of a processor make one of `cpu_seconds`."""


class Link(Protocol):
    """The judge's hold on one worker."""

    def send(self, data: bytes) -> None:
        """Never waits for the worker to read. A host may let the worker run right here."""

    def receive(self, seconds: float) -> bytes:
        """What the worker has sent, or nothing after this long.

        Raises EOFError once the program has ended its worker, and OSError if something else has.
        Raises LackError.
        """

    def usage(self) -> Usage: ...

    def has_room(self) -> bool:
        """Whether the disk can take what a program writes. It is also asked after `close`."""

    def close(self) -> None:
        """End the worker, whatever it is doing."""


class Host(Protocol):
    """A source of workers for one thread."""

    def warm_up(self) -> None:
        """Begin on what the next worker needs, without waiting for it."""

    def start(self, job: Job, protected: Sequence[str]) -> Link:
        """A new worker, which cannot read these folders. Raises OSError."""

    def close(self) -> None:
        """End all workers, and leave nothing of them behind."""


class Machine(Connection, Protocol):
    """A host as its worker sees it. `hosts.inside.serving.open_session` takes one."""

    def confine(self, memory: int) -> bool:
        """Limit the worker for good. Gives whether that holds against code that fights it."""

    def tick_every(self, seconds: float, tick: Tick) -> None:
        """Have `tick` called with the frame that runs, about this often in CPU time."""

    def peak_memory(self) -> int:
        """The most bytes that the worker has held."""

    def falls_short(self, reason: StopReason, memory: int) -> bool:
        """Whether the limit behind this stop is the machine's own, and lower than the course's."""
