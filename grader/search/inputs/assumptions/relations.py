"""What may hold between two arguments, or two parts of a record: order, length, membership."""

import datetime
import operator
import re
from collections.abc import Callable
from functools import partial
from itertools import permutations
from typing import Any

from grader.search.inputs.assumptions.terms import (
    OFFSETS,
    Term,
    against_length,
    is_tight,
    listed,
    set_by_length,
    term_at,
)
from grader.search.inputs.chance import Assumed, Chance
from grader.search.inputs.positions import (
    Path,
    Position,
    changed_at,
    with_items,
)
from grader.search.inputs.reading import Mend, Reading, Test
from grader.search.inputs.shapes.containers import Record
from grader.search.inputs.shapes.numbers import Numbers
from grader.search.inputs.shapes.texts import Texts

_DATE_NAMES = (r"y|year|jaar|yy+", r"m|month|maand|mm", r"d|day|dag|dd")
_MOST_TERMS = 16


def assume_relations(position: Position, reading: Reading) -> None:
    if isinstance(reading.shapes[position.path], Record) and reading.seen(position.path):
        _Relations(position.path, reading).assume_all()


class _Relations:
    def __init__(self, path: Path, reading: Reading) -> None:
        self._path, self._reading, self._seen = path, reading, reading.seen(path)
        inner = (at for at in reading.positions if len(at) > len(path) and at[: len(path)] == path)
        terms = (term_at(reading.positions[at], path, reading) for at in inner)
        self._terms = list(filter(None, terms))[:_MOST_TERMS]

    def assume_all(self) -> None:
        pairs = [
            (one, other)
            for one, other in permutations(self._terms, 2)
            if one.path[0] != other.path[0] and any(one.of(r) and other.of(r) for r in self._seen)
        ]
        # All else that seems to hold of a count follows from the length that it gives.
        counts = [one for one, other in pairs if self._count(one, other)]
        for one, other in pairs:
            if self._terms.index(one) < self._terms.index(other):
                self._between_peers(one, other, one in counts or other in counts)
            if one in counts:
                continue
            if one.is_whole and other.has_length and other.family != "set":
                self._index(one, other)
            if one.is_whole and one.is_single and other.family == "text":
                self._room_for_words(one, other)
            if one.is_whole and other.is_whole and other.is_single and not one.is_single:
                self._below_count(one, other)
            if one.family == other.family and one.family in ("number", "text"):
                self._member(one, other)
        numbers = [one for one in self._terms if one.family == "number" and len(one.path) == 1]
        self._date(numbers)
        self._triangle(numbers)

    def _between_peers(self, one: Term, other: Term, has_count: bool) -> None:
        """The relations that read the same from both sides, and so are tried once for a pair."""
        if one.has_length and other.has_length:
            self._equal_lengths(one, other)
        if one.is_single and other.is_single and not has_count:
            self._order(one, other)
            self._aim_at_likeness(one, other)

    def _assume(
        self,
        words: str,
        test: Test,
        mend: Mend | None = None,
        witness: str = "",
        weaker: str | None = None,
    ) -> Assumed:
        """Only where all examples have it: chance brings about the rest often enough."""
        if not all(map(test, self._seen)):
            return None
        return self._reading.assume(self._path, words, test, mend, witness, weaker=weaker)

    def _equal_lengths(self, one: Term, other: Term) -> None:
        """Or one longer, as a list is beside what is left of it without one item."""
        gaps = {a - b for r in self._seen for a in one.lengths(r) for b in other.lengths(r)}
        are_single, gap = one.is_single and other.is_single, min(gaps)
        are_letters = all(set(self._all_lengths(term)) <= {1} for term in (one, other))
        are_alike = (one.family == "text") == (other.family == "text")
        if len(gaps) > 1 or are_letters or not (are_alike or are_single):
            return
        if gap and not (abs(gap) == 1 and are_single and len(set(self._all_lengths(one))) > 1):
            return

        def are_equal(record: Any) -> bool:
            return len({*one.lengths(record), *(size + gap for size in other.lengths(record))}) <= 1

        def evened(record: Any, chance: Chance) -> Any:
            length = (one.lengths(record) or other.lengths(record))[0]
            return other.resized(one.resized(record, length, chance), length - gap, chance)

        words = f"{one.length} equals {other.length}{OFFSETS[gap]}"
        self._assume(words, are_equal, evened)

    def _room_for_words(self, width: Term, text: Term) -> None:
        def has_room(record: Any) -> bool:
            words = (word for one in text.of(record) for word in one.split())
            return all(len(word) <= most for word in words for most in width.of(record))

        if any(" " in one for record in self._seen for one in text.of(record)):
            self._assume(f"{text.words} has no word longer than {width.words}", has_room)

    def _order(self, one: Term, other: Term) -> None:
        """Of two numbers, or of two dates or times."""
        are_moments = one.family == other.family == "text" and all(
            re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d(:\d\d)+", text)
            for record in self._seen
            for text in (*one.of(record), *other.of(record))
        )
        if isinstance(one.shape, Numbers) and isinstance(other.shape, Numbers):
            if not one.shape.overlaps(other.shape):
                return
        elif not are_moments:
            return

        def holding(test: Callable[[Any, Any], object]) -> Test:
            return lambda record: all(map(test, one.of(record), other.of(record)))

        def copied(record: Any, chance: Chance) -> Any:
            return changed_at(other.path, record, lambda _: one.of(record)[0])

        def swapped(record: Any, chance: Chance) -> Any:
            (first,), (second,) = one.of(record), other.of(record)
            if type(first) is not type(second) or chance.one_in(3):
                return changed_at(other.path, record, lambda _: other.shape.draw(chance))
            record = changed_at(one.path, record, lambda _: second)
            return changed_at(other.path, record, lambda _: first)

        second = other.words.removeprefix("every ")
        if all(map(holding(operator.eq), self._seen)):
            if len(self._seen) > 1:
                self._assume(f"{one.words} equals {second}", holding(operator.eq), copied)
            return
        for loose, strict, test in (
            ("at most", "below", operator.le),
            ("at least", "above", operator.ge),
        ):
            if weaker := self._assume(f"{one.words} is {loose} {second}", holding(test), swapped):
                self._assume(
                    f"{one.words} is {strict} {second}", holding(operator.ne), weaker=weaker
                )
        if one.is_whole and other.is_whole and len(self._seen) > 1:
            divides = holding(lambda first, second: second and first % second == 0)
            words = f"{one.words} is a multiple of {other.words}"
            self._assume(words, divides, witness=r"multiple|divisible|veelvoud|deelbaar")

    def _count(self, number: Term, sized: Term) -> bool:
        """Whether the number gives the length, or the last index."""
        if not (number.is_whole and number.is_single and sized.has_length):
            return False
        if not sized.is_single and (sized.family == "text" or len(sized.path) > 2):
            return False
        words = f"{number.words} equals {sized.length}"
        is_length = against_length(number, sized, operator.eq)
        if self._assume(words, is_length, set_by_length(number, sized, lambda size, _: size)):
            return True
        is_last = against_length(number, sized, lambda n, size: n == size - 1)
        last = set_by_length(number, sized, lambda size, _: size - 1)
        return len(self._seen) > 1 and bool(self._assume(f"{words} - 1", is_last, last))

    def _index(self, number: Term, sized: Term) -> None:
        """A number that lies within a length."""
        holding = partial(against_length, number, sized)
        set_to = partial(set_by_length, number, sized)
        subject, length = number.words, sized.length
        if any(one < 0 for record in self._seen for one in number.of(record)):
            return
        if not sized.is_single and any(len(set(sized.lengths(one))) > 1 for one in self._seen):
            return
        if not number.is_single:
            if not (sized.is_single and is_tight(number, self._seen, sized.lengths)):
                return
        within = set_to(lambda size, chance: chance.between(0, size))
        if weaker := self._assume(f"{subject} is at most {length}", holding(operator.le), within):
            inside = set_to(lambda size, chance: chance.between(0, size - 1))
            self._assume(
                f"{subject} is below {length}", holding(operator.ne), inside, weaker=weaker
            )
            if number.is_single and len(self._seen) > 1:
                divides = holding(lambda n, size: n and size % n == 0)
                witness = r"multiple|divisible|equal|veelvoud|deelbaar|gelijk"
                self._assume(f"{length} is a multiple of {subject}", divides, witness=witness)

    def _below_count(self, numbers: Term, count: Term) -> None:
        """As the nodes of edges are, beside the number of nodes."""

        def holding(test: Callable[[int, int], object]) -> Test:
            return lambda r: all(test(one, most) for one in numbers.of(r) for most in count.of(r))

        def lowered(record: Any, chance: Chance) -> Any:
            (most,) = count.of(record)
            return changed_at(
                numbers.path, record, lambda one: one if one < most else chance.between(0, most - 1)
            )

        is_in_pairs = len(numbers.path) > 2 and re.fullmatch(r"[nv]|.*(nodes|vertices)", count.name)
        siblings = [
            one for one in self._terms if one.path[:-1] == numbers.path[:-1] and one.is_whole
        ]
        if is_in_pairs or any(is_tight(one, self._seen, count.of) for one in siblings):
            at_most = f"{numbers.words} is at most {count.words}"
            below = f"{numbers.words} is below {count.words}"
            if weaker := self._assume(at_most, holding(operator.le), lowered):
                self._assume(below, holding(operator.ne), lowered, weaker=weaker)

    def _member(self, one: Term, pool: Term) -> None:
        """A value that is one of the pool's, or a text that is part of it."""

        def is_member(record: Any) -> bool:
            options = pool.of(record)
            return all(value in options for value in one.of(record))

        def picked(record: Any, chance: Chance) -> Any:
            options = pool.of(record)
            return changed_at(
                one.path,
                record,
                lambda v: chance.pick(options) if options and v not in options else v,
            )

        def is_part(record: Any) -> bool:
            return all(part in text for part in one.of(record) for text in pool.of(record))

        def cut_out(record: Any, chance: Chance) -> Any:
            (text,), (old,) = pool.of(record), one.of(record)
            start = 0 if chance.one_in(3) else chance.between(0, len(text) - 1)
            return changed_at(one.path, record, lambda _: text[start : start + len(old)])

        if not pool.is_single:
            words = f"{one.words} equals {pool.words.replace('every ', 'some ')}"
            self._reading.assume(self._path, words, is_member, picked)
        elif one.is_single and isinstance(pool.shape, Texts):
            if any(map(operator.lt, self._all_lengths(one), self._all_lengths(pool))):
                self._reading.assume(
                    self._path, f"{one.words} occurs in {pool.words}", is_part, cut_out
                )

    def _all_lengths(self, term: Term) -> list[int]:
        return [length for record in self._seen for length in term.lengths(record)]

    def _aim_at_likeness(self, one: Term, other: Term) -> None:
        """Two texts or lists that are the same, but for their order or for one slip."""

        def alike(record: Any, chance: Chance) -> Any:
            if not (found := one.of(record)) or not found[0]:
                return record
            first, at = found[0], chance.below(len(found[0]))
            shuffled = with_items(first, chance.shuffled(first))
            ways = (
                first,
                shuffled,
                shuffled,
                first[at:] + first[:at],
                first[:at] + first[at + 1 :],
            )
            return changed_at(other.path, record, lambda _: chance.pick(ways))

        if one.has_length and other.has_length and one.family == other.family in ("text", "list"):
            values = [value for r in self._seen for value in (*one.of(r), *other.of(r))]
            if {type(item) for value in values for item in value} in ({str}, {int}, {float}):
                self._reading.aim(self._path, alike)

    def _date(self, numbers: list[Term]) -> None:
        named = [[one for one in numbers if re.fullmatch(name, one.name)] for name in _DATE_NAMES]
        if all(named) and all(found[0].is_whole for found in named):
            date = [found[0] for found in named]
            words = f"{listed(date)} make a date"
            self._assume(words, lambda record: _is_date(*(term.of(record)[0] for term in date)))

    def _triangle(self, numbers: list[Term]) -> None:
        def is_triangle(record: Any) -> bool:
            sides = [term.of(record)[0] for term in numbers]
            return bool(2 * max(sides) < sum(sides))

        if len(numbers) == 3:
            words = f"{listed(numbers)} can be the sides of a triangle"
            self._assume(words, is_triangle, witness=r"triangle|driehoek")


def _is_date(year: int, month: int, day: int) -> bool:
    try:
        datetime.date(year, month, day)
    except (ValueError, OverflowError):
        return False
    return True
