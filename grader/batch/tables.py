"""Reads a table of text as a platform exported it, or as a spreadsheet saved it again."""

import csv
import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.batch.names import composed
from grader.course.decoding import decode
from grader.course.errors import UserError

DELIMITERS = ",;\t|"
_MAX_BYTES = 64 << 20
_MAX_TITLE_ROWS = 30
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    """None is blank, and each is as long as the header."""
    delimiter: str


def read_table(path: Path, known_headers: Callable[[list[str]], int]) -> Table | None:
    """The header is the row with the most known names; None if no row has one."""
    with path.open("rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if data.startswith(_WORKBOOKS):
        raise UserError(f"{path} is a workbook; export or save it as CSV")
    if len(data) > _MAX_BYTES:
        raise UserError(f"{path} is too large for a roster")
    text = composed(decode(data)[0])
    start = text.split("\n", _MAX_TITLE_ROWS)[:_MAX_TITLE_ROWS]
    best, found = (0, 0), None
    for number, line in enumerate(start):
        for delimiter in DELIMITERS:
            cells = next(iter(_rows(line[:100_000].replace("\0", ""), delimiter, path, False)), [])
            if (fit := (known_headers(cells), sum(map(bool, cells)))) > best and fit[0]:
                best, found = fit, (number, delimiter)
    if not found:
        return None
    header, *rows = _rows(text.split("\n", found[0])[-1], found[1], path, True)
    width = max(n for n, cell in enumerate(header, 1) if cell)
    first = next(n for n in range(width) if any(row[n : n + 1] != [""] for row in (header, *rows)))
    for row in rows:
        if any(row[len(header) :]):
            raise UserError(f"{path}: the row of {row[first]} has more cells than the header")
    rows = [(row + [""] * width)[first:width] for row in rows]
    header = header[first:width]
    return Table(header, [row for row in rows if any(row) and row != header], found[1])


def _rows(text: str, delimiter: str, path: Path, whole: bool) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        rows = [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        raise UserError(f"{path} cannot be read as a table: {error}") from error
    if whole and text.count('"') % 2 and any("\n" in cell for cell in rows[-1]):
        raise UserError(f"{path} has a quotation mark that is never closed")
    return [row for row in rows if any(row)]
