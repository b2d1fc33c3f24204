"""Decides which shape the values at a position have."""

import collections.abc
import math
import re
import types
import typing
from collections.abc import Sequence
from typing import Any

from grader.search.inputs.positions import (
    Every,
    Key,
    Only,
    Position,
    Template,
    distinct,
    family_of,
    items_of,
)
from grader.search.inputs.reading import Reading, Shape
from grader.search.inputs.shapes.containers import Choice, Collection, Record, Union
from grader.search.inputs.shapes.expressions import Expressions, operands_in
from grader.search.inputs.shapes.formats import formats_among
from grader.search.inputs.shapes.numbers import Numbers
from grader.search.inputs.shapes.texts import Texts

_ORDINALS = ("1st", "2nd", "3rd")
_MOST_PARTS = 8
_MOST_NAMED = 6
_SHORT_CODE = r"(\d\d?|[A-Z])[A-Z♠♥♦♣]|[a-hA-H]\d"
_YES_OR_NO = {"y", "n", "j", "yes", "no", "ja", "nee", "neen"}
_TOO_LARGE = 1e100
_TOO_PRECISE = r"eps|tol|precis|nauwkeurig"
# What stands in where the examples have only empty containers.
_SAMPLES: dict[Any, list[Any]] = {
    int: [1, 7],
    float: [1.5, 7.25],
    str: ["abc", "hello"],
    bool: [True],
    type(None): [None],
}


def recognise(seen: Sequence[Any], position: Position, reading: Reading) -> Shape:
    """It is also noted in `reading`, with the shapes inside it."""
    reading.positions[position.path] = position
    shape = reading.shapes[position.path] = _recognised(seen, position, reading)
    return shape


def ordinal(index: int) -> str:
    return _ORDINALS[index] if index < len(_ORDINALS) else f"{index + 1}th"


def _recognised(seen: Sequence[Any], position: Position, reading: Reading) -> Shape:
    origin, arguments = typing.get_origin(position.annotation), typing.get_args(position.annotation)
    if origin is typing.Literal:
        return Choice(distinct([*arguments, *seen]))
    seen = list(seen) or _samples(position.annotation) or _SAMPLES[int]
    if origin in (typing.Union, types.UnionType):
        shown = set(map(family_of, seen))
        seen += [one for one in _samples(position.annotation) if family_of(one) not in shown]
    families = [family_of(one) for one in seen]
    if len(set(families)) > 1:
        by_family, named = {}, set(families) & {"number", "text", "list", "dict"}
        for family in dict.fromkeys(families):
            own = [one for one in seen if family_of(one) == family]
            words = f"{{}} (if a {family})" if family in named and len(named) > 1 else "{}"
            by_family[family] = recognise(own, position.inside(Only(family), words, None), reading)
        return Union(by_family, families)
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
        case "other":
            return Choice(distinct(seen))
    return _templates(seen, position, reading)


def _numbers(seen: list[Any], position: Position, reading: Reading) -> Shape:
    usual = [one for one in seen if abs(one) < _TOO_LARGE and not math.isnan(one)]
    if len(usual) < len(seen):  # Such as the infinity of "no edge".
        return Choice(distinct(seen))
    options = sorted(distinct(seen))
    is_a_precision = re.search(_TOO_PRECISE, position.name) and 0 < options[-1] < 1
    if is_a_precision or _are_few_numbers(options, len(seen), position):
        return _choice(options, position, reading, Numbers(seen, position, reading.unlisted()))
    return Numbers(seen, position, reading)


def _are_few_numbers(options: list[Any], count: int, position: Position) -> bool:
    """Whether `count` values with so few different ones are unlikely to be chance."""
    if len(options) == 1:
        return not position.repeats and count > (1 if options == [0] else 2)
    return len(options) <= 3 and count >= (4 if options == [0, 1] else 4 * len(options))


def _texts(seen: list[str], position: Position, reading: Reading) -> Shape:
    if expressions := _expressions(seen, position, reading):
        return expressions
    options, known = sorted(set(seen)), reading.landmarks.alongside(seen)
    if _are_short_codes(options):
        known = sorted({one[:-1] + other[-1] for one in seen for other in seen})
    elif not (_are_known(options, known, reading) or _are_few_texts(options, len(seen))):
        return Texts(seen, position, reading)
    otherwise = Texts(seen, position, reading.unlisted())
    return _choice(distinct([*options, *known]), position, reading, otherwise)


def _are_short_codes(options: list[str]) -> bool:
    """As cards and the squares of a board are, whose halves can be combined anew."""
    has_digit = re.search(r"\d", "".join(options))
    return bool(has_digit) and all(re.fullmatch(_SHORT_CODE, one) for one in options)


def _are_known(options: list[str], known: list[str], reading: Reading) -> bool:
    """Whether they come from a list of the reference's, which `known` is."""
    filled = list(filter(None, options))
    formats = formats_among(filled, reading.landmarks) if filled else []
    has_format = any(all(map(one.fits, filled)) for one in formats)
    knows_only_letters = all(len(one) == 1 for one in known)
    if has_format or (knows_only_letters and any(len(one) != 1 for one in options)):
        return False
    return 2 * len(set(known).intersection(options)) >= len(options)


def _are_few_texts(options: list[str], count: int) -> bool:
    are_signs = all(len(one) == 1 and not one.isalnum() for one in options)
    if are_signs or {one.lower() for one in options} <= _YES_OR_NO:
        return True
    are_placeholders = len(options) > 1 and "".join(options).lower() in "abcdefgh"
    recur = len(options) <= 3 and count >= max(2 * len(options), 3)
    return recur and any(options) and not are_placeholders


def _expressions(seen: list[Any], position: Position, reading: Reading) -> Shape | None:
    if not (operands := operands_in(seen)):
        return None
    inner = _recognised(operands, position._replace(annotation=None), reading.unlisted())
    return Expressions(seen, position, reading, inner)


def _choice(options: list[Any], position: Position, reading: Reading, otherwise: Shape) -> Shape:
    named = ", ".join(map(repr, options[:_MOST_NAMED]))
    if len(options) > _MOST_NAMED:
        named += ", ..."
    words = f"{position.words} is {'one of' if len(options) > 1 else 'always'} {named}"
    assumption = reading.assume(position.path, words, options.__contains__, seen=options)
    if type(options[0]) is str:
        reading.spellings.append(words)
    return Choice(options, assumption, otherwise)


def _sequences(seen: list[Any], position: Position, reading: Reading) -> Shape:
    arguments = typing.get_args(position.annotation)
    if family_of(seen[0]) == "list" and (expressions := _expressions(seen, position, reading)):
        return expressions
    if _are_records(seen, position):
        annotations = arguments if len(arguments) == len(seen[0]) and ... not in arguments else ()
        parts = []
        for at in range(len(seen[0])):
            annotation = annotations[at] if annotations else None
            inside = position.inside(at, f"the {ordinal(at)} part of {{}}", annotation)
            parts.append(recognise([one[at] for one in seen], inside, reading))
        return Record(seen[0], parts)
    # A list that several examples use is no more evidence than it is in one.
    contents = list(map(items_of, seen))
    items = [item for one in (contents if position.repeats else distinct(contents)) for item in one]
    are_rows = items and all(type(one) is list for one in items)
    words = "every row of {}" if are_rows else "every item of {}"
    inside = position.inside(Every.ITEM, words, arguments[0] if arguments else None)
    return Collection(seen, position, reading, recognise(items, inside, reading))


def _are_records(seen: list[Any], position: Position) -> bool:
    """Whether each part has a meaning of its own, as in a name with an age, or in a point."""
    length = len(seen[0])
    if family_of(seen[0]) != "list" or not 2 <= length <= _MOST_PARTS:
        return False
    if any(len(one) != length for one in seen) or ... in typing.get_args(position.annotation):
        return False
    if type(seen[0]) is list and any(type(item) is Template for one in seen for item in one):
        return False
    are_tuples = all(type(one) is tuple for one in seen)
    patterns = {tuple(map(family_of, one)) for one in seen}
    if len(patterns) == 1 and len(set(min(patterns))) > 1:
        return True
    if position.repeats:
        return length <= 4 if are_tuples else length == 2 and len(seen) > 4
    return are_tuples and length <= 3 and not all(type(part) is tuple for part in seen[0])


def _dicts(seen: list[Any], position: Position, reading: Reading) -> Shape:
    keys = list(seen[0])
    have_fields = keys and all(type(key) is str for key in keys)
    if have_fields and all(list(one) == keys for one in seen):
        is_mixed = len(set(map(family_of, seen[0].values()))) > 1
        is_named = any(key in reading.landmarks.texts for key in keys)
        if is_mixed or is_named:
            parts = []
            for key in keys:
                inside = position.inside(Key(key), f"the {key!r} of {{}}", None)._replace(name=key)
                parts.append(recognise([one[key] for one in seen], inside, reading))
            return Record(seen[0], parts)
    arguments = (*typing.get_args(position.annotation), None, None)
    of_keys = position.inside(Every.ITEM, "every key of {}", arguments[0])
    of_values = position.inside(Every.VALUE, "every value of {}", arguments[1])
    every_key = [key for one in seen for key in one]
    key_shape = recognise(every_key, of_keys, reading)
    value_shape = recognise([value for one in seen for value in one.values()], of_values, reading)
    return Collection(seen, position, reading, key_shape, value_shape)


def _templates(seen: list[Template], position: Position, reading: Reading) -> Shape:
    parts = []
    for at in range(len(seen[0])):
        words, name = reading.labels[seen[0].text, at]
        inside = Position.labelled((*position.path, at), words, name)
        parts.append(recognise([one[at] for one in seen], inside, reading))
    return Record(seen[0], parts)


def _samples(annotation: Any) -> list[Any]:
    """Some values with this annotation. There are none for a type that is not plain."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is None:
        return _SAMPLES.get(annotation, [])
    if origin is typing.Literal:
        return list(arguments)
    inner = [_samples(one) for one in arguments if one is not ...]
    if origin in (typing.Union, types.UnionType):
        return [value for values in inner for value in values]
    if not inner or not all(inner):
        return []
    if origin is tuple and ... not in arguments:
        return [tuple(values[end] for values in inner) for end in (0, -1)]
    if issubclass(origin, collections.abc.Mapping):
        return [{inner[0][0]: inner[1][0]}]
    container = origin if origin in (tuple, set, frozenset) else list
    return [container(inner[0][:1]), container([*inner[0][::-1], *inner[0]])]
