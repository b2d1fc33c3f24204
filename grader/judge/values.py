"""Compares two plain values by type and content."""

import cmath
from collections.abc import Collection, Iterable
from enum import IntEnum
from typing import Any

from grader.course.model import Comparison
from grader.worker.wire import ListOrTuple, Opaque

_MAX_SEARCHED = 200


class Gap(IntEnum):
    """How two values differ. Of several gaps in one value, the highest names it."""

    NONE = 0
    ORDER = 1
    VALUE = 2
    TYPE = 3


def kind_of(value: object) -> str:
    return value.kind if isinstance(value, Opaque) else type(value).__name__


def gap(expected: Any, actual: Any, how: Comparison) -> Gap:
    expected = _settled(expected, actual)
    if type(expected) is not type(actual) or kind_of(expected) != kind_of(actual):
        return Gap.TYPE
    if isinstance(expected, float | complex):
        return Gap.NONE if _close(expected, actual, how) else Gap.VALUE
    if isinstance(expected, list | tuple):
        if len(expected) != len(actual):
            return Gap.VALUE
        worst = _worst(gap(one, other, how) for one, other in zip(expected, actual, strict=True))
        shuffled = worst > Gap.ORDER and _same_members(expected, actual, how)
        return Gap.ORDER if shuffled else worst
    if isinstance(expected, dict):
        return _dict_gap(expected, actual, how)
    if isinstance(expected, set | frozenset):
        if expected == actual:
            own = {member: member for member in actual}
            return _worst(gap(member, own[member], how) for member in expected)
        return Gap.NONE if _same_members(expected, actual, how) else Gap.VALUE
    if kind_of(expected) == "Decimal" and (expected.is_nan() or actual.is_nan()):
        return Gap.NONE if expected.is_nan() and actual.is_nan() else Gap.VALUE
    return Gap.NONE if expected == actual else Gap.VALUE


def type_clash(expected: Any, actual: Any) -> tuple[object, object] | None:
    """The first two parts that stand in the same place and differ in type."""
    expected = _settled(expected, actual)
    if kind_of(expected) != kind_of(actual):
        return expected, actual
    pairs: Iterable[tuple[object, object]] = ()
    if isinstance(expected, list | tuple):
        pairs = zip(expected, actual, strict=False)
    elif isinstance(expected, dict):
        pairs = [(item, actual[key]) for key, item in expected.items() if key in actual]
        pairs += zip(expected, actual, strict=False)
    elif isinstance(expected, set | frozenset):
        own = {member: member for member in actual}
        pairs = [(member, own[member]) for member in sorted(expected, key=repr) if member in own]
    return next(filter(None, (type_clash(*pair) for pair in pairs)), None)


def _settled(expected: object, actual: object) -> Any:
    if type(expected) is not ListOrTuple:
        return expected
    return tuple(expected) if type(actual) is tuple else list(expected)


def _worst(gaps: Iterable[Gap]) -> Gap:
    return max(gaps, default=Gap.NONE)


def _close(expected: complex, actual: complex, how: Comparison) -> bool:
    if cmath.isnan(expected) or cmath.isnan(actual):
        return cmath.isnan(expected) and cmath.isnan(actual)
    relative = how.tolerance if how.relative is None else how.relative
    return cmath.isclose(expected, actual, rel_tol=relative, abs_tol=how.tolerance)


def _dict_gap(expected: dict[Any, Any], actual: dict[Any, Any], how: Comparison) -> Gap:
    if expected.keys() == actual.keys():
        own = {key: key for key in actual}
        worst = _worst(
            max(gap(key, own[key], how), gap(item, actual[key], how))
            for key, item in expected.items()
        )
    elif _same_members(expected.items(), actual.items(), how):
        worst = Gap.NONE
    else:
        kinds = [set(map(kind_of, keys)) for keys in (expected, actual)]
        return Gap.TYPE if expected and actual and kinds[0].isdisjoint(kinds[1]) else Gap.VALUE
    if not worst and how.ordered and gap(list(expected), list(actual), how):
        return Gap.ORDER
    return worst


def _same_members(expected: Collection[Any], actual: Collection[Any], how: Comparison) -> bool:
    """Whether each member has a partner. Members need not be comparable with `<`."""
    if len(expected) != len(actual):
        return False
    left, right = sorted(expected, key=_label), sorted(actual, key=_label)
    if len(left) > _MAX_SEARCHED:
        return not any(gap(one, other, how) for one, other in zip(left, right, strict=True))
    for member in left:
        partner = next((at for at, other in enumerate(right) if not gap(member, other, how)), None)
        if partner is None:
            return False
        del right[partner]
    return True


def _label(member: object) -> tuple[float, str]:
    """A fixed order, in which numbers that are close stay close."""
    if isinstance(member, float) and member == member:
        return member, ""
    try:
        return 0, repr(member)
    except ValueError:  # An integer too long to print.
        return 0, ""
