"""Frames: lines of JSON between judge and worker. Recordings hold the same ones.

To a worker go a job, and then requests with their scripts. Back come whether it is confined, its
syntax error or null, and then for each script a reply: an observation for each step. What a worker
sends is not trusted, so each field is held against the annotation of its record.
"""

import contextlib
import json
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin

from grader.script import steps, values
from grader.script.observations import Observation, Place, Stopped, StopReason
from grader.script.requests import Job, Request, Start, SyntaxProblem
from grader.script.steps import Step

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

_T = TypeVar("_T")
_STEPS: dict[str, Any] = {
    "call": steps.Call,
    "eval": steps.Evaluate,
    "exec": steps.Execute,
    "seed": steps.Seed,
    "today": steps.Today,
    "write": steps.Write,
    "edit": steps.Edit,
    "run": steps.Run,
    "begin": steps.Begin,
    "type": steps.Type,
    "collect": steps.Collect,
    "test": steps.Test,
}
_ACTIONS = {kind: action for action, kind in _STEPS.items()}
# `JSONEncoder.encode` builds this anew for each call, which takes longer than a reply does.
_encode = json.encoder.c_make_encoder(  # type: ignore[attr-defined]
    markers=None,
    default=values.encode,  # For the bytes of a file.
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


def read(kind: type[_T], data: Any) -> _T:
    """The record, or other annotated type, that this JSON data stands for. Raises ValueError."""
    try:
        found: _T = _read(kind, data)
    except (TypeError, LookupError) as error:
        raise ValueError(f"no {kind}") from error
    return found


def write_value(value: object) -> bytes:
    return dumps(values.encode(value))


def write_job(job: Job) -> bytes:
    return dumps([list(job.sources.items()), *job[1:]])


def read_job(frame: bytes) -> Job:
    """A worker trusts its judge, and is quicker without `read`."""
    sources, *rest = loads(frame)
    return Job(dict(sources), *rest)


def write_request(request: Request, scripts: Sequence[bytes]) -> bytes:
    return b"[%s,[%s]]" % (dumps(request), b",".join(scripts))


def read_request(frame: bytes) -> tuple[Request, list[list[Step]]]:
    (start, views, *rest), scripts = loads(frame)
    views = views and tuple(values.View(*view) for view in views)
    return Request(Start(start), views, *rest), list(map(_steps, scripts))


def write_credit(seconds: float) -> bytes:
    return NOTE + dumps(seconds)


def read_credit(frame: bytes) -> float | None:
    """None for any other frame."""
    with contextlib.suppress(ValueError):
        if frame.startswith(NOTE) and (seconds := float(frame.removeprefix(NOTE))) >= 0:
            return seconds
    return None


def read_views(data: Any) -> tuple[values.View, ...] | None:
    return None if data is None else read(tuple[values.View, ...], data)


def write_script(script: Iterable[Step]) -> bytes:
    return dumps([[_ACTIONS[type(step)], *_step_fields(step)] for step in script])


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
        seen = tuple(map(_observation, read(list, loads(frame.removeprefix(LAST)))))
        stopped = bool(seen and seen[-1].stopped)
        if frame.startswith(LAST) and not stopped:
            raise ValueError("a last reply that does not stop")
        if steps is not None and len(seen) != steps and not (stopped and len(seen) <= steps):
            raise ValueError("wrong number of observations")
    except ValueError:
        return (Observation(stopped=Stopped(StopReason.DAMAGED, from_outside=True)),)
    return seen


def read_syntax(frame: bytes) -> SyntaxProblem | None:
    """Raises ValueError."""
    return None if (data := loads(frame)) is None else read(SyntaxProblem, data)


def read_place(data: Any) -> Place | None:
    """Raises ValueError."""
    return None if data is None else read(Place, data)


def _step_fields(step: Step) -> Sequence[object]:
    """Without the newer fields where those are as usual, so that old and new scripts match."""
    match step:
        case steps.Call(name, arguments):
            return name, values.encode(list(arguments))
        case steps.Evaluate(into="") | steps.Run(ends=True) | steps.Test(today=""):
            return step[:-1]
    return step


def _steps(rows: list[Any]) -> list[Step]:
    script = []
    for row in rows:  # Hundreds of cases are one call each, and a record's `__new__` is slow.
        kind = _STEPS[row.pop(0)]
        script.append(tuple.__new__(kind, row) if len(row) == len(kind._fields) else kind(*row))
    return script


def _fields(seen: Observation) -> Fields:
    fields: Fields = {} if seen.value is None else {"value": values.encode(seen.value)}
    for name, data in zip(seen._fields[1:], seen[1:], strict=True):
        if data:
            fields[name] = values.encode(data) if name in ("changed", "figures") else data
    return fields


def _observation(fields: Any) -> Observation:
    if type(read(dict, fields).get("changed", [])) is not list:
        fields["changed"] = [fields["changed"]]  # Arguments that grew too large are one value.
    seen = read(Observation, fields)
    if any(raised and not raised.kinds for raised in (seen.raised, seen.passed_over)):
        raise ValueError("an exception without a class")
    return seen


def _read(kind: Any, data: Any) -> Any:
    if type(data) is kind or kind is object or kind is Any:
        return data
    if kind is float and type(data) is int:
        return data
    if kind is Place and type(data) is int:  # A bare number is a line of the entry point.
        return Place(data)
    if hasattr(kind, "_fields"):
        kinds = kind.__annotations__
        if type(data) is not dict:
            data = dict(zip(kind._fields[: len(data)], _read(list, data), strict=True))
        return kind(**{name: _read(kinds[name], part) for name, part in data.items()})
    origin, parts = get_origin(kind), get_args(kind)
    if NoneType in parts:
        return None if data is None else _read(parts[0], data)
    if origin in (dict, Mapping):  # As pairs, where its one key could be taken for a tag.
        return {_read(parts[0], key): _read(parts[1], part) for key, part in dict(data).items()}
    if origin is tuple and parts[-1] is not ...:
        return tuple(_read(*pair) for pair in zip(parts, _read(list, data), strict=True))
    if origin:
        items = [_read(parts[0], part) for part in _read(list, data)]
        return tuple(items) if origin is tuple else items
    if issubclass(kind, Enum):
        return kind(data)
    raise TypeError(kind)
