"""A graded class, as its reports see it."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.course.model import tidy
from grader.feedback.result import Result
from grader.judge.verdict import Status


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file that was not graded."""

    path: str
    student: str
    reason: str
    routine: bool
    """Whether every download has such files."""


@dataclass(frozen=True)
class Cohort:
    title: str
    language: str
    exercises: dict[str, float]
    """The most points that each can earn."""
    skipped: tuple[Skipped, ...] = ()
    unmatched: tuple[str, ...] = ()
    """Students who are not on the roster."""
    absent: tuple[str, ...] = ()
    """Students who are only on the roster."""

    @property
    def max_score(self) -> float:
        return tidy(sum(self.exercises.values()))


@dataclass(frozen=True, slots=True)
class Work:
    """One student's result for one exercise, with the file that earned it."""

    result: Result
    path: str | None
    data: bytes


@dataclass(frozen=True, slots=True)
class Grade:
    student: str
    id: str
    scores: tuple[float | None, ...]
    """For each exercise; None where nothing was handed in or checked."""
    status: Status

    @classmethod
    def of(cls, student: str, id: str, results: Sequence[Result]) -> "Grade":
        graded = (Status.PASSED, Status.FAILED)
        scores = tuple(one.score if one.status in graded else None for one in results)
        statuses = {one.status for one in results}
        if Status.ERROR in statuses:
            return cls(student, id, scores, Status.ERROR)
        return cls(student, id, scores, statuses.pop() if len(statuses) == 1 else Status.FAILED)

    @property
    def total(self) -> float | None:
        """An `error` is never a zero, so it leaves no total."""
        if self.status in (Status.ERROR, Status.MISSING):
            return None
        return tidy(sum(score or 0 for score in self.scores))
