"""The pieces of a text: runs of digits, runs of letters, and single signs."""

import re
import string
from collections.abc import Sequence
from typing import Protocol

from grader.search.inputs.chance import Chance
from grader.search.inputs.landmarks import Landmarks
from grader.search.inputs.shapes.numbers import natural_limit

DIGITS, LOWER, UPPER, CAPITALISED, OPERATOR = "digits", "lower", "upper", "capitalised", "operator"
OPERATORS = ("+", "-", "*", "/", "//", "%", "**", "^")
_TOKEN = re.compile(r"[0-9]+|[A-Z][a-z]+|[a-z]+|[A-Z]+(?![a-z])|.", re.DOTALL)
_SPELLINGS = {LOWER: str.lower, UPPER: str.upper, CAPITALISED: str.capitalize}
_CODE_LENGTH = 5
_YEARS = (1900, 2100)
_USUAL_LONGEST_WORD, _LONGEST_HINT = 6, 10
_SMALL_ALPHABETS = ("acgt", "acgu")


class Token(Protocol):
    def draw(self, chance: Chance) -> str: ...

    def fits(self, text: str) -> bool: ...


def split(text: str) -> list[str]:
    return _TOKEN.findall(text)


def class_of(token: str) -> str:
    """A sign is a class of its own."""
    if not (token.isascii() and token.isalnum()):
        return token
    if token.isdigit():
        return DIGITS
    if token.islower():
        return LOWER
    return UPPER if token.isupper() else CAPITALISED


def token_for(kind: str, seen: Sequence[str], landmarks: Landmarks, in_code: bool) -> Token:
    """`in_code` says that these stand at one place of a pattern with more than words in it."""
    if kind == DIGITS:
        return Digits(seen, landmarks)
    known = landmarks.alongside(seen)
    if kind == OPERATOR:
        return OneOf([*seen, *(one for one in known if one in OPERATORS)])
    if kind not in _SPELLINGS:
        return OneOf(seen)
    known = [one for one in known if split(one) == [one] and class_of(one) == kind]
    if 2 * len(set(seen).intersection(known)) > len(set(seen)):
        return OneOf([*seen, *known])
    return Letters(kind, seen, landmarks, in_code)


class OneOf:
    def __init__(self, options: Sequence[str]) -> None:
        self._options = sorted(set(options))

    def draw(self, chance: Chance) -> str:
        return chance.pick(self._options)

    def fits(self, text: str) -> bool:
        return text in self._options


class Digits:
    """A number, or a code whose digits each stand alone."""

    def __init__(self, seen: Sequence[str], landmarks: Landmarks) -> None:
        widths = sorted(set(map(len, seen)))
        self._padded = any(len(one) > 1 and one[0] == "0" for one in seen)
        is_binary = widths[-1] > 2 and set("".join(seen)) <= set("01")
        self._alphabet = "01" if is_binary else string.digits
        self._is_code = is_binary or widths[-1] >= _CODE_LENGTH
        is_fixed = len(widths) == 1 and (len(seen) > 1 or self._padded)
        if is_fixed and is_binary:
            is_fixed = widths[0] % 8 == 0  # Whole bytes.
        widest = widths[-1] + 1 if is_binary else widths[-1]
        self._widths = (widths[0], widths[0]) if is_fixed else (1, widest)
        has_zero = any(not one.strip("0") for one in seen)
        self._low, self._high = 0 if has_zero else 1, 0
        if not self._is_code:
            numbers = list(map(int, seen))
            self._high = min(natural_limit(max(numbers)), 10 ** widths[-1] - 1)
            if is_fixed and not self._padded and widths[0] > 1:
                are_years = min(numbers) >= _YEARS[0] and self._high == _YEARS[1]
                self._low = _YEARS[0] if are_years else 10 ** (widths[0] - 1)
        self._notable = [one for one in (*seen, *map(str, landmarks.numbers)) if self.fits(one)]

    def draw(self, chance: Chance) -> str:
        if earlier := _now_and_then_an_earlier(self, chance):
            return earlier
        if self._notable and chance.one_in(8):
            return chance.pick(self._notable)
        if self._is_code:
            digits = [chance.pick(self._alphabet) for _ in range(chance.between(*self._widths))]
            if not self._padded:
                digits[0] = chance.pick(self._alphabet[1:])
            text = "".join(digits)
        else:
            high = min(self._high, self._low + (chance.spread or self._high))
            text = str(chance.between(self._low, high)).zfill(self._widths[0])
        chance.words.append(text)
        return text

    def fits(self, text: str) -> bool:
        if text.strip(self._alphabet) or not self._widths[0] <= len(text) <= self._widths[1]:
            return False
        if len(text) > 1 and text[0] == "0" and not self._padded:
            return False
        return self._is_code or self._low <= int(text) <= self._high


class Letters:
    """A word, or a few letters of a code."""

    def __init__(self, kind: str, seen: Sequence[str], landmarks: Landmarks, in_code: bool) -> None:
        self._kind, lengths = kind, sorted(set(map(len, seen)))
        is_evident = lengths[0] == 1 or in_code or kind == UPPER or len(set(seen)) > 2
        is_fixed = len(lengths) == 1 and is_evident and (len(set(seen)) > 1 or lengths[0] == 1)
        least = 2 if kind == CAPITALISED else 1
        most = max(lengths[-1] + 1, _USUAL_LONGEST_WORD, landmarks.length)
        if kind == UPPER and in_code:
            least, most = lengths[0], lengths[-1]
        self._lengths = (lengths[0], lengths[0]) if is_fixed else (least, most)
        self._alphabet = _alphabet(
            seen, landmarks, is_label=lengths == [1] and (in_code or kind == UPPER)
        )
        # The reference's own letters, such as its vowels, are where its branches part.
        hints = (one for one in landmarks.texts if one.isalpha() and len(one) <= _LONGEST_HINT)
        hinted = "".join(hints).lower()
        self._favoured = sorted({*hinted, *"".join(seen).lower()}.intersection(self._alphabet))
        self._notable = [one for one in (*seen, *landmarks.texts) if self.fits(one)]

    def draw(self, chance: Chance) -> str:
        if earlier := _now_and_then_an_earlier(self, chance):
            return earlier
        if chance.one_in(6):
            word = chance.pick(self._notable)
        else:
            letters: Sequence[str] = self._alphabet[: chance.spread]
            if chance.one_in(3):
                letters = self._favoured
            word = "".join(chance.pick(letters) for _ in range(chance.between(*self._lengths)))
        chance.words.append(word := _SPELLINGS[self._kind](word))
        return word

    def fits(self, text: str) -> bool:
        if not self._lengths[0] <= len(text) <= self._lengths[1]:
            return False
        return not text.lower().strip(self._alphabet) and _SPELLINGS[self._kind](text) == text


def _now_and_then_an_earlier(token: Token, chance: Chance) -> str | None:
    if chance.one_in(4) and (earlier := list(filter(token.fits, chance.words))):
        return chance.pick(earlier)
    return None


def _alphabet(seen: Sequence[str], landmarks: Landmarks, is_label: bool) -> str:
    """In lower case. Labels are single letters, such as grades, nodes or the files of a board."""
    text = "".join(seen).lower()
    used = set(text)
    singles = "".join(one for one in landmarks.alongside("".join(seen)) if len(one) == 1)
    named = "".join(one for one in landmarks.texts if len(one) == 1 and one.isalpha())
    listed = (
        one.lower() for one in (singles, *landmarks.texts, named) if len(set(one)) == len(one)
    )
    for alphabet in (*listed, *(_SMALL_ALPHABETS if len(used) > 2 and len(text) > 4 else ())):
        if alphabet.isascii() and alphabet.isalpha() and used <= set(alphabet):
            return "".join(sorted(set(alphabet)))
    if is_label and max(used) <= "h":
        return string.ascii_lowercase[: ord(max(*used, "f")) - ord("a") + 1]
    # Capitals are seldom words: one that repeats is likely to come from a short list.
    evidence = 1.5 if "".join(seen).isupper() else 3
    if 1 < len(used) <= 5 and len("".join(set(seen))) >= evidence * len(used):
        return "".join(sorted(used))
    return string.ascii_lowercase
