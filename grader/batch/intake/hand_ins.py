"""From a student's files to those that count for each exercise."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta

from grader.batch.intake import matching
from grader.batch.intake.deadlines import Deadline
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.files import File, Reason, RefusedError
from grader.batch.intake.spool import Spool
from grader.batch.intake.students import Student
from grader.batch.intake.unpacking import unpacked
from grader.course.sets import ALL_POINTS
from grader.course.visible import clipped, visible
from grader.report.cohort.model import Lateness, Skipped
from grader.words import Words

_MAX_NOTES = 5


@dataclass(frozen=True, slots=True)
class Attempt:
    """What is graded for one exercise."""

    file: File
    late: Lateness | None = None
    remarks: tuple[str, ...] = ()


@dataclass(slots=True)
class HandIn:
    """A student's files, sorted by exercise."""

    student: Student
    attempts: dict[str, list[Attempt]] = field(default_factory=dict)
    """By exercise. Beside a late attempt stands the last one in time: the better one counts."""
    held: dict[str, str] = field(default_factory=dict)
    """By exercise: why work that was handed in waits for the instructor."""
    too_late: dict[str, File] = field(default_factory=dict)
    """By exercise: a later attempt than the one that counts."""
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """For the student, about files that were not graded."""


@dataclass(frozen=True)
class Intake:
    """Makes a hand-in of each student's files."""

    exercises: Exercises
    spool: Spool
    words: Words

    def take(self, student: Student, deadlines: Mapping[str, Deadline]) -> HandIn:
        """`deadlines` has the student's own for each exercise that is graded."""
        files, hand_in = unpacked(list(student.files)), HandIn(student)
        latest = matching.choose(files, self.exercises, deadlines)
        reasons = {file.location: (file, reason) for file, reason in latest.skipped}
        for exercise, deadline in deadlines.items():
            choices = self._counting(files, latest, exercise, deadlines)
            counting = [one.programs[exercise] for one in choices if exercise in one.programs]
            last = latest.programs.get(exercise)
            if last and not any(one.entry is last.entry for one in counting):
                hand_in.too_late[exercise] = last.entry
                reasons[last.entry.location] = last.entry, Reason.AFTER_DEADLINE
            for choice in choices:
                if rivals := choice.undecided.get(exercise):
                    hand_in.held[exercise] = self.words("work.undecided", files=_listed(rivals))
                    continue
                program = choice.programs[exercise]
                for file in program.files:
                    reasons.pop(file.location, None)
                try:
                    kept = self.spool.keep(program.entry, program.companions)
                except RefusedError as error:
                    reasons[program.entry.location] = program.entry, error.reason
                    hand_in.held[exercise] = self._note(program.entry, error.reason)
                    continue
                later = hand_in.too_late.get(exercise)
                remarks = self._remarks(program, exercise, later, has_rival=len(choices) > 1)
                attempt = Attempt(kept, _lateness(program, deadline), remarks)
                hand_in.attempts.setdefault(exercise, []).append(attempt)
            if exercise in hand_in.held:
                hand_in.attempts.pop(exercise, None)
        self._account_for(list(reasons.values()), hand_in, deadlines)
        return hand_in

    def skipped(self, file: File, reason: Reason, student: str = "") -> Skipped:
        return Skipped(shown(file.path), student, self.words(f"reason.{reason}"), reason.routine)

    def _counting(
        self,
        files: list[File],
        latest: matching.Choice,
        exercise: str,
        deadlines: Mapping[str, Deadline],
    ) -> list[matching.Choice]:
        """The last attempt that costs nothing and the last that earns anything; else the last."""
        lateness = (deadlines[exercise].lateness(file) for file in files)
        costs = [late.percent if late else 0 for late in lateness]
        found: list[matching.Choice] = []
        highest_earning = max((cost for cost in costs if cost < ALL_POINTS), default=0)
        for highest in sorted({0, highest_earning}) if any(costs) else ():
            accepted = [file for file, cost in zip(files, costs, strict=True) if cost <= highest]
            choice = matching.choose(accepted, self.exercises, deadlines)
            is_new = not found or found[0].files_for(exercise) != choice.files_for(exercise)
            if choice.has(exercise) and is_new:
                found.append(choice)
        return found or ([latest] if latest.has(exercise) else [])

    def _remarks(
        self, program: matching.Program, exercise: str, too_late: File | None, has_rival: bool
    ) -> tuple[str, ...]:
        """For the student: which of their files and attempts this is."""
        remarks = []
        if program.is_renamed:
            given, expected = shown(program.entry.name), self.exercises.by_name[exercise].stub.name
            remarks.append(self.words("work.renamed", file=given, expected=expected))
        if has_rival:
            remarks.append(self.words("work.better"))
        elif too_late:
            remarks.append(self.words("work.too-late", time=too_late.time))
        elif program.attempts > 1:
            remarks.append(self.words("work.attempts", count=program.attempts))
        return tuple(remarks)

    def _account_for(
        self, skipped: list[tuple[File, Reason]], hand_in: HandIn, exercises: Mapping[str, object]
    ) -> None:
        """Tells the student and the instructor of the files that were not graded."""
        # The machine's or the download's fault, so whatever was in it must not become a zero.
        if lost := [file for file, reason in skipped if reason is Reason.UNREADABLE]:
            for exercise in exercises.keys() - hand_in.attempts.keys():
                hand_in.held.setdefault(exercise, self._note(lost[0], Reason.UNREADABLE))
        notable = [
            self._note(file, reason)
            for file, reason in skipped
            if not reason.routine and reason is not Reason.AMBIGUOUS
            if not (hand_in.attempts and reason is Reason.NOT_PYTHON)
        ]
        hand_in.notes += [one for one in notable if one not in hand_in.held.values()][:_MAX_NOTES]
        hand_in.skipped += [self.skipped(*one, hand_in.student.label) for one in skipped]

    def _note(self, file: File, reason: Reason) -> str:
        why = self.words(f"reason.{reason}")
        return self.words("work.skipped", file=_listed([file]), reason=why)


def shown(path: str) -> str:
    return clipped(visible(path, keep=""), 400)


def _lateness(program: matching.Program, deadline: Deadline) -> Lateness | None:
    """Work is as late as the last of its files."""
    each = filter(None, map(deadline.lateness, program.files))
    return max(each, key=lambda one: (one.percent, one.by or timedelta()), default=None)


def _listed(files: list[File]) -> str:
    paths = [shown("/".join(file.parts) or file.path) for file in files[:_MAX_NOTES]]
    return ", ".join([*paths, "..."] if len(files) > _MAX_NOTES else paths)
