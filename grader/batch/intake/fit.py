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
    """By its name, and else by its code. Where the layout names an exercise, it is for no other."""
    if as_module := _as_module(file, exercises, wanted):
        return as_module
    stem, titles, holds_code = stem_of(file.name), file.receipt.titles, is_code(file.name)
    folders = [part.removesuffix(".zip") for part in file.parts[:-1]]
    named, placed = exercises.called(stem), exercises.called(*(titles or folders[-1:]))
    if titles:
        placed = placed or exercises.numbered_in(titles[0])
        named = placed if holds_code and not file.named_by_student else named & placed
    filename = as_python(as_meant(file.name))
    in_place = {name for name in placed if exercises.by_name[name].filename == filename}
    if holds_code and in_place and (file.named_by_student or not titles):
        return BestFit(Fit.IN_PLACE, [in_place])
    if holds_code and len(named) == 1:
        return BestFit(Fit.NAMED, [named])
    defined = [] if is_document(file.name) else exercises.defined_in(file.peek())
    if holds_code and named:  # Of exercises with one name, those whose functions it defines.
        return BestFit(Fit.NAMED, [named & set().union(*defined) or named])
    hinted = placed if titles else exercises.meant_by(stem) or exercises.meant_by(*folders)
    if groups := [group & hinted or group for group in defined if group & hinted or not titles]:
        return BestFit(Fit.DEFINES if holds_code else Fit.HINTED, groups)
    meant = hinted if holds_code or is_document(file.name) else named
    return BestFit(Fit.HINTED if holds_code else Fit.DOCUMENT, [meant] if meant else [])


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
