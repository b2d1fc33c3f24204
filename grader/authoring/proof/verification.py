"""The steps that prove one exercise. Nothing is written."""

from collections.abc import Iterable, Iterator

from grader import pipeline
from grader.authoring.proof.conclusion import Conclusion, Level, problem, proven, warning
from grader.authoring.proof.samples import Samples
from grader.authoring.proof.survivors import mutants_are_caught
from grader.authoring.proof.translations import differing_translations
from grader.course import recording
from grader.course.dodona import repository
from grader.course.dodona.suite import read_suite
from grader.course.errors import CourseError
from grader.course.filenames import RECORDING, STATEMENT
from grader.course.model import Exercise, Suite
from grader.execution.workers import Workers
from grader.recorder.additions import record_additions
from grader.recorder.checks import targets_with_examples_only
from grader.recorder.inputs.account import Account, takes_input
from grader.recorder.private import with_hidden_checks
from grader.recorder.suite import record
from grader.words import Phrase


def verify(exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """Raises UserError for a mistake that leaves nothing more to prove."""
    return (_imported if exercise.course.is_imported else _native)(exercise, workers)


def _native(exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    if not exercise.reference.exists():
        raise CourseError(exercise.reference, None, Phrase("course.no-reference"))
    public, freshness = _stored_suite(exercise)
    yield freshness
    # Inputs are drawn alike each time, so recording again gives the account of the stored suite.
    if not public or _has_inferred(public) or targets_with_examples_only(public.checks):
        recorded = record(exercise, workers)
        public = public or recorded.suite
        yield from _told(recorded.accounts, exercise.handle)
    yield from differing_translations(exercise.folder)
    samples = Samples(public, exercise, workers)
    fault = samples.stub_fault()
    yield Conclusion(Level.PROBLEM, fault) if fault else proven(Phrase("verify.stub-fails"))
    yield samples.empty_file_fails(STATEMENT)
    suite = with_hidden_checks(public, exercise, workers)
    for target in targets_with_examples_only(suite.checks):
        if takes_input(suite.checks, target):
            text = Phrase("verify.examples-only", target=target)
            yield Conclusion(Level.WARNING, text, [Phrase("verify.examples-only-advice")])
    yield from _against_the_reference(suite, exercise, workers)


def _imported(exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """Mutants are tried only with a `checks.py`: a few examples never catch them all."""
    suite = pipeline.suite_for(exercise, workers)
    yield Samples(suite, exercise, workers).empty_file_fails(repository.CONFIG)
    solutions = repository.sample_solutions(exercise.folder, exercise.course.language)
    solutions = list(dict.fromkeys([exercise.reference] * exercise.reference.exists() + solutions))
    if not solutions:
        yield Conclusion(Level.WARNING, Phrase("dodona.no-solution"))
    elif suite.declarations:
        brought = read_suite(exercise)
        if _has_inferred(suite):
            yield from _told(record_additions(exercise, brought, workers).accounts)
        yield from _against_the_reference(suite, exercise, workers)
        suite, solutions = brought if brought.checks else suite, solutions[1:]
    for path in solutions:
        yield Samples(suite, exercise._replace(reference=path), workers).reference_passes(path.name)


def _against_the_reference(
    suite: Suite, exercise: Exercise, workers: Workers
) -> Iterator[Conclusion]:
    samples = Samples(suite, exercise, workers)
    yield (reference := samples.reference_passes(Phrase("verify.the-reference")))
    if reference.level is Level.PROVEN:
        yield from samples.have_their_verdicts()
        yield from mutants_are_caught(suite, exercise, workers)


def _has_inferred(suite: Suite) -> bool:
    return any(check.is_inferred for check in suite.checks)


def _told(accounts: Iterable[Account], handle: str | None = None) -> Iterator[Conclusion]:
    """What was assumed; and the open questions, where `grader build HANDLE` can take answers."""
    for account in accounts:
        yield Conclusion(Level.NOTE, account.headline, [account])
        for question in account.questions if handle else ():
            advice = Phrase("verify.answer", handle=handle, name=question.name)
            yield Conclusion(Level.QUESTION, question.asked(), [advice])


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
