"""One marker's sitting: a folder's work, its marks, and what follows from each action."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from grader.batch.marked.journal import (
    MARKS,
    Amendment,
    Journal,
    MarkerAction,
    actions_in,
    files_in,
)
from grader.batch.marked.records import ITEM, MARK, Assessment
from grader.batch.marked.scoring import Doubt, Opinion, doubt_about, opinions_on
from grader.batch.review.shelf import Piece
from grader.course.errors import UserError
from grader.course.model import Course
from grader.execution.sandboxes import Sandbox
from grader.marking import rubric
from grader.marking.pile import Pile, Share, stamp_of
from grader.marking.writing import withdraw_upload
from grader.words import Phrase, Words

if TYPE_CHECKING:
    from grader.batch.review.near_misses import NearMisses


class StrayMark(NamedTuple):
    """Marks for someone who is not in the class now."""

    exercise: str
    student: str
    opinions: list[Opinion]


class Seat(NamedTuple):
    """Who marks, and with what."""

    marker: str
    words: Words
    share: Share = Share()
    course: Course | None = None
    sandbox: Sandbox | None = None
    """For near misses; by default the one that `grade` was given."""


class MarkingDesk:
    """It is for one thread at a time."""

    def __init__(self, folder: Path, seat: Seat) -> None:
        self.folder, self.words, self._seat = folder, seat.words, seat
        self.pile = Pile(folder, seat.share)
        self.journal = Journal(folder, seat.marker)
        self.rubric_problem: Phrase | None = None
        self._near: NearMisses | None = None
        self._rubric = seat.course and rubric.path_in(seat.course)
        if seat.course and self._rubric:
            rubric.adopt(self._rubric, seat.course, self.journal, self.pile.shelf)

    @property
    def near(self) -> "NearMisses":
        if not self._near:
            # It brings the judge and Hypothesis, for which the first file need not wait.
            from grader.marking.suggestions import look_ahead

            self._near = look_ahead(self.pile, self._seat.course, self._seat.sandbox)
        return self._near

    def close(self) -> None:
        if self._near:
            self._near.close()
        self._near = None

    def catch_up(self) -> None:
        """With what `grade` and other markers have done to the folder."""
        if stamp_of(self.folder) != self.pile.stamp:
            self.pile = Pile(self.folder, self._seat.share)
            self.close()
        self._follow(self.journal.refresh())

    def record(self, changes: Iterable[Amendment]) -> MarkerAction | None:
        if not (changes := list(changes)):
            return None
        action = self.journal.record(changes)
        self._follow([action])
        return action

    def merge(self, actions: Sequence[MarkerAction], path: Path | str) -> Phrase:
        """Raises UserError for the marks of another class."""
        digests = {piece.digest for piece in self.pile.shelf.pieces} - {""}
        marks = [
            change for action in actions for change in action.changes if change.subject[0] == MARK
        ]
        works = {mark.value.work for mark in marks if isinstance(mark.value, Assessment)} - {""}
        if works and works.isdisjoint(digests):
            raise UserError(Phrase("mark.other-class", path=path))
        if not (new := self.journal.add(actions)):
            return Phrase("mark.nothing-new", path=path)
        self._follow(new)
        markers = sorted({change.by for action in new for change in action.changes} - {""})
        return Phrase("mark.merged", path=path, count=len(new), markers=", ".join(markers) or "-")

    def opinions(self, piece: Piece) -> list[Opinion]:
        return opinions_on(self.journal, piece.exercise, piece.student)

    def doubt(self, piece: Piece) -> Doubt | None:
        opinions = self.opinions(piece)
        if not opinions:
            return None
        return doubt_about(opinions, piece.digest, self.pile.points(piece), self.journal)

    def strays(self) -> Iterator[StrayMark]:
        graded = self.pile.shelf.cohort.exercises
        for _, exercise, student in self.journal.subjects(MARK):
            if exercise in graded and (exercise, student) not in self.pile.by_name:
                opinions = opinions_on(self.journal, exercise, student)
                if not all(opinion.assessment.is_plain for opinion in opinions):
                    yield StrayMark(exercise, student, opinions)

    def _follow(self, actions: Sequence[MarkerAction]) -> None:
        withdraw_upload(self.folder, self.journal.revision)
        subjects = (change.subject for action in actions for change in action.changes)
        names = dict.fromkeys(subject[1] for subject in subjects if subject[0] == ITEM)
        if self._rubric and (names or self.rubric_problem):
            every = (name for _, name in self.journal.subjects(ITEM))
            try:
                behind = every if self.rubric_problem else names
                rubric.keep(self._rubric, self.journal, behind, self.words)
                self.rubric_problem = None
            except (OSError, UserError) as error:
                self.rubric_problem = Phrase("mark.rubric-unsaved", problem=error)


def actions_at(path: Path) -> list[MarkerAction]:
    """Those of a file, of a folder `marks`, or of the output folder around one."""
    folder = path / MARKS if (path / MARKS).is_dir() else path
    files = files_in(folder) if folder.is_dir() else [path]
    if not (actions := [action for file in files for action in actions_in(file)]):
        raise UserError(Phrase("mark.no-marks", path=path))
    return actions
