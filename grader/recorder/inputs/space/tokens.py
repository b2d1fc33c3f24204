"""A run of digits, and a run of letters."""

import string
from collections.abc import Callable, Iterator, Sequence

from grader.recorder.inputs.space.bounds import round_up
from grader.recorder.inputs.space.chance import FEWEST, Chance
from grader.recorder.inputs.space.guesses import Reading, ValueShape

CASES: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "upper": str.upper,
    "capitalised": str.capitalize,
}
MIXED = "mixed"
_CODE_WIDTH, _LONGEST_WORD, _LONGEST_HINT, _LONG_WORD = 5, 6, 10, 14
_SHOW_THEIR_RANGE = 4
"""So many different numbers come near the largest that can occur."""


def cases_of(word: str) -> set[str]:
    """A single capital has two."""
    return {case for case, spell in CASES.items() if spell(word) == word} or {MIXED}


def in_case(word: str, case: str, chance: Chance) -> str:
    if case in CASES:
        return CASES[case](word)
    at = chance.below(len(word))
    return word[:at].lower() + word[at].upper() + word[at + 1 :].lower()


class Digits(ValueShape):
    """A number, or a code whose digits each stand alone. `is_alone` if no other is in its text."""

    def __init__(self, seen: Sequence[str], reading: Reading, is_alone: bool) -> None:
        widths, most = sorted(set(map(len, seen))), max(map(int, seen))
        self.shown = least, most = min(map(int, seen)), most
        self._padded = any(len(text) > 1 and text[0] == "0" for text in seen)
        is_fixed = len(widths) == 1 and (len(seen) > 1 or self._padded or widths[0] > 2)
        self._widths = (widths[0] if is_fixed else 1, widths[-1])
        self._is_code = widths[-1] >= _CODE_WIDTH
        widest = 10 ** widths[-1] - 1
        marks = [int(mark) for mark in reading.landmarks.numbers if mark <= widest]
        roomy = widest if widths[-1] != 2 else max([round_up(most), *(mark + 1 for mark in marks)])
        roomy = most if len(set(seen)) >= _SHOW_THEIR_RANGE and widths[-1] == 2 else roomy
        stated = (int(limit) for limit in reading.prose.limits if limit >= most)
        self._high = min([roomy, widest, *stated])
        has_zero = self._padded or any(not int(text) for text in seen)
        self._low = 0 if has_zero else 10 ** (self._widths[0] - 1)
        match reading.prose.ranges:
            case [(int(low), int(high), _)] if is_alone and low <= least <= most <= high:
                if not (self._padded or self._is_code):
                    self._low, self._high, self._widths = low, high, (len(f"{low}"), len(f"{high}"))
        near = (str(mark + side).zfill(self._widths[0]) for mark in marks for side in (-1, 0, 1))
        ends = (str(end).zfill(self._widths[0]) for end in (self._low, self._high))
        self._notable = [text for text in (*seen, *near, *ends) if self.fits(text)]

    def draw(self, chance: Chance) -> str:
        if earlier := _earlier(self, chance):
            return earlier
        if chance.one_in(5):
            return chance.pick(self._notable)
        if self._is_code:
            width = chance.between(*self._widths)
            digits = [chance.pick(string.digits[: chance.spread]) for _ in range(width)]
            digits[0] = digits[0] if self._padded else chance.pick(string.digits[1:])
            text = "".join(digits)
        else:
            high = min(self._high, self._low + (chance.spread or self._high))
            text = str(chance.between(self._low, high)).zfill(self._widths[0])
        chance.earlier.append(text)
        return text

    def vary(self, value: str, chance: Chance) -> str:
        at = chance.pick((chance.below(len(value)), len(value) - 1))
        changed = value[:at] + chance.pick(string.digits) + value[at + 1 :]
        return changed if self.fits(changed) and not chance.one_in(4) else self.draw(chance)

    def smaller(self, value: str) -> Iterator[str]:
        return filter(self.fits, [value[:-1]])

    def other(self, value: str, chance: Chance) -> str:
        """Outside its range. A code keeps its width."""
        width = self._widths[0] if self._widths[0] > 1 else chance.between(1, self._widths[1] + 1)
        digits = "".join(chance.pick(string.digits) for _ in range(width))
        zeros = ("0" * width, *[f"0{value[1:]}"] * 2 * (self._widths[0] > 1))
        text = chance.pick((*zeros, "9" * width, digits, digits, str(self._high + 1)))
        return text if self._widths[0] > 1 else str(int(text))

    def takes(self, text: str) -> bool:
        return self._widths[0] <= len(text) <= self._widths[1] + (self._widths[0] == 1)

    def fits(self, text: str) -> bool:
        if not (text.isdecimal() and self._widths[0] <= len(text) <= self._widths[1]):
            return False
        if len(text) > 1 and text[0] == "0" and not self._padded:
            return False
        return self._is_code or self._low <= int(text) <= self._high


class Letters(ValueShape):
    """A word, or with `is_code` a few letters among digits and signs."""

    def __init__(self, seen: Sequence[str], reading: Reading, is_code: bool) -> None:
        lengths, landmarks = sorted(set(map(len, seen))), reading.landmarks
        is_upper = all(map(str.isupper, seen))
        is_fixed = len(lengths) == 1 and (
            lengths == [1] or (is_code and (is_upper or len(set(seen)) > 1))
        )
        most = max(lengths[-1] + 1, _LONGEST_WORD, landmarks.length)
        self._lengths = (lengths[0], lengths[0]) if is_fixed else (1, most)
        stated = (int(limit) for limit in reading.prose.limits if limit >= lengths[-1])
        is_word = not is_code and lengths[-1] > 2
        self._longest = min([_LONG_WORD, *stated]) if is_word else self._lengths[1]
        """Now and then."""
        self._cases = sorted(min(cases_of(word), key="lower upper".find) for word in seen)
        self._alphabet = string.ascii_lowercase
        used = "".join(seen).lower()
        are_labels = lengths == [1] and (
            is_upper or len(seen) > 3
        )  # Grades, or the nodes of a graph.
        if (is_code or are_labels) and max(used) <= "h":
            listed = (text.lower() for text in landmarks.alongside(seen) if len(text) == 1)
            self._alphabet = self._alphabet[: ord(max("c", *used, *listed)) - ord("a") + 1]
        # The reference's own letters, such as its vowels, are where its branches part.
        hints = [text for text in landmarks.texts if text.isalpha() and len(text) <= _LONGEST_HINT]
        self._favoured = sorted({*"".join(hints).lower(), *used}.intersection(self._alphabet))
        self._hints = [text for text in hints if self.fits(text)]
        self._notable = [*seen, *self._hints]

    def draw(self, chance: Chance) -> str:
        if earlier := _earlier(self, chance):
            return in_case(earlier, chance.pick(self._cases), chance)
        if chance.one_in(5):
            word = chance.pick(self._notable)
        else:
            letters = self._letters(chance)
            length = chance.between(*self._lengths)
            if chance.size > _LONG_WORD and chance.one_in(8):
                length = chance.between(length, self._longest)
            word = "".join(chance.pick(letters) for _ in range(length))
            if self._hints and self._lengths[1] > 1 and chance.one_in(4):
                at = chance.pick((0, len(word), chance.below(len(word))))
                word = word[:at] + chance.pick(self._hints) + word[at:]
        chance.earlier.append(word)
        return in_case(word, chance.pick(self._cases), chance)

    def vary(self, value: str, chance: Chance) -> str:
        at, letter = chance.below(len(value)), chance.pick(self._letters(chance))
        middle = chance.pick(("", letter, letter, value[at] + letter, value[at] * 2))
        changed = value[:at] + middle + value[at + 1 :]
        if not self.fits(changed) or chance.one_in(4):
            return self.draw(chance)
        return in_case(changed, min(cases_of(value)), chance)

    def smaller(self, value: str) -> Iterator[str]:
        half = (len(value) + 1) // 2
        shorter = (value[:1], value[:half], value[:-1], value[:1] + value[2:])
        return (text for text in shorter if text != value and self.fits(text))

    def fits(self, text: str) -> bool:
        is_known = len(self._alphabet) == 26 or not text.lower().strip(self._alphabet)
        least, most = self._lengths
        return is_known and least <= len(text) <= most + _LONGEST_HINT * (least < most)

    def _letters(self, chance: Chance) -> Sequence[str]:
        if self._favoured and chance.one_in(3):
            return self._favoured
        start = chance.offset % len(self._alphabet)
        return (self._alphabet[start:] + self._alphabet[:start])[: chance.spread]


def _earlier(token: Digits | Letters, chance: Chance) -> str | None:
    if not chance.one_in(2 if chance.spread == FEWEST else 4):
        return None
    is_own = str.isdecimal if isinstance(token, Digits) else str.isalpha
    texts = [text for text in chance.earlier if type(text) is str and is_own(text)]
    fitting = list(filter(token.fits, texts))
    return chance.pick(fitting) if fitting else None
