"""What one step showed. A worker's frames are not trusted, so every field is checked here."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.worker import wire

Step = Sequence[Any]
"""As `grader.worker.session` lists them, with real values as arguments."""


class Asked(NamedTuple):
    printed: str
    prompt: str
    typed: str | None
    """None where the input had run out."""


class Raised(NamedTuple):
    kinds: tuple[str, ...]
    """The exception's class, then its base classes."""
    message: str
    line: int | None
    """In the student's file; None if the call never got there."""


class Stopped(NamedTuple):
    reason: str
    line: int | None = None


class Forbidden(NamedTuple):
    action: str
    subject: str
    line: int | None


class Observation(NamedTuple):
    value: object = None
    asked: tuple[Asked, ...] = ()
    out: str = ""
    """What was printed after the last question."""
    err: str = ""
    raised: Raised | None = None
    exit: tuple[int, int | None] | None = None
    stopped: Stopped | None = None
    forbidden: Forbidden | None = None
    changed: object = None
    """The arguments after the call, if they differ from before."""
    draws: tuple[tuple[str, int], ...] = ()
    files: tuple[tuple[str, str], ...] = ()
    called: bool = False

    @property
    def printed(self) -> str:
        return "".join(one.printed + one.prompt for one in self.asked) + self.out

    @property
    def screen(self) -> str:
        """The step as a terminal shows it, typed text included."""
        lines = (
            one.printed + one.prompt + ("" if one.typed is None else one.typed + "\n")
            for one in self.asked
        )
        return "".join(lines) + self.out

    @property
    def ran_out_of_input(self) -> bool:
        return any(one.typed is None for one in self.asked)


# Ended by the judge, which cannot tell the step that the worker had reached.
UNPLACED = ("crash", "killed", "blocked", "damaged")
TIMEOUTS = ("time", "slow", "sleep", "killed", "blocked")
_REASONS = (*UNPLACED, *TIMEOUTS, "memory", "output", "input", "exit", "disk")
_ACTIONS = ("read", "write", "process", "signal", "network", "system")


def read_frame(frame: bytes, steps: int | None = None) -> tuple[Observation, ...]:
    """The observations of a script of `steps` steps. A damaged frame is one that stopped."""
    try:
        seen = tuple(map(_observation, _of(list, wire.loads(frame))))
        ended_early = bool(seen and seen[-1].stopped) and len(seen) <= (steps or 0)
        if steps is not None and len(seen) != steps and not ended_early:
            raise ValueError("wrong number of observations")
    except (ValueError, TypeError, LookupError):
        return (Observation(stopped=Stopped("damaged")),)
    return seen


def _of(kind: type, value: Any, choices: tuple[str, ...] | None = None) -> Any:
    if type(value) is not kind or (choices and value not in choices):
        raise ValueError("unexpected field")
    return value


def _maybe(kind: type, value: Any) -> Any:
    return None if value is None else _of(kind, value)


def _observation(fields: Any) -> Observation:
    return Observation(**{key: _FIELDS[key](data) for key, data in _of(dict, fields).items()})


_FIELDS: dict[str, Any] = {
    "value": lambda data: data,
    "changed": lambda data: data,
    "out": lambda data: _of(str, data),
    "err": lambda data: _of(str, data),
    "called": bool,
    "asked": lambda data: tuple(
        Asked(_of(str, a), _of(str, b), _maybe(str, c)) for a, b, c in data
    ),
    "raised": lambda data: Raised(
        (_of(str, data[0][0]), *(_of(str, kind) for kind in data[0][1:])),
        _of(str, data[1]),
        _maybe(int, data[2]),
    ),
    "exit": lambda data: (_of(int, data[0]), _maybe(int, data[1])),
    "stopped": lambda data: Stopped(_of(str, data[0], _REASONS), _maybe(int, data[1])),
    "forbidden": lambda data: Forbidden(
        _of(str, data[0], _ACTIONS), _of(str, data[1]), _maybe(int, data[2])
    ),
    "draws": lambda data: tuple((_of(str, way), _of(int, count)) for way, count in data),
    "files": lambda data: tuple((_of(str, name), _of(str, text)) for name, text in data),
}
