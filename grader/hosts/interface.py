"""What a host is to the judge: a `Host` and its `Link`s. Its workers get an `inside.machine`."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from grader.script.requests import Job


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
        """End the worker, whatever it is doing. It is called once."""


class Host(Protocol):
    """A source of workers for one thread."""

    def warm_up(self) -> None:
        """Begin on what the next worker needs, without waiting for it."""

    def protect(self, folders: Sequence[str]) -> None:
        """The workers that start from now on cannot read these."""

    def start(self, job: Job) -> Link:
        """A new worker. Raises OSError."""

    def close(self) -> None:
        """Leave nothing behind of what its workers have shared."""
