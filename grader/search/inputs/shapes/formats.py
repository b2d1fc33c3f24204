"""Texts whose rules are common knowledge: dates, times, Roman numerals and the like."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from grader.search.inputs.chance import Chance
from grader.search.inputs.landmarks import Landmarks
from grader.search.inputs.shapes.layouts import BRACKETS

_DATES = ("%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y")
_TIMES = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M%p", "%I:%M:%S %p", "%I:%M:%S%p", "%Y-%m-%d %H:%M")
_ROMAN = "M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})"
# With a, b and c for the signs of one, five and ten.
_ROMAN_DIGITS = ("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")


class Format(NamedTuple):
    phrase: str
    fits: Callable[[str], object]
    draw: Callable[[Chance], str]


def formats_among(seen: Sequence[str], landmarks: Landmarks) -> list[Format]:
    """Those that some of these texts have. None of them is empty."""
    return [one for one in _candidates(seen, landmarks) if any(map(one.fits, seen))]


def _candidates(seen: Sequence[str], landmarks: Landmarks) -> Iterator[Format]:
    yield from _moments(seen, _DATES, "date")
    yield from _moments(seen, _TIMES, "time")
    signs = set("".join(seen))
    if max(map(len, seen)) > 1 and signs <= set("IVXLCDM"):
        yield Format("is a Roman numeral", re.compile(_ROMAN).fullmatch, _roman)
    if pairs := [one + BRACKETS[one] for one in BRACKETS if signs & {one, BRACKETS[one]}]:
        brackets = "".join(pairs)
        fits = partial(_is_within, brackets)
        yield Format(f"has only the brackets {brackets}", fits, partial(_brackets, pairs))
    elif _is_a_drawing("".join(seen)):
        drawing = "".join(sorted(signs))
        draw = partial(_run_of, drawing, 1, max(map(len, seen)) + 2)
        yield Format(f"has only the signs {drawing}", partial(_is_within, drawing), draw)
    if 16 in landmarks.numbers or any("abcdef" in one.lower() for one in landmarks.texts):
        yield from _hexadecimals(seen)


def _moments(seen: Sequence[str], patterns: Sequence[str], noun: str) -> Iterator[Format]:
    counts = {one: sum(_is_moment([one], text) for text in seen) for one in patterns}
    # Where 03/04 can be read in two ways, what is drawn can too.
    best = [one for one in patterns if counts[one] == max(counts.values()) > 0]
    if best:
        like = next(text for text in seen if _is_moment(best[:1], text))
        fits, draw = partial(_is_moment, best), partial(_moment, best[0])
        yield Format(f"is a {noun} like {like!r}", fits, draw)


def _is_a_drawing(text: str) -> bool:
    """A few signs that each come back, as in a maze or on a board."""
    signs = set(text)
    recur = 1 < len(signs) <= 4 and min(map(text.count, signs)) > 2
    has_no_words = " " not in signs and all(not one.isalnum() or one in "XO" for one in signs)
    return recur and has_no_words and not text.isalnum()


def _hexadecimals(seen: Sequence[str]) -> Iterator[Format]:
    prefix = next(one for one in ("#", "0x", "") if all(text.startswith(one) for text in seen))
    rests = [text.removeprefix(prefix) for text in seen]
    signs, lengths = set("".join(rests)), sorted(map(len, rests))
    least = lengths[0] if lengths[0] == lengths[-1] else 1
    for digits in ("0123456789ABCDEF", "0123456789abcdef"):
        if signs <= set(digits) and signs & set(digits[10:]):
            pattern = re.compile(f"{prefix}[{digits}]{{{least},{lengths[-1]}}}")
            draw = partial(_run_of, digits, least, lengths[-1], prefix=prefix)
            yield Format(f"is hexadecimal, like {seen[0]!r}", pattern.fullmatch, draw)


def _is_moment(patterns: Sequence[str], text: str) -> bool:
    try:
        return all(datetime.strptime(text, one).strftime(one) == text for one in patterns)
    except ValueError:
        return False


def _moment(pattern: str, chance: Chance) -> str:
    """The ends of months, of hours and of days come up often."""
    year = chance.pick((2023, 2024, 2000, 1900)) if chance.one_in(2) else chance.between(1970, 2037)
    month = 3 if chance.one_in(6) else chance.between(1, 12)
    days = chance.pick((0, -1, -1, -2)) if chance.one_in(2) else chance.between(0, 27)
    hour = chance.pick((0, 11, 12, 23)) if chance.one_in(3) else chance.between(0, 23)
    minute, second = _sixtieth(chance), _sixtieth(chance)
    return (datetime(year, month, 1, hour, minute, second) + timedelta(days)).strftime(pattern)


def _sixtieth(chance: Chance) -> int:
    return chance.pick((0, 59)) if chance.one_in(3) else chance.below(60)


def _roman(chance: Chance) -> str:
    number = chance.between(1, 10 * chance.spread if chance.spread else 3999)
    return "M" * (number // 1000) + "".join(
        _ROMAN_DIGITS[int(digit)].translate(str.maketrans("abc", letters))
        for digit, letters in zip(f"{number % 1000:03}", ("CDM", "XLC", "IVX"), strict=True)
    )


def _is_within(alphabet: str, text: str) -> bool:
    return not text.strip(alphabet)


def _run_of(alphabet: str, least: int, most: int, chance: Chance, prefix: str = "") -> str:
    return prefix + "".join(chance.pick(alphabet) for _ in range(chance.between(least, most)))


def _brackets(pairs: Sequence[str], chance: Chance) -> str:
    """Well nested, or one slip away from that."""
    text = ""
    for _ in range(chance.length(1, 6)):
        at = chance.between(0, len(text))
        text = text[:at] + chance.pick(pairs) + text[at:]
    if chance.one_in(2):
        at, sign = chance.below(len(text)), chance.pick("".join(pairs))
        slips = ("", sign, sign + text[at])
        swapped = text[:at] + text[at : at + 2][::-1] + text[at + 2 :]
        text = swapped if chance.one_in(4) else text[:at] + chance.pick(slips) + text[at + 1 :]
    return text
