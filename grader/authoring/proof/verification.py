"""The steps that prove one exercise. Nothing is written."""

from collections.abc import Iterator

from grader.authoring.proof import samples
from grader.authoring.proof.balance import examples_only, lopsided_checks
from grader.authoring.proof.conclusion import Conclusion, Level, problem, proven, warning
from grader.authoring.proof.inferred import accounted_for, added_by_version_2
from grader.authoring.proof.survivors import mutants_are_caught
from grader.authoring.proof.translations import differing_translations
from grader.course import recording
from grader.course.errors import CourseError
from grader.course.filenames import RECORDING, STATEMENT
from grader.course.model import Exercise, Suite
from grader.execution.workers import Workers
from grader.recorder.private import with_hidden_checks
from grader.recorder.suite import record
from grader.recorder.upgrade import left_to_version_2


def verify(exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """Raises CourseError for a mistake that leaves nothing more to prove."""
    if not exercise.reference.exists():
        raise CourseError(exercise.reference, None, "the reference is missing")
    public, freshness = _current_suite(exercise, workers)
    yield freshness
    yield from differing_translations(exercise.folder)
    fault = samples.stub_fault(public, exercise, workers)
    yield Conclusion(Level.PROBLEM, str(fault)) if fault else proven("the stub fails")
    yield samples.empty_file_fails(public, exercise.folder / STATEMENT, workers)
    suite = with_hidden_checks(public, exercise, workers)
    yield from accounted_for(public, exercise, workers)
    yield from (
        Conclusion(Level.WARNING, one) for one in left_to_version_2(exercise, suite.module_files)
    )
    yield from examples_only(suite)
    yield from added_by_version_2(public, exercise, workers)
    yield from verify_suite(suite, exercise, workers)


def verify_suite(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """The steps that hold for a suite however it was written."""
    yield (reference := samples.reference_passes(suite, exercise, workers))
    if reference.level is Level.PROBLEM:
        return
    yield from samples.right_files_pass(suite, exercise, workers)
    yield from samples.wrong_files_fail(suite, exercise, workers)
    yield from (Conclusion(Level.WARNING, doubt.text) for doubt in suite.doubts)
    yield from lopsided_checks(suite)
    yield from mutants_are_caught(suite, exercise, workers)


def _current_suite(exercise: Exercise, workers: Workers) -> tuple[Suite, Conclusion]:
    """A stale recording is a problem, and the other steps get one that is made for them."""
    path, advice = exercise.folder / RECORDING, f"run `grader build {exercise.handle}`"
    try:
        suite = recording.read(exercise)
    except recording.StaleError as stale:
        source = "the reference" if stale.source.startswith(recording.REFERENCE) else stale.source
        state = "is missing or damaged" if source == RECORDING else f"is older than {source}"
        return record(exercise, workers).suite, problem(path, None, f"{state}; {advice}")
    if not suite.outdated:
        return suite, proven("the recording is fresh")
    current = record(exercise, workers).suite._replace(stub_digest=suite.stub_digest)
    text = f"was made by an earlier grader, which could keep unfair cases; {advice}"
    return current, warning(path, None, text)
