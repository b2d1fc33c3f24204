"""A call, in a scenario or property, of a procedure that may change what it is given."""

from collections.abc import Sequence
from typing import Any

from grader.judge.scenarios.conversation import Conversation
from grader.script.observations import Observation
from grader.script.steps import Call, Evaluate, Execute, source_of
from grader.script.values import ValueComparison, difference, kind_of, show
from grader.script.values.arrays import revived
from grader.script.values.stand_ins import Array, Table

_EXACTLY = ValueComparison(ordered=True)


def is_changeable(value: object) -> bool:
    return isinstance(value, list | dict | set | Array | Table)


def call_in_place(talk: Conversation, call: Call, originals: Sequence[Any]) -> None:
    """An argument that changes becomes a variable of the script, which is looked at afterwards.

    The author's own value changes with it.
    """
    names = {
        at: f"{kind_of(value).lower()}{len(talk.steps) + at + 1}"
        for at, value in enumerate(call.arguments)
        if is_changeable(value)
    }
    bindings = [Execute(f"{name} = {show(call.arguments[at])}") for at, name in names.items()]
    parts = (names.get(at) or show(value) for at, value in enumerate(call.arguments))
    by_name = Execute(f"{call.name}({', '.join(parts)})")
    for binding in bindings:
        talk.aside(binding)
    seen = talk.aside(by_name)
    after = {at: talk.aside(Evaluate(name)) for at, name in names.items() if not seen.stopped}
    changed = [at for at in after if difference(call.arguments[at], after[at].value, _EXACTLY)]
    for binding in bindings if changed else ():
        talk.note(binding)
    talk.note(by_name if changed else Execute(source_of(call)))
    talk.settle(seen)
    for at in changed:
        talk.note(Evaluate(names[at]))
        talk.settle(Observation(after[at].value))
        _refill(originals[at], revived(after[at].value))


def _refill(original: Any, content: Any) -> None:
    if isinstance(original, dict | set):
        original.clear()
        original.update(content)
    elif isinstance(original, list) or getattr(original, "shape", 0) == content.shape:
        original[:] = content
