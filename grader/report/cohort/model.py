"""A graded class, as its reports see it."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from grader.course.model import tidy
from grader.course.visible import visible
from grader.course.work.submission import Submission
from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status


class Cohort(NamedTuple):
    """What holds for every student."""

    title: str
    language: str
    exercises: dict[str, float]
    """The most points that each can earn."""
    weights: Mapping[str, float] = {}
    deadline: datetime | None = None

    def weight(self, exercise: str) -> float:
        return self.weights.get(exercise, 1)

    def total(self, scores: Iterable[float | None]) -> float:
        """Of a score for each exercise."""
        weights = map(self.weight, self.exercises)
        return tidy(sum((score or 0) * by for score, by in zip(scores, weights, strict=True)))

    @property
    def max_score(self) -> float:
        return self.total(self.exercises.values())


class UnusedFile(NamedTuple):
    """A file that was not graded."""

    path: str
    student: str
    reason: str
    routine: bool
    """Whether every download has such files."""


class Lateness(NamedTuple):
    by: timedelta | None
    """None where the platform says only that it was late."""
    percent: float = 0
    """What it costs of the points earned."""


class Adjustment(NamedTuple):
    """The instructor's own word on one exercise, or on the whole."""

    score: float | None = None
    extra: float | None = None
    deadline: datetime | None = None
    comment: str = ""
    target: str = ""
    """The function that `score` or `extra` is for."""
    line: int | None = None
    """Of the student's code, where `comment` is about one. `file` and `cell` are a `Listing`'s."""
    file: str | None = None
    cell: int | None = None
    is_marked: bool = False
    """Whether it comes from `grader mark`, and so counts before the late rule."""
    doubt: str = ""
    """What the student is told while the instructor has yet to settle this work."""


def as_comment(text: str) -> str:
    """Safe to show. Emoji, and some scripts, are written with joiners."""
    return visible(text.replace("\xa0", " "), keep="\n\u200c\u200d")


class Listing(NamedTuple):
    """One file of a student's, or one cell of a notebook."""

    text: str
    file: str | None = None
    """None for the entry point."""
    cell: int | None = None

    def holds(self, about: CheckResult | Adjustment) -> bool:
        return bool(about.line) and (about.file, about.cell) == (self.file, self.cell)


def listings_of(work: Submission) -> tuple[Listing, ...]:
    found: dict[tuple[str | None, int | None], str] = {}
    for name, source in work.sources.items():
        notebook = work.notebooks.get(name)
        file = notebook.file if notebook else name
        parts = notebook.listings() if notebook else []
        for cell, text in parts or [(0, source)]:
            found[None if file == work.entry else file, cell or None] = text
    ordered = sorted(found, key=lambda place: (place[0] or "", place[1] or 0))
    return tuple(Listing(found[place], *place) for place in ordered if found[place].strip())


class Mark(NamedTuple):
    """What one exercise counts for one student, and how that came about."""

    result: Result
    score: float | None
    """After lateness and adjustments. None where nothing was handed in or checked."""
    status: Status
    path: str | None = None
    listings: tuple[Listing, ...] = ()
    late: Lateness | None = None
    adjustments: tuple[Adjustment, ...] = ()
    public: Result | None = None
    """Where the words for the student come from, if `result` may tell of a hidden check."""
    digest: str = ""
    """Of the files that were graded."""
    marked: float | None = None
    """The score that `grader mark` gave, before lateness."""

    @property
    def automatic(self) -> float | None:
        return self.result.score if self.result.status in (Status.PASSED, Status.FAILED) else None

    @property
    def before_lateness(self) -> float | None:
        return self.automatic if self.marked is None else self.marked


class Grade(NamedTuple):
    """A student's row in the tables."""

    student: str
    id: str
    scores: tuple[float | None, ...]
    status: Status
    total: float | None
    """An `error` is never a zero, so it leaves no total."""
    automatic: float | None = None
    """The total before lateness and adjustments."""
    late: Lateness | None = None
    adjusted: bool = False
    full_name: str = ""
    group: str = ""


class Scaled(NamedTuple):
    """A grade as it stands in the gradebook."""

    value: float | str
    maximum: float | None
    exercise: str | None = None


class Feedback(NamedTuple):
    """All that one student gets back."""

    grade: Grade
    marks: tuple[Mark, ...]
    adjustments: tuple[Adjustment, ...] = ()
    """Those that concern the whole."""
    scaled: tuple[Scaled, ...] = ()


class Written(NamedTuple):
    """Feedback as text, and as a page."""

    text: str
    page: bytes


class Notice(NamedTuple):
    """One heading under "Before you upload", with its cases."""

    title: str
    lines: dict[str, str]
    """Each with the student that it is about, if any."""


class Copy(NamedTuple):
    """One of the files in a cluster."""

    student: str
    source: str
    shared_lines: frozenset[int]


class Pair(NamedTuple):
    student: str
    other: str
    similarity: float


class Cluster(NamedTuple):
    """Similar work."""

    number: int
    exercise: str
    students: tuple[str, ...]
    pairs: tuple[Pair, ...]
    """The most alike first."""
    same_mistakes: tuple[str, ...] = ()
    """The inputs on which most give a wrong answer that hardly anyone else gives."""
    copies: tuple[Copy, ...] = ()
    """The few that the report shows."""
