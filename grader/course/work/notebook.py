"""A notebook as a program: its code cells in order, with a map back to them."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any

from grader.course.work import exports, ipython
from grader.course.work.project import tree_of
from grader.course.work.submission import MAX_BYTES, Cell, PythonFile, UnreadableError
from grader.script.observations import Place

_FUTURE = r"(?m)^from[ \t]+__future__[ \t]+import[ \t]+[\w, ]+"
_KEEPS_OUTPUT = (
    "if _shown is not None and globals().get('_') is globals().get('_kept'): _ = _kept = _shown"
)
"""As IPython does, until the notebook gives `_` a value of its own."""


def python_in(text: str, own_name: str, is_json: bool) -> dict[str, PythonFile]:
    """The text under `own_name`, and each module that a `%%writefile` cell makes.

    Raises UnreadableError for a damaged notebook, and for too much code.
    """
    cells = _saved_cells(text) if is_json else list(_exported_cells(text))
    if not cells and not is_json:
        return {own_name: PythonFile(text)}
    if sum(len(typed) + 1 for _, typed in cells) > MAX_BYTES:
        raise UnreadableError("large")
    parts: dict[str, list[tuple[Cell, ipython.Translation]]] = {own_name: []}
    for cell, typed in cells:
        if found := ipython.translate(typed, own_name):
            name = found.file or own_name
            if name != own_name and not found.appends:
                parts[name] = []
            parts.setdefault(name, []).append((cell, found))
    return {name: _joined(pieces) for name, pieces in parts.items()}


def _saved_cells(text: str) -> list[tuple[Cell, str]]:
    try:
        notebook = json.loads(text)
        sheets = notebook.get("worksheets") or [notebook]  # Before version 4, cells lay in these.
        cells = enumerate((cell for sheet in sheets for cell in sheet["cells"]), 1)
        code = [(number, _text_of(cell)) for number, cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UnreadableError("conflict" if re.search("(?m)^<{7}", text) else "notebook") from error
    return [(Cell(number, tuple(typed.split("\n"))), typed) for number, typed in code]


def _text_of(cell: dict[str, Any]) -> str:
    text = "".join(cell.get("source") or cell.get("input") or "")
    return re.sub(r"\r\n?", "\n", text).encode("utf-8", "replace").decode()


def _exported_cells(text: str) -> Iterator[tuple[Cell, str]]:
    first = 1
    for written, typed in exports.cells_in(text):
        lines = tuple(written.removesuffix("\n").split("\n"))
        yield Cell(None, lines, first), typed.removesuffix("\n")
        first += len(lines)


def _joined(parts: list[tuple[Cell, ipython.Translation]]) -> PythonFile:
    """A comment with its number stands above each cell."""
    lines, cells, futures = [""], [], []
    reads_output = any(_reads_output(found.python) for _, found in parts)
    for cell, (python, problem, magic, *_) in parts:
        lines.append(f"# [{cell.number or ' '}]")
        start = len(lines) + 1
        if problem and problem.place:
            python = "\n".join(f"# {line}".replace("\0", "") for line in cell.lines)
            line = min(problem.place.line, len(cell.lines))
            problem = problem._replace(place=Place(start + line - 1))
        elif reads_output:
            python = _keeping_output(python)
        # Any cell may begin with one of these, and a file only once.
        futures += re.findall(_FUTURE, python)
        lines += re.sub(_FUTURE, "pass", python).split("\n")
        cells.append(cell._replace(start=start, problem=problem, magic=magic))
    lines[0] = "; ".join(futures)
    return PythonFile("\n".join(lines) + "\n", tuple(cells))


def _reads_output(python: str) -> bool:
    names = (node for node in ast.walk(tree_of(python)) if isinstance(node, ast.Name))
    return any(name.id == "_" and isinstance(name.ctx, ast.Load) for name in names)


def _keeping_output(python: str) -> str:
    """The value that a cell shows becomes `_`. A `;` at its end hides it."""
    *_, last = tree_of(python).body or [ast.Pass()]
    if not isinstance(last, ast.Expr) or python.rstrip().endswith(";"):
        return python
    lines = python.encode().split(b"\n")
    line = lines[last.lineno - 1]
    lines[last.lineno - 1] = line[: last.col_offset] + b"_shown = " + line[last.col_offset :]
    return b"\n".join([*lines, _KEEPS_OUTPUT.encode()]).decode()
