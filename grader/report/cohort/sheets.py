"""The tables for programs, and `grades.xlsx` for spreadsheets. Text never becomes a formula."""

import csv
import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from grader.feedback.result import VERSION, to_json
from grader.report.cohort.model import Cluster, Cohort, Grade, Lateness, Mark, UnusedFile
from grader.words import delay

SheetRow = Sequence[str | float | None]

_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d.,]*$))")
# No date of writing, so that the same grades are the same file.
_CREATED = datetime(2000, 1, 1)


def as_text(cell: str) -> str:
    """With the apostrophe that keeps a spreadsheet from running a CSV cell."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def late_cell(late: Lateness | None) -> str | None:
    if not late:
        return None
    return "yes" if late.by is None else delay(late.by)


def result_line(grade: Grade, mark: Mark, told: Mark) -> str:
    """Of `results.jsonl`. `told` is the mark as its student sees it."""
    fields = {
        "version": VERSION,
        **to_json(mark.result),
        "student_id": grade.id or None,
        "path": mark.path,
        "final_score": mark.score,
        "late": late_cell(mark.late),
        "for_student": None if told.result == mark.result else to_json(told.result),
    }
    return json.dumps(fields) + "\n"


def grade_rows(cohort: Cohort, grades: Iterable[Grade]) -> Iterator[SheetRow]:
    yield ["student", "student_id", *cohort.exercises, "score", "max_score", "status", "late"]
    most = cohort.max_score
    for grade in grades:
        status, late = str(grade.status), late_cell(grade.late)
        yield [grade.student, grade.id or None, *grade.scores, grade.total, most, status, late]


def skipped_rows(skipped: Iterable[UnusedFile]) -> Iterator[SheetRow]:
    yield ["file", "student", "reason"]
    for file in sorted(skipped, key=lambda file: file.routine):
        yield [file.path, file.student or None, file.reason]


def similar_rows(clusters: Iterable[Cluster]) -> Iterator[SheetRow]:
    yield ["exercise", "student", "other", "similarity", "cluster"]
    pairs = ((pair, cluster) for cluster in clusters for pair in cluster.pairs)
    for pair, cluster in sorted(pairs, key=lambda item: -item[0].similarity):
        yield [cluster.exercise, *pair, cluster.number]


def write_csv(path: Path, rows: Iterable[SheetRow]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
        )


def write_workbook(
    path: Path, cohort: Cohort, grades: Sequence[Grade], skipped: Sequence[UnusedFile]
) -> None:
    import xlsxwriter  # type: ignore[import-untyped]  # Those that only write pages do without.

    sheets = {"Grades": grade_rows(cohort, grades), "Not graded": skipped_rows(skipped)}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": scratch})
        book.set_properties({"created": _CREATED})
        bold = book.add_format({"bold": True})
        for title, rows in sheets.items():
            sheet, header = book.add_worksheet(title), next(rows)
            sheet.freeze_panes(1, 1)
            for column, cell in enumerate(map(str, header)):
                wide = {"student": 30, "file": 70, "reason": 55}.get(cell, max(len(cell) + 4, 12))
                sheet.set_column(column, column, wide)
                sheet.write_string(0, column, _plain(cell), bold)
            number = 0
            for number, row in enumerate(rows, 1):
                for column, value in enumerate(row):
                    if isinstance(value, str):
                        sheet.write_string(number, column, _plain(value))
                    elif value is not None:
                        sheet.write_number(number, column, value)
            sheet.autofilter(0, 0, number, len(header) - 1)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from error


def _plain(text: str) -> str:
    """XlsxWriter takes `<r>...</r>` for markup, and writes it unescaped."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text
