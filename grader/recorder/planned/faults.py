"""Plans a check of a student's tests: the faulty versions that the reference's tests catch."""

import ast
import difflib
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path

from grader.course.decoding import read_text
from grader.course.errors import CourseError
from grader.course.native.references import faulty_versions
from grader.course.visible import clipped
from grader.judge.outline import Outline, parse
from grader.judge.planned.faults import Fault, Tester, Testing
from grader.recorder.mutants.changes import Change, Changes, all_changes
from grader.recorder.mutants.mutants import mutants_of
from grader.recorder.planned import Brief
from grader.script.steps import file_of
from grader.search.mutations import changed
from grader.words import Phrase

_MOST_MUTANTS, _MOST_BYTES, _LINES_SHOWN, _FREE_SHOWN = 150, 50_000, 8, 5
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_DESCRIPTION = r"(?im)^#\s*(fault|fout)\s*:\s*(.+)"
_LANGUAGES = {"fault": "en", "fout": "nl"}


def planned(brief: Brief) -> tuple[object, list[Phrase]]:
    module, reference = brief.check.target, brief.reference
    path = brief.exercise.folder / file_of(module)
    if file_of(module) == reference.submission.entry:
        raise brief.fault("faults.own-file", file=file_of(module))
    if len(right := _parsed(path)) > _MOST_BYTES:
        raise brief.fault("faults.too-large", most=_MOST_BYTES // 1000)
    mutants = [
        Fault(mutant.source, mutant.line, mutant.before, mutant.after, {})
        for mutant in mutants_of(right, _changes)
    ]
    mutants = mutants[:: len(mutants) // _MOST_MUTANTS + 1]
    with Tester(module, reference.runner) as tester:
        seeds = range(3 if Outline(right).imports("random") or reference.may_draw else 1)
        room = max(_passed(tester.on(right, seed=seed), brief).room for seed in seeds)
        faults = [
            _added(version, right, tester, room)
            for version in faulty_versions(brief.exercise, module)
        ]
        runs = [[tester.on(mutant.source, room, seed) for seed in seeds] for mutant in mutants]
        _passed(tester.on(right), brief)
    caught = [
        (mutant, run[0])
        for mutant, run in zip(mutants, runs, strict=True)
        if all(map(_catches, run))
    ]
    if not faults and all(run.trouble and run.trouble.in_module for _, run in caught):
        raise reference.error_at(None, Phrase("faults.catches-nothing", module=file_of(module)))
    free = [
        Phrase("faults.free", line=mutant.line, after=" ".join(mutant.after))
        for mutant, run in zip(mutants, runs, strict=True)
        if not all(map(_catches, run))
    ]
    counts = {"caught": len(caught), "total": len(mutants), "added": len(faults)}
    note = Phrase("faults.note", check=brief.check.name, **counts)
    return [right, [*(mutant for mutant, _ in caught), *faults]], [note, *free[:_FREE_SHOWN]]


def _changes(node: ast.AST, above: Sequence[ast.AST]) -> Changes:
    """Mistakes that any test of that part notices, whichever values it takes."""
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from _other_numbers(node, above)
        return
    for change, other in all_changes(node, above):
        if not _takes_luck(node, above, change, other):
            yield change, other
    match node:
        case ast.Raise() if any(isinstance(outer, ast.FunctionDef) for outer in above):
            yield Change.SLIP, ast.Return(ast.Constant(None))
        case ast.Return(ast.Compare() | ast.BoolOp() | ast.UnaryOp() | ast.Call()):
            yield Change.SLIP, ast.Return(ast.Constant(True))
        case ast.AugAssign(target, _, value):
            yield Change.SLIP, ast.Assign([target], value, lineno=node.lineno)
        # The other end of a stack or a queue.
        case ast.Call(ast.Attribute(_, "pop"), [] | [ast.Constant(0)] as given):
            yield Change.SLIP, changed(node, args=[] if given else [ast.Constant(0)])
        case ast.Call(ast.Attribute(_, "append") as method, [item]):
            at_front = changed(method, attr="insert")
            yield Change.SLIP, changed(node, func=at_front, args=[ast.Constant(0), item])
        case ast.Attribute(_, "popleft" | "appendleft" as name):
            yield Change.SLIP, changed(node, attr=name.removesuffix("left"))


def _other_numbers(number: ast.Constant, above: Sequence[ast.AST]) -> Changes:
    """A small one is forgotten, and a large one is far off: one more may seldom show.

    A threshold stays, since only a value in between shows that it has moved. The other changes of
    its line ask for the threshold itself, and for a value on each side.
    """
    around = above[-2] if isinstance(above[-1], ast.UnaryOp) else above[-1]
    if not any(isinstance(sign, _ORDERINGS) for sign in getattr(around, "ops", ())):
        match number.value:
            case int(value):
                yield Change.SLIP, ast.Constant(2 * value + 1 if value > 2 else abs(value - 1))
            case _:
                yield from all_changes(number, above)


def _takes_luck(node: ast.AST, above: Sequence[ast.AST], change: Change, other: ast.AST) -> bool:
    """Whether a right test may miss it, by its values or by how it asserts."""
    parent = above[-1]
    match node, other:
        case _, ast.Subscript() if change in (Change.CALL, Change.ROUNDS):
            return True  # It takes the first or the last item.
        case ast.Return(ast.Constant(False | 0 | "")), ast.Pass():
            return True  # `assert not` takes None as well.
        case ast.Assign([ast.Attribute(_, name)], ast.Name()), ast.Pass():
            # Of an argument that is only stored, a statement seldom says under which name.
            return sum(getattr(part, "attr", "") == name for part in ast.walk(above[0])) == 1
        # Python may raise the same a line later. The `return` below asks for this exception.
        case ast.Raise(), ast.Pass():
            return True
        case _, ast.Constant(False) if isinstance(parent, ast.If) and node is parent.test:
            return isinstance(parent.body[-1], ast.Raise)
    return change is Change.TIE


def _parsed(path: Path) -> str:
    try:
        parse(source := read_text(path))
    except SyntaxError as error:
        problem = Phrase("course.exception", kind="SyntaxError", message=error.msg)
        raise CourseError(path, error.lineno, problem) from error
    return source


def _catches(run: Testing) -> bool:
    """One that seems to hang may only be slower, which no student's test has to notice."""
    return bool(run.trouble and run.trouble.kind != "OverBudget" and not run.seen.stopped)


def _passed(run: Testing, brief: Brief) -> Testing:
    reference = brief.reference
    reference.refuse_ending((), [run.seen])
    if trouble := run.trouble:
        cause = clipped(" ".join(f"{trouble.kind}: {trouble.message}".split()), 300)
        key = "faults.reference-reads" if trouble.wants_source else "faults.reference-fails"
        problem = Phrase(key, module=file_of(brief.check.target), cause=cause)
        raise reference.error_at(trouble.place, problem)
    return run


def _added(path: Path, right: str, tester: Tester, room: int) -> Fault:
    """A version of the author's, with its first difference."""
    source = _parsed(path)
    if tester.on(source, room).passes:
        raise CourseError(path, None, Phrase("faults.not-caught"))
    words = {_LANGUAGES[word.lower()]: text for word, text in re.findall(_DESCRIPTION, source)}
    old, new = (_lines_of(text) for text in (right, source))
    matcher = difflib.SequenceMatcher(None, list(old.values()), list(new.values()), autojunk=False)
    changes = (change for change in matcher.get_opcodes() if change[0] != "equal")
    tag, start, end, first, last = next(changes, ("replace", 0, 0, 0, 0))
    margin = int(tag != "replace" and start > 0)  # So that neither side is empty.
    before = list(old.values())[start - margin : end][:_LINES_SHOWN]
    after = list(new.values())[first - margin : last][:_LINES_SHOWN]
    shown = textwrap.dedent("\n".join((*before, *after))).split("\n")
    before, after = shown[: len(before)], shown[len(before) :]
    return Fault(source, list(old)[start - margin], before, after, words)


def _lines_of(source: str) -> dict[int, str]:
    """Those with code, by their number."""
    lines = enumerate(source.split("\n"), 1)
    return {number: line.rstrip() for number, line in lines if line.strip()[:1] not in ("", "#")}
