"""An exercise as a file of tests. It is graded once, when the first of them runs."""

import contextlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from grader import pipeline
from grader.course.errors import CourseError, UserError, shown_path
from grader.course.filenames import is_test_file
from grader.course.model import Exercise, Suite
from grader.course.native import folders, settings
from grader.course.visible import visible
from grader.course.work import project
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report.formats.per_check import explanation
from grader.words import say


class _NotPassedError(Exception):
    """Its text is all that there is to show."""


def collector_for(path: Path, parent: pytest.Collector, toml: Path) -> pytest.Collector | None:
    """For a folder beside `course.toml`, or among the solutions. None if it is no exercise's."""
    try:
        # By its folder's name, since that folder may be a link.
        found = folders.exercises(settings.read_course(toml.resolve()), path.name)
    except CourseError as error:
        return _Unreadable.from_parent(parent, path=path, error=error)
    if not found:
        return None
    exercise = found[0] if path.parent == toml.parent else None
    if parent.session.isinitpath(path, with_parents=True):
        return _ExerciseFolder.from_parent(parent, path=path, exercise=exercise)
    # pytest imports the `conftest.py` of each folder that it enters, so it must not enter.
    if exercise:
        return ExerciseFile.from_parent(parent, path=path / exercise.stub.name, exercise=exercise)
    return _NoTests.from_parent(parent, path=path)


class _ExerciseFolder(pytest.Directory):
    """The checks belong to the student's file. pytest gets only what is asked for by name."""

    def __init__(self, exercise: Exercise | None, **options: Any) -> None:
        super().__init__(**options)
        self.exercise = exercise

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        paths = sorted(self.path.iterdir())
        named = [path for path in paths if self.session.isinitpath(path, with_parents=True)]
        stub = self.exercise and self.path / self.exercise.stub.name
        # A student who writes tests runs them by naming their file.
        if stub and not (stub in named and is_test_file(stub.name)):
            named = [path for path in named if path != stub]
            yield ExerciseFile.from_parent(self, path=stub, exercise=self.exercise)
        for path in named:
            if path.is_dir():
                yield self.ihook.pytest_collect_directory(path=path, parent=self)
            else:
                yield from self.ihook.pytest_collect_file(file_path=path, parent=self)


class _NoTests(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return []


class _Unreadable(pytest.Directory):
    def __init__(self, error: CourseError, **options: Any) -> None:
        super().__init__(**options)
        self.error = error

    def collect(self) -> list[pytest.Item]:
        with _explained(self.CollectError, self.error.language or "en"):
            raise self.error


class ExerciseFile(pytest.File):
    suite: Suite

    def __init__(self, exercise: Exercise, **options: Any) -> None:
        super().__init__(**options)
        self.exercise = exercise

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
            files, entry = project.read_work(self.suite, exercise)
            shown_as = shown_path(entry)
            return pipeline.grade(
                self.suite, files, workers, course.language, shown_as=shown_as, exercise=exercise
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
