"""What may hold of a list of rows."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from grader.search.inputs.chance import Chance
from grader.search.inputs.positions import family_of, with_items
from grader.search.inputs.reading import Assume, Mend, Test
from grader.search.inputs.shapes.containers import Collection
from grader.search.inputs.shapes.texts import Texts


def assume_of_table(
    subject: str, row: Collection | Texts, seen: Sequence[Any], assume: Assume
) -> None:
    def outline(width: Callable[[Any, int], int]) -> tuple[Test, Mend]:
        """`width` says how long the row at an index should be."""

        def fits(table: Any) -> bool:
            return all(len(one) == width(table, at) for at, one in enumerate(table))

        def cut(table: Any, chance: Chance) -> Any:
            rows = (row.resized(one, width(table, at), chance) for at, one in enumerate(table))
            return with_items(table, rows)

        return fits, cut

    if not any(len(one) > 1 for one in seen):
        return
    is_rectangle, as_rectangle = outline(lambda table, at: len(table[0]))
    is_triangle, as_triangle = outline(lambda table, at: at + 1)
    _, as_square = outline(lambda table, at: len(table))
    are_letters = all(len(one) <= 1 for table in seen for one in table)
    if isinstance(row, Texts) and (are_letters or not all(map(is_rectangle, seen))):
        return
    if not assume(f"the rows of {subject} are equally long", is_rectangle, as_rectangle):
        if all(map(is_triangle, seen)):
            assume(f"each row of {subject} is one longer than the last", is_triangle, as_triangle)
        return
    is_square = assume(f"{subject} is square", _is_square, as_square)
    cells = [cell for table in seen for one in table for cell in one]
    if isinstance(row, Texts) or not can_be_ordered(cells):
        return
    assume(f"the columns of {subject} are sorted", _columns_rise, _with_rising_columns)
    if is_square:
        assume(f"{subject} is symmetric", _is_symmetric, _mirrored)
        if all(map(_has_empty_diagonal, seen)):
            assume(f"the diagonal of {subject} is 0", _has_empty_diagonal, _with_empty_diagonal)


def can_be_ordered(items: Sequence[Any]) -> bool:
    return set(map(family_of, items)) in ({"number"}, {"text"})


def _is_rectangle(table: Any) -> bool:
    return len(set(map(len, table))) <= 1


def _is_square(table: Any) -> bool:
    return not _is_rectangle(table) or all(len(row) == len(table) for row in table)


def _cells(table: Any) -> list[tuple[int, int]]:
    """Those of a square table; else none."""
    size = len(table) if all(len(row) == len(table) for row in table) else 0
    return [(down, across) for down in range(size) for across in range(size)]


def _with_cells(table: Any, cell: Callable[[int, int], Any]) -> Any:
    rows = enumerate(table)
    return with_items(table, (with_items(r, (cell(y, x) for x in range(len(r)))) for y, r in rows))


def _is_symmetric(table: Any) -> bool:
    return all(table[y][x] == table[x][y] for y, x in _cells(table))


def _mirrored(table: Any, chance: Chance) -> Any:
    return _with_cells(table, lambda y, x: table[min(x, y)][max(x, y)])


def _has_empty_diagonal(table: Any) -> bool:
    return all(table[y][x] == 0 for y, x in _cells(table) if x == y)


def _with_empty_diagonal(table: Any, chance: Chance) -> Any:
    return _with_cells(table, lambda y, x: table[y][x] * (x != y))  # A float stays one.


def _columns_rise(table: Any) -> bool:
    columns = zip(*table, strict=True) if _is_rectangle(table) else ()
    return all(one <= other for column in columns for one, other in pairwise(column))


def _with_rising_columns(table: Any, chance: Chance) -> Any:
    columns = list(map(sorted, zip(*table, strict=True)))
    return _with_cells(table, lambda y, x: columns[x][y])
