"""A function's input: its arguments."""

import ast
import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from grader.judge.outline import Function, Outline, names_in, parse
from grader.script.case import Case
from grader.script.effects import effects_of
from grader.script.observations import Observation
from grader.script.steps import IMPORTED_MODULE, Call, Evaluate, Execute, Step, source_of
from grader.search.annotations import annotations_of
from grader.search.inputs.forms.base import CannotInferError, InputForm, Move
from grader.search.inputs.forms.templates import Templates, is_plain_data, written
from grader.search.inputs.positions import Input, Position, Template, distinct

Observe = Callable[[Sequence[Step]], Observation]
"""Takes steps with the reference, and gives what the last one showed."""

_CALL = "__call__"
_ABSENT = Template("absent")


class NeedsObjectsError(Exception):
    """The examples go on from variables that hold more than plain data."""


class _Example(NamedTuple):
    arguments: dict[str, Any]
    by_keyword: frozenset[str]
    around: str
    """What is done with the answer, such as `sorted(__call__)`."""


def read_calls(
    function: Function, cases: Sequence[Case], outline: Outline, observe: Observe
) -> InputForm:
    """Raises CannotInferError or NeedsObjectsError."""
    reader = _Reader(function, outline, observe)
    found = [one for case in cases for one in reader.examples_in(case)]
    if not found:
        raise CannotInferError("no example calls it")
    signature = function.args
    positional = [one.arg for one in (*signature.posonlyargs, *signature.args)]
    rest = [signature.vararg.arg] if signature.vararg else []
    given = [name for one in found for name in one.arguments]
    names = [name for name in dict.fromkeys((*positional, *rest, *given)) if name in given]
    by_keyword = frozenset().union(*(one.by_keyword for one in found))
    around = max((one.around for one in found), key=len)
    # Students' own default values need not be the reference's, unless an example leans on them.
    examples = [tuple(one.arguments.get(name, _ABSENT) for name in names) for one in found]

    def split(values: Input) -> tuple[list[Any], dict[str, Any]]:
        arguments: list[Any] = []
        keywords: dict[str, Any] = {}
        has_gap = False
        for name, value in zip(names, values, strict=True):
            if value == _ABSENT:
                has_gap = True
            elif name in rest:
                arguments += value
            elif name in by_keyword and (
                has_gap or keywords or positional[len(arguments) :][:1] != [name]
            ):
                keywords[name] = value
            elif not has_gap:
                arguments.append(value)
        return arguments, keywords

    def moves(values: Input) -> list[Move]:
        arguments, keywords = split(values)
        if around == _CALL and reader.is_at_hand and not keywords and is_plain_data(arguments):
            return [Move(Call(function.name, arguments))]
        texts = [*map(written, arguments), *(f"{k}={written(v)}" for k, v in keywords.items())]
        call = around.replace(_CALL, f"{reader.callee}({', '.join(texts)})")
        return [*(Move(step, "import") for step in reader.imports), Move(Evaluate(call))]

    annotations = annotations_of(function, outline)
    positions = [
        Position.labelled((at,), f"`{name}`", name, annotations.get(name))
        for at, name in enumerate(names)
    ]
    return InputForm(
        distinct(examples), positions, reader.templates.labels, moves, lambda v: split(v)[0]
    )


class _Reader:
    def __init__(self, function: Function, outline: Outline, observe: Observe) -> None:
        self._function, self._observe = function, observe
        self.templates = Templates(outline)
        self.imports: list[Step] = []
        self.callee = function.name
        """As the examples write it, which may be with its module."""
        self.is_at_hand = not getattr(function, "file", "")

    def examples_in(self, case: Case) -> Iterator[_Example]:
        steps, variables = case.steps, set[str]()
        for at, step in enumerate(steps):
            if isinstance(step, Call) and step.name == self._function.name:
                yield _Example(self._bound(list(step.arguments), {}), frozenset(), _CALL)
            if not isinstance(step, Evaluate | Execute):
                continue
            effects, tree = effects_of(step), parse(source_of(step))
            if effects.imports and step not in self.imports:
                self.imports.append(step)
            for call in self._calls_in(tree):
                values = [self._value(one, steps[:at], variables) for one in call.args]
                keywords = {
                    one.arg or "": self._value(one.value, steps[:at], variables)
                    for one in call.keywords
                }
                around = self._around(call, tree.body[0], variables)
                yield _Example(self._bound(values, keywords), frozenset(keywords), around)
            variables |= effects.binds - effects.imports

    def _calls_in(self, tree: ast.Module) -> list[ast.Call]:
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        name = self._function.name
        if self.is_at_hand:
            own = [
                one for one in calls if ast.unparse(one.func) in (name, f"{IMPORTED_MODULE}.{name}")
            ]
        else:
            own = [one for one in calls if ast.unparse(one.func).rpartition(".")[2] == name]
            self.callee = ast.unparse(own[0].func) if own else self.callee
        has_own_names = any(isinstance(one, ast.comprehension | ast.For) for one in ast.walk(tree))
        if own and has_own_names:
            raise NeedsObjectsError
        return own

    def _value(self, node: ast.expr, before: Sequence[Step], variables: set[str]) -> Any:
        value = self.templates.value_of(node)
        if is_plain_data(value):
            return value
        with contextlib.suppress(SyntaxError):
            seen = self._observe([*before, Evaluate(ast.unparse(node))])
            if not seen.raised and not seen.stopped and is_plain_data(seen.value):
                return seen.value
        if names_in([node]) & variables or isinstance(node, ast.Starred):
            raise NeedsObjectsError
        return value

    def _bound(self, values: list[Any], keywords: dict[str, Any]) -> dict[str, Any]:
        signature = self._function.args
        names = [one.arg for one in (*signature.posonlyargs, *signature.args)]
        rest = {signature.vararg.arg: values[len(names) :]} if signature.vararg else {}
        return dict(zip(names, values, strict=False)) | rest | keywords

    def _around(self, call: ast.Call, statement: ast.stmt, variables: set[str]) -> str:
        """An author who writes `sorted(f(x))` leaves the order open, and so must drawn cases."""
        node = getattr(statement, "value", None) or getattr(statement, "test", None) or call
        if isinstance(statement, ast.Assign) and node is call and self._gives_object():
            raise NeedsObjectsError
        match node:
            case ast.Compare(left, [ast.Eq() | ast.Is()]) | ast.Call(ast.Name("print"), [left]):
                node = left
        text = ast.unparse(node).replace(ast.unparse(call), _CALL)
        if _CALL not in text or self._function.name in names_in([parse(text)]):
            return _CALL
        if names_in([parse(text)]) & variables:
            raise NeedsObjectsError
        if isinstance(node, ast.Compare) or "isclose" in text:
            raise CannotInferError("its examples accept more than one answer")
        return text

    def _gives_object(self) -> bool:
        """A generator or a function, which the lines after it take apart."""
        inner = (node for statement in self._function.body for node in ast.walk(statement))
        return any(
            isinstance(node, ast.Yield | ast.YieldFrom | ast.FunctionDef)
            or (isinstance(node, ast.Return) and isinstance(node.value, ast.Lambda))
            for node in inner
        )
