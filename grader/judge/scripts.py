"""Steps as frames for the worker, and as Python for a person."""

import math
from collections.abc import Callable, Iterable

from grader.judge.observation import Step
from grader.worker import wire


def frame(steps: Iterable[Step]) -> bytes:
    return wire.dumps(
        [
            ["call", step[1], wire.encode(list(step[2]))] if step[0] == "call" else list(step)
            for step in steps
        ]
    )


def run_step(typed: Iterable[object]) -> Step:
    """Run the file as the main program, with these lines as its input."""
    return ["run", "".join(f"{line}\n" for line in typed), [], "__main__"]


def source(step: Step) -> str:
    """What to type in Python to take this step. Running the program has no such form."""
    match step:
        case ["call", name, arguments]:
            return f"{name}({', '.join(map(literal, arguments))})"
        case ["eval" | "exec", code]:
            return str(code)
        case ["seed", number]:
            return f"import random; random.seed({number})"
        case ["write", name, text]:
            return f"with open({name!r}, 'w') as f: f.write({text!r})"
    return ""


def literal(value: object, other: Callable[[object], str] = repr) -> str:
    """Like `repr`, but valid Python for every plain value, and the same on every run."""

    def listed(items: Iterable[object]) -> list[str]:
        return [literal(item, other) for item in items]

    if type(value) is wire.Yielded:
        return f"iter({literal(list(value), other)})"
    if type(value) in (list, wire.ListOrTuple) and isinstance(value, list):
        return f"[{', '.join(listed(value))}]"
    if type(value) is tuple:
        return f"({', '.join(listed(value))}{',' * (len(value) == 1)})"
    if type(value) is dict:
        pairs = zip(listed(value), listed(value.values()), strict=True)
        return "{" + ", ".join(f"{key}: {item}" for key, item in pairs) + "}"
    if isinstance(value, set | frozenset) and value:
        members = "{" + ", ".join(sorted(listed(value), key=lambda text: (len(text), text))) + "}"
        return members if isinstance(value, set) else f"frozenset({members})"
    if type(value) is float and not math.isfinite(value):
        return f"float('{value}')"
    if type(value) is int and value.bit_length() > 14_000:  # Python refuses these in decimal.
        return hex(value)
    return other(value)
