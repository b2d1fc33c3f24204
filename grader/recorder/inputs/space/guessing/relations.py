"""What may hold between two arguments, or two parts of a record: order, length, membership."""

import operator
import re
from calendar import monthrange
from collections.abc import Callable
from itertools import permutations, product, starmap
from typing import Any

from grader.recorder.inputs.space.bounds import is_usual
from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.containers import Choice, Record
from grader.recorder.inputs.space.guesses import Mend, Predicate, Reading, Trait
from grader.recorder.inputs.space.guessing.terms import RelationTerm
from grader.recorder.inputs.space.layouts import Layout
from grader.recorder.inputs.space.numbers import Numbers
from grader.recorder.inputs.space.positions import (
    IN_A_FILE,
    Path,
    Position,
    Role,
    changed_at,
    family_of,
    with_items,
)

_DATE_NAMES = (r"d|(\w*_)?(day|dag)|dd", r"m|\w*(month|maand)|mm", r"[jy]|\w*(year|jaar)")
_LENGTH = r"lang|leng|long|evenveel|as many|size|grootte"
_MOST_TERMS, _NEAR, _LEAP_YEAR = 16, 2, 2024


def guess_relations(position: Position, reading: Reading) -> None:
    if isinstance(reading.shapes[position.path], Record) and reading.seen(position.path):
        _Relations(position.path, reading).guess_all()


class _Relations:
    def __init__(self, path: Path, reading: Reading) -> None:
        self._path, self._reading, self._seen = path, reading, reading.seen(path)
        self._terms = []
        for at, position in reading.positions.items():
            seen = reading.seen(at) if len(at) > len(path) and at[: len(path)] == path else []
            families = set(map(family_of, seen))
            if len(families) == 1 and position.role not in (Role.FIXED, Role.SEED):
                is_whole = all(type(value) is int for value in seen)
                term = RelationTerm(
                    position, at[len(path) :], reading.shapes[at], min(families), is_whole
                )
                self._terms += [] if term.family.startswith("template") else [term]
        del self._terms[_MOST_TERMS:]

    def guess_all(self) -> None:
        pairs = [
            (first, second)
            for first, second in permutations(self._terms, 2)
            if first.path[0] != second.path[0] and first.position.label != second.position.label
            if any(first.of(record) and second.of(record) for record in self._seen)
        ]
        # All else that seems to hold of a count follows from the length that it gives.
        counts = [first for first, second in pairs if self._count(first, second)]
        for first, second in pairs:
            if self._terms.index(first) < self._terms.index(second):
                if first.has_length and second.has_length:
                    self._same_length(first, second)
                self._two_parties(first, second)
                if (
                    first.is_single
                    and second.is_single
                    and not {*map(id, counts)} & {id(first), id(second)}
                ):
                    self._order(first, second)
            if first in counts:
                continue
            if first.is_whole and second.has_length and second.family != "set":
                self._index(first, second)
            elif isinstance(first.shape, Numbers) and first.is_whole and not first.is_single:
                self._below_count(first, second)
            if first.family == second.family and first.family in ("number", "text"):
                self._member(first, second)
        self._date()

    def _guess(
        self,
        first: RelationTerm,
        trait: Trait,
        second: RelationTerm,
        test: Predicate,
        mend: Mend | None,
        **more: Any,
    ) -> str | None:
        return self._reading.guess(
            first.position, trait, test, mend, path=self._path, other=second.position, **more
        )

    def _is_likely(self, first: RelationTerm, second: RelationTerm) -> bool:
        """Two values that the reference never brings together are related only by chance."""
        names = first.position.label.variable, second.position.label.variable
        # A typed line that is kept in no variable is used on the spot.
        is_unnamed = any(
            not term.position.label.variable and not term.position.converter
            for term in (first, second)
        )
        return (
            self._reading.prose.is_silent or is_unnamed or self._reading.landmarks.relates(*names)
        )

    def _holds(self, test: Predicate) -> bool:
        return all(map(test, self._seen))

    def _count(self, number: RelationTerm, sized: RelationTerm) -> bool:
        """Whether the number gives the length, or is one more, as the stops of a route are."""
        if not (number.is_whole and number.is_single and sized.has_length):
            return False
        pairs = [
            pair
            for record in self._seen
            for pair in product(number.of(record), sized.lengths(record))
        ]
        more = pairs[0][0] - pairs[0][1]
        # A line that counts the next is common. Otherwise, one length agrees mostly by chance.
        is_typed = bool(sized.position.converter) and self._terms.index(number) < self._terms.index(
            sized
        )
        is_first = is_typed and number.path[1:] in ((), (0,))
        is_plausible = len(set(pairs)) > 1 or (is_first if more else is_typed)
        if (
            more not in (0, 1)
            or not is_plausible
            or any(count - size != more for count, size in pairs)
        ):
            return False

        def counted(record: Any, chance: Chance) -> Any:
            length = sized.lengths(record)[0]
            record = sized.resized(record, length, chance)
            return changed_at(number.path, record, lambda _: length + more)

        is_count = _between(number.of, lambda count, size: count == size + more, sized.lengths)
        self._reading.forget(number.position)
        wording = "counts-one-more" if more else None
        return bool(self._guess(number, Trait.COUNT, sized, is_count, counted, wording=wording))

    def _same_length(self, first: RelationTerm, second: RelationTerm) -> None:
        def are_equal(record: Any) -> bool:
            return len({*first.lengths(record), *second.lengths(record)}) <= 1

        def evened(record: Any, chance: Chance) -> Any:
            length = (first.lengths(record) or second.lengths(record))[0]
            return second.resized(first.resized(record, length, chance), length, chance)

        def alike(record: Any, chance: Chance) -> Any:
            """The same, but for the order or for one slip."""
            if not (found := first.of(record)) or not (value := found[0]):
                return record
            at, shuffled = chance.below(len(value)), with_items(value, chance.shuffled(value))
            shorter, other = shuffled[:at] + shuffled[at + 1 :], chance.below(len(value))
            slipped = shorter + value[other : other + 1]
            ways = (value, shuffled, value[at:] + value[:at], shorter, slipped, slipped)
            return changed_at(second.path, record, lambda _: chance.pick(ways))

        are_single = first.is_single and second.is_single
        has_places = {first.family, second.family}.isdisjoint(("set", "dict"))
        if has_places and (are_single or "text" not in (first.family, second.family)):
            if self._holds(are_equal):
                prose, landmarks = self._reading.prose, self._reading.landmarks
                is_likely = landmarks.goes_by_place or prose.is_silent or prose.has(_LENGTH)
                self._guess(
                    first, Trait.SAME_LENGTH, second, are_equal, evened, is_likely=is_likely
                )
        if are_single and first.family == second.family in ("text", "list"):
            left, right = (self._items_of(term) for term in (first, second))
            if left and right and {*map(type, left + right)} in ({str}, {int}, {float}):
                if " " not in left + right:
                    self._reading.aim(self._path, alike)

    def _items_of(self, term: RelationTerm) -> list[Any]:
        return [item for record in self._seen for value in term.of(record) for item in value]

    def _order(self, first: RelationTerm, second: RelationTerm) -> None:
        """Of two numbers that the reference holds against each other, or of two moments."""
        is_likely = True
        if isinstance(first.shape, Numbers) and isinstance(second.shape, Numbers):
            is_likely = self._is_likely(first, second)
        elif not (first.moments and second.moments):
            return
        elif first.family != second.family and second.position.role is not Role.TODAY:
            return

        def values(term: RelationTerm) -> Callable[[Any], list[Any]]:
            def read(record: Any) -> list[Any]:
                found, moments = term.of(record), term.moments
                if not moments:
                    return [value for value in found if is_usual(value)]
                return [
                    moments.read(value)
                    for value in found
                    if term.family != "text" or moments.fits(value)
                ]

            return read

        def swapped(record: Any, chance: Chance) -> Any:
            (left,), (right,) = first.of(record), second.of(record)
            if type(left) is not type(right) or chance.one_in(3):
                term = chance.pick((first, second))
                return changed_at(term.path, record, lambda _: term.shape.draw(chance))
            record = changed_at(first.path, record, lambda _: right)
            return changed_at(second.path, record, lambda _: left)

        differ = _between(values(first), operator.ne, values(second))
        for low, high in ((first, second), (second, first)):
            in_order = _between(values(low), operator.le, values(high))
            if self._holds(in_order) and any(map(differ, self._seen)):
                weaker = self._guess(low, Trait.ORDER, high, in_order, swapped, is_likely=is_likely)
                self._guess(
                    low, Trait.STRICT, high, differ, None, weaker=weaker, is_likely=is_likely
                )
                return
        if self._reading.prose.is_silent and not first.position.repeats:
            self._guess(first, Trait.STRICT, second, differ, None, wording="unequal")

    def _two_parties(self, first: RelationTerm, second: RelationTerm) -> None:
        """Two texts in each row differ, as a team never plays itself."""
        are_texts = first.family == second.family == "text" and first.position.repeats
        if not (are_texts and first.is_single and second.is_single):
            return
        lefts, rights = (self._reading.seen(term.position.path) for term in (first, second))
        are_free = (
            isinstance(getattr(term.shape, "core", None), Layout) for term in (first, second)
        )
        if set(lefts) & set(rights) or (all(are_free) and self._reading.landmarks.matches_items):
            differ = _between(first.of, operator.ne, second.of)
            self._guess(first, Trait.STRICT, second, differ, None, wording="unequal-within")

    def _index(self, number: RelationTerm, sized: RelationTerm) -> None:
        """A number that lies within a length."""

        def inside(record: Any, chance: Chance) -> Any:
            last = min(sized.lengths(record)) - (0 if chance.one_in(4) else 1)
            return changed_at(number.path, record, lambda _: chance.between(0, last))

        if any(value < 0 for record in self._seen for value in number.of(record)):
            return
        if number.position.is_field and sized.position.is_field and sized.family == "text":
            return
        if not sized.is_single and any(
            len(set(sized.lengths(record))) != 1 for record in self._seen
        ):
            return
        if not (number.is_single or (sized.is_single and self._is_tight(number, sized.lengths))):
            return
        within = _between(number.numbers, operator.le, sized.lengths)
        if self._holds(within):
            is_likely = self._is_likely(number, sized)
            weaker = self._guess(number, Trait.WITHIN, sized, within, inside, is_likely=is_likely)
            below = _between(number.of, operator.ne, sized.lengths)
            self._guess(number, Trait.INDEX, sized, below, None, weaker=weaker)

    def _below_count(self, numbers: RelationTerm, count: RelationTerm) -> None:
        """As the nodes of edges are, beside the number of nodes."""

        def lowered(record: Any, chance: Chance) -> Any:
            most = round(*count.numbers(record))
            return changed_at(
                numbers.path,
                record,
                lambda value: (
                    value if not is_usual(value) or value <= most else chance.between(1, most)
                ),
            )

        if not (count.is_whole and count.is_single):
            return
        within = _between(numbers.numbers, operator.le, count.numbers)
        siblings = (
            term for term in self._terms if term.path[:-1] == numbers.path[:-1] and term.is_whole
        )
        if self._holds(within) and any(self._is_tight(sibling, count.of) for sibling in siblings):
            is_likely = self._is_likely(numbers, count)
            weaker = self._guess(numbers, Trait.ORDER, count, within, lowered, is_likely=is_likely)
            differ = _between(numbers.of, operator.ne, count.of)
            self._guess(numbers, Trait.STRICT, count, differ, None, weaker=weaker)

    def _is_tight(self, numbers: RelationTerm, bounds: Callable[[Any], list[int]]) -> bool:
        """Whether the numbers come so near their bound that it is likely to be one."""
        filled = [record for record in self._seen if numbers.of(record) and bounds(record)]
        near = [max(numbers.of(record)) >= min(bounds(record)) - _NEAR for record in filled]
        return 2 * sum(near) > len(near)

    def _member(self, term: RelationTerm, pool: RelationTerm) -> None:
        """A value that is one of the pool's, or a text that is part of it."""

        def is_member(record: Any) -> bool:
            options = pool.of(record)
            return all(value in options for value in term.of(record))

        def picked(record: Any, chance: Chance) -> Any:
            options = pool.of(record)
            return changed_at(
                term.path,
                record,
                lambda value: chance.pick(options) if options and value not in options else value,
            )

        def cut_out(record: Any, chance: Chance) -> Any:
            (text,), (old,) = pool.of(record), term.of(record)
            start = chance.pick((0, len(text) - len(old), chance.between(0, len(text) - 1)))
            part = (
                chance.pick(text.split() or [text])
                if " " in text and len(old) > 1
                else text[start:][: len(old)]
            )
            return changed_at(term.path, record, lambda _: part.strip() or old)

        if not pool.is_single:
            if term.is_single or not isinstance(getattr(term.shape, "core", term.shape), Choice):
                is_likely = self._is_likely(term, pool) or pool.position.converter == IN_A_FILE
                self._guess(term, Trait.MEMBER, pool, is_member, picked, is_likely=is_likely)
        elif term.is_single and pool.family == "text" and pool.has_length:
            if any(map(_between(term.lengths, operator.lt, pool.lengths), self._seen)):
                is_part = _between(pool.of, operator.contains, term.of)
                self._guess(term, Trait.PART, pool, is_part, cut_out)

    def _date(self) -> None:
        """Whole numbers that are called a day and a month, and perhaps a year."""
        wholes = [term for term in self._terms if term.is_whole and len(term.path) == 1]
        day, month, year = (
            [term for term in wholes if re.fullmatch(name, term.position.label.variable)]
            for name in _DATE_NAMES
        )

        def is_date(record: Any) -> bool:
            days, months, years = (
                [*(terms[0].of(record) if terms else ()), _LEAP_YEAR]
                for terms in (day, month, year)
            )
            if {type(days[0]), type(months[0]), type(years[0])} != {int}:
                return False
            return (
                1 <= months[0] <= 12 and days[0] <= monthrange(years[0] % 400 + 2000, months[0])[1]
            )

        if day and month:
            self._guess(day[0], Trait.DATE, month[0], is_date, None)


def _between(
    first: Callable[[Any], list[Any]],
    test: Callable[[Any, Any], object],
    second: Callable[[Any], list[Any]],
) -> Callable[[Any], bool]:
    """A test of a record, which holds each of the first values against each of the second."""
    return lambda record: all(starmap(test, product(first(record), second(record))))
