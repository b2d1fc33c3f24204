"""What can be counted of a random answer: each trait is something that one run has or has not."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import Any, NamedTuple, TypeGuard

from grader.judge.failure import Aspect
from grader.judge.questions import without_free_questions
from grader.script.expectations import Standard
from grader.script.observations import Observation
from grader.script.texts import normal
from grader.script.values import parts_of, show

_WORD_OR_NUMBER = re.compile(r"-?\d{1,100}(?:\.\d+)?|[^\W\d]+")
_NUMBER = re.compile(r"-?\d{1,100}(?:\.\d+)?")
_LONG_FLOAT = re.compile(r"\d+\.\d{7,}")
PLACES_TOLD_APART, MAX_TEXT = 6, 2000

AnswerTrait = tuple[Aspect, str, str]
"""With its family, such as the first number, and its value."""


class Runs(NamedTuple):
    """Those that showed the same."""

    observed: tuple[Observation, ...]
    times: int
    seed: int = 0
    """Of the first of them."""


class TraitCounts:
    """How many runs have each trait. They come with their text."""

    def __init__(
        self, texts: Iterable[tuple[str, Runs]], traits_of: Callable[[str], set[AnswerTrait]]
    ) -> None:
        self.by_text: dict[str, Runs] = {}
        self.runs, self.traits, self.traits_of = 0, Counter[AnswerTrait](), traits_of
        for text, runs in texts:
            self.by_text.setdefault(text, runs)
            self.runs += runs.times
            traits = traits_of(text)
            self.traits.update(traits if runs.times == 1 else dict.fromkeys(traits, runs.times))

    def text_with(self, trait: AnswerTrait) -> str:
        """Or any, if none has it."""
        having = (text for text in self.by_text if trait in self.traits_of(text))
        return next(having, next(iter(self.by_text)))


def text_of(seen: Observation, standard: Standard) -> str:
    """All that counts of a step, as one text that is the same for answers that are the same."""
    turns = without_free_questions(seen, standard.questions).turns
    printed = [normal(turn, standard.text).strip("\n") for turn in turns]
    values = [seen.value] if standard.value and seen.value is not None else []
    values += [*(seen.changed or () if standard.arguments else ()), *seen.figures]
    parts = [
        *(printed if standard.silence else ()),
        *(show(_in_order(value, standard)) for value in values),
        *(f"{name}: {normal(text or '', standard.text)}" for name, text in seen.files),
        seen.raised.kind if seen.raised else "",
    ]
    text = "\n".join(filter(None, parts))
    return _LONG_FLOAT.sub(lambda found: f"{float(found[0]):.7f}", text)


def numbers_in(text: str) -> list[str]:
    return _NUMBER.findall(text)


def shape_of(text: str) -> str:
    """With a mark for each number, which still tells a whole one from another."""
    return _NUMBER.sub(lambda found: "#.#" if "." in found[0] else "#", text)


def traits_of(whole: str) -> set[AnswerTrait]:
    """All that may show other odds."""
    text = whole[:MAX_TEXT]
    parts: list[str] = _WORD_OR_NUMBER.findall(text)
    written = numbers_in(text)
    numbers = list(map(float, written))
    traits = {(Aspect.WHOLE, "", whole), (Aspect.SHAPE, "", shape_of(text))}
    traits.update((Aspect.PART, "", part) for part in parts)
    traits.update((Aspect.LETTER, "", letter) for letter in set(text) if not letter.isdigit())
    if len(set(written or parts)) < len(written or parts):
        traits.add((Aspect.REPEAT, "", ""))
    if numbers != sorted(numbers):
        traits.add((Aspect.UNSORTED, "", ""))
    others = (*_of_text(whole, parts), *_of_numbers(numbers, written))
    return traits.union((Aspect.OTHER, "", name) for name in others)


def _of_text(text: str, parts: list[str]) -> Iterator[str]:
    yield f"length {len(text)}"
    yield f"outline {_WORD_OR_NUMBER.sub('', text[:MAX_TEXT])}"
    yield f"{len(parts)} parts, {len(set(parts))} different"
    yield f"{len(text) - len(set(text))} repeated letters"
    for name, row in (("part", parts), ("letter", text.strip("'"))):
        yield from (f"{name} {at}: {item}" for at, item in enumerate(row[:PLACES_TOLD_APART]))
        yield f"last {name}: {row[-1:]}"


def _of_numbers(numbers: list[float], written: list[str]) -> Iterator[str]:
    if not numbers:
        return
    first, total = numbers[:PLACES_TOLD_APART], sum(numbers)
    yield f"{max(len(number.partition('.')[2]) for number in written)} decimals"
    yield f"descending {all(left >= right for left, right in pairwise(numbers))}"
    for name, number in (("first", first[0]), ("last", numbers[-1]), ("sum", total)):
        yield f"{name} near {number:.0e}"
        yield f"{name} near {number:.1e}"
    yield f"least near {min(numbers):.0e}"
    yield f"most near {max(numbers):.0e}"
    for (at, left), (on, right) in combinations(enumerate(first), 2):
        yield f"{at} against {on}: {(left > right) - (left < right)}"
    if len(numbers) > 2 and any(abs(2 * number - total) < 1e-6 for number in numbers):
        yield "a number is the sum of the others"


def is_selection(answers: Sequence[object]) -> bool:
    """Whether chance picks the items of these lists, and their order is only how they came up."""
    rows = [[part for part in parts_of(answer) if _is_row(part)] for answer in answers]
    every = [row for table in rows for row in table]
    picks = {show([sorted(row, key=_rank) for row in table]) for table in rows}
    is_sorted = any(
        all(row == sorted(row, key=_rank, reverse=falls) for row in every)
        for falls in (False, True)
    )
    has_repeats = any(len(set(row)) < len(row) for row in every)
    return 1 < len(picks) and not (is_sorted or has_repeats)


def _is_row(value: object) -> TypeGuard[list[object]]:
    return isinstance(value, list) and all(isinstance(item, int | str) for item in value)


def _rank(item: object) -> tuple[bool, Any]:
    return isinstance(item, str), item


def _in_order(value: object, standard: Standard) -> object:
    """With the keys of each dict sorted, where their order is free."""
    if isinstance(value, dict):
        keys = value if standard.ordered else sorted(value, key=show)
        return {key: _in_order(value[key], standard) for key in keys}
    if isinstance(value, list | tuple):
        items = [_in_order(item, standard) for item in value]
        items = sorted(items, key=_rank) if standard.any_order and _is_row(value) else items
        return items if isinstance(value, list) else tuple(items)
    return value
