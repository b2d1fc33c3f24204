"""A notebook as a program: its code cells in order, with a map back to them."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from grader.course.work import exports, ipython
from grader.script.observations import Place
from grader.script.requests import SyntaxProblem

_NOTEBOOK = r'\s*(<{7}.*\s*)?\{\s*(<{7}.*\s*)?"(cells|metadata|nbformat(_minor)?|worksheets)"\s*:'
_FUTURE = r"(?m)^from[ \t]+__future__[ \t]+import[ \t]+[\w, ]+"
_PROMPT = r"(?m)^(?:>>>|In \[\d*\]:) ?"
_BOUND = r"(?m)^[ \t]*(?:async +)?(?:def|class)[ \t]+(\w+)|^([\w, ]+)(?::.*)?=(?!=)|^%%\w+ (.*)"
_IMPORTED = r"(?m)^(?:from[ \t]+\S+[ \t]+)?import[ \t]+(.*)"


class Cell(NamedTuple):
    number: int | None
    """Its position among all cells, text included. None in a notebook that was saved as `.py`."""
    lines: tuple[str, ...]
    """As they were written."""
    first: int = 1
    """The number that an editor shows at the first of those."""
    start: int = 0
    """The line of the program at which it begins."""
    problem: SyntaxProblem | None = None
    """Why it is left out. The place is a line of the program."""
    magic: str = ""
    """The cell magic for which it is left out, if it is for one."""

    def defines(self, name: str) -> bool:
        """Read without the parser, which a broken cell defeats."""
        text = re.sub(_PROMPT, "", "\n".join(self.lines))
        bound = [*re.findall(_IMPORTED, text), *map(" ".join, re.findall(_BOUND, text))]
        return name in re.findall(r"\w+", " ".join(bound))

    def calls(self, name: str) -> bool:
        """Outside any function that it defines."""
        text = re.sub(r"(?m)#.*|^(?:def|class) .*(?:\n(?:[ \t].*)?$)*", "", "\n".join(self.lines))
        return name in re.findall(r"\b(\w+)[ \t]*[('\"]", text)


class PythonFile(NamedTuple):
    source: str
    cells: tuple[Cell, ...] = ()
    """Those that it is made of, if any."""


class UnreadableError(Exception):
    """Its text says what the file is instead of Python."""


def is_notebook(text: str) -> bool:
    """Also one that is damaged. No program begins like this."""
    return text.lstrip()[:1] in ("{", "<") and bool(re.match(_NOTEBOOK, text))


def python_in(text: str, own_name: str, most: int) -> dict[str, PythonFile]:
    """The text under `own_name`, and each module that a `%%writefile` cell makes.

    Raises UnreadableError for a damaged notebook, and for over `most` characters of code.
    """
    cells = _saved_cells(text) if is_notebook(text) else list(_exported_cells(text))
    if not cells and not is_notebook(text):
        return {own_name: PythonFile(text)}
    if sum(len(typed) + 1 for _, typed in cells) > most:
        raise UnreadableError("large")
    parts: dict[str, list[tuple[Cell, ipython.Translation]]] = {own_name: []}
    for cell, typed in cells:
        if found := ipython.translate(typed, own_name):
            name = found.file or own_name
            if name != own_name and not found.appends:
                parts[name] = []
            parts.setdefault(name, []).append((cell, found))
    return {name: _joined(own) for name, own in parts.items()}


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


def _joined(parts: Iterable[tuple[Cell, ipython.Translation]]) -> PythonFile:
    """A comment with its number stands above each cell."""
    lines, cells, futures = [""], [], []
    for cell, (python, problem, magic, *_) in parts:
        lines.append(f"# [{cell.number or ' '}]")
        start = len(lines) + 1
        if problem and problem.place:
            python = "\n".join(f"# {line}".replace("\0", "") for line in cell.lines)
            line = min(problem.place.line, len(cell.lines))
            problem = problem._replace(place=Place(start + line - 1))
        # Any cell may begin with one of these, and a file only once.
        futures += re.findall(_FUTURE, python)
        lines += re.sub(_FUTURE, "pass", python).split("\n")
        cells.append(cell._replace(start=start, problem=problem, magic=magic))
    lines[0] = "; ".join(futures)
    return PythonFile("\n".join(lines) + "\n", tuple(cells))
