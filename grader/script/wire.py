"""Frames: lines of JSON between judge and worker. Recordings hold the same ones.

To a worker go a job, and then requests with their scripts. Back come whether it is confined, its
syntax error or null, and then for each script a reply: an observation for each step. What a worker
sends is not trusted, so each field is checked here.
"""

import contextlib
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from grader.script import values
from grader.script.observations import (
    Action,
    Asked,
    Exit,
    Forbidden,
    InTest,
    Observation,
    Place,
    Raised,
    Stopped,
    StopReason,
)
from grader.script.requests import Disturbance, Job, Probe, Request, Start, SyntaxProblem
from grader.script.steps import (
    Begin,
    Call,
    Collect,
    Edit,
    Evaluate,
    Execute,
    Run,
    Seed,
    Step,
    Test,
    Today,
    Type,
    Write,
)

MAX_FRAME = 16 << 20
EMPTY = b"[]"
"""A script without steps, and the reply to it."""
LAST = b"!"
"""Opens the reply that a worker sends as it stops."""
NOTE = b"~"
"""Opens a frame that is no reply: `SPOILT`, or seconds that were not the program's."""
SPOILT = NOTE + b"spoilt"
"""A step may leave something behind: it imports, edits the program, or leaves it waiting."""

Fields = dict[str, object]
"""An observation as a worker builds it: only the fields that hold something, values encoded."""

_STEPS: dict[str, Any] = {
    "call": Call,
    "eval": Evaluate,
    "exec": Execute,
    "seed": Seed,
    "today": Today,
    "write": Write,
    "edit": Edit,
    "run": Run,
    "begin": Begin,
    "type": Type,
    "collect": Collect,
    "test": Test,
}
_ACTIONS = {kind: action for action, kind in _STEPS.items()}
# `JSONEncoder.encode` builds this anew for each call, which takes longer than a reply does.
_encode = json.encoder.c_make_encoder(  # type: ignore[attr-defined]
    markers=None,
    default=json.JSONEncoder().default,
    encoder=json.encoder.encode_basestring_ascii,
    indent=None,
    key_separator=":",
    item_separator=",",
    sort_keys=False,
    skipkeys=False,
    allow_nan=True,
)
_decode = json.JSONDecoder(object_hook=values.decode).decode


def dumps(data: object) -> bytes:
    """One frame, without its newline. Values inside `data` must be encoded already."""
    return "".join(_encode(data, 0)).encode("ascii")


def loads(frame: bytes) -> Any:
    """A frame, with its values rebuilt. Raises ValueError on anything that is none."""
    try:
        return _decode(frame.decode("utf-8"))
    except (TypeError, LookupError, AttributeError, ArithmeticError, RuntimeError) as error:
        raise ValueError("damaged frame") from error


def write_value(value: object) -> bytes:
    return dumps(values.encode(value))


def write_job(job: Job) -> bytes:
    files = [[name, values.encode(content)] for name, content in job.files]
    return dumps([list(job.sources.items()), job.entry, job.given, files, *job[4:]])


def read_job(frame: bytes) -> Job:
    sources, *rest, disturbance = loads(frame)
    return Job(dict(sources), *rest)._replace(disturbance=disturbance and Disturbance(*disturbance))


def write_request(request: Request, scripts: Sequence[bytes]) -> bytes:
    files = [[name, values.encode(content)] for name, content in request.files]
    return b"[%s,[%s]]" % (dumps([*request[:-1], files]), b",".join(scripts))


def read_request(frame: bytes) -> tuple[Request, list[list[Step]]]:
    (start, views, probes, *rest), scripts = loads(frame)
    probes = tuple(Probe(*probe) for probe in probes)
    return Request(Start(start), read_views(views), probes, *rest), list(map(_steps, scripts))


def write_credit(seconds: float) -> bytes:
    return NOTE + dumps(seconds)


def read_credit(frame: bytes) -> float | None:
    """None for any other frame."""
    with contextlib.suppress(ValueError):
        if frame.startswith(NOTE) and (seconds := float(frame.removeprefix(NOTE))) >= 0:
            return seconds
    return None


def read_views(data: Any) -> tuple[values.View, ...] | None:
    if data is None:
        return None
    return tuple(values.View(kind, tuple(names), *rest) for kind, names, *rest in data)


def write_script(steps: Iterable[Step]) -> bytes:
    return dumps([[_ACTIONS[type(step)], *_step_fields(step)] for step in steps])


def read_script(frame: bytes) -> list[Step]:
    return _steps(loads(frame))


def write_reply(observations: Iterable[Observation]) -> bytes:
    return dumps(list(map(_fields, observations)))


def write_stop(reason: StopReason) -> bytes:
    """The reply that stands for one which a lost worker never sent."""
    return LAST + write_reply([Observation(stopped=Stopped(reason, from_outside=True))])


def read_reply(frame: bytes, steps: int | None = None) -> tuple[Observation, ...]:
    """The observations of a script of `steps` steps. A damaged frame is one that stopped."""
    try:
        seen = tuple(map(_observation, _of(list, loads(frame.removeprefix(LAST)))))
        stopped = bool(seen and seen[-1].stopped)
        if frame.startswith(LAST) and not stopped:
            raise ValueError("a last reply that does not stop")
        if steps is not None and len(seen) != steps and not (stopped and len(seen) <= steps):
            raise ValueError("wrong number of observations")
    except (ValueError, TypeError, LookupError):
        return (Observation(stopped=Stopped(StopReason.DAMAGED, from_outside=True)),)
    return seen


def read_syntax(frame: bytes) -> SyntaxProblem | None:
    """Raises ValueError or TypeError."""
    if (data := loads(frame)) is None:
        return None
    kind, message, place, column = data
    return SyntaxProblem(_of(str, kind), _of(str, message), read_place(place), _maybe(int, column))


def read_place(data: Any) -> Place | None:
    """A bare number is a line of the entry point. Raises ValueError or TypeError."""
    if data is None:
        return None
    line, file = (data, "") if type(data) is int else data
    return Place(_of(int, line), _of(str, file))


def _step_fields(step: Step) -> Sequence[object]:
    """Without the newer fields where those are as usual, so that old and new scripts match."""
    match step:
        case Call(name, arguments):
            return name, values.encode(list(arguments))
        case Evaluate(_, "") | Run(_, _, _, True):
            return step[:-1]
    return step


def _steps(data: Iterable[Any]) -> list[Step]:
    return [_STEPS[action](*fields) for action, *fields in data]


def _fields(seen: Observation) -> Fields:
    fields: Fields = {} if seen.value is None else {"value": values.encode(seen.value)}
    for name, data in zip(seen._fields[1:], seen[1:], strict=True):
        if data:
            fields[name] = values.encode(data) if name in ("changed", "figures") else data
    return fields


def _observation(fields: Any) -> Observation:
    return Observation(**{key: _READERS[key](data) for key, data in _of(dict, fields).items()})


def _of(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise ValueError("unexpected field")
    return value


def _maybe(kind: type, value: Any) -> Any:
    return None if value is None else _of(kind, value)


def _raised(data: Any) -> Raised:
    (kind, *bases), message, place = data
    kinds = tuple(_of(str, name) for name in (kind, *bases))
    return Raised(kinds, _of(str, message), read_place(place))


def _changed(data: Any) -> list[object]:
    """Arguments that grew too large come as one unknown value."""
    return data if type(data) is list else [data]


_READERS: dict[str, Callable[[Any], Any]] = {
    "value": lambda data: data,
    "changed": _changed,
    "figures": lambda data: _of(list, data),
    "out": lambda data: _of(str, data),
    "err": lambda data: _of(str, data),
    "asked": lambda data: tuple(
        Asked(_of(str, a), _of(str, b), _maybe(str, c)) for a, b, c in data
    ),
    "raised": _raised,
    "passed_over": _raised,
    "in_test": lambda data: InTest(_of(Place, read_place(data[0])), _of(str, data[1])),
    "exit": lambda data: Exit(_of(int, data[0]), read_place(data[1])),
    "stopped": lambda data: Stopped(StopReason(data[0]), read_place(data[1]), bool(data[2])),
    "forbidden": lambda data: Forbidden(Action(data[0]), _of(str, data[1]), read_place(data[2])),
    "draws": lambda data: tuple((_of(str, way), _of(int, count)) for way, count in data),
    "files": lambda data: tuple((_of(str, name), _maybe(str, text)) for name, text in data),
    "probed": lambda data: _of(dict, data),
}
