"""A data file as a part of the input: its lines, or the cells of its rows."""

import contextlib
import csv
import io
import json
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from grader.course.decoding import decode
from grader.recorder.inputs.forms.base import InputForm, Move
from grader.recorder.inputs.forms.lines import as_number
from grader.recorder.inputs.space.positions import IN_A_FILE, Input, Label
from grader.script.steps import Write

_MOST_LINES, _MOST_BYTES = 300, 20_000
_DELIMITERS = ";\t,|=: "
_OF_A_SPREADSHEET = (";", "\t", ",")
_MOST_WORDS_IN_A_ROW, _MOST_TITLE_LINES = 4, 3

_Field = str | list[str]
"""The last of a row may be a series of any length."""


class DataFile(NamedTuple):
    name: str
    value: Any
    written: Callable[[Any], str]
    """The text of a file with another value."""

    @property
    def columns(self) -> list[list[str]]:
        """The texts in each, or its words: what a program will be asked to look up."""
        if type(self.value) is list and all(type(line) is str for line in self.value):
            return [re.findall(r"\b[a-z]+\b", " ".join(self.value))]
        is_table = type(self.value) is list and all(type(row) is tuple for row in self.value)
        columns = zip(*self.value, strict=True) if is_table else ()
        return [[cell for cell in column if cell and type(cell) is str] for column in columns]

    def added_to(self, form: InputForm) -> InputForm:
        def move(value: Any) -> Move | None:
            step = Write(self.name, self.written(value))
            return None if value == self.value else Move(step, "file")

        return form.after(Label(self.name), [self.value], move, converter=IN_A_FILE)

    def passed_to(self, form: InputForm) -> InputForm:
        """For a function that is told the name. Other contents get another, so that it counts."""
        stem, dot, extension = self.name.rpartition(".")
        other = self._replace(name=f"{stem}2{dot}{extension}")
        same, renamed = self.added_to(form), other.added_to(form)
        at = len(form.positions)

        def moves(values: Input) -> list[Move]:
            if values[at] == self.value:
                return same.moves(values)
            return renamed.moves(
                tuple(other.name if value == self.name else value for value in values)
            )

        return same._replace(moves=moves)


def data_files(files: Iterable[tuple[str, bytes]]) -> Iterator[DataFile]:
    """Those that can be varied: small ones, of plain text."""
    for name, content in files:
        if len(content) > _MOST_BYTES or name.endswith(".py"):
            continue
        text, encoding = decode(content)
        is_plain = text.replace("\n", "").replace("\t", "").isprintable() and text.strip()
        if is_plain and text.count("\n") <= _MOST_LINES:
            with contextlib.suppress(ValueError, csv.Error):
                file = (_read_json if name.endswith(".json") else _read_lines)(name, text)
                yield _saved_as(content, text, encoding, file)


def _saved_as(content: bytes, text: str, encoding: str, file: DataFile) -> DataFile:
    """Programs get other contents as they get the teacher's, such as from a spreadsheet.

    Raises ValueError where its `text` cannot be saved as that `content` again.
    """
    mark, ending = BOM_UTF8 * content.startswith(BOM_UTF8), "\r\n" if b"\r" in content else "\n"

    def saved(text: str) -> bytes:
        return mark + text.replace("\n", ending).encode(encoding, "replace")

    if saved(text) != content:
        raise ValueError("it has another encoding, or mixed line ends")
    return file._replace(
        written=lambda value: saved(file.written(value)).decode(errors="surrogateescape")
    )


class _Spelling:
    """How one column writes its numbers. Programs may count on `07` and on `1.20`."""

    def __init__(self, column: Sequence[_Field]) -> None:
        texts = [text for cell in column for text in ([cell] if type(cell) is str else cell)]
        has_commas = any(re.fullmatch(r"-?\d+,\d\d?", text) for text in texts)
        self._point = "," if has_commas and not any("." in text for text in texts) else "."
        texts = [text.replace(self._point, ".") for text in texts]
        self._is_padded = any(re.fullmatch(r"0\d+", text) for text in texts)
        decimals = {len(text.partition(".")[2]) for text in texts if type(as_number(text)) is float}
        self._format = f".{decimals.pop()}f" if len(decimals) == 1 else ""

    def read(self, cell: _Field) -> Any:
        if isinstance(cell, list):
            return list(map(self.read, cell))
        number = as_number(cell.replace(self._point, "."))
        return cell if self._is_padded or type(number) is str else number

    def written(self, value: Any) -> list[str]:
        parts = value if type(value) is list else [value]
        return [
            format(part, self._format).replace(".", self._point)
            if type(part) is float
            else f"{part}"
            for part in parts
        ]


def _read_json(name: str, text: str) -> DataFile:
    return DataFile(name, json.loads(text), lambda value: json.dumps(value, ensure_ascii=False))


def _read_lines(name: str, text: str) -> DataFile:
    """First lines with no number in them, above lines that have one, are a heading and stay."""
    every, ending = text.removesuffix("\n").split("\n"), "\n" * text.endswith("\n")
    delimiter, rows, places = _table_in(every)
    if not delimiter and name.lower().endswith((".csv", ".tsv")):
        if any(sign in text for sign in _OF_A_SPREADSHEET):
            raise ValueError("its rows cannot be told apart")
    lines = [every[at] for at in places]
    are_texts = [not any(map(_is_numeric, row)) for row in rows]
    may_be_names = delimiter in _OF_A_SPREADSHEET and not any(map(str.isdigit, lines[0]))
    has_heading = len(rows) > 1 and are_texts[0] and (not are_texts[1] or may_be_names)
    is_filled_in = delimiter in _OF_A_SPREADSHEET and not all(are_texts)
    start = max(has_heading, are_texts.index(False) if is_filled_in else 0)
    heading, rows = lines[:start], rows[start:]
    joined = _joiner(delimiter, lines[len(heading) :])
    spellings = list(map(_Spelling, zip(*rows, strict=True)))

    def line_of(row: Any) -> str:
        cells = map(_Spelling.written, spellings, row if delimiter else [row])
        return joined([text for cell in cells for text in cell])

    def written(value: Any) -> str:
        found = [*heading, *map(line_of, value)]
        for at in sorted(set(range(len(every))) - set(places)):
            found.insert(at if at < places[-1] else len(found), every[at])
        return "\n".join(found) + ending if found else ""

    values = [tuple(map(_Spelling.read, spellings, row)) for row in rows]
    return DataFile(name, values if delimiter else [cell for (cell,) in values], written)


def _table_in(lines: Sequence[str]) -> tuple[str, Sequence[Sequence[_Field]], Sequence[int]]:
    """Its delimiter, its rows, and where those are. Empty lines, and a title above it, are none."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    for title in range(min(_MOST_TITLE_LINES, max(len(filled) - 2, 0)) + 1):
        for sign in _OF_A_SPREADSHEET if title else _DELIMITERS:
            if rows := _split([lines[at] for at in filled[title:]], sign):
                return sign, rows, filled[title:]
    return "", [[line] for line in lines], range(len(lines))


def _joiner(sign: str, lines: Sequence[str]) -> Callable[[Sequence[str]], str]:
    """What makes a line of cells, with quotes as in these lines. Raises ValueError."""

    def quoted(quoting: Any, cells: Sequence[str]) -> str:
        line = io.StringIO()
        csv.writer(line, delimiter=sign, quoting=quoting, lineterminator="").writerow(cells)
        return line.getvalue()

    if not (sign and any('"' in line for line in lines)):
        return sign.join
    if sign in _OF_A_SPREADSHEET:
        rows = list(csv.reader(lines, delimiter=sign))
        for join in (partial(quoted, csv.QUOTE_MINIMAL), partial(quoted, csv.QUOTE_ALL)):
            if list(map(join, rows)) == lines:
                return join
    raise ValueError("its quotes are no spreadsheet's")


def _split(lines: Sequence[str], sign: str) -> Sequence[Sequence[_Field]]:
    """Empty where this sign does not part them. The one in a time parts nothing."""
    rows = [next(csv.reader([line], delimiter=sign)) or [""] for line in lines]
    widths = set(map(len, rows))
    if min(widths) == 1 or (sign == ":" and re.search(r"\d:\d\d", lines[-1])):
        return []
    if len(widths) == 1 and (sign != " " or min(widths) <= _MOST_WORDS_IN_A_ROW):
        return rows
    if all(_is_numeric(cell) for _, *rest in rows for cell in rest):
        return [(first, rest) for first, *rest in rows]
    has_codes = sign == " " and all(re.search(r"\d", first) for first, *_ in rows)
    return [line.split(sign, 1) for line in lines] if has_codes else []


def _is_numeric(cell: _Field) -> bool:
    return (
        isinstance(cell, list)
        or cell.isdigit()
        or type(as_number(cell.replace(",", "."))) is not str
    )
