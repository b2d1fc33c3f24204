"""Finds the pairs of files that share most of what is rare in their class.

Each file is compared with a bounded number of others, found through its rarest features, so the
work grows in step with the class.
"""

import hashlib
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from grader.batch.similar.features import features_of, number_for
from grader.feedback.result import Result

_MIN_SIMILARITY = 0.5
_WRONG_ANSWER_WEIGHT = 2
_RAREST, _NEIGHBOURS, _COMPARED = 12, 8, 8
_TELLING_SIZE = 16
"""In features: about four lines. Shorter programs look alike by themselves."""
_DOUBT = 0.3
"""As a share of one feature that only two files have."""


@dataclass(frozen=True, slots=True)
class Match:
    """Two files, by the order in which they were added."""

    one: int
    other: int
    similarity: float
    same_mistakes: tuple[str, ...]


class Comparison:
    """The files of one exercise."""

    def __init__(self, stub: str) -> None:
        self._given = set(features_of(stub))
        self._files: list[array[int]] = []
        self._counts: Counter[int] = Counter()
        self._wrong_answers: dict[int, str] = {}
        self._by_digest: dict[bytes, array[int]] = {}
        """Short exercises have many files that are the same to the letter."""

    def add(self, source: str, result: Result) -> None:
        answers = dict(_wrong_answers(result))
        self._wrong_answers |= answers
        features = self._beyond_stub(source)
        if answers:
            features = array("q", sorted({*features, *answers}))
        self._files.append(features)
        self._counts.update(features)

    def matches(self) -> list[Match]:
        """The most alike first."""
        weights = self._weights()
        totals = [sum(weights.get(feature, 0) for feature in own) for own in self._files]
        twins = Counter(own.tobytes() for own in self._files)
        found = []
        for pair in self._candidates(weights):
            one, other = (self._files[position] for position in pair)
            shared = sorted(set(one).intersection(other))
            rare = sum(weights.get(feature, 0) for feature in shared)
            similarity = rare / (sum(totals[position] for position in pair) - rare)
            # It says less if little of it is rare, if it is short, or if others wrote it too.
            similarity *= rare / (rare + _DOUBT * self._rarity(2))
            similarity *= min(1, len(shared) / _TELLING_SIZE) ** 2
            similarity *= (2 / max(2, twins[one.tobytes()], twins[other.tobytes()])) ** 0.25
            if similarity >= _MIN_SIMILARITY:
                cases = {self._wrong_answers.get(each, "") for each in shared if each in weights}
                found.append(Match(*pair, round(similarity, 3), tuple(sorted(cases - {""}))))
        return sorted(found, key=lambda match: (-match.similarity, match.one, match.other))

    def shared_lines(self, sources: Sequence[str]) -> list[frozenset[int]]:
        """For each of two files, the lines that have something rare in common with the other."""
        both = [features_of(source) for source in sources]
        shared = both[0].keys() & both[1].keys() - self._given
        rare = [feature for feature in shared if self._counts[feature] <= self._most_holders]
        return [frozenset(line for feature in rare for line in own[feature]) for own in both]

    def _beyond_stub(self, source: str) -> "array[int]":
        digest = hashlib.sha256(source.encode(errors="surrogatepass")).digest()
        if digest not in self._by_digest:
            self._by_digest[digest] = array("q", sorted(features_of(source).keys() - self._given))
        return self._by_digest[digest]

    @property
    def _most_holders(self) -> float:
        """What more files have counts for nothing: a tenth of a class, a third of a small one."""
        count = len(self._files)
        return max(2, count / 10, min(5, count / 3))

    def _rarity(self, holders: int) -> float:
        return math.log((self._most_holders + 1) / max(holders, 2))

    def _weights(self) -> dict[int, float]:
        most = self._most_holders
        return {
            feature: self._rarity(count)
            * (_WRONG_ANSWER_WEIGHT if feature in self._wrong_answers else 1)
            for feature, count in self._counts.items()
            if count <= most and (count > 1 or feature not in self._wrong_answers)
        }

    def _candidates(self, weights: dict[int, float]) -> Iterable[tuple[int, int]]:
        holders: dict[int, list[int]] = defaultdict(list)
        for position, own in enumerate(self._files):
            counted = ((self._counts[one], one) for one in own if one in weights)
            rare = [one for count, one in sorted(counted) if count > 1][:_RAREST]
            votes = Counter(other for one in rare for other in holders[one][-_NEIGHBOURS:])
            yield from ((other, position) for other, _ in votes.most_common(_COMPARED))
            for feature in rare:
                holders[feature].append(position)


def _wrong_answers(result: Result) -> Iterator[tuple[int, str]]:
    """A feature for each answer that was given to an input, with that input."""
    for cause in result.causes:
        if cause.case:
            # The lines that name the file say where the mistake is, and not what it is.
            lines = [line for line in cause.message.split("\n") if str(result.file) not in line]
            yield hash((number_for(cause.name), *map(number_for, lines))), cause.case
