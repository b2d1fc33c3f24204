"""The values of numpy and pandas. They are recognised by name, without importing either."""

import math
from collections.abc import Iterable
from importlib import import_module
from itertools import product
from typing import Any

from grader.script.values.base import (
    CellName,
    Comparing,
    Difference,
    Encoding,
    Gap,
    Showing,
    ValueType,
    comes_from,
)
from grader.script.values.stand_ins import Array, Single, Table


class NumpyScalars(ValueType):
    """They count as the Python value."""

    tag = "numpy"
    library = ("numpy", "generic")

    def encode(self, value: Any, encoding: Encoding) -> object:
        item = _in_microseconds(value).item()
        if type(item) is type(value):  # A long double has no counterpart.
            item = complex(value) if value.dtype.kind == "c" else float(value)
        return encoding.one(_with_precision([item], value)[0])


class PandasScalars(ValueType):
    """A moment counts as the Python value, and each kind of missing value as NaN."""

    tag, plain = "pandas", False
    library = ("pandas", "Timestamp", "Timedelta", "NaTType", "NAType")

    def encode(self, value: Any, encoding: Encoding) -> object:
        if comes_from(type(value), "pandas", "Timestamp"):
            return encoding.one(str(value) if value.nanosecond else value.to_pydatetime())
        if comes_from(type(value), "pandas", "Timedelta"):
            return encoding.one(str(value) if value.nanoseconds else value.to_pytimedelta())
        return encoding.one(math.nan)


class Arrays(ValueType):
    """The shape counts, and each cell as its Python value: 32 or 64 bits make no difference."""

    tag, held_as, plain = "array", Array, False
    library = ("numpy", "ndarray")

    def encode(self, value: Any, encoding: Encoding) -> object:
        if type(value) is Array:
            cells, dtype = value.cells, value.dtype
        else:
            encoding.require_room(value.size)
            flat = _in_microseconds(value).ravel().tolist()
            flat = flat[0] if comes_from(type(value), "numpy", "matrix") else flat
            cells = _with_precision(flat, value)
            is_told = value.size and value.dtype.name in ("int64", "float64", "bool")
            dtype = "" if is_told or value.dtype.kind not in "iufb" else value.dtype.name
        return {self.tag: [list(value.shape), encoding.many(cells, len(cells)), dtype]}

    def decode(self, data: Any) -> object:
        array = Array(*data)
        if math.prod(array.shape) != len(array.cells) or min(array.shape, default=0) < 0:
            raise ValueError("the cells do not fill the shape")
        return array

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        if expected.shape != actual.shape:
            return Difference(Gap.VALUE, expected.shape, actual.shape, (".shape",))
        places = product(*map(range, expected.shape)) if expected.cells else ()
        for place, cell, other in zip(places, expected.cells, actual.cells, strict=True):
            if found := comparing(cell, other):
                return found.under(str(list(place))) if place else found
        return None

    def show(self, value: Any, showing: Showing) -> str:
        if not value.cells:
            return f"array([]).reshape({value.shape})"
        rows = value.cells
        for size in reversed(value.shape):
            rows = [rows[at : at + size] for at in range(0, len(rows), size)]
        return f"array({showing(rows[0])}{f', dtype={value.dtype!r}' if value.dtype else ''})"

    def parts(self, value: Any) -> Iterable[object]:
        return list(value.cells)


class Tables(ValueType):
    """The labels count, in their order, and each cell. The name of a Series or index does not."""

    tag, held_as, plain = "table", Table, False
    library = ("pandas", "DataFrame", "Series")

    def encode(self, value: Any, encoding: Encoding) -> object:
        if type(value) is not Table:
            encoding.require_room(value.size)
            value = _read_table(value)
        return {self.tag: encoding.many((value.index, value.columns, value.cells), 3)}

    def decode(self, data: Any) -> object:
        table = Table(*data)
        width = 1 if table.columns is None else len(table.columns)
        if list(map(len, table.cells)) != [len(table.index)] * width:
            raise ValueError("the cells do not fit the labels")
        return table

    def compare(self, expected: Any, actual: Any, comparing: Comparing) -> Difference | None:
        if found := comparing(expected.columns, actual.columns):
            return found.under(".columns")
        if found := comparing(expected.index, actual.index):
            return found.under(".index")
        for row, label in enumerate(expected.index):
            for at, (wanted, got) in enumerate(zip(expected.cells, actual.cells, strict=True)):
                if found := comparing(wanted[row], got[row]):
                    if expected.columns is None:
                        return found.under(f"[{label!r}]")
                    return found.under(CellName(repr(label), repr(expected.columns[at])))
        return None

    def show(self, value: Any, showing: Showing) -> str:
        if value.columns is None:
            content = showing(value.cells[0])
        else:
            pairs = zip(value.columns, value.cells, strict=True)
            content = "{" + ", ".join(f"{showing(a)}: {showing(b)}" for a, b in pairs) + "}"
        numbered = value.index == list(range(len(value.index)))
        return f"{value.kind}({content}{'' if numbered else ', index=' + showing(value.index)})"

    def parts(self, value: Any) -> Iterable[object]:
        return [value.index, value.columns, value.cells]


def revived(value: object) -> object:
    """The real array or table for a stand-in, as a program is to be given it."""
    if type(value) is Array:
        numpy = import_module("numpy")
        return numpy.array(value.cells, value.dtype or None).reshape(value.shape)
    if type(value) is not Table:
        return value
    pandas = import_module("pandas")
    index = None if value.index == list(range(len(value.index))) else value.index
    if value.columns is None:
        return pandas.Series(value.cells[0], index)
    return pandas.DataFrame(dict(zip(value.columns, value.cells, strict=True)), index)


def _read_table(value: Any) -> Table:
    is_series = value.ndim == 1
    columns = [value] if is_series else [column for _, column in value.items()]
    listed = (_with_precision(column.tolist(), column) for column in columns)
    cells = [[math.nan if cell is None else cell for cell in column] for column in listed]
    return Table(value.index.tolist(), None if is_series else value.columns.tolist(), cells)


def _with_precision(cells: list[Any], owner: Any) -> list[Any]:
    if str(owner.dtype).lower() not in ("float16", "float32"):
        return cells
    return [Single(cell) if type(cell) is float else cell for cell in cells]


def _in_microseconds(value: Any) -> Any:
    """numpy gives a time in nanoseconds as a bare integer."""
    name = str(value.dtype)
    return value.astype(name.replace("[ns]", "[us]")) if name.endswith("64[ns]") else value
