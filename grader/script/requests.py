"""What a worker is told: once its job, and then requests to run scripts."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from grader.script.observations import Place
from grader.script.values import View

CHECK_BUDGET = 10
"""All cases of one check together may take this many times the limit of one."""
MAX_IMPORT_SECONDS = 60
"""Up to this much, the time that a worker spends on importing libraries is not the student's."""


class Disturbance(NamedTuple):
    """A small change to how a reference computes, to see which of its answers hang on that."""

    kind: str
    """A key of `grader.worker.probes.disturbances.DISTURBERS`."""
    variant: int = 0


class Job(NamedTuple):
    """A program, and all around it. Never an answer."""

    sources: dict[str, str]
    """The text of each of the student's files, by its name."""
    entry: str
    given: str
    """Code whose names the program finds defined."""
    files: tuple[tuple[str, bytes], ...]
    seconds: float
    """CPU time for one case."""
    memory: int
    output: int
    total_seconds: float | None = None
    """CPU time for all cases together, where a format sets that."""
    modules: Sequence[tuple[str, Sequence[str]]] = ()
    """The other files that the exercise asks for, each with the names that it is to define."""
    cells: Sequence[tuple[str, Sequence[int]]] = ()
    """For each file that is a notebook, the lines at which its cells begin."""
    probes: Sequence[str] = ()
    """Those that a worker does not have by itself. It loads them before it is confined."""
    disturbance: Disturbance | None = None


class SyntaxProblem(NamedTuple):
    kind: str
    message: str
    place: Place | None = None
    column: int | None = None

    @classmethod
    def of(cls, error: Exception, file: str = "") -> "SyntaxProblem":
        """From what compiling has raised. `file` is as in a `Place`."""
        if not isinstance(error, SyntaxError):
            return cls("SyntaxError", str(error) or "too complex")
        place = Place(error.lineno, file) if error.lineno else None
        return cls(type(error).__name__, error.msg, place, error.offset)


class Start(StrEnum):
    """What the scripts of a request start from."""

    DEFINITIONS = "definitions"
    """The program's functions and classes, loaded afresh without its main program."""
    NOTHING = "nothing"
    """They run the program themselves."""
    TESTS = "tests"
    """A new session of pytest, which has collected the files that they name."""
    NEXT = "next"
    """They are more of the last request, as if they had come with it."""
    RESUME = "resume"
    """The variables of the last script."""


class Probe(NamedTuple):
    """Something that the worker watches during each step, and reports in `Observation.probed`."""

    name: str
    """As `grader.worker.probes.probe_named` takes it."""
    subjects: tuple[str, ...] = ()


class Request(NamedTuple):
    start: Start = Start.DEFINITIONS
    views: tuple[View, ...] | None = ()
    """What counts of the program's objects. None: all that is not plain goes by its `repr`."""
    probes: tuple[Probe, ...] = ()
    skipped: tuple[int, ...] = ()
    """The top-level statements that took an earlier worker down with them."""
    seconds: float | None = None
    """CPU time for one case, in place of the job's."""
    budgeted: int | None = None
    """How many of the first scripts share the check's budget, if not all: the public cases."""
    files: tuple[tuple[str, bytes], ...] = ()
    """Tests, and what they need. No worker that runs anything else gets to see these."""
