"""The `student` that a scenario or property talks to. Each use of it is a step in a worker."""

import builtins
import copy
import operator
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from typing import Any, NamedTuple, TypeGuard

from grader.course.loading import APPLY, catching
from grader.course.model import MAIN
from grader.judge.scenarios.clock import on_day_of
from grader.judge.scenarios.conversation import Conversation, Held, ProgramError
from grader.judge.scenarios.dialogue import Dialogue
from grader.judge.scenarios.functions import Shared, Writer, words_in
from grader.judge.scenarios.in_place import call_in_place, is_changeable
from grader.script import wire
from grader.script.effects import OPERATORS, ORDERINGS
from grader.script.steps import Call, Evaluate, Execute, Step, run_with, source_of
from grader.script.values import Described, Unknown, Yielded, difference, is_plain, kind_of, show
from grader.script.values.arrays import revived
from grader.script.values.stand_ins import StandIn
from grader.words import Phrase

_CALLABLES = ("method", "function", "builtin_function_or_method", "method-wrapper")
# A function with one of these words gets an iterator as it is. Any other gets its items at once.
_WANTS_ITERATORS = frozenset(
    ("next", "iter", "send", "islice", "takewhile", "Iterator", "Generator", "GeneratorType")
)
_MAY_STOP_EARLY = _WANTS_ITERATORS | {"zip", "break"}


class _Access(NamedTuple):
    """What each stand-in needs to reach the program."""

    talk: Conversation
    words: frozenset[str]
    """Those in the author's function."""
    shared: dict[str, tuple[Shared, str]]
    """By name, each with its value as the program last had it."""


def converse(
    talk: Conversation,
    function: Callable[..., object],
    opening: Sequence[Step],
    arguments: Sequence[object],
) -> object:
    """Run an author's function. Raises what it raises, an AssertionError included."""
    for step in opening:
        talk.take(step)
    link, namespace = _Access(talk, words_in(function), {}), getattr(function, "__globals__", {})
    namespace[APPLY] = partial(_apply, link)
    try:
        with on_day_of(opening):
            return function(_RemoteProgram(link), *arguments)
    except SystemExit as error:
        raise RuntimeError(Phrase("declared.exit")) from error
    except BaseException as error:
        # What `pytest.raises` and `pytest.fail` raise is no Exception.
        if type(error).__name__ == "Failed" and not isinstance(error, Exception):
            raise AssertionError(str(error)) from error
        raise
    finally:
        namespace[APPLY] = operator.call
        talk.left_waiting = talk.is_waiting
        talk.hang_up()


def steps_of_call(
    name: str,
    arguments: Sequence[object],
    keywords: Mapping[str, object] = {},
    write: Writer | None = None,
) -> list[Step]:
    """The call, after what the functions among its arguments need."""
    write = write or Writer(_name_of)
    parts = [*map(write, arguments), *(f"{key}={write(item)}" for key, item in keywords.items())]
    if write.is_data and not keywords:
        # Through the wire and back: a copy, which the author's later changes leave alone.
        return wire.read_script(wire.write_script([Call(name, arguments)]))
    return [*map(Execute, write.prelude), Evaluate(f"{name}({', '.join(parts)})")]


def _answer(link: _Access, step: Step) -> Any:
    """Take a step, with the shared variables sent before it and fetched after it."""
    talk = link.talk
    for name, (variable, sent) in link.shared.items():
        if (value := show(variable.value)) != sent:
            talk.take(Execute(f"{name} = {value}"))
    found = talk.answer(step)
    _open_ways_into(found, link)
    for name, (variable, _) in link.shared.items():
        variable.set(copy.deepcopy(talk.take(Evaluate(name)).value))
        link.shared[name] = variable, show(variable.value)
    if not isinstance(found, Held):
        return found
    # Under its class's name, which is what Python's own messages about it will say.
    return type(kind_of(found.value), (_Remote,), {})(link, found)


def _open_ways_into(answer: object, link: _Access) -> None:
    """A list of objects or functions crosses as data. Each can still be used."""
    if isinstance(answer, Held | Yielded) or not isinstance(answer, list | tuple | dict):
        return
    pairs = list(answer.items() if isinstance(answer, dict) else enumerate(answer))
    held = [(key, part) for key, part in pairs if isinstance(part, StandIn) and is_plain(key)]
    hold = link.talk.holder_of_last() if held else str

    def reach(key: object) -> Any:
        return _answer(link, Evaluate(f"{hold()}[{show(key)}]"))

    for key, part in held:
        part.reach = cache(partial(reach, key))


def _is_reachable(value: object) -> TypeGuard[StandIn]:
    return isinstance(value, StandIn) and hasattr(value, "reach")


def _prepare(link: _Access, write: Writer) -> None:
    """Give the program what the written values need."""
    for variable in write.shared:
        link.shared.setdefault(variable.name, (variable, ""))
    for first in write.prelude:
        link.talk.take(Execute(first))


def _call(
    link: _Access, name: str, arguments: Sequence[object], keywords: dict[str, object]
) -> Any:
    talk = link.talk
    arguments = [
        argument.reach() if _is_reachable(argument) else argument for argument in arguments
    ]
    write = Writer(_name_of)
    step = steps_of_call(name, arguments, keywords, write)[-1]
    _prepare(link, write)
    if name.rpartition(".")[2] in talk.procedures:
        if isinstance(step, Call) and any(map(is_changeable, step.arguments)):
            return call_in_place(talk, step, arguments)
        step = Execute(source_of(step))
    elif "." in name or name in talk.variables or link.words & _WANTS_ITERATORS:
        step = Evaluate(source_of(step))
    return _answer(link, step)


def _evaluate(link: _Access, kind: Callable[[str], Step], template: str, *values: object) -> Any:
    """Take a step whose source is `template`, with these values written into its `{}`s."""
    write = Writer(_name_of)
    source = template.format(*map(write, values))
    _prepare(link, write)
    return _answer(link, kind(source))


def _apply(link: _Access, function: Callable[..., object], *arguments: Any) -> object:
    """A built-in such as `isinstance`, in the program's process where it is about the program."""
    first, name = arguments[0], function.__name__
    if function is catching:
        return tuple(map(_caught_as, _flat(first)))
    if getattr(builtins, name, None) is not function:
        return function(*arguments)
    if name == "list" and not _name_of(first):
        link.talk.note_listed(first)
        return function(*arguments)
    if not any(_name_of(part) for argument in arguments for part in _flat(argument)):
        return function(*arguments)
    if name == "isinstance" and isinstance(first, StandIn | ProgramError):
        # Only the name of its class has crossed: it was raised, or lay inside another value.
        return _evaluate(link, Evaluate, f"issubclass({kind_of(first)}, {{}})", *arguments[1:])
    return _evaluate(link, Evaluate, f"{name}({', '.join(['{}'] * len(arguments))})", *arguments)


def _caught_as(kind: object) -> object:
    """For `except student.Overdrawn`: the class of the error at hand if it is one, else none."""
    error, name = sys.exception(), _name_of(kind)
    if name is None:
        return kind
    is_one = isinstance(error, ProgramError) and name.rpartition(".")[2] in error.kinds
    return type(error) if is_one else type(name, (BaseException,), {})


def _flat(classes: object) -> tuple[object, ...]:
    return classes if type(classes) is tuple else (classes,)


def _attribute(link: _Access, path: str) -> Any:
    kind = link.talk.aside(Evaluate(f"type({path}).__name__ if callable({path}) else None")).value
    if kind in _CALLABLES or (kind and path.partition(".")[0] not in link.talk.variables):
        return _RemoteDefinition(link, path)
    return _answer(link, Evaluate(path))


def _name_of(value: object) -> str | None:
    """What the program calls the thing that this stands in for."""
    return vars(value)["_name"] if isinstance(value, _Remote | _RemoteDefinition) else None


class _RemoteProgram:
    def __init__(self, link: _Access) -> None:
        self.__link = link

    def __getattr__(self, name: str) -> Any:
        link = self.__link
        if name == MAIN:
            return _Main(link.talk)
        return (
            _attribute(link, name) if link.talk.is_variable(name) else _RemoteDefinition(link, name)
        )


class _Main:
    def __init__(self, talk: Conversation) -> None:
        self._talk = talk

    def __call__(self, *typed: object) -> str:
        return self._talk.take(run_with(typed)).screen

    def start(self) -> Dialogue:
        return Dialogue(self._talk)


class _RemoteDefinition:
    """A function, method, class or module of the program's."""

    def __init__(self, link: _Access, name: str) -> None:
        self.__link, self._name = link, name

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        return _call(self.__link, self._name, arguments, keywords)

    def __getattr__(self, name: str) -> Any:
        return _attribute(self.__link, f"{self._name}.{name}")

    def __repr__(self) -> str:
        return self._name


class _Remote:
    """An object of the program's. Operators, attributes and methods are passed on."""

    _link: _Access
    _kept: Held

    def __init__(self, link: _Access, kept: Held) -> None:
        vars(self).update(_link=link, _kept=kept, _name=kept.name)

    def _do(self, kind: Callable[[str], Step], template: str, *values: object) -> Any:
        return _evaluate(self._link, kind, template, self, *values)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__array"):  # numpy asks for these, which cannot cross.
            raise AttributeError(name)
        return _attribute(self._link, f"{self._kept.name}.{name}")

    def __array__(self, *_: object, **__: object) -> object:
        """For `numpy.allclose` and the like."""
        value = self._link.talk.take(Evaluate(self._kept.name)).value
        return import_module("numpy").asarray(revived(value))

    def __setattr__(self, name: str, value: object) -> None:
        self._do(Execute, f"{{}}.{name} = {{}}", value)

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        return _call(self._link, self._kept.name, arguments, keywords)

    def __iter__(self) -> Iterator[object]:
        talk, name = self._link.talk, self._kept.name
        may_be_endless = kind_of(self._kept.value) == "iterator" or (
            self._link.words & _MAY_STOP_EARLY
            and not talk.aside(Evaluate(f"hasattr({name}, '__len__')")).value
        )
        if not may_be_endless:
            yield from self._do(Evaluate, "list({})")
            return
        iterator = self._do(Evaluate, "iter({})")
        while True:
            try:
                yield iterator._do(Evaluate, "next({})")
            except StopIteration:
                return

    def __eq__(self, other: object) -> bool:
        """A class is asked only where its `==` is the task; any other could say what it likes."""
        if isinstance(other, _RemoteDefinition):
            return self._do(Evaluate, "{} is {}", other) is True
        if not isinstance(other, _Remote):
            return False
        talk = self._link.talk
        view, value = talk.view_of(self._kept.value), self._kept.value
        if view.defines_equality if view else isinstance(value, Described | Unknown):
            return self._do(Evaluate, "{} == {}", other) is True
        left, right = (talk.take(Evaluate(side._kept.name)).value for side in (self, other))
        return not difference(left, right, talk.standard.values)

    __hash__ = object.__hash__


def _pass_on(name: str, kind: Callable[[str], Step], template: str, in_place: bool = False) -> None:
    def method(self: _Remote, *values: object) -> Any:
        result = self._do(kind, template, *values)
        return self if in_place else result

    setattr(_Remote, f"__{name}__", method)


def _pass_operators_on() -> None:
    for name in ("str", "repr", "len", "bool", "int", "float", "abs", "next"):
        _pass_on(name, Evaluate, name + "({})")
    for name, sign in ORDERINGS.items():
        _pass_on(name, Evaluate, f"{{}} {sign} {{}}")
    for name, (sign, _) in OPERATORS.items():
        _pass_on(name, Evaluate, f"{{}} {sign} {{}}")
        _pass_on("r" + name, Evaluate, f"{{1}} {sign} {{0}}")
        _pass_on("i" + name, Execute, f"{{}} {sign}= {{}}", in_place=True)
    _pass_on("neg", Evaluate, "-{}")
    _pass_on("contains", Evaluate, "{1} in {0}")
    _pass_on("getitem", Evaluate, "{}[{}]")
    _pass_on("setitem", Execute, "{}[{}] = {}")
    _pass_on("delitem", Execute, "del {}[{}]")


_pass_operators_on()
# Python puts a class's name in its own messages, which an author then reads.
_RemoteProgram.__name__, _Main.__name__, _RemoteDefinition.__name__ = (
    "student",
    "function",
    "function",
)
