"""The `student` that a law or scenario talks to. Each use of it is a step in a worker."""

import builtins
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from grader.course.model import MAIN
from grader.judge import scripts
from grader.judge.observation import Observation, Raised, Step, read_frame
from grader.judge.runner import Mode, Runner
from grader.worker import wire
from grader.worker.wire import Opaque

_CALLABLES = ("method", "function", "builtin_function_or_method", "method-wrapper")
OPERATORS = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"}
OPERATORS |= {"pow": "**", "and": "&", "or": "|", "xor": "^", "matmul": "@"}
ORDERINGS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}


class Interrupted(BaseException):
    """The program hung, exited or was stopped: nothing that a law should catch."""


class ProgramError(Exception):
    """Base of the exceptions that stand for one raised in the worker."""


class Conversation:
    """One run of a law or scenario. `steps` is then a script that repeats it."""

    def __init__(self, runner: Runner, procedures: Collection[str] = ()) -> None:
        self.steps: list[Step] = []
        self.observed: list[Observation] = []
        self._runner, self._procedures = runner, procedures
        self._mode = Mode.LOAD
        self._variables: list[str] = []

    def hold(
        self, function: Callable[..., object], opening: Sequence[Step], arguments: Sequence[object]
    ) -> object:
        for step in opening:
            self.take(step)
        try:
            return function(_Student(self), *arguments)
        except SystemExit as error:
            raise RuntimeError("a check must not call exit()") from error
        except BaseException as error:
            # What `pytest.raises` and `pytest.fail` raise is no Exception.
            if type(error).__name__ == "Failed" and not isinstance(error, Exception):
                raise AssertionError(str(error)) from error
            raise

    def take(self, step: Step) -> Observation:
        self.steps.append(step)
        self.observed.append(seen := self._send(step))
        if seen.stopped or seen.forbidden or (seen.exit and step[0] != "run"):
            raise Interrupted
        if seen.raised:
            raise _local_exception(seen.raised)
        return seen

    def answer(self, step: Step, callee: str = "") -> Any:
        """Take the step. An object stays in the worker, under a name."""
        if callee in self._procedures:
            step = ["exec", scripts.source(step)]
        value = self.take(step).value
        if not isinstance(value, Opaque):
            return value
        stem = value.kind.lower() if value.kind.isidentifier() else "object"
        self._variables.append(stem)
        name = f"{stem}{self._variables.count(stem)}"
        self._send(["exec", f"{name} = _"])
        self.steps[-1] = ["exec", f"{name} = {scripts.source(step)}"]
        self.observed[-1] = self.observed[-1]._replace(value=None)
        return _Remote(self, name)

    def call(self, name: str, arguments: Sequence[object], keywords: dict[str, object]) -> Any:
        remote: list[object] = []

        def written(value: object) -> str:
            if isinstance(value, _Remote):
                remote.append(value)
                return value._name
            return repr(value)

        parts = [scripts.literal(value, written) for value in arguments]
        parts += [f"{key}={scripts.literal(value, written)}" for key, value in keywords.items()]
        if remote or keywords or "." in name:
            return self.answer(["eval", f"{name}({', '.join(parts)})"], name.rpartition(".")[2])
        # Through the wire and back: a copy, which the law's later changes leave alone.
        return self.answer(wire.loads(scripts.frame([["call", name, arguments]]))[0], name)

    def attribute(self, path: str) -> Any:
        kind = self._send(["eval", f"type({path}).__name__ if callable({path}) else None"]).value
        if kind in _CALLABLES:
            return lambda *arguments, **keywords: self.call(path, arguments, keywords)
        return self.answer(["eval", path])

    def _send(self, step: Step) -> Observation:
        frame = self._runner.run_one(scripts.frame([step]), self._mode)
        self._mode = Mode.RESUME
        return read_frame(frame, 1)[0]


class _Student:
    def __init__(self, conversation: Conversation) -> None:
        self.__conversation = conversation

    def __getattr__(self, name: str) -> Callable[..., Any]:
        conversation = self.__conversation
        if name == MAIN:
            return lambda *typed: conversation.take(scripts.run_step(typed)).screen
        return _Definition(conversation, name)


class _Definition:
    """A function or class of the program's."""

    def __init__(self, conversation: Conversation, name: str) -> None:
        self.__conversation, self.__name = conversation, name

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        return self.__conversation.call(self.__name, arguments, keywords)

    def __getattr__(self, name: str) -> Any:
        return self.__conversation.attribute(f"{self.__name}.{name}")


class _Remote:
    """An object of the program's. Operators, attributes and methods are passed on."""

    _conversation: Conversation
    _name: str

    def __init__(self, conversation: Conversation, name: str) -> None:
        vars(self).update(_conversation=conversation, _name=name)

    def _do(self, action: str, template: str, *values: object) -> Any:
        def written(value: object) -> str:
            return value._name if isinstance(value, _Remote) else repr(value)

        code = template.format(self._name, *(scripts.literal(one, written) for one in values))
        return self._conversation.answer([action, code])

    def __getattr__(self, name: str) -> Any:
        return self._conversation.attribute(f"{self._name}.{name}")

    def __setattr__(self, name: str, value: object) -> None:
        self._do("exec", f"{{}}.{name} = {{}}", value)

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        return self._conversation.call(self._name, arguments, keywords)

    def __iter__(self) -> Iterator[object]:
        items: list[object] = self._do("eval", "list({})")
        return iter(items)

    def __eq__(self, other: object) -> bool:
        # An object is never asked whether it equals a plain answer.
        return isinstance(other, _Remote) and self._do("eval", "{} == {}", other) is True

    __hash__ = object.__hash__


def _pass_on(name: str, action: str, template: str) -> None:
    def method(self: _Remote, *values: object) -> Any:
        result = self._do(action, template, *values)
        return self if name.removeprefix("i") in OPERATORS and action == "exec" else result

    setattr(_Remote, f"__{name}__", method)


def _pass_operators_on() -> None:
    for name in ("str", "repr", "len", "bool", "int", "float", "abs", "next"):
        _pass_on(name, "eval", name + "({})")
    for name, sign in (OPERATORS | ORDERINGS).items():
        _pass_on(name, "eval", f"{{}} {sign} {{}}")
    for name, sign in OPERATORS.items():
        _pass_on("r" + name, "eval", f"{{1}} {sign} {{0}}")
        _pass_on("i" + name, "exec", f"{{}} {sign}= {{}}")
    _pass_on("neg", "eval", "-{}")
    _pass_on("contains", "eval", "{1} in {0}")
    _pass_on("getitem", "eval", "{}[{}]")
    _pass_on("setitem", "exec", "{}[{}] = {}")
    _pass_on("delitem", "exec", "del {}[{}]")


_pass_operators_on()


def _local_exception(raised: Raised) -> Exception:
    """An exception of the same name, which `except ValueError` catches if it was one."""
    bases = [getattr(builtins, kind, None) for kind in raised.kinds]
    for base in bases:
        if isinstance(base, type) and issubclass(base, Exception) and base is not Exception:
            try:
                return type(raised.kinds[0], (ProgramError, base), {})(raised.message)  # type: ignore[no-any-return]
            except (TypeError, ValueError):
                continue
    named: type[Exception] = type(raised.kinds[0], (ProgramError,), {})
    return named(raised.message)
