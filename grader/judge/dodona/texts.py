"""Compares two texts under a format's rule."""

import math
import re
from itertools import zip_longest

from grader.course.dodona.rules import TextRule, Whitespace
from grader.judge.compare import trimmed

_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")


def same_text(expected: str, actual: str, rule: TextRule) -> bool:
    if rule.by_line:
        pairs = zip_longest(expected.splitlines(True), actual.splitlines(True))
        each = rule._replace(by_line=False)
        return all(None not in pair and same_text(pair[0], pair[1], each) for pair in pairs)
    expected, actual = _normal(expected, rule), _normal(actual, rule)
    if expected == actual:
        return True
    if rule.one_number:
        return _same_number(expected, actual, rule.digits)
    if rule.number_gap is None:
        return False
    wanted, found = _NUMBER.split(expected), _NUMBER.split(actual)
    numbers = zip(wanted[1::2], found[1::2], strict=False)
    return wanted[::2] == found[::2] and all(
        one == other or abs(float(one) - float(other)) < rule.number_gap for one, other in numbers
    )


def first_different_lines(
    expected: str, actual: str, rule: TextRule
) -> tuple[str | None, str | None]:
    """None stands for a line that is not there. A line keeps its newline where that differs."""
    exact = rule.whitespace is Whitespace.EXACT
    sides = [(text if exact else text.rstrip()).splitlines(exact) for text in (expected, actual)]
    if not rule.line_order:
        sides = [sorted(side) for side in sides]
    for wanted, found in zip_longest(*sides):
        if wanted is None or found is None or not same_text(wanted, found, rule):
            if wanted and found and wanted.removesuffix("\n") == found.removesuffix("\n"):
                return wanted, found
            return wanted and wanted.removesuffix("\n"), found and found.removesuffix("\n")
    return expected, actual


def _normal(text: str, rule: TextRule) -> str:
    text = text if rule.case else text.lower()
    if not rule.field_order:
        fields = (sorted(map(str.strip, line.split(rule.separator))) for line in text.split("\n"))
        text = "\n".join(map(" ".join, fields))
    if not rule.line_order:
        single = rule._replace(line_order=True, field_order=True)
        text = "\n".join(sorted(_normal(line, single) for line in trimmed(text).split("\n")))
    match rule.whitespace:
        case Whitespace.END:
            return text.rstrip()
        case Whitespace.LINE_ENDS:
            return trimmed(text)
        case Whitespace.RUNS:
            return " ".join(text.split())
        case Whitespace.IGNORED:
            return "".join(text.split())
    return text


def _same_number(expected: str, actual: str, digits: int | None) -> bool:
    try:
        wanted, found = float(expected), float(actual)
    except ValueError:
        return False
    if digits is not None:
        wanted, found = round(wanted, digits), round(found, digits)
    return math.isclose(wanted, found)
