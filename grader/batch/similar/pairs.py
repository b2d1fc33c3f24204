"""Finds the pairs of files that share most of what is rare in their class.

Each file is compared with a bounded number of others, found through its rarest features, so the
work grows in step with the class.
"""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.batch.similar.features import features_of

_MIN_SIMILARITY = 0.5
_WRONG_ANSWER_WEIGHT = 2
_RAREST, _NEIGHBOURS, _COMPARED = 12, 8, 8
_TELLING_SIZE = 16
"""In features: about four lines. Shorter programs look alike by themselves."""
_DOUBT = 0.3
"""As a share of one feature that only two files have."""


class Match(NamedTuple):
    """Two files, by the order in which they were added."""

    first: int
    second: int
    similarity: float
    same_mistakes: tuple[str, ...]
    rare: tuple[int, ...] = ()
    """For a match that is shown: the features that they share, and few others do."""


class Lookalikes:
    """The files of one exercise."""

    def __init__(self, stub: str) -> None:
        self._given = set(features_of(stub))
        self._files: list[bytes] = []
        """The features of each, packed: a large class has millions."""
        self._authors: list[object] = []
        self._wrong_answers: dict[int, str] = {}

    def add(
        self, author: object, features: Iterable[int], wrong_answers: Iterable[tuple[int, str]] = ()
    ) -> None:
        self._authors.append(author)
        answers = dict(wrong_answers)
        self._wrong_answers |= answers
        self._files.append(array("q", sorted({*features, *answers} - self._given)).tobytes())

    def matches(self, shown: int = 0) -> list[Match]:
        """The most alike first."""
        counts: Counter[int] = Counter()
        for own in self._files:
            counts.update(_unpacked(own))
        weights = self._weights(counts)
        totals = [sum(weights.get(feature, 0) for feature in _unpacked(own)) for own in self._files]
        twins = Counter(self._files)
        found = []
        for pair in self._candidates(counts, weights):
            first, second = (self._files[position] for position in pair)
            shared = self._shared(*pair)
            rare = [feature for feature in shared if feature in weights]
            weight = sum(weights[feature] for feature in rare)
            similarity = weight / (sum(totals[position] for position in pair) - weight)
            # It says less if little of it is rare, if it is short, or if others wrote it too.
            similarity *= weight / (weight + _DOUBT * self._rarity(2))
            similarity *= min(1, len(shared) / _TELLING_SIZE) ** 2
            similarity *= (2 / max(2, twins[first], twins[second])) ** 0.25
            if similarity >= _MIN_SIMILARITY and self._authors[pair[0]] != self._authors[pair[1]]:
                cases = sorted(set(filter(None, map(self._wrong_answers.get, rare))))
                found.append(Match(*pair, round(similarity, 3), tuple(cases)))
        found.sort(key=lambda match: (-match.similarity, match.first, match.second))
        for at, match in enumerate(found[:shown]):
            rare = [own for own in self._shared(match.first, match.second) if own in weights]
            found[at] = match._replace(rare=tuple(rare))
        return found

    def _shared(self, first: int, second: int) -> list[int]:
        return sorted({*_unpacked(self._files[first])} & {*_unpacked(self._files[second])})

    @property
    def _most_holders(self) -> float:
        """What more files have counts for nothing: a tenth of a class, a third of a small one."""
        count = len(self._files)
        return max(2, count / 10, min(5, count / 3))

    def _rarity(self, holders: int) -> float:
        return math.log((self._most_holders + 1) / max(holders, 2))

    def _weights(self, counts: Counter[int]) -> dict[int, float]:
        most = self._most_holders
        return {
            feature: self._rarity(count)
            * (_WRONG_ANSWER_WEIGHT if feature in self._wrong_answers else 1)
            for feature, count in counts.items()
            if count <= most and (count > 1 or feature not in self._wrong_answers)
        }

    def _candidates(
        self, counts: Counter[int], weights: dict[int, float]
    ) -> Iterator[tuple[int, int]]:
        holders: dict[int, list[int]] = defaultdict(list)
        for position, own in enumerate(map(_unpacked, self._files)):
            counted = sorted((counts[feature], feature) for feature in own if feature in weights)
            rarest = [feature for count, feature in counted if count > 1][:_RAREST]
            votes = Counter(other for each in rarest for other in holders[each][-_NEIGHBOURS:])
            yield from ((other, position) for other, _ in votes.most_common(_COMPARED))
            for feature in rarest:
                holders[feature].append(position)


def _unpacked(features: bytes) -> "array[int]":
    return array("q", features)
