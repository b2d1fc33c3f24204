"""Finds the course, and the exercise that a user means."""

import os
from pathlib import Path

from grader.course import settings
from grader.course.decoding import read_text
from grader.course.dodona import repository
from grader.course.errors import StudentError
from grader.course.model import Assignment, Course

FOLDERS = ("oefeningen", "exercises")
SOLUTIONS = "solutions"
STATEMENT = "README.md"
CHECKS = "checks.py"
HIDDEN = "hidden.py"
RECORDING = "cases.jsonl"


def find_course(named: Path | None, near: Path | None = None) -> Course:
    """The course at `named`, else the one around the folder `near` or the current folder."""
    if named is not None and not named.exists():
        raise StudentError("error.no-such-course", path=named)
    starts = [named] if named else [near, Path.cwd()]
    for start in (start.resolve() for start in starts if start):
        for folder in (start, *start.parents):
            for place in (*FOLDERS, "."):
                if os.path.isfile(path := folder / place / settings.FILENAME):
                    return settings.read_course(path)
            if named and folder == start and (course := repository.course_at(start, named=True)):
                return course
            if repository.holds_marks(folder):
                break
        if course := repository.course_at(start, named=False):
            return course
    if named:
        raise StudentError("error.no-such-course", path=named)
    raise StudentError("error.no-course")


def assignments(course: Course) -> list[Assignment]:
    if course.dodona:
        return repository.assignments(course)
    found = [
        _assignment(course, folder)
        for folder in course.folder.iterdir()
        if not folder.name.startswith((".", "_"))
        and any((folder / name).exists() for name in (STATEMENT, CHECKS, RECORDING))
    ]
    return sorted(found, key=lambda one: (one.number is None, one.number, one.name))


def find_assignment(course: Course, wanted: str) -> Assignment:
    """The exercise with this number, name or folder."""
    if course.dodona:
        for place in filter(os.path.isdir, (course.root / wanted, Path(wanted))):
            if found := assignment_at(course, place):
                return found
    known = assignments(course)
    key = _key(wanted)
    matches = [one for one in known if wanted == one.name]
    if not matches and wanted.isdecimal():
        matches = [one for one in known if one.number == int(wanted)]
    if not matches and os.path.exists(wanted):
        matches = [one for one in [assignment_at(course, Path(wanted))] if one]
    if not matches:
        matches = [one for one in known if key in map(_key, _names(one))]
    if len(matches) == 1:
        return matches[0]
    names = ", ".join(one.name for one in (matches or known)[:12]) or "-"
    error = "error.ambiguous-exercise" if matches else "error.no-such-exercise"
    raise StudentError(error, name=wanted, names=names)


def selection(course: Course, wanted: str | None) -> list[Assignment]:
    """The exercise that is named, else all. Never none."""
    if found := assignments(course) if wanted is None else [find_assignment(course, wanted)]:
        return found
    raise StudentError("error.no-exercises")


def assignment_at(course: Course, path: Path) -> Assignment | None:
    """The exercise whose folder, or whose solutions' folder, holds this path."""
    path = path.resolve()
    if course.dodona:
        return repository.assignment_at(course, path)
    for one in assignments(course):
        if path.is_relative_to(one.folder) or path.is_relative_to(one.reference.parent):
            return one
    return None


def statement_path(assignment: Assignment, language: str) -> Path:
    translated = assignment.folder / f"README.{language}.md"
    return translated if translated.exists() else assignment.folder / STATEMENT


def read_statement(assignment: Assignment, language: str) -> str:
    """As Markdown."""
    if assignment.course.dodona:
        from grader.course.dodona.statement import read_description

        return read_description(assignment, language)
    return read_text(statement_path(assignment, language))


def _assignment(course: Course, folder: Path) -> Assignment:
    number, _, rest = folder.name.partition("_")
    filename = f"{rest if number.isdecimal() and rest else folder.name}.py"
    reference = course.root / SOLUTIONS / folder.name / filename
    return Assignment(course, folder.name, folder, folder / filename, reference)


def _names(assignment: Assignment) -> tuple[str, ...]:
    return assignment.name, assignment.folder.name, assignment.stub.stem, *assignment.titles


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, name.removesuffix(".py").casefold()))
