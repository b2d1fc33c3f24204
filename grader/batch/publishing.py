"""Writes all output in one pass over the class, with one student's work in memory at a time."""

import json
from collections.abc import Iterable, Sequence
from contextlib import ExitStack

from grader.batch import output
from grader.batch.students import Student
from grader.batch.words import say
from grader.course.model import tidy
from grader.feedback.result import VERSION, to_json
from grader.report import sheets, terminal
from grader.report.cohort import Cohort, Grade, Work
from grader.report.html import Page
from grader.report.style import Style
from grader.report.tally import Tally


def publish(
    cohort: Cohort, students: Iterable[tuple[Student, Sequence[Work]]], folder: output.Output
) -> Tally:
    tally = Tally(cohort)
    with ExitStack() as stack:
        draft = stack.enter_context(folder.draft(output.RESULTS))
        lines = stack.enter_context(draft.open("w", encoding="utf-8", newline="\n"))
        page = stack.enter_context(Page())
        for student, works in students:
            results = [work.result for work in works]
            grade = Grade.of(student.label, student.id, results)
            tally.add(grade, results)
            texts = [terminal.render(result, cohort.language, Style()) for result in results]
            folder.feedback(student.label, _feedback(grade, texts, cohort))
            page.add(works, texts)
            for work in works:
                extra = {"student_id": student.id or None, "path": work.path}
                lines.write(
                    json.dumps({"version": VERSION, **to_json(work.result), **extra}) + "\n"
                )
        with folder.draft(output.REPORT) as draft:
            page.write(draft, tally)
    with folder.draft(output.GRADES) as draft:
        sheets.write_csv(draft, sheets.grade_rows(cohort, tally.grades))
    with folder.draft(output.NOT_GRADED) as draft:
        sheets.write_csv(draft, sheets.skipped_rows(cohort))
    with folder.draft(output.WORKBOOK) as draft:
        sheets.write_workbook(draft, cohort, tally.grades)
    return tally


def _feedback(grade: Grade, texts: list[str], cohort: Cohort) -> str:
    parts = [grade.student, *texts]
    if len(texts) > 1 and grade.total is not None:
        mark = "," if cohort.language == "nl" else "."
        score, most = (str(tidy(one)).replace(".", mark) for one in (grade.total, cohort.max_score))
        parts.append(say(cohort.language, "total", score=score, most=most))
    return "\n\n\n".join(parts) + "\n"
