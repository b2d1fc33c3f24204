"""Finds the exercises of a course: a folder each, with a namesake among the solutions."""

import os
from collections.abc import Iterator
from pathlib import Path

from grader.course.decoding import read_bytes
from grader.course.errors import CourseError
from grader.course.filenames import CHECKS, CONFTEST, RECORDING, SOLUTIONS, STATEMENT, is_test_file
from grader.course.model import Course, Exercise, handle_of
from grader.course.native.references import modules_of, namesakes, saved_at
from grader.course.recording import stored_header
from grader.course.work.project import imported_by
from grader.words import Phrase

_PUT_ASIDE = (".", "_")


def exercises(course: Course, wanted: str | None = None) -> list[Exercise]:
    """All, or those whose folder has the `wanted` name or handle."""
    names = [name for name in os.listdir(course.folder) if wanted in (None, name, handle_of(name))]
    folders = (course.folder / name for name in names if not name.startswith(_PUT_ASIDE))
    found = (exercise_in(course, folder) for folder in folders if _is_exercise(folder))
    return sorted(
        found, key=lambda exercise: (exercise.number is None, exercise.number, exercise.name)
    )


def misplaced(course: Course) -> Iterator[CourseError]:
    """The folders that look meant as exercises, and are not among them."""
    home, references = course.folder, course.root / SOLUTIONS
    advice = Phrase("course.misplaced", folder=home.name)
    seen = set()
    for folder in _folders(home):
        nested = [inner for inner in _folders(folder, depth=3) if _has_exercise_files(inner)]
        seen |= {folder.name, *(inner.name for inner in nested)}
        yield from (CourseError(inner, None, advice) for inner in nested)
        if not _is_exercise(folder) and _looks_like_exercise(folder):
            yield CourseError(folder, None, Phrase("course.no-statement", name=STATEMENT))
    for folder in _folders(course.root):
        if folder not in (home, references) and _has_exercise_files(folder):
            seen.add(folder.name)
            yield CourseError(folder, None, advice)
    for folder in _folders(references):
        is_off = (home / f"_{folder.name}").exists()
        if folder.name not in seen and not is_off and _looks_like_exercise(folder):
            yield CourseError(folder, None, Phrase("course.no-namesake", folder=home.name))


def _is_exercise(folder: Path) -> bool:
    return any(os.path.exists(folder / name) for name in (STATEMENT, CHECKS, RECORDING))


def _has_exercise_files(folder: Path) -> bool:
    """More than a README, which any folder may have."""
    recorded = any(os.path.exists(folder / name) for name in (CHECKS, RECORDING))
    return recorded or (_is_exercise(folder) and os.path.exists(folder / _stub_name(folder)))


def _looks_like_exercise(folder: Path) -> bool:
    statements = (path for path in folder.glob("*") if path.name.lower().startswith("readme"))
    return any(statements) or os.path.exists(folder / _stub_name(folder))


def _folders(parent: Path, depth: int = 1) -> Iterator[Path]:
    for folder in sorted(parent.glob("*")) if depth else ():
        if os.path.isdir(folder) and not folder.name.startswith(_PUT_ASIDE):
            yield folder
            yield from _folders(folder, depth - 1)


def _stub_name(folder: Path) -> str:
    number, _, rest = folder.name.partition("_")
    return f"{rest if number.isdecimal() and rest else folder.name}.py"


def exercise_in(course: Course, folder: Path) -> Exercise:
    references, name = course.root / SOLUTIONS / folder.name, _stub_name(folder)
    if not any(os.path.exists(saved_at(place, name)) for place in (folder, references)):
        name = _tests_to_write(folder, references) or _other_entry(folder, references) or name
    elif os.path.exists(folder / f"test_{name}"):
        name = _tests_to_write(folder, references) or name
    return Exercise(course, folder.name, folder, saved_at(folder, name), saved_at(references, name))


def module_files(exercise: Exercise) -> list[str]:
    """What students write beside the entry point, as far as that shows without a suite."""
    if exercise.reference.exists():
        return modules_of(exercise, ())
    return [str(file) for file, _ in stored_header(exercise.folder).get("modules", ())]


def _tests_to_write(folder: Path, references: Path) -> str:
    """A file of tests that is in both folders, where students have nothing else to write."""
    if not os.path.isdir(references):
        entry = Path(str(stored_header(folder).get("entry", ""))).name
        return entry if is_test_file(entry) else ""
    for name in namesakes(folder, references):
        if len({read_bytes(saved_at(place, name)) for place in (folder, references)}) > 1:
            return ""
    tests = (path.name for path in sorted(references.glob("*.py")) if path.name != CONFTEST)
    return next((name for name in tests if is_test_file(name) and (folder / name).exists()), "")


def _other_entry(folder: Path, references: Path) -> str:
    """Where no file has the exercise's name: `main.py`, or else one that no other imports."""
    names = [name for name in namesakes(folder, references) if "/" not in name]
    if not names:
        return Path(str(stored_header(folder).get("entry", ""))).name
    imported = {
        file for name in names for file in imported_by(name, read_bytes(saved_at(references, name)))
    }
    return min(names, key=lambda name: (name != "main.py", name in imported))
