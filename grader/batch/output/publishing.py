"""Writes all output in one pass over the class, with a few students' work in memory at a time."""

import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import IO, NamedTuple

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
from grader.report.cohort.model import Cluster, Scaled, UnusedFile
from grader.report.cohort.overview import write_report
from grader.report.cohort.pages import BLOCK_STUDENTS, Rendered, Views, render_block
from grader.report.cohort.tally import Tally

_Portion = list[tuple[HandIn, Views]]


class Publisher(NamedTuple):
    order: Order
    hand_ins: Sequence[HandIn]
    idle: Collection[str]
    marker: Marker
    upload: Upload | None
    notices: Notices
    pool: Pool
    folder: Output

    def publish(
        self, skipped: Sequence[UnusedFile], clusters: Callable[[], Sequence[Cluster]]
    ) -> Tally:
        """The files for the platform are left out if a notice holds them back."""
        folder, cohort, tally = self.folder, self.marker.cohort, Tally(self.marker.cohort)
        with tempfile.TemporaryFile("w+", encoding="ascii") as blocks:
            with folder.draft(names.FEEDBACK_ZIP) as draft:
                with FeedbackZip(draft, self.notices.words) as archive:
                    self._write_students(tally, archive, blocks)
                self.marker.note_other_marks({grade.student for grade in tally.grades})
                if self.notices.hold_upload:
                    draft.unlink()
            folder.write(names.GRADES, sheets.write_csv, sheets.grade_rows(cohort, tally.grades))
            folder.write(names.NOT_GRADED, sheets.write_csv, sheets.skipped_rows(skipped))
            folder.write(names.WORKBOOK, sheets.write_workbook, cohort, tally.grades, skipped)
            folder.write(names.SIMILAR, sheets.write_csv, sheets.similar_rows(clusters()))
            blocks.seek(0)
            notices = self.notices.listed()
            folder.write(names.REPORT, write_report, tally, blocks, notices, skipped, clusters())
        if self.upload and not self.notices.hold_upload:
            folder.write(names.GRADEBOOK + self.upload.suffix, self.upload.write)
        folder.finish()
        return tally

    def _write_students(self, tally: Tally, archive: FeedbackZip, blocks: IO[str]) -> None:
        task = packed_task(partial, render_block, tally.cohort)

        def render(block: _Portion) -> tuple[_Portion, list[Rendered], str]:
            pages, packed = self.pool.call(task, [views for _, views in block])
            return block, pages, packed

        with (
            self.folder.draft(names.RESULTS) as results,
            results.open("w", encoding="utf-8", newline="\n") as lines,
            self.folder.draft(SHELF) as draft,
            shelving(draft, self.marker, self.order.seed) as shelve,
        ):
            for block, pages, packed in self.pool.in_order(render, self._blocks()):
                print(packed, file=blocks)
                written = {}
                for (hand_in, views), rendered in zip(block, pages, strict=True):
                    tally.add(views.teacher)
                    lines.writelines(rendered.results)
                    for mark, line in zip(views.teacher.marks, rendered.results, strict=True):
                        shelve(hand_in, mark, line)
                    returned = views.group or views.student
                    archive.add(hand_in.student.files, returned.marks, rendered.returned)
                    written[hand_in.student.label] = rendered.own
                self.folder.feedback(written)

    def _blocks(self) -> Iterator[_Portion]:
        students = [hand_in.student for hand_in in self.hand_ins]
        namesakes = Counter(student.full_name.casefold() for student in students)
        members = defaultdict(list)
        for student in students:
            members[student.group].append(student.label)
        for at in range(0, len(students), BLOCK_STUDENTS):
            block = self.hand_ins[at : at + BLOCK_STUDENTS]
            yield [
                (hand_in, self._views(hand_in, namesakes, members[hand_in.student.group]))
                for hand_in in block
            ]

    def _views(self, hand_in: HandIn, namesakes: Counter[str], members: list[str]) -> Views:
        student, cohort, out_of = hand_in.student, self.marker.cohort, self.order.wishes.out_of
        own, group = self.marker.feedback(hand_in), None
        note_student(hand_in, own, self.idle, self.notices)
        if self.upload and student.row is not None:
            own = own._replace(scaled=self.upload.enter(student.row, own.grade, cohort))
        elif out_of and not self.upload and own.grade.total is not None:
            value = round(own.grade.total * out_of / (cohort.max_score or 1), 2)
            own = own._replace(scaled=(Scaled(value, out_of),))
        if namesakes[student.full_name.casefold()] > 1:
            own = own._replace(grade=own.grade._replace(full_name=student.distinct_name))
        if student.group:
            group = self.marker.for_group(own, members)
            if any(file.owner.platform is Platform.MOODLE for file in student.files):
                self.notices.add(Topic.GROUP_FEEDBACK)
        if self.order.shows_hidden:
            return Views(own, own, group)
        words = self.notices.words
        return Views(own, for_student(own, words), group and for_student(group, words))
