"""Finds an author's test files, and the files that those need beside them."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.course.decoding import decode, read_bytes, read_text
from grader.course.filenames import CHECKS, CONFTEST, HIDDEN, is_test_file
from grader.course.model import Exercise
from grader.course.native.data import data_files
from grader.course.native.references import code_files
from grader.course.work import project
from grader.course.work.submission import as_notebook, as_python

_CODING = r"\A((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)[-\w.]+"


def test_files(exercise: Exercise, folder: Path) -> list[str]:
    """In the exercise's folder, or its reference's."""
    names = [
        name for name in code_files(folder) if is_test_file(name) and name != exercise.filename
    ]
    return [] if all(map(is_conftest, names)) else names


def is_conftest(name: str) -> bool:
    return name.rpartition("/")[2] == CONFTEST


def with_what_they_need(folder: Path, tests: list[str], students: Sequence[str]) -> list[str]:
    """The tests, the modules that they import, and the data files that these name.

    `students` are the files that a student writes.
    """
    if not tests:
        return []
    closed = {CHECKS, HIDDEN, *students, *map(as_notebook, students)}
    found = {name: read_bytes(folder / name) for name in tests}
    for place in dict.fromkeys(name[: name.rfind("/") + 1] for name in ("", *tests)):
        # pytest lets a test import from its own folder too.
        own = {name[len(place) :]: data for name, data in found.items() if name.startswith(place)}
        package = ["__init__.py"] if place else []
        imported = project.gather(own, package, project.finder(folder / place, closed))
        found |= {place + name: data for name, data in imported.items()}
    code = {name: data for name, data in found.items() if name == as_python(name)}
    data = data_files(folder, "", (project.tree_of(decode(text)[0]) for text in code.values()))
    return [*code, *(name for name in data if name != "equivalent.txt")]


def as_utf_8(path: Path) -> bytes:
    """A Python file as pytest is to find it, however it was saved."""
    return re.sub(_CODING, r"\1utf-8", read_text(path)).encode("utf-8", "replace")
