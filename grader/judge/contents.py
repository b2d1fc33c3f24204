"""Compares a written JSON or CSV file by what it holds, and not by how that is laid out."""

import csv
import io
import json
from collections.abc import Callable
from itertools import zip_longest

from grader.script.texts import same_text, trimmed
from grader.script.values import ABSENT, CellName, Difference, Gap, ValueComparison, difference

_EXACT_IN_A_FLOAT = 1 << 53


def content_difference(
    name: str, expected: str, actual: str, how: ValueComparison
) -> Difference | None:
    """Raises ValueError for another kind of file, and for a text that is not of its kind."""
    compare = _BY_SUFFIX.get(name.rpartition(".")[2].lower())
    if not compare:
        raise ValueError("it is plain text")
    try:
        return compare(expected.removeprefix("\ufeff"), actual.removeprefix("\ufeff"), how)
    except (csv.Error, RecursionError) as error:
        raise ValueError("it cannot be read") from error


def _json(expected: str, actual: str, how: ValueComparison) -> Difference | None:
    """JSON has one kind of number, so `1` is `1.0`."""
    found = difference(json.loads(expected), json.loads(actual), how)
    if found and found.gap is Gap.TYPE:
        wanted, got = (json.loads(text, parse_int=_number) for text in (expected, actual))
        return difference(wanted, got, how)
    return found


def _json_lines(expected: str, actual: str, how: ValueComparison) -> Difference | None:
    wanted, got = (",".join(filter(str.strip, text.split("\n"))) for text in (expected, actual))
    return _json(f"[{wanted}]", f"[{got}]", how)


def _table(expected: str, actual: str, how: ValueComparison) -> Difference | None:
    """Quotes and empty lines do not count. The separator does, and each cell as text."""
    separator = max(",;\t", key=expected.partition("\n")[0].count)
    tables = (
        filter(None, csv.reader(io.StringIO(trimmed(text)), delimiter=separator))
        for text in (expected, actual)
    )
    for number, (wanted, got) in enumerate(zip_longest(*tables, fillvalue=()), 1):
        for column, (cell, other) in enumerate(zip_longest(wanted, got, fillvalue=ABSENT), 1):
            if not (type(cell) is type(other) is str and same_text(cell, other, how.text)):
                return Difference(Gap.VALUE, cell, other, (CellName(str(number), str(column)),))
    return None


def _number(digits: str) -> float:
    return float(digits) if abs(int(digits)) < _EXACT_IN_A_FLOAT else int(digits)


_BY_SUFFIX: dict[str, Callable[[str, str, ValueComparison], Difference | None]] = {
    "json": _json,
    "jsonl": _json_lines,
    "csv": _table,
    "tsv": _table,
}
