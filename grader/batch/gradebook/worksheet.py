"""When work came and when it was due, as Moodle's grading worksheet says. Its zip says neither."""

from collections import Counter
from datetime import datetime, timedelta

from grader.batch.errors import StopError
from grader.batch.gradebook import headers
from grader.batch.gradebook.roster import Roster
from grader.batch.intake.deadlines import Deadline
from grader.batch.intake.files import File, Platform
from grader.batch.intake.students import Student
from grader.batch.tables.cells import read_time
from grader.report.folding import key_of


class Worksheet:
    def __init__(self, roster: Roster, common: Deadline) -> None:
        """Raises StopError for a date that cannot be read, and where the deadline is in doubt."""
        self._roster, self._common = roster, common
        self._handed_in = self._times(headers.HANDED_IN)
        # With any override, each row has its due date. None says whether that is an override.
        self._due = self._times(headers.DUE)
        self._delays = Counter(map(common.delay, self._due.values()))
        if self._due and min(self._delays) > timedelta():
            self._refuse_gap(min(self._due.values(), key=common.delay))

    def timed(self, student: Student) -> Student:
        """With the time on each of the files that are of this assignment."""
        if student.row is None:
            return student
        number, time = self._roster.people[student.row].id, self._handed_in.get(student.row)

        def stamped(file: File) -> File:
            owner = file.owner
            if owner.platform is Platform.MOODLE and (student.group or owner.id == number):
                return file.amended(time=time)
            return file

        return student._replace(files=tuple(map(stamped, student.files)))

    def deadline(self, row: int | None) -> Deadline:
        """An extension wins over an override, and that over the common deadline."""
        deadline = self._common
        if row is None:
            return deadline
        if (due := self._due.get(row)) and (delay := deadline.delay(due)):
            # An earlier date that as many have may be Moodle's own, which the instructor relaxed.
            if delay > timedelta() or self._delays[delay] < self._delays[timedelta()]:
                deadline = deadline._replace(moment=due)
        if extension := self._extension(row):
            is_earlier = self._common.is_after(extension) and deadline.is_after(extension)
            return deadline if is_earlier else deadline._replace(moment=extension, extended=True)
        return deadline

    def _refuse_gap(self, earliest: datetime) -> None:
        """Moodle's own date may be later than the deadline, or else everyone has an override."""
        for row, time in self._handed_in.items():
            is_late = self._common.delay(time) > timedelta() and not self._extension(row)
            if is_late and self._due.get(row) == earliest and time <= earliest:
                about = {"path": self._roster.path, "student": self._roster.people[row].name}
                raise StopError("other-due-date", **about, due=earliest)

    def _extension(self, row: int) -> datetime | None:
        found = headers.EXTENSION.search(self._roster.cell(row, ["status"]))
        return self._time(row, found[1]) if found else None

    def _times(self, keys: tuple[str, ...]) -> dict[int, datetime]:
        cells = {row: self._roster.cell(row, keys) for row in self._roster.people}
        return {row: self._time(row, cell) for row, cell in cells.items() if key_of(cell)}

    def _time(self, row: int, text: str) -> datetime:
        try:
            return read_time(text)
        except StopError as error:
            path, number = self._roster.path, self._roster.table.numbers[row]
            raise StopError("in-row", path=path, row=number, problem=error) from error
