"""A data file as a part of the input: its lines, or the cells of its rows."""

import json
from collections.abc import Callable
from typing import Any

from grader.recorder.inputs.forms.base import InputForm, Move
from grader.recorder.inputs.forms.lines import as_number
from grader.recorder.inputs.space.positions import Label, Role
from grader.script.steps import Write

_MOST_LINES, _MOST_BYTES = 300, 20_000
_DELIMITERS = ";\t,|: "
_MOST_WORDS_IN_A_ROW = 4


def with_file(form: InputForm, name: str, content: bytes) -> InputForm:
    """Unchanged for a file that cannot be varied."""
    try:
        original, written = _read(name, content)
    except ValueError:
        return form

    def move(value: Any) -> Move | None:
        return None if value == original else Move(Write(name, written(value)), "file")

    return form.after(Label(name), [original], move, Role.NONE)


def columns_in(name: str, content: bytes) -> list[list[str]]:
    """The texts in each column of a table, which are what a program will be asked to look up."""
    try:
        rows = _read(name, content)[0]
    except ValueError:
        return []
    is_table = type(rows) is list and all(type(row) is tuple for row in rows)
    columns = zip(*rows, strict=True) if is_table else ()
    return [[cell for cell in column if cell and type(cell) is str] for column in columns]


def _read(name: str, content: bytes) -> tuple[Any, Callable[[Any], str]]:
    """Its value, and how to write another. Raises ValueError if it is large, or no plain text."""
    text = content.decode("utf-8")
    is_plain = text.replace("\n", "").replace("\t", "").isprintable()
    if not (is_plain and text.strip()) or text.count("\n") > _MOST_LINES or len(text) > _MOST_BYTES:
        raise ValueError(name)
    return _read_json(text) if name.endswith(".json") else _read_lines(text)


def _read_json(text: str) -> tuple[Any, Callable[[Any], str]]:
    return json.loads(text), lambda value: json.dumps(value, ensure_ascii=False)


def _read_lines(text: str) -> tuple[Any, Callable[[Any], str]]:
    """A first line with no number in it, above lines that have one, is a heading and stays."""
    lines, ending = text.removesuffix("\n").split("\n"), "\n" * text.endswith("\n")
    delimiter = next((sign for sign in _DELIMITERS if _parts_all(sign, lines)), None)
    if delimiter and '"' in text:
        raise ValueError("a cell may hold the delimiter")
    rows = [tuple(map(as_number, line.split(delimiter or "\n"))) for line in lines]
    are_texts = [all(type(cell) is str for cell in row) for row in rows]
    may_be_names = delimiter in (*";\t,",) and not any(map(str.isdigit, lines[0]))
    has_heading = len(rows) > 1 and are_texts[0] and (not are_texts[1] or may_be_names)
    heading, rows = (lines[:1], rows[1:]) if has_heading else ([], rows)

    def written(value: Any) -> str:
        cells = (row if delimiter else [row] for row in value)
        body = [(delimiter or "").join(map(str, row)) for row in cells]
        return "\n".join([*heading, *body]) + ending if heading or body else ""

    return rows if delimiter else [cell for (cell,) in rows], written


def _parts_all(sign: str, lines: list[str]) -> bool:
    counts = {line.count(sign) for line in lines}
    return (
        len(counts) == 1 and 0 < min(counts) and (sign != " " or min(counts) < _MOST_WORDS_IN_A_ROW)
    )
