"""What may hold of one number, list or text: its order and its repeats."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from operator import itemgetter
from typing import Any

from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.containers import Choice, Collection, Record, Union
from grader.recorder.inputs.space.guesses import Mend, Reading, Trait
from grader.recorder.inputs.space.guessing.tables import guess_graph, guess_table
from grader.recorder.inputs.space.layouts import is_balanced
from grader.recorder.inputs.space.positions import (
    MOMENTS,
    Every,
    Path,
    Position,
    Role,
    distinct,
    family_of,
    found_at,
    with_items,
)
from grader.recorder.inputs.space.texts import Texts

# Examples share these by chance, so the statement or the reference must make them plausible.
_DIFFERENT = (
    r"verschil|uniek|dubbel|herha|ontbre|één keer|distinct|differ[ ,.]|different|uniq|once|miss"
    r"|soorten|kinds|twee keer|twice"
)
_IN_ORDER = (
    r"sort|lopend|stijg|dal[ei]|naar (gr|kl|ho|la)|ris[ei]|fall|scend|creas"
    r"|(?<!zelfde )(?<!lijke )volgorde(?! waarin)|(?<!same )(?<!original )order(?! in which)"
)
_EACH_ITS_OWN = r"verschillende|unieke?\b|\b(different|distinct|unique) "
_PAIRS = (
    r"\b(two|pairs?|second|adjacent|neighbou?rs?|twee(de)?|paar|paren|opeenvolgende?)\b"
    r"(?! deci| cijf)"
)
_MULTIPLE = r"veelvoud van|multiple of"
_PARITIES = (r"\beven\b", r"\b(odd|oneven)\b")
_TELLING_STEPS = 5
"""This many in one direction are no chance."""
_ROMAN = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")

_PartOf = Callable[[Any], Any]
"""Gives what counts of an item: all of it, or one field."""


def guess_traits(position: Position, reading: Reading) -> None:
    shape, seen = reading.shapes[position.path], reading.seen(position.path)
    if position.role is Role.STATEMENTS:
        _of_story(position, reading)
    if (
        not seen
        or isinstance(shape, Union)
        or position.role in (Role.FIXED, Role.SEED, Role.STATEMENTS)
    ):
        return
    family = family_of(seen[0])
    if isinstance(shape, Collection):
        if family == "list":
            _of_list(position, shape, seen, reading)
        elif family == "text":
            _of_string(position, shape, seen, reading)
        guess_graph(position, seen, reading)
        if family == "dict" and _can_be_ordered(reading.seen((*position.path, Every.VALUE))):
            if reading.landmarks.matches_items and max(map(len, seen)) > 1:
                inside = reading.positions[(*position.path, Every.VALUE)]
                reading.guess(
                    inside,
                    Trait.DISTINCT,
                    _values_differ,
                    path=position.path,
                    wording="differs-within",
                )
    if family in ("list", "text") and any(
        len(value) > 2 and value == value[::-1] for value in seen
    ):
        if isinstance(shape, Collection | Texts) and not isinstance(
            getattr(shape, "core", None), Choice
        ):
            reading.aim(position.path, _mirrored)
    if {type(value) for value in seen} == {int} and not position.repeats:
        _of_remainder(position, seen, reading)


def _of_story(story: Position, reading: Reading) -> None:
    """A method may never be given one text twice, as when nobody enrols again."""
    for path, position in reading.positions.items():
        if path[: len(story.path)] == story.path and isinstance(reading.shapes[path], Texts):
            steps = path[len(story.path) :]

            def differ(statements: Any, steps: Path = steps) -> bool:
                return _all_differ(_whole)(found_at(steps, statements))

            most = max(len(found_at(steps, statements)) for statements in reading.seen(story.path))
            if most > 1:
                options: dict[str, Any] = {"path": story.path, "wording": "differs-within"}
                is_likely = most > 2 or reading.prose.has(_DIFFERENT)
                reading.guess(position, Trait.DISTINCT, differ, is_likely=is_likely, **options)


def _of_remainder(position: Position, seen: Sequence[int], reading: Reading) -> None:
    prose, rest = reading.prose, seen[0] % 2
    options = [(int(step), 0, "multiple") for step in prose.numbers_after(_MULTIPLE) if step >= 2]
    if len(set(seen)) >= (2 if prose.has(_PARITIES[rest]) else _TELLING_STEPS):
        options.append((2, rest, "odd" if rest else "even"))
    for step, rest, wording in options:
        if all(number % step == rest for number in seen):
            reading.guess(
                position,
                Trait.REMAINDER,
                lambda number: type(number) is not int or number % step == rest,  # noqa: B023
                lambda number, _: number - number % step + rest,  # noqa: B023
                wording=wording,
                step=step,
            )
            return


def _of_list(position: Position, shape: Collection, seen: list[Any], reading: Reading) -> None:
    items, prose = reading.seen((*position.path, Every.ITEM)), reading.prose
    if not items or isinstance(shape.item, Union):
        return
    is_counted = prose.is_silent and bool(position.converter)
    _of_length(position, [*prose.least_counts, 2 * (is_counted or prose.has(_PAIRS))], reading)
    if position.role is Role.NONE and len(set(map(len, seen))) > 1:
        if prose.has(_PARITIES[rest := len(seen[0]) % 2]):
            wording = "odd-length" if rest else "even-length"
            reading.guess(
                position, Trait.REMAINDER, lambda value: len(value) % 2 == rest, wording=wording
            )
    if {type(item) for item in items} == {int} and position.role is Role.NONE:
        _of_numbering(position, seen, reading)
    if _can_be_ordered(items) and position.role is Role.NONE and not position.repeats:
        if any(len(distinct(value)) < len(value) for value in seen) and min(map(len, seen)) > 1:
            is_likely = prose.is_silent or prose.has(_DIFFERENT)
            reading.guess(position, Trait.VARIED, _is_varied, is_likely=is_likely)
    if _can_be_ordered(items):
        _of_column(position, position, _whole, shape, reading)
    elif isinstance(shape.item, Record) and not family_of(items[0]).startswith("template"):
        for step in items[0] if type(items[0]) is dict else range(len(items[0])):
            if _can_be_ordered([item[step] for item in items]):
                column = reading.positions[(*position.path, Every.ITEM, step)]
                _of_column(position, column, itemgetter(step), shape, reading)
        _of_rows(position, shape, seen, reading)
    if isinstance(shape.item, Collection) and family_of(items[0]) in ("list", "text"):
        guess_table(position, shape.item, seen, reading)


def _of_rows(position: Position, shape: Collection, seen: list[Any], reading: Reading) -> None:
    """Several texts may together say what a row is about, as a pupil and a subject do."""

    def texts(row: Any) -> list[str]:
        return [part for part in (row.values() if type(row) is dict else row) if type(part) is str]

    first = next(row for rows in seen for row in rows)
    has_key = 1 < len(texts(first)) < len(first) and all(map(_all_differ(texts), seen))
    part: _PartOf = texts if has_key else _whole
    reading.guess(
        position,
        Trait.DISTINCT,
        _all_differ(part),
        _thinner(shape, part),
        wording="distinct-texts" if has_key else None,
        is_likely=has_key or _may_repeats_matter(reading),
    )


def _of_length(position: Position, counts: Sequence[float], reading: Reading) -> None:
    """The statement names these as the least that there are of something."""
    shortest = min(map(len, reading.seen(position.path)))
    least = max((count for count in counts if count <= shortest), default=0)
    if position.role is not Role.ASKED_LINES and not position.repeats and least > 1:
        reading.guess(
            position, Trait.SEVERAL, lambda value: not 0 < len(value) < least, count=least
        )


def _of_numbering(position: Position, seen: list[Any], reading: Reading) -> None:
    """As in a permutation, or in the numbers up to n with one missing."""
    filled = [value for value in seen if value]
    start, gaps = min(map(min, filled)), {max(value) - len(value) for value in filled}
    if len(filled) < 2 or start < 0 or not gaps <= {-1, 0, 1} or all(map(_counts_on, filled)):
        return

    def numbers(value: Any) -> range:
        return range(min(start, 1), len(value) + max(gaps) + 1)

    reading.guess(
        position,
        Trait.NUMBERING,
        lambda value: len(set(value).intersection(numbers(value))) == len(value),
        lambda value, chance: with_items(value, chance.shuffled(numbers(value))[: len(value)]),
    )


def _of_column(
    position: Position, column: Position, part: _PartOf, shape: Collection, reading: Reading
) -> None:
    """Of the items of a list, or of one part of each."""

    def rises(value: Any) -> bool:
        return all(part(first) <= part(second) for first, second in pairwise(value))

    def falls(value: Any) -> bool:
        return rises(value[::-1])

    def in_order(value: Any, chance: Chance) -> Any:
        return with_items(value, sorted(value, key=part))

    def backwards(value: Any, chance: Chance) -> Any:
        return in_order(value, chance)[::-1]

    prose, seen, path = reading.prose, reading.seen(position.path), position.path
    item = reading.shapes.get(column.path if column is not position else (*path, Every.ITEM))
    is_choice = isinstance(getattr(item, "core", item), Choice)
    is_menu = position.role is not Role.NONE and bool(
        reading.landmarks.options_for(column.label.variable)
    )
    if max(map(len, seen)) < 2 or is_menu:
        return
    within = "" if column is position else "-within"
    guess = partial(reading.guess, column, path=path)
    has_order = False
    if not is_choice:
        # Whoever writes 1, 2, 3 only wants some numbers.
        rows = distinct([list(map(part, value)) for value in seen])
        steps = sum(len(set(row)) - 1 for row in rows if row and not _counts_on(row))
        is_likely = prose.is_silent or prose.has(_IN_ORDER) or steps >= _TELLING_STEPS
        if all(map(falls, seen)) and not all(map(rises, seen)):
            guess(Trait.FALLING, falls, backwards, wording=f"falling{within}", is_likely=is_likely)
        else:
            guess(Trait.SORTED, rises, in_order, wording=f"sorted{within}", is_likely=is_likely)
        has_order = is_likely and (all(map(falls, seen)) or all(map(rises, seen)))
    # Two rows with the same value in the column that orders them may come either way round.
    is_likely = _may_repeats_matter(reading) or bool(within and has_order)
    is_likely |= all(str(part(item)).istitle() for value in seen for item in value)  # As names are.
    wording = "differs-within" if within else None
    guess(
        Trait.DISTINCT,
        _all_differ(part),
        _thinner(shape, part),
        wording=wording,
        is_likely=is_likely,
        is_stated=bool(within) and isinstance(item, Texts) and prose.has(_EACH_ITS_OWN),
    )


def _may_repeats_matter(reading: Reading) -> bool:
    prose = reading.prose
    return reading.landmarks.matches_items or prose.is_silent or prose.has(_DIFFERENT)


def _counts_on(row: Sequence[Any]) -> bool:
    return type(row[0]) is int and len({second - first for first, second in pairwise(row)}) == 1


def _of_string(position: Position, shape: Collection, seen: list[str], reading: Reading) -> None:
    """Of a text that is strung from a few characters."""
    used = set("".join(seen))
    _of_length(position, reading.prose.least_counts, reading)
    if used & set("([{"):
        reading.guess(position, Trait.BALANCED, is_balanced, _balanced)
    elif used <= set("IVXLCDM"):
        reading.guess(position, Trait.PATTERN, _ROMAN.fullmatch, like=repr(seen[0]))
    elif len(used) > 2 and len(seen) > 1 and reading.prose.is_silent:
        reading.guess(position, Trait.COMPLETE, lambda text: used <= set(text))


def _can_be_ordered(items: Sequence[Any]) -> bool:
    families = set(map(family_of, items))
    return len(families) == 1 and families <= {"number", "text", *MOMENTS}


def _is_varied(items: Any) -> bool:
    return len(items) < 2 or any(item != items[0] for item in items)


def _whole(item: Any) -> Any:
    return item


def _all_differ(part: _PartOf) -> Callable[[Any], bool]:
    return lambda value: len(distinct(map(part, value))) == len(value)


def _values_differ(table: dict[Any, Any]) -> bool:
    return len(set(table.values())) == len(table)


def _thinner(shape: Collection, part: _PartOf) -> Mend:
    """It draws another item for each that repeats, and leaves it out if that repeats as well."""

    def thinned(value: Any, chance: Chance) -> Any:
        kept: list[Any] = []
        chance.spread = None
        for item in value:
            taken = list(map(part, kept))
            for _ in range(3):
                item = shape.item.draw(chance) if part(item) in taken else item
            if part(item) not in taken:
                kept.append(item)
        return with_items(value, kept)

    return thinned


def _mirrored(value: Any, chance: Chance) -> Any:
    """The same backwards, or but for one item."""
    half = value[: len(value) // 2 + 1]
    whole = half + half[::-1][chance.below(2) :]
    at = chance.below(len(whole) + 1)
    return whole[:at] + value[-1:] + whole[at + 1 :] if chance.one_in(4) else whole


def _balanced(text: str, chance: Chance) -> str:
    """With each bracket that opens in it closed again."""
    nested = ""
    for pair in (pair for sign in text for pair in ("()", "[]", "{}") if sign == pair[0]):
        at = chance.between(0, len(nested))
        nested = nested[:at] + pair + nested[at:]
    return nested or text
