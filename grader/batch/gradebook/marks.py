"""From a student's results to their grade: the marks, then lateness, then `--adjust`."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from grader.batch.gradebook.adjustments import WHOLE
from grader.batch.grading.judging import as_judged
from grader.batch.grading.results import Results
from grader.batch.grading.suites import Prepared
from grader.batch.intake.hand_ins import Attempt, HandIn, shown
from grader.batch.intake.students import Student
from grader.batch.marked.scoring import marked_score
from grader.course.model import Kind, tidy
from grader.course.sets import ALL_POINTS
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report.cohort.model import Adjustment, Cohort, Feedback, Grade, Mark, listings_of
from grader.words import Words

AdjustmentsFor = Callable[[str], tuple[Adjustment, ...]]
"""One student's, by exercise."""


class Marker(NamedTuple):
    cohort: Cohort
    exercises: Sequence[Prepared]
    results: Results
    words: Words

    def feedback(self, hand_in: HandIn, adjustments_for: AdjustmentsFor) -> Feedback:
        automatic = [self.automatic(hand_in, exercise) for exercise in self.exercises]
        # The notes go where something is missing, or else on the first exercise.
        noted = [mark for mark in automatic if mark.status is Status.MISSING] or automatic[:1]
        marks = []
        for mark in automatic:
            mark = _remarked(mark, after=hand_in.notes) if mark in noted else mark
            result = mark.result._replace(student=hand_in.student.label)
            marks.append(_adjusted(mark._replace(result=result), adjustments_for(result.exercise)))
        whole = adjustments_for(WHOLE)
        return Feedback(self._grade(hand_in.student, marks, whole), tuple(marks), whole)

    def automatic(self, hand_in: HandIn, exercise: Prepared) -> Mark:
        """For the attempt that counts, with its lateness."""
        attempts = hand_in.attempts.get(exercise.name, ())
        tried = ((attempt, self._attempt_mark(attempt, exercise)) for attempt in attempts)
        if marks := [mark for attempt, mark in tried if not (attempt.is_guess and _is_miss(mark))]:
            # While one of them is not checked, nobody knows which is the better.
            unchecked = [mark for mark in marks if mark.score is None]
            return unchecked[0] if unchecked else max(marks, key=lambda mark: mark.score or 0)
        if exercise.problem:
            result, public = self.results.of(exercise, None)
            return Mark(result, None, result.status, public=public)
        status, key = Status.MISSING, "work.nothing-usable" if hand_in.notes else "work.nothing"
        message = self.words(key)
        if exercise.name in hand_in.held:
            status, message = Status.ERROR, hand_in.held[exercise.name]
        return Mark(exercise.without_result(status, message), None, status)

    def _attempt_mark(self, attempt: Attempt, exercise: Prepared) -> Mark:
        result, public = self.results.of(exercise, attempt.file)
        if _fails_with_sample(result, exercise):
            doubt = exercise.without_result(Status.ERROR, self.words("work.sample-fails"))
            result, public = doubt._replace(file=result.file), None
        listings = listings_of(as_judged(exercise.suite, attempt.file.read()))
        mark = Mark(result, None, result.status, shown(attempt.file.path), listings, attempt.late)
        mark = mark._replace(public=public, digest=attempt.file.digest.hex())
        mark = _remarked(mark, before=attempt.remarks)
        return mark if mark.automatic is None else _charged(mark, mark.automatic, mark.status)

    def _grade(self, student: Student, marks: list[Mark], whole: tuple[Adjustment, ...]) -> Grade:
        status = _overall({mark.status for mark in marks})
        scores = tuple(mark.score for mark in marks)
        total, status = _applied(self._total(scores, status), status, self.cohort.max_score, whole)
        unchecked = any(mark.result.status is Status.ERROR for mark in marks)
        automatic = self._total([mark.automatic for mark in marks], Status.FAILED)
        lateness = [mark.late for mark in marks if mark.late]
        return Grade(
            student.label,
            student.id,
            scores,
            status,
            total,
            None if unchecked else automatic,
            max(lateness, key=lambda late: late.by or timedelta(), default=None),
            bool(whole) or any(mark.adjustments for mark in marks),
            student.full_name,
            student.group,
        )

    def _total(self, scores: Sequence[float | None], status: Status) -> float | None:
        if status is Status.ERROR or all(score is None for score in scores):
            return None
        return self.cohort.total(scores)


def _is_miss(mark: Mark) -> bool:
    """Whether it passes no check of what it does. Any program may keep to a rule."""
    passed = (check for check in mark.result.checks if check.status is Status.PASSED)
    return mark.score is not None and all(check.kind == Kind.RULE for check in passed)


def _remarked(mark: Mark, before: Sequence[str] = (), after: Sequence[str] = ()) -> Mark:
    def with_remarks(result: Result) -> Result:
        return result._replace(remarks=(*before, *result.remarks, *after))

    public = mark.public and with_remarks(mark.public)
    return mark._replace(result=with_remarks(mark.result), public=public)


def _overall(statuses: set[Status]) -> Status:
    if Status.ERROR in statuses:
        return Status.ERROR
    return next(iter(statuses)) if len(statuses) == 1 else Status.FAILED


def _fails_with_sample(result: Result, exercise: Prepared) -> bool:
    """Then the check may be at fault, and not the student."""
    lost = (check.name for check in result.checks if check.status is not Status.PASSED)
    return result.status is Status.FAILED and not exercise.doubted.isdisjoint(lost)


def _adjusted(mark: Mark, adjustments: tuple[Adjustment, ...]) -> Mark:
    most, marked = mark.result.max_score, [row for row in adjustments if row.is_marked]
    if any(row.doubt for row in marked):
        mark = mark._replace(score=None, status=Status.ERROR)
    elif (given := marked_score(mark.result, marked)) is not None:
        mark = _charged(mark._replace(marked=given), given, _status_for(given, most))
    own = [row for row in adjustments if not row.is_marked]
    score, status = _applied(mark.score, mark.status, most, own)
    return mark._replace(score=score, status=status, adjustments=adjustments)


def _charged(mark: Mark, earned: float, status: Status) -> Mark:
    percent = mark.late.percent if mark.late else 0
    score = tidy(round(earned * (1 - percent / 100), 2)) if percent else earned
    return mark._replace(score=score, status=Status.FAILED if percent == ALL_POINTS else status)


def _status_for(score: float, most: float) -> Status:
    return Status.PASSED if score >= most else Status.FAILED


def _applied(
    score: float | None, status: Status, most: float, adjustments: Sequence[Adjustment]
) -> tuple[float | None, Status]:
    """A score of the instructor's settles an `error`; extra points do not."""
    for given in (row.score for row in adjustments if row.score is not None):
        score, status = tidy(given), _status_for(given, most)
    extra = sum(row.extra or 0 for row in adjustments)
    if not extra or status is Status.ERROR:
        return score, status
    # A bonus on work that passed, and that was late, does not make it fail.
    has_passed = status is Status.PASSED and extra > 0
    score = tidy(max(0, (score or 0) + extra))
    return score, status if has_passed else _status_for(score, most)
