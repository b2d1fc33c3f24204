"""The one way from a file to a result: get the suite, read, judge, diagnose."""

from grader.course import recording
from grader.course.decoding import read_text
from grader.course.errors import StudentError
from grader.course.locate import CHECKS, RECORDING
from grader.course.model import Assignment, Suite
from grader.feedback.result import Result
from grader.feedback.scoring import conclude, ungraded
from grader.judge.compare import Failure
from grader.judge.engine import judge
from grader.judge.runner import WorkerError
from grader.judge.submission import read_submission
from grader.judge.verdict import Outcome, Status
from grader.judge.workers import Workers


def suite_for(assignment: Assignment, workers: Workers) -> Suite:
    """The public checks. A stale recording is made anew where the reference is at hand."""
    if assignment.course.dodona:
        return _dodona_suite(assignment, workers)
    try:
        return recording.read(assignment)
    except recording.StaleError as stale:
        if not assignment.reference.exists():
            raise _refusal(assignment, stale) from stale
        from grader.recorder.suite import refresh

        return refresh(assignment, workers, stale.stub_digest)


def _dodona_suite(assignment: Assignment, workers: Workers) -> Suite:
    """What a `checks.py` adds is recorded on the spot; only a handout has it stored."""
    from grader.course.dodona.suite import read_suite, with_additions

    suite = read_suite(assignment)
    if not (assignment.folder / CHECKS).exists():
        return suite
    if assignment.reference.exists() or not (assignment.folder / RECORDING).exists():
        from grader.recorder.dodona import record_additions

        return with_additions(suite, record_additions(assignment, suite, workers)[0])
    try:
        return with_additions(suite, recording.read(assignment))
    except recording.StaleError as stale:
        raise _refusal(assignment, stale) from stale


def _refusal(assignment: Assignment, stale: recording.StaleError) -> StudentError:
    key = "error.no-recording" if stale.source == RECORDING else "error.stale"
    return StudentError(key, exercise=assignment.name, source=stale.source)


def private_suite(assignment: Assignment, workers: Workers, seed: int | None = None) -> Suite:
    """For instructors: with `hidden.py`, and with cases that students have never seen."""
    from grader.recorder.private import with_private_checks

    return with_private_checks(suite_for(assignment, workers), assignment, workers, seed)


def reference_of(assignment: Assignment) -> str | None:
    return read_text(assignment.reference) if assignment.reference.exists() else None


def grade(
    suite: Suite,
    data: bytes,
    workers: Workers,
    language: str,
    *,
    file: str,
    shrink_with: Assignment | None = None,
) -> Result:
    """`file` is the name that messages use. A worker that fails gives an `error` result.

    With `shrink_with`, the failures that are shown are first made as small as they can be.
    """
    submission = read_submission(data)
    try:
        verdict = judge(suite, submission, workers)
    except WorkerError as error:
        return ungraded(suite, Status.ERROR, str(error), language)._replace(file=file)

    def smallest(outcome: Outcome) -> Failure:
        failure, source = outcome.failure, submission.source
        assert failure
        if shrink_with is None:
            return failure
        from grader.judge.pruning import prune

        if outcome.shrinkable:
            workers.warm_up(2)  # The reference's worker starts while Hypothesis is imported.
            from grader.judge.shrinking import shrink

            reference = reference_of(shrink_with)
            failure = shrink(suite, outcome.check, failure, source, reference, workers)
        return prune(suite, outcome.check, failure, source, workers)

    return conclude(suite, verdict, language, file, smallest)
