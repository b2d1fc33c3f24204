"""Sorts the work on an exercise into groups that can each get one mark.

All members have the same score on each check. Beyond that, the less a function gets right, the more
has to be the same: for one that is mostly right, the cases that it gets wrong; for another, its
answers on those too; and for one that hardly answers, its cause and the way it is built.
A file with a small syntax error goes by that error, and by what it does once that is mended.
Work that passes is grouped by the way it is built.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from grader.batch.grading.jobs import RIGHT, Traits
from grader.batch.review.shelf import Piece, Shelf
from grader.batch.similar.features import statements_of
from grader.judge.verdict import Status
from grader.report.cohort.model import Listing

_AGREEMENT = 0.8
"""Of the cases that a member or the typical one gets wrong, so many must be the same."""
_MOST_DEVIATING = 1 / 16
"""And they may part ways on so many of all cases."""
_LEAST_RIGHT = 10

_Wrong = frozenset[tuple[int, str]]
"""The position of each case that a target gets wrong, with the answer where that counts."""
_Faults = tuple[_Wrong, ...]


class Deviation(NamedTuple):
    """A case on which a member and the typical one part ways."""

    case: str
    is_wrong: bool
    """Whether the member gets it wrong."""


class AnswerGroup(NamedTuple):
    key: str
    exercise: str
    passes: bool
    members: tuple[Piece, ...]
    """From the most typical to the least."""
    deviations: Mapping[str, Deviation]
    """By student, for those who do not go wrong on exactly the cases that the first does."""


def groups_of(shelf: Shelf, exercise: str) -> list[AnswerGroup]:
    """Those that fail and then those that pass, each with the largest first."""
    traits = shelf.traits(exercise)
    kinds: dict[Hashable, dict[_Faults, list[Piece]]] = defaultdict(lambda: defaultdict(list))
    for piece in shelf.pieces:
        if piece.exercise == exercise and piece.automatic is not None:
            own = traits[piece.student]
            kinds[_kind(piece, own)][tuple(map(_wrong_in, own.answers.values()))].append(piece)
    groups = []
    for kind, by_faults in kinds.items():
        targets = traits[next(iter(by_faults.values()))[0].student].answers
        cases = [shelf.exercises[exercise].cases[target] for target in targets]
        for alike in _gathered(by_faults, list(map(len, cases))):
            members = [piece for faults in alike for piece in _by_type(by_faults[faults], traits)]
            deviations = {
                piece.student: _deviation(faults, alike[0], cases)
                for faults in alike[1:]
                for piece in by_faults[faults]
            }
            name = ascii((exercise, kind, list(map(sorted, alike[0]))))
            key, passes = f"{zlib.crc32(name.encode()):08x}", members[0].status is Status.PASSED
            groups.append(AnswerGroup(key, exercise, passes, tuple(members), deviations))
    return sorted(groups, key=lambda group: (group.passes, -len(group.members), group.key))


def differing_lines(listings: Sequence[Listing], others: Sequence[Listing]) -> list[frozenset[int]]:
    """For each listing, the statements that the others lack, but for names, comments and layout."""
    known = {statement for other in others for statement in statements_of(other.text)}
    each = (statements_of(listing.text).items() for listing in listings)
    return [
        frozenset(at for key, lines in statements if key not in known for at in lines)
        for statements in each
    ]


def _kind(piece: Piece, traits: Traits) -> Hashable:
    """What all members of a group have in common."""
    return piece.status, piece.scores, tuple(traits.repeating), *traits.answers, traits.build


@lru_cache(1024)
def _wrong_in(signs: str) -> _Wrong:
    is_mostly_right = signs.count(RIGHT) > max(len(signs) / 2, _LEAST_RIGHT)
    wrong = ((at, sign) for at, sign in enumerate(signs) if sign != RIGHT)
    return frozenset((at, "" if is_mostly_right else sign) for at, sign in wrong)


def _gathered(
    by_faults: Mapping[_Faults, Sequence[Piece]], cases: list[int]
) -> list[list[_Faults]]:
    """Rarer faults join the commonest that they agree with, so no chain links two unlike ones."""
    found: list[list[_Faults]] = []
    for faults in sorted(by_faults, key=lambda faults: -len(by_faults[faults])):
        if alike := next(
            (group for group in found if all(map(_agree, faults, group[0], cases))), None
        ):
            alike.append(faults)
        else:
            found.append([faults])
    return found


def _agree(wrong: _Wrong, other: _Wrong, cases: int) -> bool:
    if min(len(wrong), len(other)) < _AGREEMENT * max(len(wrong), len(other)):  # It is quick.
        return False
    shared, differing = len(wrong & other), len({at for at, _ in wrong ^ other})
    return shared >= _AGREEMENT * (shared + differing) and differing <= _MOST_DEVIATING * cases


def _deviation(faults: _Faults, typical: _Faults, cases: Sequence[Sequence[str]]) -> Deviation:
    """A further fault comes before a case that it does get right."""
    for is_wrong, more, less in ((True, faults, typical), (False, typical, faults)):
        for wrong, other, texts in zip(more, less, cases, strict=True):
            if wrong - other:
                return Deviation(texts[min(wrong - other)[0]], is_wrong)
    raise ValueError("these faults are the typical ones")


def _by_type(pieces: Sequence[Piece], traits: Mapping[str, Traits]) -> list[Piece]:
    """First the one whose code most of the others share."""
    counts = Counter(chain.from_iterable(traits[piece.student].features for piece in pieces))

    def commonness(piece: Piece) -> float:
        features = traits[piece.student].features
        return sum(map(counts.__getitem__, features)) / (len(features) or 1)

    return sorted(pieces, key=commonness, reverse=True)
