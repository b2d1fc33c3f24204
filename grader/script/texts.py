"""How two texts are compared, and the first line in which they differ."""

import math
import re
from enum import Enum, auto
from fnmatch import fnmatchcase
from itertools import zip_longest
from typing import NamedTuple

OPEN, CLOSE = "\ue010", "\ue011"
"""Around the words of a built-in exception in an expected text. Each Python has its own."""
ANYTHING, LOOSE = "\ue012", "\ue013"
"""In an expected text: doctest's `...`; and at its start, that any whitespace is as good."""

CUT = "[…]"
"""Stands for the part of a text that is left out. No program is likely to print it."""

_NUMBER = r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
# With the spaces before it: a column shifts where a number gains a sign or digits.
_FLOAT = r"( *-?\d+\.\d+(?:e[-+]\d+)?| *-?\d+e[-+]\d+)"
_WORDING = f"{OPEN}([^{CLOSE}]*){CLOSE}"
# Nearly all of Python's messages keep a word when they are rewritten. These kept none.
_REWORDED = ("math domain error|expected a ", "modulo|division by zero")
_DIGITS_IN_FULL = 12
_FREE_SPACE = r"(?!(?<=\d) \d|(?<=[^\W\d]) [^\W\d]) "


class Tolerance(NamedTuple):
    absolute: float = 1e-9
    relative: float = 1e-9

    def allows(self, expected: float, actual: float) -> bool:
        """NaN matches only NaN."""
        if math.isnan(expected) or math.isnan(actual):
            return math.isnan(expected) and math.isnan(actual)
        return math.isclose(expected, actual, rel_tol=self.relative, abs_tol=self.absolute)


class Whitespace(Enum):
    EXACT = auto()
    END = auto()
    """Whitespace at the very end does not count."""
    LINE_ENDS = auto()
    """Nor do spaces at the end of a line."""
    RUNS = auto()
    """A run of whitespace counts as one space."""
    IGNORED = auto()
    FREE = auto()
    """Only line ends count, and spaces that keep two words or two numbers apart."""


class TextComparison(NamedTuple):
    whitespace: Whitespace = Whitespace.EXACT
    floats: Tolerance | None = None
    """For a float that is printed in full."""
    signed_zero: bool = True
    """Whether `-0.00` differs from `0.00`."""
    universal_newlines: bool = False
    """Whether `\\r\\n` and `\\r` are read as `\\n`."""
    case: bool = True
    line_order: bool = True
    field_order: bool = True
    separator: str | None = None
    empty_lines: bool = True
    by_line: bool = False
    number_gap: float | None = None
    """Numbers anywhere in the text match when they differ by less."""
    one_number: bool = False
    """A text that is one number is compared as a float, after rounding to `digits`."""
    digits: int | None = None


Lines = tuple[str | None, str | None]
"""An expected line and the actual one. None stands for a line that is not there."""


def trimmed(text: str) -> str:
    """Without what nobody sees: spaces at a line's end, and newlines at the very end."""
    return "\n".join(line.rstrip(" \t\r") for line in text.split("\n")).rstrip("\n")


def unmarked(text: str) -> str:
    """An expected text as the reference gave it."""
    return text.replace(OPEN, "").replace(CLOSE, "").replace(ANYTHING, "...").replace(LOOSE, "")


def is_pattern(text: str) -> bool:
    return ANYTHING in text or text.startswith(LOOSE)


def abridged(text: str, pattern: str) -> str:
    """With its middle left out where it begins as the pattern does, so that its end shows."""
    first, gap, last = pattern.removeprefix(LOOSE).partition(ANYTHING)
    is_longer = gap and ANYTHING not in last and len(text) > len(first + last) + len("...")
    if is_longer and text.startswith(first):
        return f"{first}...{text[len(text) - len(last) :]}"
    return text


def same_text(expected: str, actual: str, how: TextComparison) -> bool:
    if expected == actual:
        return True
    if is_pattern(expected):
        return _fits_pattern(expected, actual)
    expected, actual = _with_newlines(expected, how), _with_newlines(actual, how)
    if how.by_line:
        pairs = zip_longest(expected.splitlines(True), actual.splitlines(True))
        each = how._replace(by_line=False)
        return all(None not in pair and same_text(pair[0], pair[1], each) for pair in pairs)
    expected, actual = normal(expected, how), normal(actual, how)
    if expected == actual:
        return True
    if how.one_number:
        return _same_number(expected, actual, how.digits)
    if how.number_gap is not None:
        return _within_gap(expected, actual, how.number_gap)
    wanted, found = expected.split("\n"), actual.split("\n")
    return len(wanted) == len(found) and all(
        _same_line(left, other, how) for left, other in zip(wanted, found, strict=True)
    )


def first_different_lines(expected: str, actual: str, how: TextComparison) -> Lines:
    """A line keeps its newline where only that differs."""
    if is_pattern(expected):
        return unmarked(expected), abridged(trimmed(actual), expected)
    exact = how.whitespace is Whitespace.EXACT
    sides = [_lines_of(_with_newlines(text, how), exact, how) for text in (expected, actual)]
    for wanted, found in zip_longest(*sides):
        if wanted is None or found is None or not same_text(wanted, found, how):
            if wanted and found and wanted.removesuffix("\n") == found.removesuffix("\n"):
                return wanted, found
            wanted = wanted and unmarked(wanted).removesuffix("\n")
            return wanted, found and found.removesuffix("\n")
    return unmarked(expected), actual


def _with_newlines(text: str, how: TextComparison) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if how.universal_newlines else text


def _lines_of(text: str, exact: bool, how: TextComparison) -> list[str]:
    if exact:
        lines = text.splitlines(keepends=True)
    else:
        lines = trimmed(text).split("\n") if text.strip() else []
    lines = [line for line in lines if how.empty_lines or line.strip()]
    return lines if how.line_order else sorted(lines)


def normal(text: str, how: TextComparison) -> str:
    """Without what this comparison leaves free."""
    text = text if how.case else text.lower()
    if not how.empty_lines:
        text = "\n".join(line for line in text.split("\n") if line.strip())
    if not how.field_order:
        fields = (sorted(map(str.strip, line.split(how.separator))) for line in text.split("\n"))
        text = "\n".join(map(" ".join, fields))
    if not how.line_order:
        single = how._replace(line_order=True, field_order=True)
        text = "\n".join(sorted(normal(line, single) for line in trimmed(text).split("\n")))
    match how.whitespace:
        case Whitespace.END:
            return text.rstrip()
        case Whitespace.LINE_ENDS:
            return trimmed(text)
        case Whitespace.RUNS:
            return " ".join(text.split())
        case Whitespace.IGNORED:
            return "".join(text.split())
        case Whitespace.FREE:
            lines = (" ".join(line.split()) for line in text.split("\n") if line.strip())
            return re.sub(_FREE_SPACE, "", "\n".join(lines))
    return text


def _same_line(expected: str, actual: str, how: TextComparison) -> bool:
    if expected == actual:
        return True
    if OPEN in expected:
        return _has_other_wording(expected, actual)
    if how.floats is None and how.signed_zero:
        return False
    wanted, found = re.split(_FLOAT, expected), re.split(_FLOAT, actual)
    return wanted[::2] == found[::2] and all(
        _same_float(left, other, how) for left, other in zip(wanted[1::2], found[1::2], strict=True)
    )


def _fits_pattern(pattern: str, actual: str) -> bool:
    if pattern.startswith(LOOSE):
        pattern, actual = " ".join(pattern[1:].split()), " ".join(actual.split())
    wildcards = re.sub(r"[*?[]", r"[\g<0>]", trimmed(pattern)).replace(ANYTHING, "*")
    return fnmatchcase(trimmed(actual), wildcards)


def _has_other_wording(expected: str, actual: str) -> bool:
    """Whether only the marked words differ, and read as another Python's for the same error."""
    parts = re.split(_WORDING, expected)
    if not actual.startswith(parts[0]) or not actual.endswith(parts[-1]):
        return False
    rest = actual.removeprefix(parts[0]).removesuffix(parts[-1])
    found = []
    for between in parts[2:-1:2]:
        words, _, rest = rest.partition(between) if between else (rest, "", rest)
        found.append(words)
    return all(map(_is_same_error, parts[1::2], [*found, rest]))


def _is_same_error(words: str, other: str) -> bool:
    left, right = (set(re.findall(r"[a-z]{4,}", text)) for text in (words, other))
    reworded = (re.search(pair, words) and re.search(pair, other) for pair in _REWORDED)
    return words == other or bool(left & right) or any(reworded)


def _same_float(expected: str, actual: str, how: TextComparison) -> bool:
    if expected == actual:
        return True
    pair = expected.strip(), actual.strip()
    same_spaces = len(expected) - len(pair[0]) == len(actual) - len(pair[1])
    if pair[0] == pair[1] or not (same_spaces or len(expected) == len(actual)):
        return False
    if not how.signed_zero and float(expected) == 0 and pair[0].lstrip("-") == pair[1].lstrip("-"):
        return True
    # A number that was formatted, such as 2.50, or cut short on both sides, was meant as it is.
    as_python_prints = all(repr(float(text)) == text for text in pair)
    in_full = any("e" in text or len(text) > _DIGITS_IN_FULL for text in pair)
    return bool(
        how.floats and as_python_prints and in_full and how.floats.allows(*map(float, pair))
    )


def _within_gap(expected: str, actual: str, gap: float) -> bool:
    wanted, found = re.split(_NUMBER, expected), re.split(_NUMBER, actual)
    numbers = zip(wanted[1::2], found[1::2], strict=False)
    return wanted[::2] == found[::2] and all(
        left == other or abs(float(left) - float(other)) < gap for left, other in numbers
    )


def _same_number(expected: str, actual: str, digits: int | None) -> bool:
    try:
        wanted, found = float(expected), float(actual)
    except ValueError:
        return False
    if digits is not None:
        wanted, found = round(wanted, digits), round(found, digits)
    return math.isclose(wanted, found)
