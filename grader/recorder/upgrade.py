"""What an exercise of a version 1 course holds that only version 2 would check."""

from collections.abc import Iterable

from grader.course.model import Exercise
from grader.course.native import tests
from grader.course.native.docstrings import read_docstrings


def left_to_version_2(exercise: Exercise, modules: Iterable[str]) -> list[str]:
    if exercise.course.version > 1 or exercise.course.dodona:
        return []
    found = []
    for folder, what in ((exercise.folder, "check"), (exercise.reference.parent, "hidden check")):
        names = [one for one in tests.test_files(exercise, folder) if not tests.is_conftest(one)]
        if names:
            found.append(f"a {what} for each test in {', '.join(names)}")
    if files := dict.fromkeys(one.file for one in read_docstrings(exercise, modules).docstrings):
        found.append(f"the examples in the docstrings of {', '.join(files)}")
    return [f"version = 2 in course.toml would add {one}" for one in found]
