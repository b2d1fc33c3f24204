"""An exercise as a file of tests. It is graded once, when the first of them runs."""

import contextlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from grader import pipeline
from grader.course import filenames, locate
from grader.course.errors import CourseError, UserError, shown_path
from grader.course.model import Course, Exercise, Suite
from grader.course.native import settings
from grader.course.visible import visible
from grader.course.work import project
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report.formats.per_check import explanation
from grader.words import say


class _NotPassedError(Exception):
    """Its text is all that there is to show."""


def collectors_for(path: Path, parent: pytest.Collector, toml: Path) -> list[pytest.File] | None:
    """The checks belong to the student's file; if that is gone, to the recording.

    None leaves a file to pytest: one that is no part of the checks, or is asked for by name.
    """
    try:
        course = settings.read_course(toml.resolve())
    except CourseError as error:
        if path.parent.parent != toml.parent or not path.parent.name.endswith(path.stem):
            return None
        unreadable = UnreadableCourse.from_parent(parent, path=path)
        unreadable.error = error
        return [unreadable]
    if not (exercise := _exercise_at(course, toml, path)):
        return None
    home = exercise.stub if exercise.stub.exists() else exercise.folder / filenames.RECORDING
    is_named = parent.session.isinitpath(path)
    # A student who writes tests runs them by naming their file.
    if path == toml.parent / exercise.name / home.name:
        if not (is_named and filenames.is_test_file(path.name)):
            return [_node_for(exercise, path, parent)]
    return None if is_named else []


def closed_folder(path: Path, parent: pytest.Collector, toml: Path) -> pytest.Collector | None:
    """In place of a folder with an exercise's tests, unless something in it is asked for."""
    try:
        course = settings.read_course(toml.resolve())
    except CourseError:
        return None
    exercise = _exercise_at(course, toml, path)
    if not exercise or parent.session.isinitpath(path, with_parents=True):
        return None
    if path == toml.parent / exercise.name:
        return _node_for(exercise, path / exercise.stub.name, parent)
    return NoTests.from_parent(parent, path=path)


def _exercise_at(course: Course, toml: Path, path: Path) -> Exercise | None:
    """By its folder's name, since that folder may be a link."""
    name = path.relative_to(toml.parent.parent).parts[1]
    return next((exercise for exercise in locate.exercises(course) if exercise.name == name), None)


def _node_for(exercise: Exercise, path: Path, parent: pytest.Collector) -> "ExerciseFile":
    node = ExerciseFile.from_parent(parent, path=path)
    node.exercise = exercise
    return node


class NoTests(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return []


class UnreadableCourse(pytest.File):
    error: CourseError

    def collect(self) -> list[pytest.Item]:
        with _explained(self.CollectError, "en"):
            raise self.error


class ExerciseFile(pytest.File):
    exercise: Exercise
    suite: Suite

    def collect(self) -> Iterator["CheckItem"]:
        course = self.exercise.course
        with _explained(self.CollectError, course.language), Workers([course.root]) as workers:
            self.suite = pipeline.suite_for(self.exercise, workers)
        for check in self.suite.checks:
            yield CheckItem.from_parent(self, name=check.name)

    @cached_property
    def result(self) -> Result:
        exercise, course = self.exercise, self.exercise.course
        with _explained(_NotPassedError, course.language), Workers([course.root]) as workers:
            files, entry = project.read_work(self.suite, exercise, exercise.folder)
            return pipeline.grade(
                self.suite,
                files,
                workers,
                course.language,
                shown_as=shown_path(entry),
                exercise=exercise,
            )


class CheckItem(pytest.Item):
    parent: ExerciseFile

    def runtest(self) -> None:
        result = self.parent.result
        check = next(check for check in result.checks if check.name == self.name)
        text = explanation(check, result, self.parent.exercise.course.language)
        if check.status is Status.SKIPPED:
            pytest.skip(text)
        if check.status is not Status.PASSED:
            raise _NotPassedError(text)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, _NotPassedError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parent.name}: {self.name}"


@contextlib.contextmanager
def _explained(kind: type[Exception], language: str) -> Iterator[None]:
    """Raises a user's mistake again as `kind`, in words."""
    try:
        yield
    except CourseError as error:
        raise kind(visible(say(language, "error.course", problem=error))) from None
    except UserError as error:
        raise kind(visible(error.worded(language))) from None
