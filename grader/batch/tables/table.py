"""Reads a table as a platform exported it, or as a spreadsheet saved it again."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Set
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from grader.batch.errors import StopError
from grader.course.decoding import decode
from grader.report.folding import key_of

MAX_BYTES = 64 << 20
_DELIMITERS = ",;\t|"
_MAX_TITLE_ROWS, _MAX_HEADER_LENGTH = 30, 100_000
_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class _NumberedRow(NamedTuple):
    number: int
    """As an editor or a spreadsheet shows it."""
    cells: list[str]


class Spreadsheet(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    """As they were written. None is blank, and each is as long as the header."""
    numbers: list[int]
    """Of each row, as an editor or a spreadsheet shows it."""
    delimiter: str = ","

    @property
    def keys(self) -> list[str]:
        return [key_of(cell) for cell in self.header]

    def records(self) -> list[dict[str, str]]:
        """Each row, trimmed, by the key of its headers. Of two equal headers the first counts."""
        keys = self.keys[::-1]
        return [dict(zip(keys, map(trimmed, reversed(row)), strict=True)) for row in self.rows]


def trimmed(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip().strip("\u200b\ufeff")


def open_table(path: Path, known: Set[str]) -> Spreadsheet | None:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, IsADirectoryError) as error:
        raise StopError("no-file", path=path) from error
    return read_table(data, known, str(path))


def read_table(data: bytes, known: Set[str], path: str) -> Spreadsheet | None:
    """The header is the row with the most `known` keys; None if no row has one."""
    if len(data) > MAX_BYTES:
        raise StopError("table-too-large", path=path, most=MAX_BYTES >> 20)
    if data.startswith(_OLD_WORKBOOK):
        raise StopError("no-workbook", path=path)
    if data.startswith(_ZIP):
        return _from_workbook(data, known, path)
    try:
        return _from_text(decode(data)[0], known, path)
    except csv.Error as error:
        raise StopError("no-table", path=path, problem=error) from error


def _from_workbook(data: bytes, known: Set[str], path: str) -> Spreadsheet | None:
    # Importing openpyxl would add a tenth of a second to each run, and few have a workbook.
    from grader.batch.tables.workbook import read_sheets

    sheets = {}  # From the header on.
    for title, rows in read_sheets(data, MAX_BYTES, path).items():
        if lines := [
            _NumberedRow(number, row) for number, row in enumerate(rows, 1) if _is_filled(row)
        ]:
            header = max(lines[:_MAX_TITLE_ROWS], key=lambda line: _fit(line.cells, known))
            sheets[title] = lines[lines.index(header) :]
    counts = {title: _fit(lines[0].cells, known)[0] for title, lines in sheets.items()}
    likeliest = [title for title, count in counts.items() if 0 < count == max(counts.values())]
    if len(likeliest) > 1:
        raise StopError("several-sheets", path=path, sheets=", ".join(likeliest))
    return _squared(sheets[likeliest[0]], ",", path) if likeliest else None


def _from_text(text: str, known: Set[str], path: str) -> Spreadsheet | None:
    readings = [
        (_fit(cells, known), start, delimiter)
        for start, line in enumerate(text.split("\n", _MAX_TITLE_ROWS)[:_MAX_TITLE_ROWS])
        for delimiter in _DELIMITERS
        for _, cells in _lines(line[:_MAX_HEADER_LENGTH], delimiter, 0)
    ]
    fit, start, delimiter = max(readings, key=itemgetter(0), default=((0, 0), 0, ""))
    if not fit[0]:
        return None
    text = text.split("\n", start)[-1]
    lines, has_open_quote = _lines(text, delimiter, start), text.count('"') % 2
    for number, cells in lines:
        if has_open_quote and any("\n" in cell for cell in cells):  # It swallows the rows below.
            raise StopError("open-quote", path=path, row=number)
        # `7,5` without quotes moves all later cells, and may push only an empty one over the edge.
        halves = (left[-1:].isdigit() and right.isdigit() for left, right in pairwise(cells))
        if delimiter == "," and len(cells) > len(lines[0].cells) and any(halves):
            raise StopError("overfull", path=path, row=number, cells=",".join(cells))
    return _squared(lines, delimiter, path)


def _fit(cells: Iterable[str], known: Set[str]) -> tuple[int, int]:
    """How much a line looks like the header: its known keys, and then its filled cells."""
    keys = [key_of(cell) for cell in cells]
    return len(known & set(keys)), sum(map(bool, keys))


def _is_filled(cells: Iterable[str]) -> bool:
    return any(map(str.strip, cells))


def _lines(text: str, delimiter: str, above: int) -> list[_NumberedRow]:
    """Those that are not blank. `above` is the number of lines before the text."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    lines, number = [], above + 1
    for cells in reader:
        if _is_filled(cells):
            lines.append(_NumberedRow(number, cells))
        number = above + reader.line_num + 1
    return lines


def _squared(lines: list[_NumberedRow], delimiter: str, path: str) -> Spreadsheet:
    """With the first line as the header, and each row as long as that."""
    (_, titles), *body = lines
    header = list(map(trimmed, titles))
    for number, cells in body:
        if _is_filled(cells[len(header) :]):
            raise StopError("overfull", path=path, row=number, cells=delimiter.join(cells))
    body = [line for line in body if line.cells != titles]
    rows = [cells + [""] * (len(header) - len(cells)) for _, cells in body]
    # A spreadsheet may add empty columns on either side.
    used = [n for n, cell in enumerate(header) if cell or any(row[n].strip() for row in rows)]
    kept = slice(used[0], used[-1] + 1)
    return Spreadsheet(
        header[kept], [row[kept] for row in rows], [line.number for line in body], delimiter
    )
