"""Which exercises one file may be meant for, and how sure that is."""

import os
import re
from collections.abc import Collection
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from grader.batch.intake.companions import module_path
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.filenames import as_meant, is_code, is_document, stem_of, suffix_of
from grader.batch.intake.files import File, Reason
from grader.course import filenames
from grader.course.work.submission import as_python

_TEXT = (".txt", "")
_COURSE_FILES = (
    *(filenames.CHECKS, filenames.HIDDEN, filenames.RECORDING, filenames.SETTINGS),
    *(filenames.CONFTEST, "pyproject.toml", "requirements.txt", "LICENSE"),
)


class Fit(IntEnum):
    """How sure it is that a file is meant for an exercise; the surest is the highest."""

    GUESSED = -1
    """It is tried for want of another, and counts only if it passes a check."""
    DOCUMENT = 0
    MODULE = 1
    """One that the exercise asks for, which counts even where the entry point is missing."""
    IMPORTED = 2
    ONLY_FILE = 3
    HINTED = 4
    """Its name or its folder mentions the exercise."""
    DEFINES = 5
    NAMED = 6
    IN_PLACE = 7
    """It has the asked name, in the exercise's folder."""


class BestFit(NamedTuple):
    fit: Fit
    groups: list[set[str]]
    """The exercises that the file may be meant for, in groups that cannot be told apart."""


def why_excluded(file: File, exercises: Exercises) -> Reason | None:
    """None for a file that may be a student's work."""
    if file.entry.refusal:
        return file.entry.refusal
    if file.named_by_student and _is_course_file(file, exercises):
        return Reason.COURSE_FILE
    # Dodona exports an empty file for a student who handed in nothing.
    called = exercises.called(stem_of(file.name)) if not file.entry.size else ()
    if any(exercises.by_name[name].titles for name in called):
        return Reason.PLACEHOLDER
    if suffix_of(file.name) == ".json":  # A browser may save a notebook as that.
        is_work = exercises.meant_by(stem_of(file.name)) and exercises.defined_in(file.peek())
        return None if is_work else Reason.NOT_PYTHON
    known = is_code(file.name) or is_document(file.name) or suffix_of(file.name) in _TEXT
    return None if file.name and known else Reason.NOT_PYTHON


def guess(file: File, exercises: Exercises, wanted: Collection[str]) -> BestFit:
    if as_module := _as_module(file, exercises, wanted):
        return as_module
    return _under_title(file, exercises) if file.receipt.titles else _by_its_path(file, exercises)


def _is_course_file(file: File, exercises: Exercises) -> bool:
    """As in a clone of the course. The instructor's copy is the one that counts."""
    name, folders = file.name, file.parts[:-1]
    if name in _COURSE_FILES or name.endswith(".whl") or re.fullmatch(r"README.*\.md", name):
        return True
    for outer, inner in pairwise(folders):
        if outer == filenames.SOLUTIONS and inner in exercises.by_name:
            return True
    for depth, folder in enumerate(folders, 1):
        path = "/".join(file.parts[depth:])
        if home := exercises.by_name.get(folder):
            is_asked = as_python(path) in (home.filename, *exercises.modules[folder])
            return not is_asked and os.path.isfile(home.folder / path)
        if folder in filenames.FOLDERS and not is_code(name):
            course = next(iter(exercises.by_name.values())).course
            if os.path.isfile(course.folder / path):
                return True
    return False


def _as_module(file: File, exercises: Exercises, wanted: Collection[str]) -> BestFit | None:
    """For a file that has the name of a module of a project, and not that of an exercise."""
    owners = {name for name, modules in exercises.modules.items() if module_path(file, modules)}
    if not owners:
        return None
    placed = owners & exercises.called(*file.parts[:-1], *file.receipt.titles)
    if placed or not exercises.called(stem_of(file.name)):
        found = placed or owners.intersection(wanted) or owners
        return BestFit(Fit.MODULE, [found] if len(found) == 1 else [])
    return None


def _under_title(file: File, exercises: Exercises) -> BestFit:
    """Where the layout names the exercise, the file is for no other."""
    titles = file.receipt.titles
    placed = exercises.called(*titles) or exercises.numbered_in(titles[0])
    if not placed:
        return BestFit(Fit.HINTED, [])
    if is_code(file.name) and not file.named_by_student:
        return BestFit(Fit.NAMED, [_narrowed(placed, file, exercises)])
    named = placed & exercises.called(stem_of(file.name))
    by_name = _by_name(file, named, placed, exercises)
    return by_name or _by_content(file, named, placed, exercises)


def _by_its_path(file: File, exercises: Exercises) -> BestFit:
    stem, folders = stem_of(file.name), [part.removesuffix(".zip") for part in file.parts[:-1]]
    named = exercises.called(stem)
    if by_name := _by_name(file, named, exercises.called(*folders[-1:]), exercises):
        return by_name
    hinted = exercises.meant_by(stem) or exercises.meant_by(*folders)
    return _by_content(file, named, hinted, exercises)


def _by_name(file: File, named: set[str], placed: set[str], exercises: Exercises) -> BestFit | None:
    """`named` are the exercises that its name is one of, and `placed` those of its folder."""
    if not is_code(file.name):
        return None
    filename = as_python(as_meant(file.name))
    if in_place := {name for name in placed if exercises.by_name[name].filename == filename}:
        return BestFit(Fit.IN_PLACE, [in_place])
    return BestFit(Fit.NAMED, [_narrowed(named, file, exercises)]) if named else None


def _by_content(file: File, named: set[str], hinted: set[str], exercises: Exercises) -> BestFit:
    if is_document(file.name):
        return BestFit(Fit.DOCUMENT, [hinted] if hinted else [])
    defined = exercises.defined_in(file.peek())
    if file.receipt.titles:
        defined = [group & hinted for group in defined if group & hinted]
    if defined:
        fit = Fit.DEFINES if is_code(file.name) else Fit.HINTED
        return BestFit(fit, [group & hinted or group for group in defined])
    if not is_code(file.name):
        return BestFit(Fit.DOCUMENT, [named] if named else [])
    return BestFit(Fit.HINTED, [hinted] if hinted else [])


def _narrowed(names: set[str], file: File, exercises: Exercises) -> set[str]:
    """Of exercises with one name, those whose functions the file defines."""
    if len(names) == 1:
        return names
    return names & set().union(*exercises.defined_in(file.peek())) or names
