"""The other files of a student's that belong with the one that is graded."""

import re
from collections.abc import Sequence

from grader.batch.intake.exercises import Exercises
from grader.batch.intake.filenames import as_meant, is_code, stem_of
from grader.batch.intake.files import Address, File
from grader.course.decoding import decode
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
    as_module = module_path(entry, modules)
    beside = _beside(entry, files, as_module or entry.name) if files[1:] or modules else {}
    others = [stem_of(path.partition("/")[0]) for path in beside if beside[path] is not entry]
    data = entry.peek() if others and not as_module else b""
    # Parsing is most of the cost here, and a file cannot import what it never names. A notebook
    # may write an accent as an escape.
    if not (modules or any(not name.isascii() or name in decode(data)[0] for name in others)):
        return {}
    name = exercises.by_name[exercise].filename
    found = project.gather(
        {name: data}, modules, lambda path: beside[path].peek() if path in beside else None
    )
    return {path: beside[path] for path in found if path != name}


def module_path(file: File, modules: Sequence[str]) -> str | None:
    """The one of these modules that the file is."""
    if not (modules and file.named_by_student):
        return None
    path = "/" + as_python(_as_imported(file.parts))
    return next((module for module in modules if path.endswith(f"/{module}")), None)


def imported_by(importers: Sequence[File], files: Sequence[File]) -> set[Address]:
    """The locations of the `files` that one of the `importers` imports, other than itself."""
    found = set()
    for file in importers if files else ():
        beside = _beside(file, files, file.name)
        paths = project.imported_by(file.name, file.peek())
        found |= {beside[path].location for path in paths if path in beside} - {file.location}
    return found


def _beside(entry: File, files: Sequence[File], path: str) -> dict[str, File]:
    """The code of the same attempt, by its path from the folder in which `entry` is at `path`."""
    folder, own = entry.parts[: -1 - path.count("/")], entry.receipt
    # Of two with one path the last stays: the newest, and else the one with no suffix added.
    ordered = sorted(files, key=lambda file: (file.receipt.number, -len(file.name)))
    return {
        _as_imported(file.parts[len(folder) :]): file
        for file in ordered
        if (file.receipt.attempt, file.receipt.titles) == (own.attempt, own.titles)
        if file.parts[: len(folder)] == folder and file.named_by_student and is_code(file.name)
    }


def _as_imported(parts: Sequence[str]) -> str:
    return _COPY.sub("", as_meant("/".join(parts)))
