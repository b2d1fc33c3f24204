"""What one step showed."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple

NUMPY = "numpy"
"""Among the ways in which a step draws: from numpy's global generator."""


class Place(NamedTuple):
    """In the student's work."""

    line: int
    file: str = ""
    """Empty for the entry point."""


class Asked(NamedTuple):
    printed: str
    prompt: str
    typed: str | None
    """None where the input had run out."""


class Raised(NamedTuple):
    kinds: tuple[str, ...]
    """The exception's class, then its base classes."""
    message: str
    place: Place | None = None
    """None if the step never got to the student's code."""

    @property
    def kind(self) -> str:
        return self.kinds[0]


class Exit(NamedTuple):
    status: int
    place: Place | None = None


class StopReason(StrEnum):
    """Why a worker ended before its script did."""

    TIME = "time"
    SLOW = "slow"
    """Each case was in time, and all of them together were not."""
    SLEEP = "sleep"
    MEMORY = "memory"
    OUTPUT = "output"
    DRAWING = "drawing"
    INPUT = "input"
    """It kept asking after the input had run out."""
    EXIT = "exit"
    DISK = "disk"
    CRASH = "crash"
    KILLED = "killed"
    """Out of time, where the worker could not stop itself."""
    BLOCKED = "blocked"
    DAMAGED = "damaged"
    """What it sent cannot be read."""
    MACHINE = "machine"
    """The machine failed it, and the program is not to blame."""

    @property
    def is_timeout(self) -> bool:
        return self in ("time", "slow", "sleep", "killed", "blocked")


class Stopped(NamedTuple):
    reason: StopReason
    place: Place | None = None
    from_outside: bool = False
    """By the judge, which cannot tell the step that the worker had reached."""


class Action(StrEnum):
    READ = "read"
    WRITE = "write"
    PROCESS = "process"
    SIGNAL = "signal"
    NETWORK = "network"
    SYSTEM = "system"


class Forbidden(NamedTuple):
    action: Action
    subject: str
    place: Place | None


class InTest(NamedTuple):
    """Where in its own files a test failed."""

    place: Place
    part: str = ""
    """The values of a subtest."""


class Observation(NamedTuple):
    value: object = None
    asked: tuple[Asked, ...] = ()
    out: str = ""
    """What was printed after the last question."""
    err: str = ""
    raised: Raised | None = None
    exit: Exit | None = None
    stopped: Stopped | None = None
    forbidden: Forbidden | None = None
    changed: list[object] | None = None
    """The arguments after a call, if they differ from before."""
    draws: tuple[tuple[str, int], ...] = ()
    files: tuple[tuple[str, str | None], ...] = ()
    """The name and text of each file that was written; None for one too large to report."""
    probed: Mapping[str, Any] = MappingProxyType({})
    """What each of the request's probes found, by its name. Check its form before use."""
    passed_over: Raised | None = None
    """The first error of a notebook's cell, after which the run went on with the next cell."""
    in_test: InTest | None = None
    figures: Sequence[object] = ()
    """Those that the step drew or changed; and last, the whole of a turtle's canvas."""

    @property
    def printed(self) -> str:
        return "".join(asked.printed + asked.prompt for asked in self.asked) + self.out

    @property
    def screen(self) -> str:
        """The step as a terminal shows it, typed text included."""
        lines = (
            asked.printed + asked.prompt + ("" if asked.typed is None else asked.typed + "\n")
            for asked in self.asked
        )
        return "".join(lines) + self.out

    @property
    def turns(self) -> list[str]:
        """What was on the screen before each typed line, and after the last."""
        found = [""]
        for asked in self.asked:
            found[-1] += asked.printed + asked.prompt
            if asked.typed is not None:
                found.append("")
        found[-1] += self.out
        return found

    @property
    def ran_out_of_input(self) -> bool:
        return any(asked.typed is None for asked in self.asked)

    @property
    def status(self) -> int:
        """The exit status, as a shell gets it."""
        return self.exit.status % 256 if self.exit else 0
