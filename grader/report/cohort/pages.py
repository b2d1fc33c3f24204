"""A student's own page: one file without scripts, that holds nothing of a classmate."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from grader.report.cohort.model import Cohort, Feedback
from grader.report.cohort.sheets import result_line
from grader.report.cohort.templating import asset, environment_for
from grader.report.cohort.text import feedback_text
from grader.words import Words

VERSION = 1


class Views(NamedTuple):
    """One student's feedback, for each of its readers."""

    teacher: Feedback
    student: Feedback
    group: Feedback | None
    """What all members get back, where they handed in together."""


class Written(NamedTuple):
    text: str
    page: bytes


class Rendered(NamedTuple):
    teacher: str
    """The body of the page that the class report shows."""
    student: Written
    group: Written | None
    results: list[str]
    """The lines of `results.jsonl`."""


class Pages:
    def __init__(self, cohort: Cohort) -> None:
        self._cohort, environment = cohort, environment_for(cohort.language)
        self._body = environment.get_template("student.html")
        self._page = environment.get_template("page.html")
        self._style = asset("base.css", "student.css")

    def __call__(self, students: Sequence[Views]) -> list[Rendered]:
        return list(map(self._rendered, students))

    def _rendered(self, views: Views) -> Rendered:
        teacher, student, group = views
        body = self._body_of(student)
        return Rendered(
            body if teacher == student else self._body_of(teacher, for_teacher=True),
            self._written(student, body),
            group and self._written(group, self._body_of(group)),
            list(map(partial(result_line, teacher.grade), teacher.marks, student.marks)),
        )

    def _body_of(self, feedback: Feedback, for_teacher: bool = False) -> str:
        about = {"cohort": self._cohort, "feedback": feedback, "grade": feedback.grade}
        return self._body.render(about, for_teacher=for_teacher)

    def _written(self, feedback: Feedback, body: str) -> Written:
        cohort, about = self._cohort, {"version": VERSION, "style": self._style}
        page = self._page.render(about, cohort=cohort, grade=feedback.grade, body=body)
        text = feedback_text(feedback, cohort, Words(cohort.language))
        return Written(text, page.encode(errors="backslashreplace"))
