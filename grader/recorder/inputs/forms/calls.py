"""A function's input: its arguments."""

from collections.abc import Collection, Sequence
from typing import Any

from grader.judge.outline import Function, Outline, gives_value
from grader.recorder.inputs.forms.base import CannotInferError, InputForm, Move, Observe
from grader.recorder.inputs.forms.call_examples import CallExample, CallReader, NeedsObjectsError
from grader.recorder.inputs.forms.looks import BARE, Look, Sight, compared
from grader.recorder.inputs.forms.templates import is_plain_data, positional_names, written
from grader.recorder.inputs.space.positions import Input, Label, Position, Role, Template, distinct
from grader.script.case import Case
from grader.script.steps import Call, Evaluate, source_of
from grader.script.values import parts_of
from grader.search.annotations import annotations_of, rows_of, samples_for

_ABSENT = Template("absent")
"""Students' own default values need not be the reference's, unless an example leans on them."""
_MOST_PARTS = 2000
_ASKS_PRECISION = 1e-3


def read_calls(
    function: Function,
    cases: Sequence[Case],
    outline: Outline,
    files: Collection[str],
    observe: Observe,
) -> InputForm | None:
    """None where no example calls it.

    Raises CannotInferError, UnclearAnswerError or NeedsObjectsError.
    """
    draws = any(seen.draws for case in cases for seen in case.shown)
    reader = CallReader(function, outline, observe, draws)
    found = [example for case in cases for example in reader.examples_in(case)]
    if not found:
        return None
    looks = _looks(found, reader.callee, observe)
    # One that is there for its size says little about the others, and takes long to go through.
    if not (found := [example for example in found if _is_small(example)]):
        raise CannotInferError("too-large")
    given = parts_of([example.arguments for example in found])
    if reader.margin and any(type(part) is float and 0 < part < _ASKS_PRECISION for part in given):
        raise CannotInferError("several-answers")
    calls = _CallInputs(function, reader, found, looks)
    form = calls.form(annotations_of(function, outline), files)
    if not gives_value(function) and reader.is_given_variables:
        # What becomes of the arguments is compared only where they cross as plain values.
        if not all(isinstance(form.moves(values)[-1].step, Call) for values in form.examples):
            raise NeedsObjectsError
    return form


def read_annotations(function: Function, outline: Outline, observe: Observe) -> InputForm:
    """With some values of each parameter's type for examples. Raises CannotInferError."""
    try:
        samples = samples_for(function, outline)
    except ValueError as error:
        raise CannotInferError("no-call", problem=error.args[0]) from error
    rows = (dict(zip(samples, row, strict=True)) for row in rows_of(list(samples.values())))
    found = [CallExample(arguments, frozenset(), [BARE], ()) for arguments in rows]
    reader = CallReader(function, outline, observe)
    return _CallInputs(function, reader, found, [BARE]).form(annotations_of(function, outline), ())


class _CallInputs:
    """An input has a value for each parameter, and then its look if there are several."""

    def __init__(
        self,
        function: Function,
        reader: CallReader,
        found: Sequence[CallExample],
        looks: Sequence[Look],
    ) -> None:
        self._name, self._reader, self._found, self._looks = function.name, reader, found, looks
        self._positional = positional_names(function)
        self._rest = [function.args.vararg.arg] if function.args.vararg else []
        given = [name for example in found for name in example.arguments]
        in_order = dict.fromkeys((*self._positional, *self._rest, *given))
        self._names = [name for name in in_order if name in given]
        self._by_keyword = frozenset().union(*(example.by_keyword for example in found))

    def form(self, annotations: dict[str, Any], files: Collection[str]) -> InputForm:
        examples = distinct(
            values for example in self._found for values in self._inputs_of(example)
        )
        positions = []
        for at, name in enumerate(self._names):
            is_file = any(type(example[at]) is str and example[at] in files for example in examples)
            fields = {
                "annotation": annotations.get(name),
                "role": Role.FIXED if is_file else Role.NONE,
            }
            positions.append(Position.labelled((at,), Label(name, name), **fields))
        if len(self._looks) > 1:
            positions.append(Position.labelled((len(positions),), Label("look"), role=Role.FIXED))
        call = f"{self._reader.callee}(...)"
        return InputForm(
            examples,
            positions,
            self._moves,
            self._reader.templates.labels,
            lambda played: self._split(played.values)[0],
            compared=[look.around(call) for look in self._looks if look != BARE],
            shows_arguments=self._reader.shows_arguments,
            tolerance=2 * self._reader.margin,  # The reference may be as far off, the other way.
        )

    def _inputs_of(self, example: CallExample) -> list[Input]:
        values = tuple(example.arguments.get(name, _ABSENT) for name in self._names)
        if len(self._looks) == 1:
            return [values]
        own = [look for look in example.looks if look in self._looks] or self._looks[:1]
        return [(*values, Template(look.text)) for look in own]

    def _split(self, values: Input) -> tuple[list[Any], dict[str, Any]]:
        """Into what is passed by position, and by keyword."""
        arguments: list[Any] = []
        keywords: dict[str, Any] = {}
        has_gap = False
        for name, value in zip(self._names, values, strict=False):
            is_next = name in self._positional[len(arguments) : len(arguments) + 1]
            if type(value) is Template and value == _ABSENT:
                has_gap = True
            elif name in self._rest:
                arguments += value
            elif name in self._by_keyword and (has_gap or keywords or not is_next):
                keywords[name] = value
            elif not has_gap:
                arguments.append(value)
        return arguments, keywords

    def _moves(self, values: Input) -> list[Move]:
        reader = self._reader
        arguments, keywords = self._split(values)
        has_own_look = len(self._looks) > 1
        look = Look(values[-1].text) if has_own_look else self._looks[0]
        is_plain = reader.is_in_entry_point and not keywords and is_plain_data(arguments)
        if look == BARE and is_plain:
            return [Move(Call(self._name, arguments))]
        texts = list(map(written, arguments))
        texts += [f"{name}={written(value)}" for name, value in keywords.items()]
        step = Evaluate(look.around(f"{reader.callee}({', '.join(texts)})"))
        imports = [Move(step, "import") for step in reader.imports]
        return [*imports, Move(step, look.text if has_own_look else "")]


def _looks(found: Sequence[CallExample], name: str, observe: Observe) -> list[Look]:
    if all(look == BARE for example in found for look in example.looks):
        return [BARE]
    sights = []
    for example in found:
        answer = observe(example.script).value
        sights += [Sight(look, answer) for look in example.looks]
    shortest = min((source_of(example.script[-1]) for example in found), key=len)
    return compared(sights, name, shortest)


def _is_small(example: CallExample) -> bool:
    plain = [value for value in example.arguments.values() if is_plain_data(value)]
    sizes = (len(part) if type(part) is str else 1 for part in parts_of(plain))
    return sum(sizes) <= _MOST_PARTS
