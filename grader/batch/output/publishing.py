"""Writes all output in one pass over the class, with a few students' work in memory at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple

from grader.batch.gradebook.adjustments import Adjustments
from grader.batch.gradebook.marks import Marker
from grader.batch.gradebook.upload import Upload
from grader.batch.intake.files import Platform
from grader.batch.intake.hand_ins import HandIn
from grader.batch.notices import Notices, Topic
from grader.batch.output import folder as names
from grader.batch.output.feedback_zip import FeedbackZip
from grader.batch.output.folder import Output
from grader.batch.output.shelving import shelving
from grader.batch.output.withholding import for_student
from grader.batch.output.zeros import note_student
from grader.batch.pool import Pool, packed_task
from grader.batch.request import Order
from grader.batch.review.shelf import SHELF
from grader.report.cohort import sheets
from grader.report.cohort.model import (
    Adjustment,
    Cluster,
    Feedback,
    Notice,
    Scaled,
    UnusedFile,
)
from grader.report.cohort.overview import Overview
from grader.report.cohort.pages import Pages, Rendered, Views
from grader.report.cohort.tally import Tally

_STUDENTS_AT_ONCE = 16


class Publisher(NamedTuple):
    order: Order
    marker: Marker
    adjustments: Adjustments
    notices: Notices
    first_notices: Sequence[Notice]
    upload: Upload | None
    waits: bool
    """Whether the files for the platform are held back."""
    pool: Pool

    def publish(
        self,
        hand_ins: Sequence[HandIn],
        skipped: Sequence[UnusedFile],
        clusters: Sequence[Cluster],
        folder: Output,
    ) -> Tally:
        cohort = self.marker.cohort
        tally = Tally(cohort)
        with closing(Overview(cohort)) as overview:
            self._write_students(hand_ins, tally, overview, folder)
            with folder.draft(names.REPORT) as draft:
                notices = [*self.first_notices, *self.notices.listed()]
                overview.write(draft, tally, notices, skipped, clusters)
        tables = {
            names.GRADES: sheets.grade_rows(cohort, tally.grades),
            names.NOT_GRADED: sheets.skipped_rows(skipped),
            names.SIMILAR: sheets.similar_rows(clusters),
        }
        for name, rows in tables.items():
            with folder.draft(name) as draft:
                sheets.write_csv(draft, rows)
        with folder.draft(names.WORKBOOK) as draft:
            sheets.write_workbook(draft, cohort, tally.grades, skipped)
        if self.upload and not self.waits:
            with folder.draft(names.GRADEBOOK + self.upload.suffix) as draft:
                self.upload.write(draft)
        return tally

    def _write_students(
        self, hand_ins: Sequence[HandIn], tally: Tally, overview: Overview, folder: Output
    ) -> None:
        with ExitStack() as stack:
            draft = stack.enter_context(folder.draft(names.RESULTS))
            lines = stack.enter_context(draft.open("w", encoding="utf-8", newline="\n"))
            draft = stack.enter_context(folder.draft(SHELF))
            shelf = stack.enter_context(shelving(draft, self.marker, self.order.seed))
            archive = None
            if not self.waits:
                draft = stack.enter_context(folder.draft(names.FEEDBACK_ZIP))
                archive = stack.enter_context(closing(FeedbackZip(draft, self.marker.words)))
            for hand_in, (views, rendered) in zip(hand_ins, self._rendered(hand_ins), strict=True):
                student, (text, page) = hand_in.student, rendered.student
                note_student(hand_in, views.teacher, self.notices)
                tally.add(views.teacher)
                overview.add(rendered.teacher)
                for mark, line in zip(views.teacher.marks, rendered.results, strict=True):
                    lines.write(line)
                    shelf.add(hand_in, mark, line)
                folder.feedback(student.label, text.encode(errors="backslashreplace"), page)
                if archive:
                    text, page = rendered.group or rendered.student
                    archive.add(student.files, views.group or views.student, text, page)

    def _rendered(self, hand_ins: Sequence[HandIn]) -> Iterator[tuple[Views, Rendered]]:
        groups, task = _members(hand_ins), packed_task(Pages, self.marker.cohort)
        names = Counter(hand_in.student.full_name.casefold() for hand_in in hand_ins)

        def rendered(students: list[Views]) -> list[tuple[Views, Rendered]]:
            return list(zip(students, self.pool.call(task, students), strict=True))

        chunks = (
            [self._views(own, groups, names) for own in hand_ins[at : at + _STUDENTS_AT_ONCE]]
            for at in range(0, len(hand_ins), _STUDENTS_AT_ONCE)
        )
        for chunk in self.pool.in_order(rendered, chunks):
            yield from chunk

    def _views(self, hand_in: HandIn, groups: dict[str, list[str]], names: Counter[str]) -> Views:
        own = self._feedback(hand_in)
        if names[own.grade.full_name.casefold()] > 1:
            own = own._replace(grade=own.grade._replace(full_name=hand_in.student.distinct_name))
        members = groups.get(hand_in.student.label)
        shared = self._group_feedback(hand_in, members, own) if members else None
        if self.order.shows_hidden:
            return Views(own, own, shared)
        words = self.marker.words
        return Views(own, for_student(own, words), shared and for_student(shared, words))

    def _feedback(self, hand_in: HandIn) -> Feedback:
        student, cohort, out_of = hand_in.student, self.marker.cohort, self.order.wishes.out_of
        feedback = self.marker.feedback(hand_in, partial(self.adjustments.of, student.label))
        if self.upload and student.row is not None:
            return feedback._replace(scaled=self.upload.enter(student.row, feedback.grade, cohort))
        if out_of and not self.upload and feedback.grade.total is not None:
            value = round(feedback.grade.total * out_of / (cohort.max_score or 1), 2)
            return feedback._replace(scaled=(Scaled(value, out_of),))
        return feedback

    def _group_feedback(self, hand_in: HandIn, members: list[str], own: Feedback) -> Feedback:
        """All members get this one file, so it holds nothing that is for one of them alone."""

        def shared(exercise: str) -> tuple[Adjustment, ...]:
            first, *others = (self.adjustments.of(member, exercise) for member in members)
            return tuple(row for row in first if all(row in other for other in others))

        group, files = hand_in.student.group, hand_in.student.files
        if any(file.owner.platform is Platform.MOODLE for file in files):
            self.notices.add(Topic.GROUP_FEEDBACK)
        feedback = self.marker.feedback(hand_in, shared)
        grade = feedback.grade._replace(student=group, full_name=group, id="", group="")
        is_same = (grade.total, grade.scores) == (own.grade.total, own.grade.scores)
        return feedback._replace(grade=grade, scaled=own.scaled if is_same else ())


def _members(hand_ins: Sequence[HandIn]) -> dict[str, list[str]]:
    """For each member of a group, all of its members."""
    members: dict[str, list[str]] = defaultdict(list)
    for student in (hand_in.student for hand_in in hand_ins if hand_in.student.group):
        members[student.group].append(student.label)
    return {label: own for own in members.values() for label in own}
