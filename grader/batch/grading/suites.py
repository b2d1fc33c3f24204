"""Makes an exercise ready for a class."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader import pipeline
from grader.batch.errors import StopError
from grader.batch.grading.jobs import PackedSuite, Work
from grader.batch.grading.judging import Conditions, GuessCases, Judge, graded
from grader.batch.grading.narrow_integers import uses_numpy
from grader.batch.pool import Pool, PoolError, packed_task
from grader.course import recording
from grader.course.errors import UserError, shown_path
from grader.course.filenames import RECORDING
from grader.course.model import Exercise, SourceFile, Suite
from grader.course.native.references import reference_files
from grader.course.visible import visible
from grader.execution.errors import WorkerError
from grader.execution.sandboxes import Sandbox
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.feedback.scoring import ungraded
from grader.judge.verdict import Status
from grader.recorder.open_guesses import OpenGuess, affirmed, open_guesses
from grader.recorder.private import with_private_checks
from grader.recorder.suite import record
from grader.version import VERSION
from grader.words import Phrase


class Prepared(NamedTuple):
    """An exercise that cannot be graded has a `problem`, and a suite without checks."""

    suite: Suite
    language: str
    packed: PackedSuite | None = None
    problem: str = ""
    doubted: frozenset[str] = frozenset()
    """The checks that a Dodona exercise's own sample solution does not pass."""
    to_renew: Phrase | None = None
    """Why its recording needs a `grader build`."""
    guesses: Sequence[OpenGuess] = ()
    affirmed: Sequence[str] = ()
    reference: Work | None = None

    @property
    def name(self) -> str:
        return self.suite.exercise

    def without_result(self, status: Status, message: str) -> Result:
        return ungraded(self.suite, status, message, self.language)


def prepare_all(
    exercises: Sequence[Exercise], conditions: Conditions, workers: Workers, pool: Pool
) -> Iterator[Prepared]:
    """As `prepare`. This process takes the first, and the pool the others."""
    task = packed_task(partial, _prepared_apart, conditions)
    begun = [(exercise, pool.begin(task, exercise)) for exercise in exercises[1:]]
    yield prepare(exercises[0], conditions, workers)
    for exercise, future in begun:
        try:
            prepared = future.result()
        except PoolError:  # Only its text comes back, so this meets the fault itself.
            prepared = _prepared(exercise, conditions, workers)
        yield _fit_for_sandbox(prepared, exercise, conditions)


def prepare(exercise: Exercise, conditions: Conditions, workers: Workers) -> Prepared:
    """Raises StopError if the reference does not pass: then no verdict can be trusted."""
    return _fit_for_sandbox(_prepared(exercise, conditions, workers), exercise, conditions)


def _prepared_apart(conditions: Conditions, exercise: Exercise) -> Prepared:
    with Workers([exercise.course.root]) as workers:
        return _prepared(exercise, conditions, workers)


def _prepared(exercise: Exercise, conditions: Conditions, workers: Workers) -> Prepared:
    language, reference = conditions.language, None
    try:
        public, to_renew = _public_suite(exercise, workers)
        suite, guesses, yes = public, [], affirmed(exercise)
        if exercise.reference.exists():
            suite = with_private_checks(public, exercise, workers, conditions.seed)
            guesses = open_guesses(exercise, public, workers)
            files = reference_files(exercise, suite.file_names)
            reference = {"": files.pop(suite.filename), **files}
    except UserError as error:
        empty = Suite(exercise.name, exercise.filename, exercise.course.limits, ())
        return Prepared(empty, language, problem=visible(error.worded(language), keep=""))
    doubted = _failed_by(reference, exercise, suite, workers, language) if reference else ()
    packed = _packed(suite, public, guesses, conditions, None if doubted else reference)
    return Prepared(
        suite, language, packed, "", frozenset(doubted), to_renew, guesses, yes, reference
    )


def cause_of(result: Result) -> str:
    """In one line."""
    causes = (" ".join(filter(None, (cause.summary, cause.case))) for cause in result.causes)
    return " ".join((result.message or next(causes, "")).split())


def _public_suite(exercise: Exercise, workers: Workers) -> tuple[Suite, Phrase | None]:
    """A recording that is there is never replaced: students have been checked on its cases."""
    is_renewable = (exercise.folder / RECORDING).exists() and exercise.reference.exists()
    if exercise.course.is_imported or not is_renewable:
        return pipeline.suite_for(exercise, workers), None
    about = {"exercise": exercise.name, "handle": exercise.handle}
    try:
        suite = recording.read(exercise)
    except recording.StaleError as stale:
        suite = record(exercise, workers, recording.stored_docstrings(exercise)).suite
        suite = suite._replace(stub_digest=stale.stub_digest or suite.stub_digest)
        return suite, Phrase("class.renew.stale", **about)
    return suite, Phrase("class.renew.old", **about) if recording.is_old(exercise) else None


def _failed_by(
    reference: Work, exercise: Exercise, suite: Suite, workers: Workers, language: str
) -> list[str]:
    """The names of checks. Only a Dodona exercise is graded in spite of them."""
    result = graded(suite, exercise.reference.name, reference, workers, language)
    if result.status is not Status.PASSED and not exercise.course.is_imported:
        if result.message:  # It was not judged, so the machine is at fault.
            raise WorkerError(result.message)
        path, handle = shown_path(exercise.reference), exercise.handle
        raise StopError("reference-fails", path=path, problem=cause_of(result), exercise=handle)
    return [check.name for check in result.checks if check.status is not Status.PASSED]


def _fit_for_sandbox(prepared: Prepared, exercise: Exercise, conditions: Conditions) -> Prepared:
    """The reference must do in WebAssembly as it does here. What that takes is fetched now."""
    if conditions.sandbox is not Sandbox.WASM or not prepared.packed:
        return prepared
    suite, reference = prepared.suite, prepared.reference
    with Sandbox.WASM.workers(conditions.protected, conditions.language) as workers:
        if not reference:
            return prepared
        result = graded(suite, exercise.reference.name, reference, workers, conditions.language)
    failed = {check.name for check in result.checks if check.status is not Status.PASSED}
    if result.status is Status.ERROR or failed - prepared.doubted:
        problem = cause_of(result).rstrip(".") + "."
        raise UserError(Phrase("sandbox.unfit", exercise=exercise.name, problem=problem))
    return prepared


def _packed(
    suite: Suite,
    public: Suite,
    guesses: list[OpenGuess],
    conditions: Conditions,
    reference: Work | None,
) -> PackedSuite:
    placeless = suite._replace(
        declarations=_anywhere(suite.declarations),
        hidden_declarations=_anywhere(suite.hidden_declarations),
    )
    # Not the pickle: its bytes depend on which equal strings happen to be one object.
    deciding = ascii((VERSION, placeless, guesses, conditions.language, conditions.sandbox.value))
    conditions = conditions._replace(protected=tuple(map(Path.resolve, conditions.protected)))
    shown = tuple(check for check in suite.checks if not check.hidden)
    unhidden = public._replace(checks=shown, limits=suite.limits)
    cases = [GuessCases(guess.name, guess.is_drawn, guess.check) for guess in guesses]
    expects_numpy = uses_numpy(
        {name or suite.filename: data for name, data in (reference or {}).items()}
    )
    told = None if unhidden == suite else unhidden
    task = packed_task(Judge, suite, told, cases, conditions, expects_numpy)
    return PackedSuite(suite.exercise, hashlib.sha256(deciding.encode()).digest(), task, reference)


def _anywhere(source: SourceFile | None) -> SourceFile | None:
    """Moving the course changes no result."""
    return source and source._replace(path="")
