"""Lists for the instructor the points that a student loses for something other than their code."""

from grader.batch.intake.hand_ins import HandIn
from grader.batch.notices import Notices, Topic
from grader.course.diagnosis import Diagnosis
from grader.judge.verdict import Status
from grader.report.cohort.model import Feedback, Mark


def note_student(hand_in: HandIn, feedback: Feedback, notices: Notices) -> None:
    """Every 0 that is not for the student's code, and everyone who is left without a grade."""
    grade = feedback.grade
    if grade.status is Status.MISSING:
        topic = Topic.NOTHING_USABLE if hand_in.student.files else Topic.ABSENT
        notices.add(topic, student=grade.student)
        return
    if any(row.score is not None for row in feedback.adjustments):
        return
    for mark in feedback.marks:
        exercise = mark.result.exercise
        if any(row.score is not None for row in mark.adjustments):
            continue
        if later := hand_in.too_late.get(exercise):
            notices.add(
                Topic.LATER_ATTEMPT, student=grade.student, exercise=exercise, time=later.time
            )
        about_result = _about_result(mark) if mark.marked is None else None
        for topic in filter(None, (about_result, _about_lateness(mark))):
            notices.add(
                topic,
                student=grade.student,
                exercise=exercise,
                file=mark.result.file,
                message=mark.result.message,
                automatic=mark.before_lateness,
                score=mark.score,
                most=mark.result.max_score,
                delay=mark.late and mark.late.by,
                percent=mark.late and mark.late.percent,
            )


def _about_result(mark: Mark) -> Topic | None:
    result = mark.result
    if result.status is Status.ERROR:
        return Topic.NOT_CHECKED
    if result.status is Status.MISSING:
        return Topic.LEFT_OUT
    if any(cause.diagnosis is Diagnosis.UNREADABLE_FILE for cause in result.causes):
        return Topic.NO_CODE
    return Topic.NOT_STARTED if result.not_started else None


def _about_lateness(mark: Mark) -> Topic | None:
    if not mark.late or mark.score is None:
        return None
    if mark.late.by is None:
        return Topic.MARKED_LATE
    return Topic.TOO_LATE if mark.late.percent == 100 else Topic.LATE
