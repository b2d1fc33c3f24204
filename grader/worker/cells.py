"""Runs a notebook as a program."""

from bisect import bisect
from functools import cache
from itertools import groupby
from types import CodeType

from grader.worker.console import Console
from grader.worker.libraries.figures import Figures
from grader.worker.libraries.notebooks import execute
from grader.worker.program import Program


def run_cells(
    program: Program, module: str, console: Console, figures: Figures
) -> Exception | None:
    """Gives the first error of a cell that had not yet asked or printed: the run went on."""
    program.start_afresh(module)
    first: Exception | None = None
    for code in _compiled_cells(program):
        used = console.used
        try:
            execute(code, program.namespace)
        except Exception as error:
            if first and isinstance(error, NameError):
                error = first  # What that cell was to define is missed now.
            if console.used != used or isinstance(error, MemoryError):
                raise error from None
            first = first or error
        figures.show()  # As a notebook does below each cell.
    return first


@cache
def _compiled_cells(program: Program) -> list[CodeType]:
    file = program.entry
    starts = program.cells[file]
    cells = groupby(program.tree_of(file).body, lambda statement: bisect(starts, statement.lineno))
    return [program.compile_part(list(statements), file) for _, statements in cells]
