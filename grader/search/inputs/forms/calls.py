"""A function's input: its arguments."""

from collections.abc import Sequence
from typing import Any

from grader.judge.outline import Function, Outline, gives_value
from grader.script.case import Case
from grader.script.steps import Call, Evaluate
from grader.search.annotations import annotations_of
from grader.search.inputs.forms.base import CannotInferError, InputForm, Move, Observe
from grader.search.inputs.forms.call_examples import CallExample, CallReader, NeedsObjectsError
from grader.search.inputs.forms.looks import BARE, Compared, Look, Sight, compared, order_warning
from grader.search.inputs.forms.templates import is_plain_data, positional_names, written
from grader.search.inputs.positions import Input, Position, Template, distinct

NO_CALL = "no example calls it"
_ABSENT = Template("absent")
"""Students' own default values need not be the reference's, unless an example leans on them."""


def read_calls(
    function: Function, cases: Sequence[Case], outline: Outline, observe: Observe
) -> InputForm:
    """Raises CannotInferError or NeedsObjectsError."""
    reader = CallReader(function, outline, observe)
    found = [one for case in cases for one in reader.examples_in(case)]
    if not found:
        raise CannotInferError(NO_CALL)
    choice = _compared(found, observe)
    calls = _Calls(function, reader, found, choice.looks)
    examples = distinct(values for one in found for values in calls.inputs_of(one))
    if not gives_value(function) and reader.is_given_variables:
        # What becomes of the arguments is compared only where they cross as plain values.
        if not all(isinstance(calls.moves(one)[-1].step, Call) for one in examples):
            raise NeedsObjectsError
    annotations = annotations_of(function, outline)
    positions = [
        Position.labelled((at,), f"`{name}`", name, annotations.get(name))
        for at, name in enumerate(calls.names)
    ]
    if len(choice.looks) > 1:
        positions.append(Position((len(positions),), "", ""))
    call = f"{reader.callee}(...)"
    return InputForm(
        examples,
        positions,
        reader.templates.labels,
        calls.moves,
        lambda values: calls.split(values)[0],
        compared=[one.around(call) for one in choice.looks if one != BARE],
        warnings=_warnings(found, choice, reader),
    )


class _Calls:
    """An input has a value for each of `names`, and then its look if there are several."""

    def __init__(
        self,
        function: Function,
        reader: CallReader,
        found: Sequence[CallExample],
        looks: Sequence[Look],
    ) -> None:
        self._name, self._reader, self._looks = function.name, reader, looks
        self._positional = positional_names(function)
        self._rest = [function.args.vararg.arg] if function.args.vararg else []
        given = [name for one in found for name in one.arguments]
        in_order = dict.fromkeys((*self._positional, *self._rest, *given))
        self.names = [name for name in in_order if name in given]
        self._by_keyword = frozenset().union(*(one.by_keyword for one in found))

    def inputs_of(self, example: CallExample) -> list[Input]:
        values = tuple(example.arguments.get(name, _ABSENT) for name in self.names)
        if len(self._looks) == 1:
            return [values]
        own = [one for one in example.looks if one in self._looks] or self._looks[:1]
        return [(*values, Template(look.text)) for look in own]

    def split(self, values: Input) -> tuple[list[Any], dict[str, Any]]:
        """Into what is passed by position, and by keyword."""
        arguments: list[Any] = []
        keywords: dict[str, Any] = {}
        has_gap = False
        for name, value in zip(self.names, values, strict=False):
            is_next = name in self._positional[len(arguments) : len(arguments) + 1]
            if value == _ABSENT:
                has_gap = True
            elif name in self._rest:
                arguments += value
            elif name in self._by_keyword and (has_gap or keywords or not is_next):
                keywords[name] = value
            elif not has_gap:
                arguments.append(value)
        return arguments, keywords

    def moves(self, values: Input) -> list[Move]:
        reader = self._reader
        arguments, keywords = self.split(values)
        has_own_look = len(self._looks) > 1
        look = Look(values[-1].text) if has_own_look else self._looks[0]
        is_plain = reader.is_in_entry_point and not keywords and is_plain_data(arguments)
        if look == BARE and is_plain:
            return [Move(Call(self._name, arguments))]
        texts = list(map(written, arguments))
        texts += [f"{name}={written(value)}" for name, value in keywords.items()]
        step = Evaluate(look.around(f"{reader.callee}({', '.join(texts)})"))
        imports = [Move(one, "import") for one in reader.imports]
        return [*imports, Move(step, look.text if has_own_look else "")]


def _compared(found: Sequence[CallExample], observe: Observe) -> Compared:
    if all(look == BARE for one in found for look in one.looks):
        return Compared([BARE])
    sights = []
    for example in found:
        answer = observe(example.script).value
        sights += [Sight(look, answer) for look in example.looks]
    return compared(sights)


def _warnings(found: Sequence[CallExample], choice: Compared, reader: CallReader) -> list[str]:
    name, advice = reader.callee, "if all of it counts, show a whole answer in an example"
    if choice.is_order_in_doubt:
        return [order_warning(name)]
    if not any(one.looks for one in found):
        return [f"no example shows what {name} gives, and drawn cases compare all of it"]
    if all(one.is_part for one in choice.looks) and not reader.gives_object:
        return [f"only a part of what {name} gives is compared; {advice}"]
    return []
