"""Copies of a reference with one change each, in which all other lines stay as written."""

import ast
import contextlib
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from grader.course.model import MAIN
from grader.course.work.submission import Submission
from grader.judge.outline import Definition, names_in, parse
from grader.recorder.mutants.changes import Change, Changes, slips
from grader.script.requests import Probe, Request
from grader.script.steps import module_name

# Annotations do nothing, and what an exception says is graded only where an example shows it.
_UNGRADED_FIELDS = ("annotation", "returns", "type_params", "msg", "exc", "cause", "pattern")
_LEAST_LINES, _TIMES_THE_REFERENCE = 5000, 10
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
    change: Change = Change.SLIP
    branch: tuple[ast.stmt, ...] = ()
    """For a change in the test of an `if`: its body."""


class _Slot(NamedTuple):
    """Where a node hangs in its tree."""

    above: tuple[ast.AST, ...]
    field: str
    position: int | None

    @property
    def scope(self) -> tuple[str, ...]:
        return tuple(node.name for node in self.above if isinstance(node, Definition))

    @property
    def f_string(self) -> ast.JoinedStr | None:
        """The outermost one around the node: positions inside it cannot be trusted before 3.12."""
        return next((node for node in self.above if isinstance(node, ast.JoinedStr)), None)

    def put(self, node: ast.AST) -> None:
        if self.position is None:
            setattr(self.above[-1], self.field, node)
        else:
            getattr(self.above[-1], self.field)[self.position] = node


Changer = Callable[[ast.AST, Sequence[ast.AST]], Changes]


def fused(request: Request, lines: int) -> Request:
    """For a mutant, where the reference runs this many lines. A loop ends alike everywhere."""
    fuse = Probe("fuse", (str(max(_LEAST_LINES, _TIMES_THE_REFERENCE * lines)),))
    return request._replace(probes=(*request.probes, fuse))


def mutants_in(
    reference: Submission, changes: Changer = slips, names: Collection[str] | None = None
) -> list[Mutant]:
    """Of each of its files, or only of the definitions with these names.

    A scope outside the entry point begins with its module's name.
    """
    found = mutants_of(reference.source, changes, names)
    for file, source in reference.sources.items():
        for mutant in mutants_of(source, changes, names) if file != reference.entry else ():
            found.append(mutant._replace(file=file, scope=f"{module_name(file)}.{mutant.scope}"))
    return found


def mutants_of(
    source: str, changes: Changer = slips, names: Collection[str] | None = None
) -> list[Mutant]:
    """In the order of their lines, and no two with the same meaning."""
    tree = parse(source)
    found: list[Mutant] = []
    seen: set[tuple[int, str]] = set()
    for node, slot in list(_nodes((tree,))):
        if names is not None and (*slot.scope, MAIN)[0] not in names:
            continue
        # Only the statement is compared, so that the work grows in step with the reference.
        statement = next(part for part in (*slot.above, node)[::-1] if isinstance(part, ast.stmt))
        seen.add((id(statement), ast.dump(statement)))
        for change, replacement in list(changes(node, slot.above)):
            slot.put(replacement)
            meaning = id(statement), ast.dump(replacement if node is statement else statement)
            slot.put(node)
            if meaning not in seen:
                seen.add(meaning)
                branch = statement.body if isinstance(statement, ast.If) else ()
                written = _written(source, node, replacement, slot)
                found += (
                    mutant._replace(change=change, branch=tuple(branch)) for mutant in written
                )
    return sorted(found, key=lambda mutant: mutant.line)


def _nodes(above: tuple[ast.AST, ...]) -> Iterator[tuple[ast.AST, _Slot]]:
    for field, value in ast.iter_fields(above[-1]):
        for position, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(node, ast.AST) and field not in ("ctx", "op", "ops"):
                if not (_is_ungraded(node, field) or _is_style(node, above[-1])):
                    yield node, _Slot(above, field, position)
                    yield from _nodes((*above, node))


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


def _written(source: str, node: ast.AST, replacement: ast.AST, slot: _Slot) -> Iterator[Mutant]:
    """Nothing if the text cannot be made to say what the changed tree says."""
    span: Any = slot.f_string or node
    lines = source.split("\n")
    first, last = span.lineno - 1, span.end_lineno
    old = "\n".join(lines[first:last])
    head = lines[first].encode()[: span.col_offset].decode()
    tail = lines[last - 1].encode()[span.end_col_offset :].decode()
    segment = old[len(head) : len(old) - len(tail)]
    top: Any = (*slot.above, node)[1]
    start = min(part.lineno for part in (top, *getattr(top, "decorator_list", ()))) - 1
    slot.put(replacement)
    meaning = ast.dump(replacement if top is node else top)
    spellings = list(_spellings(segment, node, replacement, slot.f_string))
    slot.put(node)
    for spelling in spellings:
        indentation = head if head.isspace() else ""
        new = head + spelling.replace("\n", f"\n{indentation}") + tail
        with contextlib.suppress(SyntaxError):
            part = parse("\n".join([*lines[start:first], new, *lines[last : top.end_lineno]]))
            if meaning in map(ast.dump, part.body):
                whole = "\n".join([*lines[:first], new, *lines[last:]])
                scope = ".".join(slot.scope) or MAIN
                yield Mutant(whole, scope, span.lineno, _stripped(old), _stripped(new))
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
