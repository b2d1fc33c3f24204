"""Finds an author's test files, and the files that those need beside them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from grader.course.decoding import decode, read_bytes, read_text
from grader.course.filenames import CHECKS, CONFTEST, HIDDEN, RECORDING, is_test_file
from grader.course.model import Exercise
from grader.course.native.references import code_files, files_in
from grader.course.work import project
from grader.course.work.submission import NOTEBOOK, as_notebook, as_python

_NO_DATA = rf"README.*\.md|{RECORDING}|equivalent\.txt|.*\.py|.*\{NOTEBOOK}"
_CODING = r"\A((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)[-\w.]+"


def test_files(exercise: Exercise, folder: Path) -> list[str]:
    """In the exercise's folder, or its reference's."""
    names = [one for one in code_files(folder) if is_test_file(one) and one != exercise.filename]
    return [] if all(map(is_conftest, names)) else names


def is_conftest(name: str) -> bool:
    return name.rpartition("/")[2] == CONFTEST


def with_what_they_need(
    exercise: Exercise, folder: Path, tests: list[str], students: Sequence[str]
) -> list[str]:
    """The tests, the modules that they import, and the data files that they or the reference name.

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
    texts = [decode(data)[0] for data in found.values()]
    if folder == exercise.folder and os.path.isfile(exercise.reference):
        texts.append(read_text(exercise.reference))
    text = "\n".join(texts)
    data = [
        name
        for name in files_in(folder)
        if not re.fullmatch(_NO_DATA, name) and _is_named(name, text)
    ]
    return [*(name for name in found if name == as_python(name)), *data]


def as_utf_8(path: Path) -> bytes:
    """A Python file as pytest is to find it, however it was saved."""
    return re.sub(_CODING, r"\1utf-8", read_text(path)).encode("utf-8", "replace")


def _is_named(path: str, text: str) -> bool:
    """By its own name, or by a folder's or a pattern that a test can list it with."""
    *folders, name = path.split("/")
    quoted = (*map(re.escape, folders), rf"\*{re.escape(Path(name).suffix or name)}")
    return name in text or any(re.search(rf"""["'/]{one}["'/]""", text) for one in quoted)
