"""The other files of a student's that belong with the one that is graded."""

import re
from collections.abc import Sequence

from grader.batch.intake.exercises import Exercises
from grader.batch.intake.filenames import is_code
from grader.batch.intake.files import File
from grader.course.work import project
from grader.course.work.submission import as_python

# What Canvas or a browser adds to a name that it has seen before. No import can spell it.
_COPY = re.compile(r"(-\d+| ?\(\d+\))(?=\.\w+$)")


def companions(
    entry: File, files: Sequence[File], exercises: Exercises, exercise: str
) -> dict[str, File]:
    """The modules that the exercise asks for and those that are imported, by their path from it.

    `files` are one student's. If `entry` is itself one of those modules, it is among them.
    """
    modules = exercises.modules[exercise]
    beside = _beside(entry, files, module_path(entry, modules) or entry.name)
    if len(beside) < 2 and not modules:
        return {}
    name = exercises.by_name[exercise].filename
    first = {name: b"" if module_path(entry, modules) else entry.peek()}
    found = project.gather(
        first, modules, lambda one: beside[one].peek() if one in beside else None
    )
    return {path: beside[path] for path in found if path != name}


def module_path(file: File, modules: Sequence[str]) -> str | None:
    """The one of these modules that the file is."""
    path = "/" + as_python(_uncopied(file.parts))
    fitting = (one for one in modules if path.endswith(f"/{one}"))
    return next(fitting, None) if file.named_by_student else None


def imported_among(files: Sequence[File]) -> set[tuple[str, ...]]:
    """The locations of those that another one imports."""
    if len(files) < 2:
        return set()
    found = set()
    for file in files:
        beside = _beside(file, files, file.name)
        paths = project.imported_by(file.name, file.peek())
        found |= {beside[one].location for one in paths if one in beside} - {file.location}
    return found


def _beside(entry: File, files: Sequence[File], path: str) -> dict[str, File]:
    """The code of the same attempt, by its path from the folder in which `entry` is at `path`."""
    folder = entry.parts[: -1 - path.count("/")]
    # Of two with one path the last stays: the newest, and else the one that is no copy.
    ordered = sorted(files, key=lambda one: (one.number, not _COPY.search(one.name)))
    return {
        _uncopied(file.parts[len(folder) :]): file
        for file in ordered
        if file.attempt == entry.attempt and file.titles == entry.titles
        if file.parts[: len(folder)] == folder and file.named_by_student and is_code(file.name)
    }


def _uncopied(parts: Sequence[str]) -> str:
    return _COPY.sub("", "/".join(parts))
