"""Decides which shape the values at a position have."""

import re
import string
import types
import typing
from collections.abc import Sequence
from typing import Any

from grader.recorder.inputs.space.bounds import is_usual
from grader.recorder.inputs.space.containers import Choice, Collection, Nested, Record, Seeds, Union
from grader.recorder.inputs.space.days import Days
from grader.recorder.inputs.space.guesses import Reading, ValueShape
from grader.recorder.inputs.space.layouts import Layout
from grader.recorder.inputs.space.moments import Moments
from grader.recorder.inputs.space.numbers import Numbers
from grader.recorder.inputs.space.positions import (
    MOMENTS,
    UNASKED,
    Every,
    Only,
    Position,
    Role,
    Template,
    distinct,
    family_of,
    found_at,
    items_of,
)
from grader.recorder.inputs.space.texts import Texts
from grader.search.annotations import samples_of

_MOST_PARTS, _MOST_LETTERS, _SHORTEST_CODE = 8, 4, 5
_TOO_SMALL = 1e-3


def recognise(seen: Sequence[Any], position: Position, reading: Reading) -> ValueShape:
    """It is also noted in `reading`, with the shapes inside it."""
    reading.positions[position.path] = position
    seen = [value for value in seen if value is not UNASKED]
    shape = reading.shapes[position.path] = _recognised(seen, position, reading)
    return shape


def _recognised(seen: list[Any], position: Position, reading: Reading) -> ValueShape:
    origin, arguments = typing.get_origin(position.annotation), typing.get_args(position.annotation)
    if position.role is Role.FIXED and position.converter and "".join(seen).isalpha():
        return Texts(seen, position, reading, Choice(distinct(seen)))
    if origin is typing.Literal or position.role is Role.FIXED:
        return Choice(distinct([*arguments, *seen]))
    if position.role is Role.TODAY:
        return Days(seen, position, reading)
    if position.role is Role.SEED:
        return Seeds(position.annotation)
    seen = seen or (position.annotation and samples_of(position.annotation)) or samples_of(int)[:2]
    if origin in (typing.Union, types.UnionType):
        shown = set(map(family_of, seen))
        seen += [
            value for value in samples_of(position.annotation) if family_of(value) not in shown
        ]
    families = list(map(family_of, seen))
    if len(set(families)) > 1:
        by_family: dict[str, ValueShape] = {}
        for family in dict.fromkeys(families):
            alike = [value for value in seen if family_of(value) == family]
            inside = position.inside(Only(family))._replace(converter="")
            is_nested = family == "list" and position.path[-1] is Every.ITEM
            if is_nested and reading.landmarks.recurses:
                by_family[family] = Nested(lambda: reading.shapes[position.path[:-1]])
            else:
                by_family[family] = recognise(alike, inside, reading)
        own = (found_at(position.path, example) for example in reading.examples)
        mixed = any(len(set(map(family_of, values))) > 1 for values in own)
        return Union(by_family, families, mixed or not position.repeats)
    match families[0]:
        case "number":
            return _numbers(seen, position, reading)
        case "text":
            return _texts(seen, position, reading)
        case "list" | "set":
            return _sequences(seen, position, reading)
        case "dict":
            return _dicts(seen, position, reading)
        case "bool":
            return Choice([False, True])
        case family if family in MOMENTS:
            return Moments(seen, reading)
        case family if family.startswith("template"):
            return _templates(seen, position, reading)
    return Choice(distinct([*seen, *samples_of(type(seen[0]))]))


def _numbers(seen: list[Any], position: Position, reading: Reading) -> ValueShape:
    """Some stand for something else: an infinity, a precision, or what is on a square."""
    options = sorted(distinct(seen))
    is_odd = not all(map(is_usual, seen))
    is_precision = 0 < options[-1] <= _TOO_SMALL
    least = 4 if options == [0, 1] else 4 * len(options)
    are_few = len(options) <= 3 and len(seen) >= least and options != [1, 2, 3][: len(options)]
    if is_odd or is_precision or (are_few and (position.repeats or len(options) > 1)):
        return Choice(options)
    return Numbers(seen, position, reading)


def _texts(seen: list[str], position: Position, reading: Reading) -> ValueShape:
    filled = list(filter(None, seen)) or samples_of(str)[:2]
    if moments := Moments.of_texts(filled, reading):
        return Texts(seen, position, reading, moments)
    if options := _options(filled, reading):
        return Texts(seen, position, reading, Choice(distinct([*options, *seen])))
    if letters := _alphabet(filled, position, reading):
        inside = position.inside(Every.ITEM)
        item = Texts(list("".join(filled)), inside, reading, Choice(letters))
        return Collection(seen, position, reading, item)
    return Texts(seen, position, reading, Layout(filled, position, reading))


def _options(seen: list[str], reading: Reading) -> list[str]:
    """The few texts that can occur, if the reference lists them or they keep coming back."""
    options, listed = sorted(set(seen)), reading.landmarks.alongside(seen)
    if len(seen) > _MOST_PARTS and {*map(len, seen)} == {1}:  # A word among marks is an answer.
        listed = [text for text in listed if not re.fullmatch(r"[^\W\d]{3,}", text)]
    known = {text.casefold() for text in listed}.intersection(map(str.casefold, options))
    is_letter_of_a_word = {len(text) for text in listed} == {1} and max(map(len, seen)) > 1
    if 2 * len(known) >= len(options) and not is_letter_of_a_word:
        cases = [
            spell
            for spell in (str.lower, str.upper, str.capitalize)
            if all(spell(text) == text for text in seen)
        ]
        is_own_case = not cases or any(text in listed for text in seen)
        return sorted({*options, *(listed if is_own_case else map(cases[0], listed))})
    are_signs = all(len(text) == 1 and not text.isalnum() for text in options)
    are_placeholders = len(options) > 1 and "".join(options).lower() in "abcdefgh"
    recur = len(options) <= 3 and len(seen) >= max(2 * len(options), 3) and not are_placeholders
    # No program can count on words that only the examples have.
    are_told = reading.prose.is_silent or any(
        len(text) < 3 or reading.prose.has(re.escape(text)) for text in options
    )
    return options if are_signs or (recur and are_told) else []


def _alphabet(seen: list[str], position: Position, reading: Reading) -> list[str]:
    """The characters of texts that are strung from a few, as bits, DNA and brackets are."""
    text = "".join(distinct(seen))
    used = set(text)
    if max(map(len, seen)) == 1 or " " in used:
        return []
    listed = {sign for sign in reading.landmarks.alongside(used) if len(sign) == 1}
    spelled = (set(text) for text in reading.landmarks.texts if len(set(text)) == len(text) < 20)
    singles = {text for text in reading.landmarks.texts if len(text) == 1}
    # Another text of the same input may have shown its alphabet already.
    items = (shape.item for shape in reading.shapes.values() if isinstance(shape, Collection))
    cores = (item.core for item in items if isinstance(item, Texts))
    others = (set(core.options) for core in cores if isinstance(core, Choice))
    alphabets = (other for other in others if set(map(len, other)) == {1})
    for known in (listed, *spelled, singles, *alphabets):
        if len(used) > 1 and used <= known:
            return sorted(known)
    if text.isdigit():
        # A function that gets digits as text takes them one by one. Typed, they may be a number.
        is_code = not position.converter and max(map(len, seen)) >= _SHORTEST_CODE
        are_few = used <= set("01") or (used <= set("012") and len(text) > 3 * len(used))
        return sorted({*"01", *used} if are_few and len(text) > 3 else string.digits * is_code)
    evidence = 2 if text.upper() == text else 3
    are_few = len(used) <= _MOST_LETTERS and len(text) >= evidence * len(used)
    return sorted(used) if are_few or not re.search(r"\w", text) else []


def _sequences(seen: list[Any], position: Position, reading: Reading) -> ValueShape:
    arguments = typing.get_args(position.annotation)
    if _are_records(seen, position):
        annotations = arguments if len(arguments) == len(seen[0]) and ... not in arguments else ()
        parts = []
        for at in range(len(seen[0])):
            inside = position.inside(at, annotations[at] if annotations else None)
            parts.append(recognise([value[at] for value in seen], inside, reading))
        return Record(seen[0], parts)
    # A list that several examples use is no more evidence than it is in one.
    contents = list(map(items_of, seen))
    items = [
        item
        for content in (contents if position.repeats else distinct(contents))
        for item in content
    ]
    inside = position.inside(Every.ITEM, arguments[0] if arguments else None)
    return Collection(seen, position, reading, recognise(items, inside, reading))


def _are_records(seen: list[Any], position: Position) -> bool:
    """Whether each part has a meaning of its own, as in a name with an age, or in a point."""
    length = len(seen[0])
    if family_of(seen[0]) != "list" or position.role is not Role.NONE:
        return False
    if any(len(value) != length for value in seen) or ... in typing.get_args(position.annotation):
        return False
    if position.parts:
        return True
    has_templates = any(type(item) is Template for value in seen for item in value)
    if not 2 <= length <= _MOST_PARTS or (type(seen[0]) is list and has_templates):
        return False
    patterns = {tuple(map(family_of, value)) for value in seen}
    if len(patterns) == 1 and len(set(min(patterns))) > 1:
        return "list" not in min(patterns) or type(seen[0]) is tuple or len(seen) > 1
    are_tuples = all(type(value) is tuple for value in seen)
    if position.repeats:
        return length <= 4 if are_tuples else length == 2 and len(seen) > 4
    return are_tuples and length <= 3 and not all(type(part) is tuple for part in seen[0])


def _dicts(seen: list[Any], position: Position, reading: Reading) -> ValueShape:
    keys = list(seen[0])
    if (
        keys
        and all(type(key) is str for key in keys)
        and all(list(table) == keys for table in seen)
    ):
        is_mixed = len(set(map(family_of, seen[0].values()))) > 1
        if is_mixed or any(key in reading.landmarks.texts for key in keys):
            parts = [
                recognise([value[key] for value in seen], position.inside(key), reading)
                for key in keys
            ]
            return Record(seen[0], parts)
    arguments = (*typing.get_args(position.annotation), None, None)
    tables = distinct(seen)
    of_keys = position.inside(Every.ITEM, arguments[0], is_key=True)
    key_shape = recognise([key for table in tables for key in table], of_keys, reading)
    values = [value for table in tables for value in table.values()]
    value_shape = recognise(values, position.inside(Every.VALUE, arguments[1]), reading)
    return Collection(seen, position, reading, key_shape, value_shape)


def _templates(seen: list[Template], position: Position, reading: Reading) -> ValueShape:
    parts = []
    for at in range(len(seen[0])):
        inside = Position.labelled((*position.path, at), reading.labels[seen[0].text, at])
        parts.append(recognise([template[at] for template in seen], inside, reading))
    return Record(seen[0], parts)
