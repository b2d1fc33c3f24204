"""Makes an exercise ready for a class, and takes one file through it.

This is the one place where a batch calls the pipeline.
"""

import hashlib
import pickle
from dataclasses import dataclass, replace
from pathlib import Path

from grader import pipeline
from grader.batch.errors import StopError
from grader.course.errors import UserError, shown_path
from grader.course.model import Exercise, SourceFile, Suite
from grader.course.native.references import reference_files
from grader.course.visible import visible
from grader.course.work.project import not_the_students
from grader.course.work.submission import Submission, read_submission
from grader.execution.errors import WorkerError
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.feedback.scoring import ungraded
from grader.judge.verdict import Status
from grader.version import VERSION

Work = dict[str, bytes]
"""The files of one program, by their path. The entry point has none."""


@dataclass(frozen=True)
class Conditions:
    """All that decides a result, apart from the exercise and the file."""

    language: str
    seed: int | None
    protected: tuple[Path, ...]
    must_confine: bool


@dataclass(frozen=True)
class PackedSuite:
    """A suite and its conditions as they travel to a judge, packed once for a whole class."""

    exercise: str
    fingerprint: bytes
    content: bytes
    reference: Work | None
    """A program that passes here, and so must on every machine that grades."""

    def key_for(self, name: str, digest: bytes) -> bytes:
        """Under which the result for a file with this name and digest is stored."""
        return hashlib.sha256(self.fingerprint + digest + name.encode()).digest()


@dataclass(frozen=True)
class Prepared:
    """An exercise that cannot be graded has a `problem`, and a suite without checks."""

    suite: Suite
    language: str
    packed: PackedSuite | None = None
    problem: str = ""
    doubted: frozenset[str] = frozenset()
    """The checks that a Dodona exercise's own sample solution does not pass."""

    @property
    def name(self) -> str:
        return self.suite.exercise

    @property
    def max_score(self) -> float:
        return self.suite.max_score

    def without_result(self, status: Status, message: str) -> Result:
        return ungraded(self.suite, status, message, self.language)


def prepare(exercise: Exercise, conditions: Conditions, workers: Workers) -> Prepared:
    """Raises StopError if the reference does not pass: then no verdict can be trusted."""
    language = conditions.language
    try:
        suite = pipeline.private_suite(exercise, workers, conditions.seed)
        reference = _reference(exercise, suite) if exercise.reference.exists() else None
    except UserError as error:
        empty = Suite(exercise.name, exercise.filename, exercise.course.limits, ())
        return Prepared(empty, language, problem=_described(error, language))
    if reference is None:
        return Prepared(suite, language, _packed(suite, conditions, None))
    result = graded(suite, exercise.reference.name, reference, workers, language)
    if result.status is Status.PASSED:
        return Prepared(suite, language, _packed(suite, conditions, reference))
    if not exercise.course.dodona:
        if result.message:  # It was not judged, so the machine is at fault.
            raise WorkerError(result.message)
        path, handle = shown_path(exercise.reference), exercise.handle
        raise StopError("reference-fails", path=path, problem=cause_of(result), exercise=handle)
    doubted = frozenset(one.name for one in result.checks if one.status is not Status.PASSED)
    return Prepared(suite, language, _packed(suite, conditions, None), doubted=doubted)


def unpack(content: bytes) -> tuple[Suite, Conditions]:
    suite, conditions = pickle.loads(content)
    return suite, conditions


def graded(suite: Suite, name: str, work: Work, workers: Workers, language: str) -> Result:
    """Whatever goes wrong is an `error` result."""
    try:
        return pipeline.grade(suite, _files(suite, work), workers, language, shown_as=name)
    except Exception as error:
        workers.close()
        problem = visible(f"{type(error).__name__}: {error}", keep="")
        return ungraded(suite, Status.ERROR, problem, language)._replace(file=name)


def as_judged(suite: Suite, work: Work) -> Submission:
    """The text that the judge saw; empty for what is no Python."""
    return read_submission(_files(suite, work), suite.filename, suite.module_files)


def _files(suite: Suite, work: Work) -> dict[str, bytes]:
    """A student's copy of a file that the exercise gives does not count."""
    given = not_the_students(suite)
    return {path or suite.filename: data for path, data in work.items() if path not in given}


def _reference(exercise: Exercise, suite: Suite) -> Work:
    files = reference_files(exercise, suite.file_names)
    return {"": files.pop(suite.filename), **files}


def cause_of(result: Result) -> str:
    """In one line."""
    causes = (" ".join(filter(None, (one.summary, one.case))) for one in result.causes)
    return " ".join((result.message or next(causes, "")).split())


def _packed(suite: Suite, conditions: Conditions, reference: Work | None) -> PackedSuite:
    placeless = suite._replace(
        declarations=_anywhere(suite.declarations),
        hidden_declarations=_anywhere(suite.hidden_declarations),
    )
    # Not the pickle: its bytes depend on which equal strings happen to be one object.
    deciding = ascii((VERSION, placeless, conditions.language, conditions.must_confine))
    conditions = replace(conditions, protected=tuple(map(Path.resolve, conditions.protected)))
    fingerprint = hashlib.sha256(deciding.encode()).digest()
    return PackedSuite(suite.exercise, fingerprint, pickle.dumps((suite, conditions)), reference)


def _anywhere(source: SourceFile | None) -> SourceFile | None:
    """Moving the course changes no result."""
    return source and source._replace(path="")


def _described(error: UserError, language: str) -> str:
    return visible(error.worded(language), keep="")
