"""What a marker can do, each as the changes that it makes to the journal.

The page asks for a step, such as "add this item", and never sends a whole mark. So two tabs add to
each other's work, and a step that would overwrite what its tab has not seen is refused.
"""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from grader.batch.marked.journal import Amendment
from grader.batch.marked.records import (
    APART,
    ITEM,
    MARK,
    Assessment,
    RubricItem,
    Subject,
    Value,
    comment_from,
    item_from,
    points_from,
    typed,
)
from grader.batch.marked.scoring import Doubt
from grader.batch.review.shelf import Piece
from grader.course.errors import UserError
from grader.judge.verdict import Status
from grader.marking import rubric
from grader.marking.desk import MarkingDesk
from grader.marking.lines import carried_over
from grader.words import Phrase


class RefusedEditError(UserError):
    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(Phrase(f"mark.refused.{key}", **values))


class NotReadyError(Exception):
    """Near misses are still being tried. Its argument says on how many of the files."""


def changes_for(desk: MarkingDesk, step: Mapping[str, Any]) -> list[Amendment]:
    """Raises RefusedEditError and NotReadyError."""
    try:
        fields = dict(step)
        name, ids, seen = fields.pop("do"), fields.pop("pieces"), typed(fields.pop("seen"), int)
        if not desk.pile.pieces.keys() >= set(ids):
            raise RefusedEditError("gone")
        edit = _MarkChange(desk, [desk.pile.pieces[number] for number in dict.fromkeys(ids)])
        changes = list(_STEPS[name](edit, **fields))
    except (TypeError, ValueError, LookupError) as error:
        raise RefusedEditError("wrong") from error
    unseen = islice(desk.journal.actions.values(), seen, None)
    touched = {change.subject for action in unseen for change in action.changes}
    if name not in _ADDING and any(change.subject in touched for change in changes):
        raise RefusedEditError("elsewhere")
    return changes


class _MarkChange:
    def __init__(self, desk: MarkingDesk, pieces: Sequence[Piece]) -> None:
        """The first piece is the one that the marker is looking at."""
        self._desk, self._journal, self._pieces = desk, desk.journal, pieces

    def accept(self) -> Iterator[Amendment]:
        return self._each(lambda _, given: given)

    def clear(self) -> Iterator[Amendment]:
        for piece in self._pieces:
            yield from self._set(_subject(piece), None)

    def apply(self, item: str, on: bool) -> Iterator[Amendment]:
        return self._apply(item, self._journal.items(item)[0], on)

    def score(self, target: str, points: float | None) -> Iterator[Amendment]:
        """Without points, the automatic score holds again."""

        def scored(piece: Piece, own: Assessment) -> Assessment:
            most = self._maxima(piece)[target] if target else own.most
            if points is not None and not 0 <= points_from(points) <= round(most, 6):
                raise RefusedEditError("range", most=most)
            if not target:
                return own._replace(score=points, scores={}, taken="")
            scores = {name: given for name, given in own.scores.items() if name != target}
            scores |= {} if points is None else {target: points}
            return own._replace(score=None, scores=scores, taken=own.taken if scores else "")

        return self._each(scored)

    def take(self, kind: str, scores: Mapping[str, float]) -> Iterator[Amendment]:
        """For each file that has this very near miss. The others stay as they are."""
        found = [self._desk.near.of(piece) for piece in self._pieces]
        if waiting := found.count(None):
            raise NotReadyError(waiting)
        for piece, misses in zip(self._pieces, found, strict=True):
            if any((miss.kind, miss.scores) == (kind, scores) for miss in misses or ()):
                own = self._assessment(piece)._replace(score=None, scores=scores, taken=kind)
                yield from self._set(_subject(piece), own)

    def comment(self, **fields: Any) -> Iterator[Amendment]:
        placed = carried_over(comment_from(fields), self._pieces, self._desk.pile.shelf)

        def commented(piece: Piece, own: Assessment) -> Assessment:
            comments = dict.fromkeys((*own.comments, placed[piece.student]))
            return own._replace(comments=tuple(comments))

        return self._each(commented)

    def uncomment(self, text: str) -> Iterator[Amendment]:
        def without(_: Piece, own: Assessment) -> Assessment:
            return own._replace(comments=tuple(it for it in own.comments if it.text != text))

        return self._each(without)

    def apart(self, on: bool) -> Iterator[Amendment]:
        name = secrets.token_hex(3) if on else None
        for piece in self._pieces:
            yield from self._set((APART, piece.exercise, piece.student), name)

    def define(self, name: str | None, item: Mapping[str, Any]) -> Iterator[Amendment]:
        """Changes the item with this id for all who have it, or adds one and applies it."""
        new = item_from(item)
        if name:
            if not self._journal.items(name):
                raise LookupError(name)
            yield from self._set((ITEM, name), new)
            return
        names = [name for _, name in self._journal.subjects(ITEM)]
        name = next((name for name in names if self._journal.items(name) == [new]), None)
        if not name:
            name = secrets.token_hex(4) if rubric.id_for(new) in names else rubric.id_for(new)
            yield self._journal.change((ITEM, name), new)
        yield from self._apply(name, new, on=True)

    def remove(self, item: str) -> Iterator[Amendment]:
        """From the rubric, and from all who have it."""
        yield self._journal.change((ITEM, item), _removed(self._journal.items(item)[0]))
        for piece in self._desk.pile.shelf.pieces:
            match self._desk.opinions(piece):
                case [(_, own)] if item in own.items:
                    rest = tuple(name for name in own.items if name != item)
                    yield self._journal.change(_subject(piece), own._replace(items=rest))

    def choose(self, side: int) -> Iterator[Amendment]:
        """In a conflict."""
        for piece in self._pieces:
            chosen = self._desk.opinions(piece)[side].assessment
            yield self._journal.change(_subject(piece), chosen)

    def keep(self) -> Iterator[Amendment]:
        """The mark is for the work and the checks as they are now."""
        for piece in self._pieces:
            ((_, own),), fresh = self._desk.opinions(piece), self._blank(piece)
            maxima = self._maxima(piece)
            given = ((name, points) for name, points in own.scores.items() if name in maxima)
            comments = own.comments
            if own.work != piece.digest:  # Its lines have moved.
                comments = tuple(it._replace(line=None, file=None, cell=None) for it in comments)
            kept = fresh._replace(
                score=own.score and min(own.score, fresh.most),
                scores={name: min(points, maxima[name]) for name, points in given},
                taken=own.taken,
                items=own.items,
                comments=comments,
            )
            yield self._journal.change(_subject(piece), kept)

    def settle_strays(self, move: bool) -> Iterator[Amendment]:
        """Drops them, or gives each to whoever has exactly that work now and no mark."""
        free = [piece for piece in self._desk.pile.shelf.pieces if not self._desk.opinions(piece)]
        unclaimed = len(free)
        for exercise, student, opinions in self._desk.strays():
            if move:
                work = exercise, opinions[0].assessment.work
                heirs = [it for it in free if it.digest and (it.exercise, it.digest) == work]
                if not heirs:
                    continue
                free.remove(heirs[0])
                for by, assessment in opinions:
                    yield self._journal.change(_subject(heirs[0]), assessment)._replace(by=by)
            yield self._journal.change((MARK, exercise, student), None)
        if move and len(free) == unclaimed:
            raise RefusedEditError("no-heir")

    def undo(self, action: str) -> Iterator[Amendment]:
        """Puts back what the action replaced, a conflict too. Undoing that does it again."""
        made: dict[Subject, list[Amendment]] = {}
        for change in self._journal.actions[action].changes:
            made.setdefault(change.subject, []).append(change)
        for subject, changes in made.items():
            present = [version.value for version in self._journal.latest(subject)]
            if any(value not in [change.value for change in changes] for value in present):
                raise RefusedEditError("elsewhere")
            _, value, after, _ = changes[0]
            earlier = [
                version for version in self._journal.history(subject) if version.action in after
            ]
            for version in earlier:
                yield self._journal.change(subject, version.value)._replace(by=version.by)
            if not earlier:
                nothing = _removed(value) if isinstance(value, RubricItem) else None
                yield self._journal.change(subject, nothing)

    def _apply(self, name: str, item: RubricItem, on: bool) -> Iterator[Amendment]:
        def applied(piece: Piece, own: Assessment) -> Assessment:
            if on and item.points and piece.status is Status.ERROR and not own.sets_score:
                raise RefusedEditError("needs-score")
            others = tuple(other for other in own.items if other != name)
            return own._replace(items=tuple(dict.fromkeys((*own.items, name))) if on else others)

        return self._each(applied)

    def _each(self, edit: Callable[[Piece, Assessment], Assessment]) -> Iterator[Amendment]:
        for piece in self._pieces:
            yield from self._set(_subject(piece), edit(piece, self._assessment(piece)))

    def _assessment(self, piece: Piece) -> Assessment:
        if self._desk.doubt(piece) not in (None, Doubt.ITEM):
            raise RefusedEditError("doubt")
        blank = self._blank(piece)
        own = next((opinion.assessment for opinion in self._desk.opinions(piece)), blank)
        return own._replace(automatic=blank.automatic, most=blank.most)

    def _maxima(self, piece: Piece) -> Mapping[str, float]:
        return self._desk.pile.shelf.exercises[piece.exercise].maxima

    def _blank(self, piece: Piece) -> Assessment:
        most = self._desk.pile.shelf.cohort.exercises[piece.exercise]
        return Assessment(piece.digest, piece.automatic, most)

    def _set(self, subject: Subject, value: Value) -> Iterator[Amendment]:
        """Nothing, where that is its value already."""
        standing = [version.value for version in self._journal.standing(subject)]
        if standing != ([] if value is None else [value]):
            yield self._journal.change(subject, value)


_STEPS: Mapping[str, Callable[..., Iterator[Amendment]]] = {
    name: step for name, step in vars(_MarkChange).items() if not name.startswith("_")
}
_ADDING = ("accept", "apply", "comment", "uncomment", "apart")
"""The steps that overwrite nothing."""


def _subject(piece: Piece) -> Subject:
    return MARK, piece.exercise, piece.student


def _removed(item: RubricItem) -> RubricItem:
    """Its points stay known, for another marker may have given it meanwhile."""
    return item._replace(removed=True)
