"""Finds the files that share most of what is rare in their class, and joins them into clusters.

Each file is compared with a bounded number of others, found through a few of its features, so the
work grows in step with the class.
"""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.batch.similar.features import features_of, is_statement

_MIN_SIMILARITY = 0.5
_WRONG_ANSWER_WEIGHT = 2
_RAREST, _NEIGHBOURS, _COMPARED = 12, 8, 8
_TELLING_SIZE = 16
"""In features: about four lines. Shorter programs look alike by themselves."""
_DOUBT = 0.3
"""As a share of one feature that only two files have."""
_NEAR_COPY, _LEAST_COPIES, _MOST_COPIES = 0.6, 3, 0.5
"""For a solution that went round: the share of all features, and how many or what share have it."""
_ODD_SIZE = 20
_LEAST_EVIDENCE, _LEAST_ODDS = 16, 8
"""That takes four features that only a pair has in a class of 200, and eight in a class of 16."""
_LEAST_IN_STATEMENTS = 4
"""Two statements of their own, in a class of under a hundred."""


class Match(NamedTuple):
    """Two files, by the order in which they were added."""

    first: int
    second: int
    similarity: float


class Ring(NamedTuple):
    """Files that a chain of matches joins."""

    matches: list[Match]
    """The most alike first."""
    shared: frozenset[int]
    """The features that most of them have, and few others do."""
    same_mistakes: tuple[str, ...]

    @property
    def members(self) -> list[int]:
        return list(dict.fromkeys(file for match in self.matches for file in match[:2]))


class Lookalikes:
    """The files of one exercise."""

    def __init__(self, stub: str, reference: str = "") -> None:
        self._given, self._natural = set(features_of(stub)), set(features_of(reference))
        self._files: list[bytes] = []
        """The features of each, packed: a large class has millions."""
        self._distinct: dict[bytes, bytes] = {}
        """Files with the same features share them."""
        self._authors: list[object] = []
        self._wrong_answers: dict[int, str] = {}

    def add(
        self, author: object, features: Iterable[int], wrong_answers: Iterable[tuple[int, str]] = ()
    ) -> None:
        self._authors.append(author)
        answers = dict(wrong_answers)
        self._wrong_answers |= answers
        packed = array("q", sorted({*features, *answers} - self._given)).tobytes()
        self._files.append(self._distinct.setdefault(packed, packed))

    def rings(self) -> list[Ring]:
        """The most alike first, and of those the largest."""
        counts = self._counts(range(len(self._files)))
        best: dict[tuple[int, int], float] = {}
        for first, second, similarity in (*self._pairs(counts), *self._went_round(counts)):
            if self._authors[first] != self._authors[second]:
                pair = min(first, second), max(first, second)
                best[pair] = max(best.get(pair, 0), round(similarity, 3))
        matches = [
            Match(*pair, best[pair]) for pair in sorted(best, key=lambda at: (-best[at], at))
        ]
        rings = filter(None, (self._ring(joined, counts) for joined in _joined(matches)))
        return sorted(rings, key=lambda ring: (-ring.matches[0].similarity, -len(ring.matches)))

    def _features(self, file: int) -> "array[int]":
        return array("q", self._files[file])

    def _counts(self, files: Iterable[int]) -> Counter[int]:
        counts: Counter[int] = Counter()
        for file in files:
            counts.update(self._features(file))
        return counts

    def _ring(self, matches: list[Match], counts: Counter[int]) -> Ring | None:
        """None where they share too little that nobody else has: then they are alike by nature."""
        members = {file for match in matches for file in match[:2]}
        others = {
            feature: counts[feature] - count
            for feature, count in self._counts(members).items()
            if 2 * count > len(members)
        }
        own = {feature for feature, count in others.items() if 4 * count <= len(members)}
        weight = math.log(max(len(self._files) / len(members), _LEAST_ODDS))
        telling = own - self._natural
        # One slip in one line makes many features.
        statements = max(sum(map(is_statement, telling)), 1)
        if len(telling) * weight < _LEAST_EVIDENCE or statements * weight < _LEAST_IN_STATEMENTS:
            return None
        shared = frozenset(key for key, count in others.items() if count + 2 <= self._most_holders)
        cases = sorted(set(filter(None, map(self._wrong_answers.get, shared))))
        return Ring(matches, shared | own, tuple(cases))

    @property
    def _most_holders(self) -> float:
        """What more files have says nothing of a pair: a tenth, or a third of a small class."""
        count = len(self._files)
        return max(2, count / 10, min(5, count / 3))

    def _pairs(self, counts: Counter[int]) -> Iterator[Match]:
        most = self._most_holders
        weights = {
            feature: math.log((most + 1) / max(count, 2))
            * (_WRONG_ANSWER_WEIGHT if feature in self._wrong_answers else 1)
            for feature, count in counts.items()
            if count <= most and (count > 1 or feature not in self._wrong_answers)
        }
        twins, doubt = Counter(self._files), _DOUBT * math.log((most + 1) / 2)
        holders: dict[int, list[int]] = defaultdict(list)
        totals: list[float] = []
        for file, packed in enumerate(self._files):
            rare = weights.keys() & (own := set(self._features(file)))
            totals.append(sum(map(weights.__getitem__, sorted(rare))))
            counted = sorted((counts[feature], feature) for feature in rare if counts[feature] > 1)
            rarest = [feature for _, feature in counted[:_RAREST]]
            for other in _likeliest(rarest, holders):
                shared = own.intersection(self._features(other))
                weight = sum(map(weights.__getitem__, sorted(shared & rare)))
                similarity = weight / (totals[file] + totals[other] - weight)
                # It says less if little of it is rare, if it is short, or if others wrote it too.
                similarity *= weight / (weight + doubt)
                similarity *= min(1, len(shared) / _TELLING_SIZE) ** 2
                similarity *= (2 / max(2, twins[packed], twins[self._files[other]])) ** 0.25
                if similarity >= _MIN_SIMILARITY:
                    yield Match(other, file, similarity)
            for feature in rarest:
                holders[feature].append(file)

    def _went_round(self, counts: Counter[int]) -> Iterator[Match]:
        """Many near copies make their own code common, so it is weighed by who else has it.

        What comes naturally shows in parts of other solutions too, or in the reference.
        """
        for family in self._near_copies():
            if not _LEAST_COPIES <= len(family) <= _MOST_COPIES * len(self._files):
                continue
            held = self._counts(match.second for match in family)
            core = [feature for feature, count in held.items() if 4 * count >= 3 * len(family)]
            odd = [
                feature for feature in core if 4 * (counts[feature] - held[feature]) <= len(family)
            ]
            if len(set(odd) - self._natural) >= max(_ODD_SIZE, len(core) / 3):
                yield from family[1:]

    def _near_copies(self) -> Iterable[list[Match]]:
        """Each file is matched with the first of its family, which is among the commonest."""
        twins = Counter(self._files)
        firsts: dict[bytes, tuple[int, float]] = {}
        families: dict[int, list[Match]] = defaultdict(list)
        holders: dict[int, list[int]] = defaultdict(list)
        for file in sorted(range(len(self._files)), key=lambda at: -twins[self._files[at]]):
            if (packed := self._files[file]) not in firsts:
                own = set(features := self._features(file))
                # Features are hashes, so the lowest are a sample that near copies have in common.
                others = _likeliest(features[:_RAREST], holders)[:3]
                shares = ((other, _overlap(own, self._features(other))) for other in others)
                first, share = max(shares, key=lambda pair: pair[1], default=(file, 0.0))
                firsts[packed] = (first, share) if share >= _NEAR_COPY else (file, 1.0)
                for feature in features[:_RAREST] if share < _NEAR_COPY else ():
                    holders[feature].append(file)
            first, share = firsts[packed]
            families[first].append(Match(first, file, share))
        return families.values()


def _likeliest(sample: Iterable[int], holders: dict[int, list[int]]) -> list[int]:
    """The files that have most of these features."""
    votes = Counter(other for feature in sample for other in holders[feature][-_NEIGHBOURS:])
    return [other for other, _ in votes.most_common(_COMPARED)]


def _overlap(features: set[int], others: Sequence[int]) -> float:
    shared = len(features.intersection(others))
    return shared / (len(features) + len(others) - shared)


def _joined(matches: Sequence[Match]) -> Iterable[list[Match]]:
    parents: dict[int, int] = {}

    def root(file: int) -> int:
        while (parent := parents.get(file, file)) != file:
            parents[file], file = parents.get(parent, parent), parent
        return file

    for first, second, _ in matches:
        parents[root(second)] = root(first)
    found: dict[int, list[Match]] = defaultdict(list)
    for match in matches:
        found[root(match.first)].append(match)
    return found.values()
