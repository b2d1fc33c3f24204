"""Finds the course, and the exercise that a user means."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from grader.course.decoding import read_text
from grader.course.dodona import repository
from grader.course.errors import CourseError, UserError
from grader.course.filenames import FOLDERS, SETTINGS, STATEMENT
from grader.course.model import Course, Exercise
from grader.course.native import folders, settings
from grader.course.sets import ExerciseSet, loosely
from grader.words import Phrase

_MAX_NAMES = 16


def find_course(named: Path | None, near: Path | None = None) -> Course:
    """The course at `named`, else the one around the folder `near` or the current folder."""
    if named is not None and not named.exists():
        raise UserError(Phrase("error.no-such-course", path=named))
    starts = [named] if named else [near, Path.cwd()]
    for start in (start.resolve() for start in starts if start):
        for folder in (start, *start.parents):
            for place in (*FOLDERS, "."):
                if os.path.isfile(path := folder / place / SETTINGS):
                    return settings.read_course(path)
            if named and folder == start and (course := repository.course_at(start, named=True)):
                return course
            if repository.holds_marks(folder):
                break
        if course := repository.course_at(start, named=False):
            return course
    if named:
        raise UserError(Phrase("error.no-such-course", path=named))
    raise UserError(Phrase("error.no-course"))


def exercises(course: Course) -> list[Exercise]:
    return repository.exercises(course) if course.is_imported else folders.exercises(course)


def find_exercise(course: Course, wanted: str) -> Exercise:
    """The exercise with this number, name or folder."""
    if course.is_imported:
        for place in filter(os.path.isdir, (course.root / wanted, Path(wanted))):
            if found := exercise_at(course, place):
                return found
    elif len(named := folders.exercises(course, wanted)) == 1:
        return named[0]  # Without reading any other exercise.
    known = exercises(course)
    matches = [exercise for exercise in known if wanted == exercise.name]
    if not matches and wanted.isdecimal():
        matches = [exercise for exercise in known if exercise.number == int(wanted)]
    if not matches and os.path.exists(wanted):
        matches = [exercise for exercise in [exercise_at(course, Path(wanted))] if exercise]
    matches = matches or [exercise for exercise in known if _is_called(exercise, wanted)]
    if len(matches) == 1:
        return matches[0]
    for fault in () if matches else misplaced(course):
        lost = folders.exercise_in(course, fault.path)
        if wanted == lost.handle or _is_called(lost, wanted):
            raise fault
    listed = [exercise.name for exercise in matches or known]
    names = ", ".join(listed if len(listed) <= _MAX_NAMES else [*listed[:_MAX_NAMES], "..."]) or "-"
    error = "error.ambiguous-exercise" if matches else "error.no-such-exercise"
    raise UserError(Phrase(error, name=wanted, names=names))


def selection(course: Course, wanted: str | None) -> list[Exercise]:
    """The exercise that is named, else all in learning order. Never none."""
    if wanted is not None:
        return [find_exercise(course, wanted)]
    if found := _in_learning_order(course):
        return found
    raise next(misplaced(course), UserError(Phrase("error.no-exercises")))


def members(course: Course, chosen: ExerciseSet) -> list[Exercise]:
    """The exercises of a set, in its order."""
    path, found = course.folder / SETTINGS, {}
    for wanted in chosen.weights:
        try:
            exercise = find_exercise(course, wanted)
        except UserError as error:
            problem = Phrase("error.set-member", name=chosen.name, problem=error)
            raise CourseError(path, chosen.line, problem) from error
        if exercise.name in found:
            problem = Phrase("error.set-twice", name=chosen.name, exercise=exercise.name)
            raise CourseError(path, chosen.line, problem)
        found[exercise.name] = exercise
    return list(found.values())


def weights_of(course: Course, chosen: ExerciseSet) -> dict[str, float]:
    """By the exercises' names."""
    names = (exercise.name for exercise in members(course, chosen))
    return dict(zip(names, chosen.weights.values(), strict=True))


def misplaced(course: Course) -> Iterator[CourseError]:
    """The folders that look meant as exercises, and are not among them."""
    return iter(()) if course.is_imported else folders.misplaced(course)


def exercise_at(course: Course, path: Path) -> Exercise | None:
    """The exercise whose folder, or whose solutions' folder, holds this path."""
    path = path.resolve()
    if course.is_imported:
        return repository.exercise_at(course, path)
    for exercise in exercises(course):
        if path.is_relative_to(exercise.folder) or path.is_relative_to(exercise.reference.parent):
            return exercise
    return None


def read_statement(exercise: Exercise, language: str) -> str:
    """As Markdown."""
    if exercise.course.is_imported:
        # Its parsers of HTML and Markdown are slow to import.
        from grader.course.dodona.statement import read_description

        return read_description(exercise, language)
    translated = exercise.folder / f"README.{language}.md"
    return read_text(translated if translated.exists() else exercise.folder / STATEMENT)


def _in_learning_order(course: Course) -> list[Exercise]:
    """As the sets list them, and then the others by number."""
    listed = []
    for exercise_set in course.term.sets:
        with contextlib.suppress(CourseError):  # `list` names a broken set; it stops no student.
            listed += members(course, exercise_set)
    return list({exercise.name: exercise for exercise in (*listed, *exercises(course))}.values())


def _is_called(exercise: Exercise, wanted: str) -> bool:
    names = exercise.name, exercise.folder.name, exercise.stub.stem, *exercise.titles
    key, *keys = (loosely(name.removesuffix(".py")) for name in (wanted, *names))
    return key in keys
