import csv

import openpyxl
import pytest

from grader.judge.verdict import Status
from grader.report.cohort import sheets
from grader.report.cohort.model import Cohort, Grade, UnusedFile

NAMES = ["=1+1", "+A1", "-A1", "@SUM(A1)", "007", "{=1}", "https://example.org", "<r><t>x</t></r>"]
COHORT = Cohort("", "nl", {"one": 2})
SKIPPED = [UnusedFile("=A1", "", "why", routine=False)]
GRADES = [Grade(name, "0123", (1.33,), Status.FAILED, 1.33) for name in NAMES]


def test_the_workbook_has_real_numbers_and_names_that_stay_text(tmp_path):
    sheets.write_workbook(tmp_path / "a.xlsx", COHORT, GRADES, SKIPPED)
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    rows = list(book["Grades"].iter_rows(min_row=2))
    assert [row[0].value.strip() for row in rows] == NAMES
    assert {tuple(cell.data_type for cell in row) for row in rows} == {tuple("ssnnnsn")}
    assert [cell.value for cell in rows[0][1:]] == ["0123", 1.33, 1.33, 2, "failed", None]
    assert book["Not graded"]["A2"].data_type == "s"


def test_no_cell_of_the_csv_starts_a_formula(tmp_path):
    sheets.write_csv(tmp_path / "a.csv", sheets.grade_rows(COHORT, GRADES))
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [row["student"] for row in rows[:5]] == ["'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "007"]
    assert rows[0]["score"] == "1.33"


@pytest.mark.parametrize("cell", ["-", "-1,5", "+3", "a=b"])
def test_what_is_no_formula_is_left_alone(cell):
    assert sheets.as_text(cell) == cell
