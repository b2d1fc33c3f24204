"""A Dodona description, in HTML or in Markdown with HTML in it, as plain Markdown."""

import re

from markdown_it import MarkdownIt
from markdownify import markdownify

from grader.course.decoding import read_text
from grader.course.errors import CourseError
from grader.course.model import Exercise
from grader.words import Phrase


def read_description(exercise: Exercise, language: str) -> str:
    title = f"# {exercise.titles[0]}\n\n" if exercise.titles else ""
    text = markdownify(description_html(exercise, language), heading_style="ATX", escape_misc=True)
    return title + text.replace("$$", "")


def description_html(exercise: Exercise, language: str) -> str:
    found = sorted(
        (path for path in exercise.folder.glob("description/description*") if path.is_file()),
        key=lambda path: (f".{language}" not in path.suffixes, path.name),
    )
    if not found:
        raise CourseError(exercise.folder / "description", None, Phrase("dodona.no-description"))
    text = read_text(found[0])
    if found[0].suffix != ".html":
        without_attributes = re.sub(r"\{:[^}\n]*\}", "", text)
        text = MarkdownIt("commonmark").enable("table").render(without_attributes)
    return text
