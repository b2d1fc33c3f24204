"""The work of an output folder in its groups, and one marker's share of those."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from grader.batch.review.groups import AnswerGroup, Deviation, groups_of
from grader.batch.review.shelf import SHELF, Piece, Shelf
from grader.course.errors import UserError
from grader.course.model import handle_of
from grader.course.sets import loosely
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.words import Phrase


class Share(NamedTuple):
    """What one marker takes."""

    exercises: tuple[str, ...] = ()
    """As they were typed; empty for all."""
    part: int = 1
    parts: int = 1


class Pile:
    """As one run of `grade` left it."""

    def __init__(self, folder: Path, share: Share) -> None:
        self.stamp = stamp_of(folder)
        self.shelf = Shelf(folder)
        self.pieces = {id_of(piece): piece for piece in self.shelf.pieces}
        self.by_name = {(piece.exercise, piece.student): piece for piece in self.shelf.pieces}
        chosen = {self._exercise(name) for name in share.exercises}
        names = [name for name in self.shelf.cohort.exercises if name in chosen or not chosen]
        every = [group for name in names for group in self._groups_of(name)]
        self.groups = list(_dealt(every, share))
        self.deviations: Mapping[tuple[str, str], Deviation] = {
            (group.exercise, student): deviation
            for group in every
            for student, deviation in group.deviations.items()
        }
        self._points: dict[object, Result] = {}

    def points(self, piece: Piece) -> Result:
        """A result with this piece's points on each check. Its words may be another's."""
        key = piece.exercise, piece.status, piece.scores
        if key not in self._points:
            self._points[key] = self.shelf.result(piece)
        return self._points[key]

    def _groups_of(self, exercise: str) -> Iterator[AnswerGroup]:
        """Work without a score has nothing in common, so each gets a group of its own."""
        for piece in self.shelf.pieces:
            if piece.exercise == exercise and piece.status is Status.ERROR:
                yield AnswerGroup(id_of(piece), exercise, False, (piece,), {})
        yield from groups_of(self.shelf, exercise)
        own = (piece for piece in self.shelf.pieces if piece.exercise == exercise)
        if missing := tuple(piece for piece in own if piece.status is Status.MISSING):
            yield AnswerGroup(f"{exercise}/missing", exercise, False, missing, {})

    def _exercise(self, typed: str) -> str:
        names = list(self.shelf.cohort.exercises)
        found = [name for name in names if typed in (name, handle_of(name))] or [
            name for name in names if loosely(typed) and loosely(name).endswith(loosely(typed))
        ]
        if len(found) != 1:
            about = {"folder": self.shelf.folder, "name": typed, "names": ", ".join(names)}
            raise UserError(Phrase("mark.no-exercise", **about))
        return found[0]


def id_of(piece: Piece) -> str:
    """It lasts through a regrade, unless the work has changed."""
    name = ascii((piece.exercise, piece.student, piece.digest))
    return hashlib.sha256(name.encode()).hexdigest()[:14]


def stamp_of(folder: Path) -> str:
    """Another after each run of `grade`."""
    path = folder / SHELF
    return str(path.stat().st_mtime_ns) if path.is_file() else ""


def _dealt(groups: list[AnswerGroup], share: Share) -> Iterator[AnswerGroup]:
    """In turn, like cards: those that fail apart from the others, so that each has as many."""
    dealt: dict[Status, int] = defaultdict(int)
    for group in groups:
        status = group.members[0].status
        if dealt[status] % share.parts == share.part - 1:
            yield group
        dealt[status] += 1
