"""The cells of an `.xlsx` file, as the text that would stand for them in a CSV file."""

import io
import warnings
import zipfile
from datetime import datetime, time
from typing import Any

import openpyxl

from grader.batch.errors import StopError

_MAX_CELLS = 2_000_000


def read_sheets(data: bytes, most_bytes: int, path: str) -> dict[str, list[list[str]]]:
    """The rows of each sheet that is not hidden."""
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > most_bytes:
            raise StopError("table-too-large", path=path, most=most_bytes >> 20)
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
                for computed in (True, False)
            )
            return {
                sheet.title: _rows(sheet, formulas[sheet.title], path)
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
    except StopError:
        raise
    except Exception as error:  # What openpyxl raises for a damaged file is not documented.
        raise StopError("no-workbook", path=path) from error


def _rows(values: Any, formulas: Any, path: str) -> list[list[str]]:
    # The size that a sheet states can be wrong.
    values.reset_dimensions()
    formulas.reset_dimensions()
    rows, count = [], 0
    for computed, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        count += len(computed)
        if count > _MAX_CELLS:
            raise StopError("too-many-cells", path=path, most=_MAX_CELLS)
        for cell, source in zip(computed, written, strict=True):
            if source.data_type == "f" and cell.value is None and cell.data_type != "str":
                raise StopError("uncomputed", path=path, cell=source.coordinate)
        rows.append([_text(cell) for cell in computed])
    return rows


def _text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case datetime() as moment:
            has_time = moment.time() != time() or "h" in cell.number_format.lower()
            return moment.isoformat(" ", "seconds") if has_time else moment.date().isoformat()
        case int() | float() as number if "%" in cell.number_format:
            return f"{100 * number:g}%"
        case float() as number:
            text = f"{number:.6f}".rstrip("0").removesuffix(".")
            # A fourth decimal shows that `1.125` is not over a thousand.
            return f"{text}0" if len(text.partition(".")[2]) == 3 else text
        case other:
            return str(other)
