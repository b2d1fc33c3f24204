"""From a student's files to those that count for each exercise."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import IO, NamedTuple

from grader.batch.intake import matching
from grader.batch.intake.deadlines import Deadline
from grader.batch.intake.download import unpacked
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.files import Address, Entry, File, Reason, Receipt, RefusedError
from grader.batch.intake.fit import Fit
from grader.batch.intake.matching import Matched, Pick
from grader.batch.intake.spool import Spooled, keep
from grader.batch.intake.students import Student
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


class Intake(NamedTuple):
    """Makes a hand-in of each student's files."""

    exercises: Exercises
    spool: IO[bytes]
    words: Words

    def take(self, student: Student, deadlines: Mapping[str, Deadline]) -> HandIn:
        """`deadlines` has the student's own for each exercise that is graded."""
        hand_in, exercises = HandIn(student, {}, {}, {}, [], []), self.exercises
        latest = matching.choose(unpacked(student.files), exercises, deadlines)
        spares = matching.spares(latest, exercises, deadlines)
        reasons, used = latest.reasons, set[Address]()
        for exercise, deadline in deadlines.items():
            last, own = latest.picks.get(exercise), self._counting(latest, exercise, deadlines)
            if last and not last.rivals and all(pick.file is not last.file for pick in own):
                hand_in.too_late[exercise] = last.file.receipt
                reasons[last.file.location] = Reason.AFTER_DEADLINE
            tried = (spare.among(latest.files, exercises, exercise) for spare in spares[exercise])
            for pick in (*tried, *own):
                file, is_guess = pick.file, pick.fit is Fit.GUESSED
                if rivals := _listed(pick.rivals):
                    hand_in.held[exercise] = self.words("work.undecided", files=rivals)
                    continue
                try:
                    kept = keep(self.spool, file, pick.companions)
                except RefusedError as error:
                    reasons[file.location] = error.reason
                    hand_in.held[exercise] = self._note(file, error.reason)
                    continue
                remarks = self._remarks(pick, exercise, hand_in, has_rival=len(own) > 1)
                attempt = Attempt(kept, file.receipt, _lateness(pick, deadline), remarks, is_guess)
                hand_in.attempts.setdefault(exercise, []).append(attempt)
                if not is_guess:
                    used.update(part.location for part in pick.files)
                elif reasons[file.location] is Reason.NO_EXERCISE:
                    reasons[file.location] = Reason.TRIED
            if exercise in hand_in.held:
                hand_in.attempts.pop(exercise, None)
        skipped = {
            file.location: (file, reasons[file.location])
            for file in latest.files
            if file.location not in used and (file.name or file.entry.refusal)
        }
        self._account_for(list(skipped.values()), hand_in, deadlines)
        return hand_in

    def skipped(self, entry: Entry, reason: Reason, student: str = "") -> UnusedFile:
        why = self.words(f"reason.{reason}")
        return UnusedFile(shown(entry.path), student, why, reason.routine)

    def _counting(
        self, latest: Matched, exercise: str, deadlines: Mapping[str, Deadline]
    ) -> list[Pick]:
        """The last attempt that costs nothing and the last that earns anything; else the last."""
        costs = [(file, deadlines[exercise].cost(file.receipt)) for file in latest.files]
        highest_earning = max((cost for _, cost in costs if cost < ALL_POINTS), default=0)
        found: list[Pick] = []
        for highest in sorted({0, highest_earning}) if any(cost for _, cost in costs) else ():
            accepted = [file for file, cost in costs if cost <= highest]
            if pick := matching.choose(accepted, self.exercises, deadlines).picks.get(exercise):
                pick = pick.among(accepted, self.exercises, exercise)
                found += [] if found and found[0].files == pick.files else [pick]
        last = latest.picks.get(exercise)
        return found or ([last.among(latest.files, self.exercises, exercise)] if last else [])

    def _remarks(self, pick: Pick, name: str, hand_in: HandIn, has_rival: bool) -> tuple[str, ...]:
        """For the student: which of their files and attempts this is."""
        remarks, exercise = [], self.exercises.by_name[name]
        is_titled = bool(exercise.titles) and pick.fit >= Fit.NAMED
        is_entry = pick.file.named_by_student and pick.fit not in (Fit.MODULE, Fit.DOCUMENT)
        if is_entry and not is_titled and as_python(pick.file.name) != exercise.filename:
            given, expected = shown(pick.file.name), exercise.stub.name
            remarks.append(self.words("work.renamed", file=given, expected=expected))
        if has_rival:
            remarks.append(self.words("work.better"))
        elif too_late := hand_in.too_late.get(name):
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


def _lateness(pick: Pick, deadline: Deadline) -> Lateness | None:
    """Work is as late as the last of its files."""
    each = filter(None, (deadline.lateness(file.receipt) for file in pick.files))
    return max(each, key=lambda late: (late.percent, late.by or timedelta()), default=None)


def first_few(names: Sequence[str]) -> str:
    return ", ".join([*names[:_MAX_NOTES], "..."] if len(names) > _MAX_NOTES else names)


def _listed(files: Sequence[File]) -> str:
    return first_few([shown("/".join(file.parts) or file.entry.path) for file in files])
