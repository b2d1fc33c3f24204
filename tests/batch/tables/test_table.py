import io
from datetime import date, datetime

import openpyxl
import pytest
import xlsxwriter
from batch.classroom import zipped

from grader.batch.errors import StopError
from grader.batch.tables.table import read_table

KNOWN = {"student", "score"}


def workbook(*sheets, percent=False):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Blad{number}")
        for row in rows:
            sheet.append(row)
    if percent:
        sheet["B2"].number_format = "0%"
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbooks_cells_become_the_text_that_means_the_same():
    cells = [
        7.5,
        1.125,
        3.0,
        datetime(2026, 10, 8, 9, 30),
        date(2026, 10, 8),
        datetime(2026, 10, 8),
    ]
    rows = [["Reeks 1"], [], ["student", "score"], *(["a", cell] for cell in cells)]
    table = read_table(workbook([["notes"]], rows), KNOWN, "a.xlsx")
    assert [row[1] for row in table.rows] == [
        "7.5",
        "1.1250",
        "3",
        "2026-10-08 09:30:00",
        "2026-10-08",
        "2026-10-08 00:00:00",
    ]
    assert table.numbers[0] == 4
    assert read_table(
        workbook([["student", "score"], ["a", 0.6]], percent=True), KNOWN, ""
    ).rows == [["a", "60%"]]


def test_a_formula_gives_the_value_that_the_spreadsheet_saved():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["student", "score"])
        sheet.write(1, 0, "a")
        sheet.write_formula(1, 1, "=3+4", None, 7)
    assert read_table(file.getvalue(), KNOWN, "").rows == [["a", "7"]]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook([["student", "score"], ["a", "=3+4"]]), "formula in B2"),
        (lambda: workbook([["student"], ["a"]], [["student"], ["b"]]), "Blad0, Blad1"),
        (lambda: workbook([["student"]])[:300], "cannot be read as a workbook"),
        (lambda: zipped({"content.xml": ""}), "cannot be read as a workbook"),
        (lambda: zipped({"xl/big.xml": bytes(65 << 20)}), "too large"),
        (lambda: b"student,score,extra,comment\n\nBas,7,5,,\n", "row 3 has more cells"),
        (lambda: b'student,score\n"Bas,7\nAda,8\n', "row 2: a quotation mark"),
    ],
)
def test_a_table_in_doubt_is_refused_with_its_cause(make, cause):
    with pytest.raises(StopError, match=cause):
        read_table(make(), KNOWN, "a")
