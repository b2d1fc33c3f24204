"""A student's own page: one file without scripts, that holds nothing of a classmate.

Whatever is filled in to a template is escaped, so users' text stays text.
"""

import base64
import json
import zlib
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import jinja2

from grader.course.model import MAIN
from grader.course.visible import clipped, visible
from grader.report.cohort import text
from grader.report.cohort.model import Cohort, Feedback, Listing, Written
from grader.report.cohort.sheets import result_line
from grader.report.terminal import target_name
from grader.words import Words

BLOCK_STUDENTS = 16
MAX_CODE, _HEADING = 50_000, 100
"""How many characters a page shows of one exercise, and what each listing takes of that."""
_FOLDER = Path(__file__).parent / "templates"


class Views(NamedTuple):
    """One student's feedback, for each of its readers."""

    teacher: Feedback
    student: Feedback
    group: Feedback | None = None
    """What all members get back, where they handed in together."""


class Rendered(NamedTuple):
    own: Written
    returned: Written
    """What goes back to the platform: the group's, or else the same."""
    results: list[str]
    """The lines of `results.jsonl`."""


def render_block(cohort: Cohort, students: Sequence[Views]) -> tuple[list[Rendered], str]:
    """Also gives their pages as the teacher sees them, packed for the class report."""
    rendered, bodies = [], []
    for teacher, student, group in students:
        body = _body(cohort, student)
        bodies.append(body if teacher == student else _body(cohort, teacher, for_teacher=True))
        own = _written(cohort, student, body)
        returned = _written(cohort, group, _body(cohort, group)) if group else own
        lines = map(partial(result_line, teacher.grade), teacher.marks, student.marks)
        rendered.append(Rendered(own, returned, list(lines)))
    return rendered, base64.b64encode(zlib.compress(json.dumps(bodies).encode(), 3)).decode()


@cache
def asset(*names: str) -> str:
    return "".join((_FOLDER / name).read_text(encoding="utf-8") for name in names)


@cache
def templates(language: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    words = Words(language)
    environment.filters |= {"points": words.show, "visible": visible, "clipped": clipped}
    environment.filters["within_room"] = _within_room
    environment.tests["in_listing"] = lambda cause, listing: listing.holds(cause)
    environment.globals |= {"words": words, "text": text, "main": MAIN, "target_name": target_name}
    # An `import` in a template would be done again for each student.
    for macro in ("code", "message"):
        environment.globals[macro] = vars(environment.get_template(f"{macro}.html").module)[macro]
    return environment


def _body(cohort: Cohort, feedback: Feedback, for_teacher: bool = False) -> str:
    about = {"cohort": cohort, "feedback": feedback, "grade": feedback.grade}
    body = templates(cohort.language).get_template("student.html")
    return body.render(about, for_teacher=for_teacher)


def _written(cohort: Cohort, feedback: Feedback, body: str) -> Written:
    about = {"cohort": cohort, "grade": feedback.grade, "style": asset("base.css", "student.css")}
    page = templates(cohort.language).get_template("page.html").render(about, body=body)
    plain = text.feedback_text(feedback, cohort, Words(cohort.language))
    return Written(plain, page.encode(errors="backslashreplace"))


def _within_room(listings: Sequence[Listing]) -> tuple[Listing, ...]:
    shown, room = [], MAX_CODE
    for listing in listings:
        if room > 0:
            shown.append(listing._replace(text=listing.text[:room]))
        room -= len(listing.text) + _HEADING
    return tuple(shown)
