"""What can occur, where the statement leaves open how often.

A program may not give what the reference cannot, and must be able to give each of its numbers,
words and letters. A sample shows what cannot occur only where it has a sharp edge: if some value
came up just once or twice, another may be rarer still.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import combinations
from os.path import commonprefix

from grader.judge.chance.traits import (
    MAX_TEXT,
    PLACES_TOLD_APART,
    AnswerTrait,
    TraitCounts,
    shape_of,
)
from grader.judge.failure import Aspect

_NUMBER = re.compile(r"-?(?<!\w)\d{1,100}(?:\.\d+)?(?!\w)")
_ITEM = re.compile(rf"{_NUMBER.pattern}|\w+")
_FLAG = "flag"
"""The family of what an answer has or has not, whatever else it holds."""
_LISTED = ("word", "letter")
"""These are picked from a list, so they do not thin out as numbers do."""
_OWED = (*_LISTED, "number", "tenth", "count", "length", "cell")
"""Of these families, a program must be able to give each value."""
_SIGNS_IN_A_GRID = 4
_OFTEN, _STEEPNESS, _UNSEEN = 10, 8, 0.2


class TextTraits:
    """Gives the traits of a text that do not hang on the way of drawing.

    Which ones make sense follows from the reference's `texts`: places, if those all have the same.
    """

    def __init__(self, texts: Collection[str]) -> None:
        texts = [text[:MAX_TEXT] for text in texts]
        self._head = commonprefix(texts)  # noqa: RUF071
        self._tail = commonprefix([text[::-1] for text in texts])[::-1]  # noqa: RUF071
        self._is_code = all(len(self._core_of(text).split()) == 1 for text in texts)
        self._is_padded = any(re.search(r"(?<![\d.])0\d", text) for text in texts)
        self._has_places = len({len(_ITEM.findall(text)) for text in texts}) == 1
        self._only_mixes = len({"".join(sorted(text)) for text in texts}) == 1
        """If so, a word may be one order of its letters, and no order has to come."""
        columns = map(set, zip(*texts, strict=True)) if len(set(map(len, texts))) == 1 else ()
        varying = {at: signs for at, signs in enumerate(columns) if len(signs) > 1}
        is_grid = len(set().union(*varying.values())) <= _SIGNS_IN_A_GRID < len(varying)
        self._cells = list(varying) if is_grid else []
        rows = [list(map(float, _NUMBER.findall(text))) for text in texts]
        self._has_numbers = all(rows) and len(set(map(len, rows))) == 1
        # Shares of one total may lie close together or far apart.
        is_free = all(rows) and len(set(map(sum, rows))) > 1
        self._span = (min(map(min, rows)), max(map(max, rows))) if is_free else None

    def __call__(self, whole: str) -> set[AnswerTrait]:
        text = whole[:MAX_TEXT]
        return {(Aspect.WHOLE, "whole", whole), *self._of_text(text), *self._of_numbers(text)}

    def _core_of(self, text: str) -> str:
        return text.removeprefix(self._head).removesuffix(self._tail)

    def _of_text(self, text: str) -> Iterator[AnswerTrait]:
        items = _ITEM.findall(text)
        yield Aspect.SHAPE, "shape", shape_of(text)
        yield Aspect.OTHER, "count", str(len(text.split()))
        yield Aspect.OTHER, "anagram", "".join(sorted(text))
        yield from ((Aspect.LETTER, "letter", letter) for letter in _NUMBER.sub("", text))
        yield from ((Aspect.OTHER, f"cell {at}", text[at : at + 1]) for at in self._cells)
        for at, item in enumerate(items):
            is_number = _NUMBER.fullmatch(item)
            if not self._only_mixes:
                yield Aspect.PART, "number" if is_number else "word", item
            if self._has_places and at < PLACES_TOLD_APART:
                yield Aspect.OTHER, f"{'number' if is_number else 'item'} {at}", item
        if self._has_places and len(set(items)) < len(items):
            yield Aspect.REPEAT, _FLAG, ""
        if self._is_code or self._is_padded:
            yield Aspect.OTHER, "length", str(len(text))
        if self._is_code:
            yield from _raised(_flags_of_a_code(self._core_of(text)))

    def _of_numbers(self, text: str) -> Iterator[AnswerTrait]:
        numbers = list(map(float, written := _NUMBER.findall(text)))
        if self._span:
            low, high = self._span
            tenths = (
                min(max(9.99 * (number - low) / (high - low or 1), -2), 11) for number in numbers
            )
            yield from ((Aspect.OTHER, "tenth", str(int(tenth))) for tenth in tenths)
        if self._has_numbers:
            yield Aspect.OTHER, "sum", f"{sum(numbers):.6g}"
            yield from _raised(_flags_of_numbers(numbers, written))
            if numbers != sorted(numbers):
                yield Aspect.UNSORTED, _FLAG, ""


def _raised(flags: dict[str, bool]) -> Iterator[AnswerTrait]:
    return ((Aspect.OTHER, _FLAG, name) for name, holds in flags.items() if holds)


def _flags_of_a_code(text: str) -> dict[str, bool]:
    letters = Counter(text)
    return {
        "no digit": not any(map(str.isdigit, letters)),
        "no letter": not any(map(str.isalpha, letters)),
        "no capital": not any(map(str.isupper, letters)),
        "no small letter": not any(map(str.islower, letters)),
        "no sign": all(map(str.isalnum, letters)),
        "a letter twice": len(letters) < letters.total(),
        "few letters": 4 * len(letters) <= letters.total(),
    }


def _flags_of_numbers(numbers: list[float], written: list[str]) -> dict[str, bool]:
    total = sum(numbers)
    flags = {
        "negative": any(number < 0 for number in numbers),
        "unrounded": any(len(number.partition(".")[2]) > 3 for number in written),
        "none is the sum of the others": all(abs(2 * number - total) > 1e-6 for number in numbers),
    }
    for (at, left), (on, right) in combinations(enumerate(numbers[:PLACES_TOLD_APART]), 2):
        flags |= {f"{at} below {on}": left < right, f"{at} above {on}": left > right}
    return flags


def suspects(
    wanted: TraitCounts, found: TraitCounts, is_possible: Callable[[AnswerTrait], bool]
) -> Iterator[tuple[AnswerTrait, int, int]]:
    """Each with how many runs of the reference and of the program speak for it.

    `is_possible` says whether the reference has a trait in any case of the check. With a long
    password it always has a capital, and a short one shows that this is only chance.
    """
    known, own = _closed_families(wanted), _closed_families(found)
    new = [trait for trait in found.traits if trait not in wanted.traits]
    new_answers = sum(found.traits[trait] for trait in new if trait[0] is Aspect.WHOLE)
    for trait in new:
        if trait[1] in known or (trait[1] == _FLAG and not is_possible(trait)):
            yield trait, 0, new_answers if trait[0] is Aspect.WHOLE else found.traits[trait]
    for trait, count in wanted.traits.items():
        if trait not in found.traits and trait[1] in own and trait[1].split()[0] in _OWED:
            yield trait, count, 0
    if len(found.by_text) == 1 < len(wanted.by_text):  # Chance has no part in it.
        trait = (Aspect.WHOLE, "whole", next(iter(found.by_text)))
        yield trait, wanted.traits[trait], found.runs


def _closed_families(tally: TraitCounts) -> set[str]:
    """Those that each run has, and of which all that can come has come."""
    families = defaultdict(list)
    for (_, family, _), count in tally.traits.items():
        families[family].append(count)
    closed = set()
    for family, counts in families.items():
        is_sharp = _STEEPNESS * min(counts) * len(counts) >= sum(counts)
        is_listed = family in _LISTED and min(counts) >= _OFTEN
        # About how many values that are as rare as these have not come up at all.
        unseen = sum(math.exp(-count) for count in counts)
        if sum(counts) >= tally.runs and unseen < _UNSEEN and (is_sharp or is_listed):
            closed.add(family)
    return closed - {_FLAG}
