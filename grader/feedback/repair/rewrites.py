"""Edits for a teacher to see, which the search for one edit of one line does not make."""

import ast
import re
import sys
from collections.abc import Iterator

from grader.course.diagnosis import Diagnosis
from grader.course.model import MAIN
from grader.feedback.cause import look_alike
from grader.feedback.ranking import Finding
from grader.judge.outline import (
    Definition,
    Function,
    Outline,
    compiles,
    first_line,
    gives_value,
    names_in,
    nodes_in,
    parse,
)
from grader.script.values import show

_LONGEST_ANSWER = 20


def with_forgotten_case(finding: Finding, source: str) -> Iterator[str]:
    """With one line added, for a function that gives no answer: at its end, or for empty input."""
    function, failure = Outline(source).definitions.get(finding.check.target), finding.failure
    if not isinstance(function, Function) or not (failure.expected and failure.observed):
        return
    answer, seen, lines = show(failure.expected[-1].value), failure.observed[-1], source.split("\n")
    if len(answer) > _LONGEST_ANSWER or function.body[0].lineno == function.lineno:
        return
    names, first = [arg.arg for arg in function.args.args], _first_line(function.body[0]) - 1
    margin, last = lines[first][: function.body[0].col_offset], function.end_lineno
    added = [(first, f"if not {name}: return {answer}") for name in names]
    if seen.value is None and not seen.raised:
        added[:0] = [
            (last or 0, f"return {value}") for value in (answer, *map("len({})".format, names))
        ]
    for at, line in added:
        yield "\n".join([*lines[:at], margin + line, *lines[at:]])


def without_added_brackets(source: str, edited: str) -> str:
    """An edit puts brackets around what it changes, which are seldom needed."""
    differing = (
        at for at, pair in enumerate(zip(source, edited, strict=False)) if len({*pair}) > 1
    )
    start = edited.find("(", next(differing, len(edited)))
    if start < 0 or not compiles(edited):
        return edited
    meant = ast.dump(parse(edited))
    for end in re.finditer(r"\)", edited[start:].partition("\n")[0]):
        bare = (
            edited[:start] + edited[start + 1 : start + end.start()] + edited[start + end.end() :]
        )
        if compiles(bare) and ast.dump(parse(bare)) == meant:
            return bare
    return edited


def without_slip(finding: Finding, outline: Outline, source: str) -> str:
    """Mends a forgotten import, `f` or `return self`, a misspelled name, or a printed answer."""
    target, lines = finding.check.target, source.split("\n")
    raised = finding.failure.observed[-1].raised if finding.failure.observed else None
    missing = raised and raised.kind == "NameError" and re.search(r"'(\w+)'", raised.message)
    if missing and missing[1] in sys.stdlib_module_names and missing[1] != target:
        return f"import {missing[1]}\n{source}"
    if finding.cause.diagnosis is Diagnosis.MISSING_NAME:
        if target not in outline.definitions and (name := look_alike(target, outline.definitions)):
            return re.sub(rf"\b{name}\b", target, source)
    if finding.failure.lines and "{" in (finding.failure.lines[1] or ""):
        return re.sub(r"""(?<![\w"'}])(?=(["'])[^"'\n]*\{\w[^"'\n]*\1)""", "f", source)
    if finding.cause.diagnosis is Diagnosis.INPLACE_RETURNS_NONE:
        methods = Outline(source).methods(target).values()
        in_place = (
            method for method in methods if re.fullmatch("__i(?!nit|ter)\\w+__", method.name)
        )
        for method in reversed([function for function in in_place if not gives_value(function)]):
            lines.insert(method.end_lineno or 0, " " * method.body[0].col_offset + "return self")
    function = Outline(source).definitions.get(target)
    if finding.cause.diagnosis is Diagnosis.PRINTS_INSTEAD_OF_RETURNS and function:
        for node in (node for node in nodes_in([function]) if isinstance(node, ast.Expr)):
            line = lines[node.lineno - 1]
            lines[node.lineno - 1] = re.sub(r"(^\s*|: +)print *\(", r"\1return (", line)
    return "\n".join(lines)


def with_helpers(source: str, reference: str, helpers: tuple[str, ...]) -> str:
    """The reference's, with the imports, constants and functions of it that the student lacks."""
    own, theirs = Outline(source), Outline(reference)
    lines, right = source.split("\n"), reference.split("\n")

    def text_of(node: ast.stmt) -> list[str]:
        return right[_first_line(node) - 1 : node.end_lineno]

    replaced = [node for node in own.tree.body if getattr(node, "name", MAIN) in helpers]
    for node in reversed(replaced):
        assert isinstance(node, Definition)
        lines[_first_line(node) - 1 : node.end_lineno] = text_of(theirs.definitions[node.name])
    lacking = set(helpers).union(*map(theirs.named_by, helpers)) - set(own.names())
    added = [line for node in theirs.tree.body if _binds(node) & lacking for line in text_of(node)]
    return "\n".join([*added, *lines])


def _first_line(node: ast.stmt) -> int:
    return first_line(node) if isinstance(node, Function) else node.lineno


def _binds(node: ast.stmt) -> set[str]:
    match node:
        case ast.Import(names) | ast.ImportFrom(_, names):
            return {alias.asname or alias.name.partition(".")[0] for alias in names}
        case ast.Assign(targets, value) if "input" not in names_in([value]):
            return names_in(targets)
    return {node.name} if isinstance(node, Definition) else set()
