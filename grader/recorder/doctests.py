"""Makes cases of doctest examples: a script for each target, so that each is scored on its own."""

import ast
import contextlib
import json
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.course.model import Case, Comparison
from grader.course.statement import Example
from grader.course.visible import clipped
from grader.judge import scripts
from grader.judge.compare import trimmed
from grader.judge.observation import Observation, Step, read_frame
from grader.judge.outline import parse
from grader.judge.values import gap
from grader.recorder.blocks import separated
from grader.recorder.reference import Reference
from grader.worker import wire


class _Line(NamedTuple):
    example: Example
    step: Step
    target: str | None
    mentioned: set[str]
    assigned: set[str]
    is_import: bool
    seeds: bool


def doctest_cases(
    examples: Sequence[Example], path: str, reference: Reference, how: dict[str, Comparison]
) -> list[tuple[str, Case]]:
    """Each case with its target. `how` has the comparison by target, and under "" the usual one."""
    defined = reference.outline.names()
    # The student's names are there already, and their file is no module to import from.
    own_import = rf"from\s+{re.escape(Path(reference.path).stem)}\s+import\b"
    singles = (single for example in examples for single in separated(example))
    kept = [example for example in singles if not re.match(own_import, example.source)]
    lines = _analyse(kept, path, defined, reference.outline.procedures())
    targets = [line.target for line in lines if line.target]
    if not targets:
        problem = (
            f"these examples use nothing of the reference; it has: {', '.join(defined) or '-'}"
        )
        raise CourseError(path, examples[0].line, problem)

    def recorded(target: str, part: Sequence[_Line]) -> tuple[str, Case]:
        script = scripts.frame(line.step for line in part)
        (reply,) = reference.answers([script], target)
        for line, seen in zip(part, read_frame(reply), strict=True):
            if seen.raised and seen.raised.kinds[0] == "NameError":
                reference.refuse_failed_load()
            _hold_against(line.example, seen, how.get(line.target or target, how[""]), path)
        return target, Case(script, _without_unstated_messages(reply, part))

    whole = recorded(targets[0], lines)
    try:
        return [recorded(target, part) for target, part in _parts(lines)]
    except CourseError:
        return [whole]  # The examples share state in a way that their text does not show.


def expected_case(examples: Sequence[Example], path: str) -> Case:
    """The case that these examples spell out, with no reference to ask."""
    steps = (line.step for line in _analyse(examples, path, (), ()))
    return Case(scripts.frame(steps), wire.dumps(list(map(_spelled_out, examples))))


def _spelled_out(example: Example) -> dict[str, object]:
    if example.exception:
        kind, message = _stated_exception(example)
        return {"raised": [[kind], message, None]}
    if not example.source.startswith("print("):
        with contextlib.suppress(ValueError, SyntaxError):
            return {"value": wire.encode(ast.literal_eval(example.want.strip()))}
    return {"out": example.want}


def _stated_exception(example: Example) -> tuple[str, str]:
    """Its class and its message, which is empty where the example leaves that open."""
    kind, _, message = (example.exception or example.want).partition(":")
    return kind.strip().rpartition(".")[2], "" if message.strip() == "..." else message.strip()


def _without_unstated_messages(reply: bytes, lines: Sequence[_Line]) -> bytes:
    observations = json.loads(reply)
    for line, seen in zip(lines, observations, strict=True):
        if "raised" in seen and not _stated_exception(line.example)[1]:
            seen["raised"][1] = ""
    return wire.dumps(observations)


def _analyse(
    examples: Sequence[Example], path: str, defined: Collection[str], procedures: Collection[str]
) -> list[_Line]:
    lines = []
    variables: dict[str, str | None] = {"_": None}
    for example in examples:
        try:
            tree = parse(example.source)
        except SyntaxError as error:
            raise CourseError(path, example.line, f"SyntaxError: {error.msg}") from error
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        assigned = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
        assigned |= {getattr(node, "name", "") for node in tree.body} - {""}
        direct = [node.id for node in names if node.id in defined and node.id not in variables]
        indirect = [variables.get(node.id) for node in names]
        target = next(filter(None, (*direct, *indirect)), None)
        variables |= dict.fromkeys(assigned, target)
        called = _callee(tree)
        action = "exec" if called in procedures and not example.want else "eval"
        is_import = all(isinstance(node, ast.Import | ast.ImportFrom) for node in tree.body)
        mentioned = {node.id for node in names if node.id in variables} | assigned
        step = [action, example.source]
        lines.append(_Line(example, step, target, mentioned, assigned, is_import, called == "seed"))
    return lines


def _callee(tree: ast.Module) -> str | None:
    match tree.body:
        case [ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(_, name)))]:
            return name
    return None


def _parts(lines: Sequence[_Line]) -> list[tuple[str, list[_Line]]]:
    """The shortest scripts in which each example has what it needs before it."""
    needs: list[set[int]] = []
    seeded_from = len(lines)
    parts: list[tuple[str, set[int]]] = []
    imports = {at for at, line in enumerate(lines) if line.is_import}
    for at, line in enumerate(lines):
        seeded_from = at if line.seeds else seeded_from
        own = {at}
        for before, other in enumerate(lines[:at]):
            shared = line.mentioned & other.mentioned
            related = shared and (other.target in (None, line.target) or shared & other.assigned)
            if related or before >= seeded_from or other.is_import:
                own |= needs[before]
        needs.append(own)
        if line.target:
            joined = [p for p in parts if p[0] == line.target and (p[1] & own) - imports]
            parts = [part for part in parts if part not in joined]
            parts.append((line.target, own.union(*(indexes for _, indexes in joined))))
    covered = set().union(*(indexes for _, indexes in parts))
    if any(line.example.want and at not in covered for at, line in enumerate(lines)):
        return [(parts[0][0], list(lines))]  # Such as a list, shown after a function changed it.
    return [(target, [lines[at] for at in sorted(indexes)]) for target, indexes in parts]


def _hold_against(example: Example, seen: Observation, how: Comparison, path: str) -> None:
    if seen.raised:
        shown = ": ".join(filter(None, (seen.raised.kinds[0], seen.raised.message)))
        kind, message = _stated_exception(example)
        agrees = kind == seen.raised.kinds[0] and message in ("", seen.raised.message.strip())
    else:
        value = "" if seen.value is None else scripts.literal(seen.value)
        shown = seen.printed + value
        agrees = trimmed(shown) == trimmed(example.want) or _same_value(example.want, seen, how)
        if isinstance(seen.value, wire.Opaque) and value == f"<{seen.value.kind} object>":
            raise CourseError(path, example.line, f"{value} says nothing that can be compared")
    if not agrees:
        said = (example.exception or example.want).strip()
        sides = [clipped(text.strip(), 200) or "nothing" for text in (said, shown)]
        problem = f"the example shows {sides[0]}, but the reference gives {sides[1]}"
        raise CourseError(path, example.line, problem + _advice(example, seen))


def _advice(example: Example, seen: Observation) -> str:
    if "doctest:" in example.source:
        return "; doctest directives are not read"
    if seen.draws:
        return "; it draws random numbers, so the block needs a random.seed(...) first"
    if seen.ran_out_of_input:
        return "; show a program that asks for input in a ```console block"
    if isinstance(seen.value, float) and "." in example.want:
        return "; Exercise(tolerance=...) in checks.py allows a rounded number"
    return ""


def _same_value(want: str, seen: Observation, how: Comparison) -> bool:
    if not want.startswith(seen.printed):
        return False
    try:
        return not gap(ast.literal_eval(want.removeprefix(seen.printed).strip()), seen.value, how)
    except (ValueError, SyntaxError, TypeError):
        return False
