"""Gets an exercise's suite, and takes a student's files through it.

Each import inside a function is of a part that the check of a right file does without.
"""

from collections.abc import Mapping

from grader.course import recording
from grader.course.errors import UserError
from grader.course.filenames import CHECKS, RECORDING
from grader.course.model import Exercise, Suite
from grader.course.native.references import reference_files
from grader.course.work.submission import Submission, read_submission
from grader.execution.errors import WorkerError
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.feedback.scoring import scored, ungraded
from grader.judge.engine import judge
from grader.judge.verdict import Status, Verdict
from grader.words import Phrase, say


def grade(
    suite: Suite,
    files: Mapping[str, bytes],
    workers: Workers,
    language: str,
    *,
    shown_as: str,
    exercise: Exercise | None = None,
    reference: Submission | None = None,
) -> Result:
    """Judges the files, and words what fails. A fault of the machine gives an `error` result.

    `files` has the entry point under the suite's `filename`; messages call that `shown_as`.
    With the `exercise`, an answer to another one of its course is recognised. With the
    `reference`, a smaller input than the first failing case is searched for.
    """
    result, verdict = judged(suite, files, workers, language, shown_as)
    if verdict:
        from grader.feedback.investigation import investigate

        result = investigate(suite, verdict, result, workers, language, exercise, reference).result
    return _for_an_exam(result, language) if exercise and exercise.course.is_exam else result


def _for_an_exam(result: Result, language: str) -> Result:
    checks = tuple(check._replace(trace=()) for check in result.checks)
    remarks = (*result.remarks, say(language, "exam.examples-only"))
    return result._replace(checks=checks, remarks=remarks)


def judged(
    suite: Suite, files: Mapping[str, bytes], workers: Workers, language: str, shown_as: str
) -> tuple[Result, Verdict | None]:
    """The result with its points and no messages; and the verdict, if it has a failure."""
    submission = read_submission(files, suite.filename, suite.module_files)
    try:
        verdict = judge(suite, submission, workers)
        if suite.variants and not verdict.passes:
            verdict = _in_readers_language(verdict, suite, workers, language)
    except WorkerError as error:
        result = ungraded(suite, Status.ERROR, error.worded(language), language)
        return result._replace(file=shown_as), None
    has_failure = any(outcome.failure for outcome in verdict.outcomes)
    return scored(suite, verdict, language, shown_as), verdict if has_failure else None


def _in_readers_language(
    verdict: Verdict, suite: Suite, workers: Workers, language: str
) -> Verdict:
    """Only the words may follow the language: the score stays 0."""
    from grader.judge.dodona.variants import in_readers_language

    reading = in_readers_language(suite, verdict.submission.source, language)
    other = judge(reading, verdict.submission, workers) if reading else verdict
    return verdict if other.passes else other


def suite_for(exercise: Exercise, workers: Workers) -> Suite:
    """The public checks. A stale recording is made anew where the reference is at hand."""
    if not exercise.course.is_imported:
        return _recorded(exercise, None, workers)
    from grader.course.dodona.suite import read_suite

    brought = read_suite(exercise)
    if brought.checks and not (exercise.folder / CHECKS).exists():
        return brought
    added = _recorded(exercise, brought, workers)
    return brought._replace(
        checks=brought.checks + added.checks,
        files=brought.files + added.files,
        given=added.given,
        hints=added.hints,
        mistakes=added.mistakes,
        declarations=added.declarations,
    )


def reference_of(exercise: Exercise, suite: Suite) -> Submission | None:
    if not exercise.reference.exists():
        return None
    files = reference_files(exercise, suite.file_names)
    return read_submission(files, suite.filename, suite.module_files)


def _recorded(exercise: Exercise, brought: Suite | None, workers: Workers) -> Suite:
    """Where another platform's exercise has `brought` tests, only what a `checks.py` adds."""
    try:
        return recording.read(exercise)
    except recording.StaleError as stale:
        if not exercise.reference.exists():
            key = "error.no-recording" if stale.source == RECORDING else "error.stale"
            raise UserError(Phrase(key, exercise=exercise.name, source=stale.source)) from stale
        stub_digest = stale.stub_digest
    from grader.recorder.additions import record_additions
    from grader.recorder.suite import refresh

    if brought:
        return record_additions(exercise, brought, workers).suite
    return refresh(exercise, workers, stub_digest)
