"""Causes in a cell or top-level line that the failing step needed.

It was left out, it gave an error, or it gave the name of an answer another value.
"""

import ast
import re
from collections.abc import Iterator
from itertools import dropwhile

from grader.course.diagnosis import Diagnosis
from grader.course.model import MAIN, Check
from grader.feedback.cause import IN_PLACE_METHODS, Cause, Facts
from grader.feedback.causes import syntax
from grader.feedback.causes.names import variables_in
from grader.feedback.places import in_words
from grader.judge.failure import Failure, Mismatch
from grader.judge.outline import Definition, Function, names_in, place_of
from grader.script.effects import effects_of
from grader.script.observations import Place, Raised

_LACKING = re.compile(r"(?:name|has no attribute|cannot import name) '(?:[\w.]+\.)?(\w+)'")
_ANY_NAME = "*"
_DIAGNOSES = {
    Mismatch.VALUE: Diagnosis.WRONG_VALUE,
    Mismatch.RAISED: Diagnosis.WRONG_VALUE,
    Mismatch.TYPE: Diagnosis.WRONG_TYPE,
    Mismatch.ORDER: Diagnosis.WRONG_ORDER,
    Mismatch.OUTPUT: Diagnosis.WRONG_OUTPUT,
}
_PLACEHOLDERS = ("None", "...", "0", "0.0", "''", "[]", "{}", "set()", "NotImplemented")


def diagnose(failure: Failure, check: Check, facts: Facts) -> Cause | None:
    if not facts.verdict.submission.notebooks and not facts.verdict.load_problems:
        return None
    raised = failure.observed[-1].raised
    lacking = _lacking(raised)
    needed = _needed(failure, check, facts)
    return (
        _left_out({*lacking, *needed}, check.target == MAIN and not raised, facts)
        or _failed(lacking, needed, check, facts)
        or (None if raised and raised.place else _set_again(needed, failure, facts))
    )


def _lacking(raised: Raised | None) -> set[str]:
    kinds = {"NameError", "AttributeError", "ImportError"}
    return set(_LACKING.findall(raised.message)) if raised and kinds & {*raised.kinds} else set()


def _needed(failure: Failure, check: Check, facts: Facts) -> set[str]:
    """The top-level names that the failing step reads, itself or through its functions."""
    if check.target == MAIN:
        return facts.outline.uses(MAIN)
    effects = list(map(effects_of, failure.steps))
    own = {name for effect in effects for name in effect.binds}
    needed = {check.target, *(effects[-1].reads - own if effects else ())}
    for statement in facts.outline.code_of(check.target):
        needed |= _globals_read(statement)
    return needed


def _globals_read(node: ast.AST) -> set[str]:
    if isinstance(node, ast.ClassDef):
        return names_in(node.bases).union(*map(_globals_read, node.body))
    local = variables_in([node]) if isinstance(node, Function) else set()
    return names_in([node]) - local


def _left_out(names: set[str], is_main: bool, facts: Facts) -> Cause | None:
    """A cell that defines one of these names, or is part of the main program."""
    outline = facts.outline
    acting = {"print", "input"}
    acting |= {name for name in outline.definitions if outline.named_by(name) & acting}
    for cell, problem in facts.verdict.submission.broken_cells():
        if any(map(cell.defines, names)) or (is_main and any(map(cell.calls, acting))):
            if not cell.magic:
                return syntax.diagnose(problem, facts)
            values = {"magic": cell.magic}
            return Cause(Diagnosis.SYNTAX_ERROR, "notebook.left-out", values, problem.place)
    return None


def _failed(lacking: set[str], needed: set[str], check: Check, facts: Facts) -> Cause | None:
    """The first of the errors that led to this one. A run of the main program meets it itself."""
    cause, wanted = None, {*lacking, *needed}
    problems = [] if check.target == MAIN else facts.verdict.load_problems
    for raised in filter(None, (problem.raised for problem in reversed(problems))):
        for statement in _statements_behind(raised.place, facts):
            if not cause and isinstance(statement, Definition | ast.Import | ast.ImportFrom):
                continue  # A missing function or module has words of its own.
            changed = _changed_by(statement)
            if names := wanted & changed or (lacking if _ANY_NAME in changed else set()):
                name = cause.values["name"] if cause else min(names)
                values = {"name": name, "error": f"{raised.kind}: {raised.message}"}
                cause = Cause(Diagnosis.EXCEPTION, "notebook.failed", values, raised.place)
                wanted = lacking = _lacking(raised)
    return cause


def _statements_behind(place: Place | None, facts: Facts) -> Iterator[ast.stmt]:
    """The top-level statement at this place; in a function, those that call that function."""
    tree = place and facts.outline.trees.get(place.file)
    body = tree.body if tree else []
    for node in body:
        if place and node.lineno <= place.line <= (node.end_lineno or 0):
            if not isinstance(node, Function) or place.line == node.lineno:
                yield node
                return
            for other in body:
                called = set() if isinstance(other, Definition) else names_in([other])
                if node.name in called.union(*map(facts.outline.uses, called - {MAIN})):
                    yield other


def _changed_by(statement: ast.stmt) -> set[str]:
    """The names that a top-level statement binds, deletes or changes in place."""
    names: set[str] = set()
    nodes: list[ast.AST] = [statement]
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
            case ast.Name(name, context) | ast.Subscript(ast.Name(name), _, context):
                names |= set() if isinstance(context, ast.Load) else {name}
            case ast.Attribute(ast.Name(name), method) if method in IN_PLACE_METHODS:
                names.add(name)
            case ast.Attribute(_, "run_file"):
                names.add(_ANY_NAME)
            case _ if not isinstance(node, ast.Lambda | ast.comprehension):
                nodes += ast.iter_child_nodes(node)
    return names


def _set_again(needed: set[str], failure: Failure, facts: Facts) -> Cause | None:
    """A name that two cells give a value. A placeholder or an empty start is no value."""
    submission = facts.verdict.submission
    notebook = submission.notebooks.get(submission.entry)
    if not notebook or not (diagnosis := _DIAGNOSES.get(failure.mismatch)):
        return None
    changes = [(node, _changed_by(node)) for node in facts.outline.trees[""].body]
    for name in sorted(needed):
        setters = list(
            dropwhile(_is_placeholder, (node for node, names in changes if name in names))
        )
        if len(setters) > 1 and _replaces(last := setters[-1], first := setters[0]):
            earlier = facts.locate(place_of(first))
            if earlier and any(first.lineno < cell.start <= last.lineno for cell in notebook.cells):
                values = {"name": name, "earlier": in_words(earlier, facts.language)}
                return Cause(diagnosis, "notebook.set-again", values, place_of(last))
    return None


def _replaces(later: ast.stmt, first: ast.stmt) -> bool:
    """A function outlives plain data of its name, and a second `def` has a clue of its own."""
    if not isinstance(first, Definition):
        return isinstance(first, ast.Assign | ast.AnnAssign)
    value = later.value if isinstance(later, ast.Assign) else later
    return isinstance(value, ast.Lambda | ast.ImportFrom)


def _is_placeholder(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and ast.unparse(node.value) in _PLACEHOLDERS
