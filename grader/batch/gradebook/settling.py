"""Takes the marks of `grader mark` in as adjustments, and finds what the upload must wait for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from grader.batch.gradebook.adjustments import Adjustments
from grader.batch.gradebook.marks import Marker
from grader.batch.gradebook.upload import Upload
from grader.batch.intake.hand_ins import HandIn
from grader.batch.marked.journal import Journal
from grader.batch.marked.records import MARK
from grader.batch.marked.scoring import (
    Doubt,
    Opinion,
    doubt_about,
    marked_score,
    opinions_on,
    rows_of,
)
from grader.batch.notices import Notices, Topic
from grader.judge.verdict import Status
from grader.report.cohort.model import Adjustment, Mark
from grader.words import Phrase, Words


def take_marks(
    journal: Journal,
    hand_ins: Sequence[HandIn],
    marker: Marker,
    adjustments: Adjustments,
    notices: Notices,
) -> list[Phrase]:
    """Gives the doubts. Work that is in doubt has no grade, so that no side is taken."""
    if not journal.revision:
        return []
    doubts, unmarked = list(_strays(journal, hand_ins, marker, notices)), Counter[str]()
    waiting = Adjustment(is_marked=True, doubt=marker.words("mark.undecided"))
    for hand_in in hand_ins:
        for exercise in marker.exercises:
            student, name = hand_in.student.label, exercise.name
            mark, opinions = (
                marker.automatic(hand_in, exercise),
                opinions_on(journal, name, student),
            )
            doubt = doubt_about(opinions, mark.digest, mark.result, journal)
            is_overruled = adjustments.has_score(student, name)
            if all(own.assessment.is_plain for own in opinions):
                is_seen = bool(opinions) and not doubt
                unmarked[name] += mark.status is Status.FAILED and not (is_seen or is_overruled)
                continue
            if is_overruled:
                notices.add(Topic.OVERRULED, student=student, exercise=name)
            if not doubt:
                rows = rows_of(opinions[0].assessment, journal, marker.words)
                adjustments.add_marked(student, name, rows)
            elif not is_overruled:
                adjustments.add_marked(student, name, (waiting,))
                sides = _sides(doubt, opinions, mark, journal, marker.words)
                doubts.append(
                    Phrase(f"mark.doubt.{doubt}", student=student, exercise=name, **sides)
                )
    for name, count in (+unmarked).items():
        notices.add(Topic.UNMARKED, exercise=name, count=count)
    return doubts


def replaced_grades(
    upload: Upload, hand_ins: Sequence[HandIn], marker: Marker, adjustments: Adjustments
) -> Iterator[Phrase]:
    for hand_in in hand_ins:
        student = hand_in.student
        if student.row is not None and upload.has_grade(student.row):
            feedback = marker.feedback(hand_in, partial(adjustments.of, student.label))
            yield from upload.replaced(student.row, feedback.grade, marker.cohort)


def _strays(
    journal: Journal, hand_ins: Sequence[HandIn], marker: Marker, notices: Notices
) -> Iterator[Phrase]:
    """Marks whose student is gone, or has another name now."""
    students = {hand_in.student.label for hand_in in hand_ins}
    for _, exercise, student in journal.subjects(MARK):
        if all(own.assessment.is_plain for own in opinions_on(journal, exercise, student)):
            continue
        if exercise not in marker.cohort.exercises:
            notices.add(Topic.OTHER_MARKS, exercise=exercise)
        elif student not in students:
            yield Phrase("mark.doubt.stray", student=student, exercise=exercise)


def _sides(
    doubt: Doubt, opinions: Sequence[Opinion], mark: Mark, journal: Journal, words: Words
) -> dict[str, object]:
    """What the line about this doubt tells."""
    if doubt is Doubt.ITEM:
        items = [journal.items(name) for name in opinions[0].assessment.items]
        return {"words": next(own[0].words for own in items if len(own) > 1)}
    sides = []
    for by, assessment in opinions:
        score = marked_score(mark.result, rows_of(assessment, journal, words))
        score = mark.automatic if score is None else score
        sides.append(words("mark.doubt.side", by=by, score="-" if score is None else score))
    return {"sides": ", ".join(sides)}
