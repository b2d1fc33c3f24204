"""Makes cases of doctest examples: a script for each target, so that each is scored on its own."""

import ast
import contextlib
import doctest
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from grader.course.errors import CourseError
from grader.course.model import Form
from grader.course.native.statement import Example
from grader.course.visible import clipped
from grader.judge.outline import Outline, parse
from grader.recorder import chances
from grader.recorder.comparable import obstacle_in
from grader.recorder.examples.blocks import separated
from grader.recorder.examples.directives import as_directed
from grader.recorder.reference import Reference
from grader.script import wire
from grader.script.case import Case
from grader.script.effects import Callee, effects_of
from grader.script.expectations import Standard
from grader.script.observations import Observation, Raised
from grader.script.requests import Probe
from grader.script.steps import Evaluate, Execute, Step, Today, module_name
from grader.script.texts import Whitespace, same_text
from grader.script.values import difference, show
from grader.words import Phrase
from grader.words.days import day_in_words


class _Analysed(NamedTuple):
    example: Example
    step: Step
    target: str | None
    mentioned: set[str]
    """The variables of the examples that it reads or assigns."""
    assigned: set[str]
    is_import: bool
    seeds: bool


def doctest_cases(
    examples: Sequence[Example], path: str, reference: Reference, how: dict[str, Standard]
) -> list[tuple[str, Case]]:
    """Each case with its target. `how` has the standard by target, and under "" the usual one."""
    defined = reference.outline.names()
    # The student's names are there already.
    entry, *others = map(module_name, reference.submission.sources)
    run = [example for example in examples if not example.flags & doctest.SKIP]
    singles = (single for example in run for single in separated(example))
    kept = [example for example in singles if not _imports_from(example, entry)]
    lines = _analyse(kept, path, defined, reference.outline.procedures(), [entry, *others])
    targets = [line.target for line in lines if line.target]
    if not targets and len(run) < len(examples):
        return []
    if not targets:
        problem = Phrase("example.uses-nothing", names=", ".join(defined) or "-")
        raise CourseError(path, examples[0].line, problem)

    recorded = partial(_recorded, path, reference, how)
    whole = recorded(targets[0], lines)
    try:
        return [(target, recorded(target, part)) for target, part in _parts(lines)]
    except CourseError:
        return [(targets[0], whole)]  # The examples share state in a way that their text hides.


def _recorded(
    path: str, reference: Reference, how: dict[str, Standard], target: str, lines: list[_Analysed]
) -> Case:
    """Raises CourseError at an example that the reference does not bear out."""
    lines = list(_dated(lines))
    steps, standard = [line.step for line in lines], how.get(target, how[""])
    request = reference.request(target, Form.EXAMPLES)._replace(probes=(Probe("text"),))
    (reply,) = reference.answers([wire.write_script(steps)], request)
    reference.require_moment(steps, request, path, lines[0].example.line)
    shown, observed = [], wire.read_reply(reply)
    case = Case.recorded(steps, observed, standard)
    is_random = any(seen.draws for seen in observed) and not reference.shows_seed
    runs = chances.runs_of(steps, request, reference) if is_random else []
    for at, (line, seen) in enumerate(zip(lines, observed, strict=True)):
        example = line.example
        if seen.raised and seen.raised.kind == "NameError":
            reference.refuse_failed_load()
        missing = reference.missing_package(seen)
        if missing and _stated_exception(example)[0] != "ModuleNotFoundError":
            raise missing
        directed = as_directed(example, seen)
        seen = _with_stated_message(directed or seen, example, reference.outline)
        if obstacle := obstacle_in(standard.expectation(line.step, seen)):
            raise CourseError(path, example.line, Phrase("fair.example", obstacle=obstacle))
        is_open = _could_occur(example, [run[at] for run in runs]) or (
            example.want.strip() != _text_of(seen)
            and reference.only_reorders(example.want, _text_of(seen), case, request)
        )
        if not (directed or is_open):
            _hold_against(example, seen, how.get(line.target or target, how[""]), path)
        shown.append(seen._replace(probed={}))
    return Case.recorded(steps, shown, standard)


def _dated(lines: Sequence[_Analysed]) -> Iterator[_Analysed]:
    """With a step that sets the clock wherever a block states another day."""
    today = None
    for line in lines:
        if line.example.today and line.example.today != today:
            today, silent = line.example.today, Example(line.example.line, "", "", None)
            yield line._replace(example=silent, step=Today(today))
        yield line


def _imports_from(example: Example, module: str) -> bool:
    """Without giving anything another name."""
    match Outline(example.source).tree.body:
        case [ast.ImportFrom(name, aliases)]:
            return name == module and not any(alias.asname for alias in aliases)
    return False


def expected_case(examples: Sequence[Example], path: str) -> Case:
    """The case that these examples spell out, with no reference to ask."""
    steps = [line.step for line in _analyse(examples, path, (), (), ())]
    return Case.recorded(steps, list(map(_spelled_out, examples)), Standard())


def _spelled_out(example: Example) -> Observation:
    if example.exception:
        kind, message = _stated_exception(example)
        return Observation(raised=Raised((kind,), message))
    if effects_of(Evaluate(example.source)).calls[:1] != (Callee("print"),):
        with contextlib.suppress(ValueError, SyntaxError):
            return Observation(ast.literal_eval(example.want.strip()))
    return Observation(out=example.want)


def _stated_exception(example: Example) -> tuple[str, str]:
    """Its class and its message, which is empty where the example leaves that open."""
    kind, _, message = (example.exception or example.want).partition(":")
    return kind.strip().rpartition(".")[2], "" if message.strip() == "..." else message.strip()


def _with_stated_message(seen: Observation, example: Example, reference: Outline) -> Observation:
    """A message counts where the example shows it, and the words are the reference's own.

    Each Python words its own exceptions in its own way.
    """
    if not seen.raised:
        return seen
    line, file = seen.raised.place or (0, "")
    is_own = any(
        isinstance(node, ast.Raise | ast.Assert) and node.lineno <= line <= (node.end_lineno or 0)
        for node in ast.walk(reference.trees[file])
    )
    counts = not example.flags & doctest.IGNORE_EXCEPTION_DETAIL
    if is_own and counts and _stated_exception(example)[1]:
        return seen._replace(raised=seen.raised._replace(message=seen.raised.message or " "))
    return seen._replace(raised=seen.raised._replace(message=""))


def _analyse(
    examples: Sequence[Example],
    path: str,
    defined: Collection[str],
    procedures: Collection[str],
    modules: Collection[str],
) -> list[_Analysed]:
    lines = []
    # Each variable with the target that it came from, and each alias with its real name.
    variables: dict[str, str | None] = {"_": None}
    real: dict[str, str] = {}
    for example in examples:
        try:
            tree = parse(example.source)
        except SyntaxError as error:
            problem = Phrase("course.exception", kind="SyntaxError", message=error.msg)
            raise CourseError(path, example.line, problem) from error
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        assigned = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
        assigned |= {getattr(node, "name", "") for node in tree.body} - {""}
        for node in ast.walk(tree):
            if isinstance(node, ast.alias) and node.asname:
                real[node.asname] = node.name
        meant = (_meant(node, real, modules, defined, variables) for node in ast.walk(tree))
        direct = [name for name in meant if name in defined]
        indirect = [variables.get(node.id) for node in names]
        target = next(filter(None, (*direct, *indirect)), None)
        variables |= dict.fromkeys(assigned, target)
        called = _callee(tree)
        kind = Execute if called in procedures and not example.want else Evaluate
        is_import = all(isinstance(node, ast.Import | ast.ImportFrom) for node in tree.body)
        mentioned = {node.id for node in names if node.id in variables} | assigned
        step = kind(example.source)
        lines.append(
            _Analysed(example, step, target, mentioned, assigned, is_import, called == "seed")
        )
    return lines


def _meant(
    node: ast.AST,
    real: dict[str, str],
    modules: Collection[str],
    defined: Collection[str],
    variables: Collection[str],
) -> str | None:
    """The name in the program that a node stands for. `real` has what `import ... as` renamed."""
    match node:
        case ast.Name(name) if name not in variables:
            return real.get(name, name)
        case ast.Attribute(owner, name):
            module = real.get(ast.unparse(owner), ast.unparse(owner))
            if any(f".{known}".endswith(f".{module}") for known in modules):
                return f"{module}.{name}" if f"{module}.{name}" in defined else name
    return None


def _callee(tree: ast.Module) -> str | None:
    match tree.body:
        case [ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(_, name)))]:
            return name
    return None


def _parts(lines: Sequence[_Analysed]) -> list[tuple[str, list[_Analysed]]]:
    """The shortest scripts in which each example has what it needs before it."""
    needs: list[set[int]] = []  # For each line, the indexes of those that must run with it.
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
            joined = [
                part for part in parts if part[0] == line.target and (part[1] & own) - imports
            ]
            parts = [part for part in parts if part not in joined]
            parts.append((line.target, own.union(*(indexes for _, indexes in joined))))
    covered = set().union(*(indexes for _, indexes in parts))
    if any(line.example.want and at not in covered for at, line in enumerate(lines)):
        return [(parts[0][0], list(lines))]  # Such as a list, shown after a function changed it.
    return [(target, [lines[at] for at in sorted(indexes)]) for target, indexes in parts]


def _text_of(seen: Observation) -> str:
    return str(seen.printed + seen.probed.get("text", "")).strip()


def _could_occur(example: Example, shown: Sequence[Observation]) -> bool:
    """Whether chance decides about this answer, and the example has one that it may give."""
    texts = list(map(_text_of, shown))
    return len(set(texts)) > 1 and chances.could_occur(example.want.strip(), texts)


def _hold_against(example: Example, seen: Observation, how: Standard, path: str) -> None:
    """Raises CourseError unless the reference shows what the example says."""
    if seen.raised:
        shown = ": ".join(filter(None, (seen.raised.kind, seen.raised.message)))
        kind, message = _stated_exception(example)
        agrees = kind == seen.raised.kind and (
            not seen.raised.message or message == seen.raised.message.strip()
        )
    else:
        values = [""] if seen.value is None else [str(seen.probed.get("text")), show(seen.value)]
        texts = [seen.printed + value for value in values]
        as_text = how.values.text._replace(whitespace=Whitespace.LINE_ENDS)
        agrees = any(same_text(example.want, text, as_text) for text in texts)
        agrees = agrees or _same_value(example.want, seen, how)
        shown = texts[0]
    if not agrees:
        said = (example.exception or example.want).strip()
        nothing = Phrase("example.nothing")
        stated, given = (clipped(text.strip(), 200) or nothing for text in (said, shown))
        advice = _advice(example, seen)
        problem = Phrase("example.differs", stated=stated, given=given, advice=advice)
        raise CourseError(path, example.line, problem)


def _advice(example: Example, seen: Observation) -> Phrase | str:
    if "..." in example.want and not example.flags & doctest.ELLIPSIS and not example.exception:
        return Phrase("example.advice.ellipsis")
    if seen.raised and seen.raised.kind == "FileNotFoundError":
        return Phrase("reference.advice.file")
    if seen.draws:
        return Phrase("example.advice.seed")
    if seen.ran_out_of_input:
        return Phrase("example.advice.console")
    if isinstance(seen.value, float) and "." in example.want:
        return Phrase("example.advice.tolerance")
    return Phrase("clock.other-day", moment=day_in_words(example.today)) if example.today else ""


def _same_value(want: str, seen: Observation, how: Standard) -> bool:
    """Whether the example spells the same value in another way, as `{2, 1}` for `{1, 2}`."""
    if not want.startswith(seen.printed):
        return False
    try:
        stated = ast.literal_eval(want.removeprefix(seen.printed).strip())
        return not difference(stated, seen.value, how.values)
    except (ValueError, SyntaxError, TypeError):
        return False
