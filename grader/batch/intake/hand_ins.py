"""From a student's files to those that count for each exercise."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import IO, NamedTuple

from grader.batch.intake import matching
from grader.batch.intake.companions import companions
from grader.batch.intake.deadlines import Deadline
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.files import Address, Entry, File, Reason, Receipt, RefusedError
from grader.batch.intake.fit import Fit
from grader.batch.intake.matching import Matched, Pick
from grader.batch.intake.site_files import MANIFEST
from grader.batch.intake.spool import Spooled, keep
from grader.batch.intake.students import Student
from grader.batch.intake.unpacking import unpacked
from grader.course.sets import ALL_POINTS
from grader.course.visible import clipped, visible
from grader.course.work.submission import as_python
from grader.report.cohort.model import Lateness, UnusedFile
from grader.words import Words

_MAX_NOTES = 5
_UNOPENED = (
    *(Reason.DAMAGED, Reason.ENCRYPTED, Reason.OTHER_ARCHIVE),
    *(Reason.TOO_LARGE, Reason.TOO_MANY, Reason.TOO_DEEP),
)


class Attempt(NamedTuple):
    """What is graded for one exercise."""

    file: Spooled
    receipt: Receipt
    late: Lateness | None = None
    remarks: tuple[str, ...] = ()
    is_guess: bool = False
    """Whether it may not be meant for this exercise, and so counts only if it passes a check."""


class HandIn(NamedTuple):
    """A student's files, sorted by exercise."""

    student: Student
    attempts: dict[str, list[Attempt]]
    """By exercise. Of several, such as a late one and the last in time, the best counts."""
    held: dict[str, str]
    """By exercise: why work that was handed in waits for the instructor."""
    too_late: dict[str, Receipt]
    """By exercise: a later attempt than the one that counts."""
    skipped: list[UnusedFile]
    notes: list[str]
    """For the student, about files that were not graded."""

    def sure_attempts(self, exercise: str) -> list[Attempt]:
        return [attempt for attempt in self.attempts.get(exercise, ()) if not attempt.is_guess]

    @property
    def has_work(self) -> bool:
        return any(map(self.sure_attempts, self.attempts))


class _Project(NamedTuple):
    """An entry point with the files that it needs."""

    pick: Pick
    companions: dict[str, File]

    @property
    def files(self) -> list[File]:
        return [self.pick.file, *self.companions.values()]


class Intake(NamedTuple):
    """Makes a hand-in of each student's files."""

    exercises: Exercises
    spool: IO[bytes]
    words: Words

    def take(self, student: Student, deadlines: Mapping[str, Deadline]) -> HandIn:
        """`deadlines` has the student's own for each exercise that is graded."""
        hand_in = HandIn(student, {}, {}, {}, [], [])
        latest = matching.choose(unpacked(student.files), self.exercises, deadlines)
        spares = matching.spares(latest, self.exercises, deadlines)
        reasons, used = latest.reasons, set[Address]()
        for exercise, deadline in deadlines.items():
            last, own = latest.picks.get(exercise), self._counting(latest, exercise, deadlines)
            if last and not last.rivals and all(pick.file is not last.file for pick, _ in own):
                hand_in.too_late[exercise] = last.file.receipt
                reasons[last.file.location] = Reason.AFTER_DEADLINE
            tried = [self._project(pick, latest.files, exercise) for pick in spares[exercise]]
            for project in (*tried, *own):
                file = project.pick.file
                try:
                    self._add(hand_in, exercise, project, deadline, has_rival=len(own) > 1)
                except RefusedError as error:
                    reasons[file.location] = error.reason
                    hand_in.held[exercise] = self._note(file, error.reason)
                    continue
                if project.pick.fit is not Fit.GUESSED and not project.pick.rivals:
                    used.update(part.location for part in project.files)
                elif reasons[file.location] is Reason.NO_EXERCISE:
                    reasons[file.location] = Reason.TRIED
            if exercise in hand_in.held:
                hand_in.attempts.pop(exercise, None)
        skipped = {
            file.location: (file, reasons[file.location])
            for file in latest.files
            if file.location not in used and (file.name or file.entry.refusal)
            if file.name != MANIFEST
        }
        self._account_for(list(skipped.values()), hand_in, deadlines)
        return hand_in

    def skipped(self, entry: Entry, reason: Reason, student: str = "") -> UnusedFile:
        why = self.words(f"reason.{reason}")
        return UnusedFile(shown(entry.path), student, why, reason.routine)

    def _add(
        self, hand_in: HandIn, exercise: str, project: _Project, deadline: Deadline, has_rival: bool
    ) -> None:
        """Raises RefusedError."""
        pick = project.pick
        if pick.rivals:
            hand_in.held[exercise] = self.words("work.undecided", files=_listed(pick.rivals))
            return
        kept, late = keep(self.spool, pick.file, project.companions), _lateness(project, deadline)
        remarks = self._remarks(pick, exercise, hand_in.too_late.get(exercise), has_rival)
        attempt = Attempt(kept, pick.file.receipt, late, remarks, pick.fit is Fit.GUESSED)
        hand_in.attempts.setdefault(exercise, []).append(attempt)

    def _counting(
        self, latest: Matched, exercise: str, deadlines: Mapping[str, Deadline]
    ) -> list[_Project]:
        """The last attempt that costs nothing and the last that earns anything; else the last."""
        costs = [deadlines[exercise].cost(file.receipt) for file in latest.files]
        highest_earning = max((cost for cost in costs if cost < ALL_POINTS), default=0)
        found: list[_Project] = []
        for highest in sorted({0, highest_earning}) if any(costs) else ():
            accepted = [
                own for own, cost in zip(latest.files, costs, strict=True) if cost <= highest
            ]
            matched = matching.choose(accepted, self.exercises, deadlines)
            if pick := matched.picks.get(exercise):
                project = self._project(pick, accepted, exercise)
                found += [] if found and found[0].files == project.files else [project]
        last = latest.picks.get(exercise)
        return found or ([self._project(last, latest.files, exercise)] if last else [])

    def _project(self, pick: Pick, files: list[File], exercise: str) -> _Project:
        return _Project(pick, companions(pick.file, files, self.exercises, exercise))

    def _remarks(
        self, pick: Pick, name: str, too_late: Receipt | None, has_rival: bool
    ) -> tuple[str, ...]:
        """For the student: which of their files and attempts this is."""
        remarks, exercise = [], self.exercises.by_name[name]
        is_titled = bool(exercise.titles) and pick.fit >= Fit.NAMED
        is_entry = pick.file.named_by_student and pick.fit not in (Fit.MODULE, Fit.DOCUMENT)
        if is_entry and not is_titled and as_python(pick.file.name) != exercise.filename:
            given, expected = shown(pick.file.name), exercise.stub.name
            remarks.append(self.words("work.renamed", file=given, expected=expected))
        if has_rival:
            remarks.append(self.words("work.better"))
        elif too_late:
            remarks.append(self.words("work.too-late", time=too_late.time))
        elif pick.attempts > 1:
            remarks.append(self.words("work.attempts", count=pick.attempts))
        return tuple(remarks)

    def _account_for(
        self, skipped: list[tuple[File, Reason]], hand_in: HandIn, exercises: Mapping[str, object]
    ) -> None:
        """Tells the student and the instructor of the files that were not graded."""
        # What could not be opened may hold a missing exercise, which must not become a zero.
        unopened = (Reason.UNREADABLE, *(_UNOPENED if hand_in.has_work else ()))
        for file, reason in skipped:
            for exercise in exercises if reason in unopened else ():
                if not hand_in.sure_attempts(exercise):
                    hand_in.attempts.pop(exercise, None)
                    hand_in.held.setdefault(exercise, self._note(file, reason))
        notable = [
            self._note(file, reason)
            for file, reason in skipped
            if not reason.routine and reason is not Reason.AMBIGUOUS
            if not (hand_in.has_work and reason is Reason.NOT_PYTHON)
        ]
        notes = [note for note in notable if note not in hand_in.held.values()]
        hand_in.notes.extend(notes[:_MAX_NOTES])
        label = hand_in.student.label
        hand_in.skipped.extend(self.skipped(file.entry, reason, label) for file, reason in skipped)

    def _note(self, file: File, reason: Reason) -> str:
        why = self.words(f"reason.{reason}")
        key = "work.tried" if reason is Reason.TRIED else "work.skipped"
        return self.words(key, file=_listed([file]), reason=why)


def shown(path: str) -> str:
    return clipped(visible(path, keep=""), 400)


def _lateness(project: _Project, deadline: Deadline) -> Lateness | None:
    """Work is as late as the last of its files."""
    each = filter(None, (deadline.lateness(file.receipt) for file in project.files))
    return max(each, key=lambda late: (late.percent, late.by or timedelta()), default=None)


def first_few(names: Sequence[str]) -> str:
    return ", ".join([*names[:_MAX_NOTES], "..."] if len(names) > _MAX_NOTES else names)


def _listed(files: Sequence[File]) -> str:
    return first_few([shown("/".join(file.parts) or file.entry.path) for file in files])
