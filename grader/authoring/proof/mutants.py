"""Copies of a reference with one slip each, in which all other lines stay as they were written."""

import ast
import contextlib
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.course.model import MAIN
from grader.course.work.submission import Submission
from grader.judge.outline import Definition, names_in, parse
from grader.script.steps import module_name
from grader.search import mutations

# Annotations do nothing, and what an exception says is graded only where an example shows it.
_UNGRADED_FIELDS = ("annotation", "returns", "type_params", "msg", "exc", "cause", "pattern")
_UNGRADED_KEYWORDS = ("encoding", "newline", "flush", "strict")
_PLOTTING = r"plt|fig(ure)?|ax(es|is|\d)?"
_STYLE_CALLS = ("show", "close", "tight_layout", "grid", "xlim", "ylim", "set_xlim", "set_ylim")
_STYLE_KEYWORDS = (
    *("alpha", "color", "dpi", "edgecolor", "figsize", "fontsize", "linewidth", "loc", "marker"),
    *("rotation", "ensure_ascii", "indent", "sort_keys"),
)


class Mutant(NamedTuple):
    source: str
    scope: str
    """The function or method that was changed; "main" for the top level."""
    line: int
    before: tuple[str, ...]
    """The lines that were changed, without their indentation."""
    after: tuple[str, ...]
    file: str = ""
    """Empty for the entry point."""


class _Slot(NamedTuple):
    """Where a node hangs in its tree."""

    parent: ast.AST
    field: str
    position: int | None
    scope: tuple[str, ...]
    f_string: ast.JoinedStr | None
    """The outermost one around the node: positions inside it cannot be trusted before 3.12."""
    in_format: bool

    def put(self, node: ast.AST) -> None:
        if self.position is None:
            setattr(self.parent, self.field, node)
        else:
            getattr(self.parent, self.field)[self.position] = node


def mutants_in(reference: Submission) -> list[Mutant]:
    """Of each of its files. A scope outside the entry point begins with its module's name."""
    found = mutants_of(reference.source)
    for file, source in reference.sources.items():
        for mutant in mutants_of(source) if file != reference.entry else ():
            found.append(mutant._replace(file=file, scope=f"{module_name(file)}.{mutant.scope}"))
    return found


def mutants_of(source: str) -> list[Mutant]:
    """In the order of their lines, and no two with the same meaning."""
    tree = parse(source)
    seen = {ast.dump(tree)}
    found: list[Mutant] = []
    for node, slot in list(_nodes(tree, _Slot(tree, "", None, (), None, False))):
        for replacement in _replacements(node, slot):
            slot.put(replacement)
            if (meaning := ast.dump(tree)) not in seen:
                seen.add(meaning)
                found += _written(source, node, replacement, slot, meaning)
            slot.put(node)
    return sorted(found, key=lambda mutant: mutant.line)


def _nodes(parent: ast.AST, outer: _Slot) -> Iterator[tuple[ast.AST, _Slot]]:
    scope = (*outer.scope, parent.name) if isinstance(parent, Definition) else outer.scope
    f_string = outer.f_string or (parent if isinstance(parent, ast.JoinedStr) else None)
    for field, value in ast.iter_fields(parent):
        in_format = field == "format_spec" or (outer.in_format and field == "values")
        for position, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(node, ast.AST) and not (
                _is_ungraded(node, field) or _is_style(node, parent)
            ):
                slot = _Slot(parent, field, position, scope, f_string, in_format)
                yield node, slot
                yield from _nodes(node, slot)


def _is_ungraded(node: ast.AST, field: str) -> bool:
    match node:
        case ast.Expr(ast.Constant()):
            return True
        case ast.keyword(name):
            return name in _UNGRADED_KEYWORDS
    return field in _UNGRADED_FIELDS or (field == "test" and "__name__" in names_in([node]))


def _is_style(node: ast.AST, parent: ast.AST) -> bool:
    """Whether it only says how a figure or a JSON file looks."""
    match node, parent:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), name))), _:
            return bool(re.fullmatch(_PLOTTING, owner)) and name in _STYLE_CALLS
        case ast.keyword(name), ast.Call(ast.Attribute(ast.Name(owner))):
            return bool(re.fullmatch(f"{_PLOTTING}|json", owner)) and name in _STYLE_KEYWORDS
    return False


def _replacements(node: ast.AST, slot: _Slot) -> list[ast.AST]:
    if slot.in_format and isinstance(node, ast.Constant):
        return list(mutations.format_specifications(node))
    found = list(mutations.replacements(node))
    decides = slot.field == "test" and isinstance(slot.parent, ast.If | ast.IfExp)
    return [*found, *mutations.conditions()] if decides or slot.field == "ifs" else found


def _written(
    source: str, node: ast.AST, replacement: ast.AST, slot: _Slot, meaning: str
) -> Iterator[Mutant]:
    """Nothing if the text cannot be made to say what the changed tree says."""
    span: Any = slot.f_string or node
    lines = source.split("\n")
    first, last = span.lineno - 1, span.end_lineno
    old = "\n".join(lines[first:last])
    head = lines[first].encode()[: span.col_offset].decode()
    tail = lines[last - 1].encode()[span.end_col_offset :].decode()
    segment = old[len(head) : len(old) - len(tail)]
    for spelling in _spellings(segment, node, replacement, slot.f_string):
        new = head + spelling + tail
        candidate = "\n".join([*lines[:first], new, *lines[last:]])
        with contextlib.suppress(SyntaxError):
            if ast.dump(parse(candidate)) == meaning:
                scope = ".".join(slot.scope) or MAIN
                yield Mutant(candidate, scope, span.lineno, _stripped(old), _stripped(new))
                return


def _spellings(
    segment: str, node: ast.AST, replacement: ast.AST, f_string: ast.AST | None
) -> Iterator[str]:
    """Nearest to the author's own writing first, so that a diff shows the slip and no more."""
    with contextlib.suppress(ValueError):  # Before 3.12, not every f-string can be written.
        if f_string:
            old, new = _bare_text(node), _bare_text(replacement)
            for found in re.finditer(re.escape(old), segment):
                yield segment[: found.start()] + new + segment[found.end() :]
        text = ast.unparse(f_string or replacement)
        if '"' in segment and '"' not in text:
            yield text.replace("'", '"')
        yield text
        yield f"({text})"


def _bare_text(node: ast.AST) -> str:
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return ast.unparse(node)[1:-1] if is_text else ast.unparse(node)


def _stripped(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split("\n"))))
