"""Lists for the instructor the points that a student loses for something other than their code."""

from collections.abc import Collection, Sequence
from functools import partial

from grader.batch.intake.hand_ins import HandIn
from grader.batch.notices import Notices, Topic
from grader.course.diagnosis import Diagnosis
from grader.course.sets import ALL_POINTS
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report.cohort.model import Adjustment, Feedback


def note_student(
    hand_in: HandIn, feedback: Feedback, idle: Collection[str], notices: Notices
) -> None:
    """Every such 0, and who is left without a grade. The `idle` exercises are listed already."""
    student = feedback.grade.student
    if feedback.grade.status is Status.MISSING:
        topic = Topic.NOTHING_USABLE if hand_in.student.files else Topic.ABSENT
        notices.add(topic, student=student)
        return
    for mark in feedback.marks:
        if _replaces_score((*mark.adjustments, *feedback.adjustments)):
            continue
        result, late = mark.result, mark.late
        note = partial(notices.add, student=student, exercise=result.exercise)
        if later := hand_in.too_late.get(result.exercise):
            note(Topic.LATER_ATTEMPT, time=later.time)
        if mark.marked is None and (cause := _cause_of_zero(result, result.exercise in idle)):
            note(cause, file=result.file, message=result.message)
        if late and mark.score is not None:
            cost = Topic.TOO_LATE if late.percent == ALL_POINTS else Topic.LATE
            points = {"automatic": mark.before_lateness, "score": mark.score}
            how = {"delay": late.by, "percent": late.percent, "most": result.max_score}
            note(Topic.MARKED_LATE if late.by is None else cost, **points, **how)


def _replaces_score(rows: Sequence[Adjustment]) -> bool:
    """A score from `grader mark` does not: the late rule comes after it."""
    return any(row.score is not None and not row.is_marked for row in rows)


def _cause_of_zero(result: Result, is_idle: bool) -> Topic | None:
    if result.status is Status.ERROR:
        return Topic.NOT_CHECKED
    if any(cause.diagnosis is Diagnosis.UNREADABLE_FILE for cause in result.causes):
        return Topic.NO_CODE
    if result.status is Status.MISSING:
        return None if is_idle else Topic.LEFT_OUT
    return Topic.NOT_STARTED if result.not_started and not is_idle else None
