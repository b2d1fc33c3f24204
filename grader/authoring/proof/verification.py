"""The steps that prove one exercise. Nothing is written."""

from collections.abc import Iterator

from grader.authoring.proof import samples
from grader.authoring.proof.balance import examples_only, lopsided_checks
from grader.authoring.proof.conclusion import Conclusion, Level, problem, proven, warning
from grader.authoring.proof.inferred import asks_for_inference, told
from grader.authoring.proof.survivors import mutants_are_caught
from grader.authoring.proof.translations import differing_translations
from grader.course import recording
from grader.course.errors import CourseError
from grader.course.filenames import RECORDING, STATEMENT
from grader.course.model import Exercise, Suite
from grader.execution.workers import Workers
from grader.recorder.checks import targets_with_examples_only
from grader.recorder.private import with_hidden_checks
from grader.recorder.suite import record
from grader.words import Phrase


def verify(exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """Raises CourseError for a mistake that leaves nothing more to prove."""
    if not exercise.reference.exists():
        raise CourseError(exercise.reference, None, Phrase("verify.no-reference"))
    stored, freshness = _stored_suite(exercise)
    yield freshness
    # Inputs are drawn alike each time, so recording again gives the account of the stored suite.
    if stored and not (asks_for_inference(stored) or targets_with_examples_only(stored.checks)):
        public = stored
    else:
        recorded = record(exercise, workers)
        public = stored or recorded.suite
        yield from told(recorded.accounts, exercise.handle)
    yield from differing_translations(exercise.folder)
    fault = samples.stub_fault(public, exercise, workers)
    yield Conclusion(Level.PROBLEM, fault) if fault else proven(Phrase("verify.stub-fails"))
    yield samples.empty_file_fails(public, exercise.folder / STATEMENT, workers)
    suite = with_hidden_checks(public, exercise, workers)
    yield from examples_only(suite)
    yield from verify_suite(suite, exercise, workers)


def verify_suite(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """The steps that hold for a suite however it was written."""
    yield (reference := samples.reference_passes(suite, exercise, workers))
    if reference.level is Level.PROBLEM:
        return
    yield from samples.right_files_pass(suite, exercise, workers)
    yield from samples.wrong_files_fail(suite, exercise, workers)
    yield from lopsided_checks(suite)
    yield from mutants_are_caught(suite, exercise, workers)


def _stored_suite(exercise: Exercise) -> tuple[Suite | None, Conclusion]:
    """A stale recording is a problem, and the other steps get one that is made for them."""
    path, handle = exercise.folder / RECORDING, exercise.handle
    try:
        suite = recording.read(exercise)
    except recording.StaleError as stale:
        is_reference = stale.source.startswith(recording.REFERENCE)
        source = Phrase("verify.the-reference") if is_reference else stale.source
        key = "verify.no-recording" if source == RECORDING else "verify.stale"
        return None, problem(path, None, Phrase(key, source=source, handle=handle))
    if recording.is_old(exercise):
        return suite, warning(path, None, Phrase("verify.old", handle=handle))
    return suite, proven(Phrase("verify.fresh"))
