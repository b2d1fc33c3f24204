"""Names a place in a student's work: a file, in a notebook a cell, and a line."""

import os

from grader.course.visible import visible
from grader.course.work.submission import Location
from grader.words import say


def path_beside(entry: str, file: str) -> str:
    """`entry` is what messages call the entry point, which has no other name."""
    return os.path.join(os.path.dirname(entry), *file.split("/")) if file else entry


def in_words(location: Location, language: str) -> str:
    """Without a file's name, where the location has none."""
    file, cell, line, _ = location
    words = say(language, "place.cell" if cell else "place.line", cell=cell, line=line)
    return f"{visible(file, keep='')}, {words}" if file else words
