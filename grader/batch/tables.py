"""Reads a table of text as a platform exported it, or as a spreadsheet saved it again."""

import csv
import io
from collections.abc import Set
from dataclasses import dataclass

from grader.batch.names import composed, key_of
from grader.course.decoding import decode

MAX_BYTES = 64 << 20
_DELIMITERS = ",;\t|"
_MAX_TITLE_ROWS = 30
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class TableError(Exception):
    """What is wrong, in words that follow the file's name."""


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    """None is blank, and each is as long as the header."""
    delimiter: str

    def records(self) -> list[dict[str, str]]:
        """Each row by the `key_of` of its headers. Of two equal headers the first counts."""
        keys = [key_of(cell) for cell in reversed(self.header)]
        return [dict(zip(keys, reversed(row), strict=True)) for row in self.rows]


def read_table(data: bytes, known: Set[str]) -> Table | None:
    """The header is the row with the most `known` keys; None if no row has one."""
    if data.startswith(_WORKBOOKS):
        raise TableError("is a workbook; export or save it as CSV")
    if len(data) > MAX_BYTES:
        raise TableError("is too large")
    text = composed(decode(data)[0])
    best, found = (0, 0), None
    for number, line in enumerate(text.split("\n", _MAX_TITLE_ROWS)[:_MAX_TITLE_ROWS]):
        for delimiter in _DELIMITERS:
            cells = next(iter(_rows(line[:100_000], delimiter)), [])
            fit = len(known & set(map(key_of, cells))), sum(map(bool, cells))
            if fit[0] and fit > best:
                best, found = fit, (number, delimiter)
    if not found:
        return None
    text = text.split("\n", found[0])[-1]
    header, *rows = _rows(text, found[1])
    if text.count('"') % 2 and any("\n" in cell for row in rows[-1:] for cell in row):
        raise TableError("has a quotation mark that is never closed")
    if overfull := next((row for row in rows if any(row[len(header) :])), None):
        raise TableError(f"has a row with more cells than its header: {found[1].join(overfull)}")
    rows = [row + [""] * (len(header) - len(row)) for row in rows if row != header]
    # A spreadsheet may add empty columns on either side.
    used = [n for n, cell in enumerate(header) if cell or any(row[n] for row in rows)]
    kept = slice(used[0], used[-1] + 1)
    return Table(header[kept], [row[kept] for row in rows], found[1])


def _rows(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        rows = [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        raise TableError(f"cannot be read as a table: {error}") from error
    return [row for row in rows if any(row)]
