"""What a statement says outside its examples."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

_FENCE = r"(?ms)^[ \t>]*(```|~~~).*?(^[ \t>]*\1|\Z)"
_LEAST_WORDS = 6
_NUMBER = r"\d+(?:[.,]\d+)?"
_UP_TO = (
    r"(?:\b(?:tot|t/m|to|through|op|out of|hoogstens|maximaal|max\.?|at most|en met|tussen \S+ en"
    r"|between \S+ and|(?:up to|tot en met|t/m) [a-z]+)|\d ?(?:-|–|\.\.+)|≤|<=) ?[`\"']*"
)
_TO = r"`? (?:tot en met|tot|t/m|up to|to|through) `?|[-–]|(?: ?(?:<=|≤) ?[a-z_]+)+ ?(?:<=|≤) ?"
_RANGE = rf"(?i)(?<![\w.-])({_NUMBER})(?:{_TO})({_NUMBER})"
_SERIES = r"\b\d+`?(?:, `?\d+`?)*,? (?:of|or) `?\d+|\b\d+(?:, \d+)+,? (?:en|and) \d+"
_WORDS_IN_SERIES = r"\b\w+(?:, \w+)+,? (?:of|or|en|and) \w+"
_PRECISION = r"(?i)\w+(?= decimaa?l| (cijfers?|plaatsen) (na|achter) de komma)"
"""Its number says how an answer is written, and is no limit."""
_AT_LEAST = r"minstens|minimaal|ten minste|at least"
_NEGATION = r"\b(niet|geen|nooit|zonder|no|not|non|never|cannot|without)\b"
_EMPTY = {'""': "string|tekst|text", "[]": "lijst|list", "{}": "dict"}
_CONDITION = r"\b(dan|als|indien|voor|bij|zonder|anders|geen|if|when|for|otherwise|no|without)\b"
_QUOTED = r"[`\"'“‘]+([^`\"'“”‘’\n]{1,20})[`\"'”’]+"
_NUMERALS = (
    "twee drie vier vijf zes zeven acht negen tien elf twaalf",
    "two three four five six seven eight nine ten eleven twelve",
)


class Range(NamedTuple):
    low: float
    high: float
    subject: str
    """The words just before it."""


class Prose:
    """`told` is all that students get: the statement with its examples, and the stub."""

    def __init__(self, statement: str, told: str) -> None:
        self._told = told.casefold()
        text = re.sub(r"(?m)^#.*|\*\*|__", "", re.sub(_FENCE, "\n", statement))
        self._text = text = re.sub(r"(?<=\d)[ .\u00a0\u202f](?=\d{3}\b)", "", text)
        self._sentences = [
            " ".join(part.lower().split()) for part in re.split(r"(?<=[.!?])\s+|\n\s*[\n*-]", text)
        ]
        self.is_silent = len(text.split()) < _LEAST_WORDS
        """Whether it leaves all to the examples."""
        text = re.sub(_PRECISION, "", text)
        self.numbers = sorted(set(_numbers_in(re.sub(r"\d+:\d\d", "", text))))
        self.limits = _limits_in(text)
        """The numbers that end a range, as in "from 1 to 6"."""
        self.ranges = list(map(_range, re.finditer(_RANGE, text)))
        self.least_counts = self.numbers_after(_AT_LEAST)
        self.floors = self.numbers_after(f"{_AT_LEAST}|tussen|between|≥|>=")
        self.series = [list(map(int, re.findall(r"\d+", row))) for row in re.findall(_SERIES, text)]
        """Whole numbers that it lists together, as in "30, 50 or 70"."""
        rows = re.findall(_WORDS_IN_SERIES, text)
        self.series_of_words = [re.split(r",? (?:of|or|en|and) |, ", row) for row in rows]
        self.quoted: list[str] = re.findall(_QUOTED, text)

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._text, re.IGNORECASE))

    def having(self, pattern: str) -> list[str]:
        return [sentence for sentence in self._sentences if re.search(pattern, sentence, re.DOTALL)]

    def affirming(self, pattern: str) -> list[tuple[str, str]]:
        """Each clause that has this and does not deny it, with its sentence."""
        return [
            (clause, sentence)
            for sentence in self._sentences
            for clause in re.split(r"[;:()]|, | (?:en|and) (?=`[a-z])", sentence)
            if re.search(pattern, clause) and not re.search(_NEGATION, re.sub(pattern, "", clause))
        ]

    def numbers_after(self, pattern: str) -> list[float]:
        """In digits or in words."""
        following = re.findall(rf"(?i)(?:{pattern}) `?(\w+)", self._text)
        return [number for word in following for number in _numbers_in(word)]

    def limits_beside(self, is_about: Callable[[str], bool]) -> list[float] | None:
        """Those in the sentences that are about something. None if no sentence is."""
        sentences = [re.sub(_PRECISION, "", text) for text in self._sentences if is_about(text)]
        return _limits_in("\n".join(sentences)) if sentences else None

    def tells(self, text: str) -> bool:
        """Whether a student can know these words."""
        return all(word in self._told for word in re.findall(r"[^\W\d_]{2,}", text.casefold()))

    def gives_for_a_case(self, constant: str) -> bool:
        """Whether it names this answer with a condition, as in "0 if there are none"."""
        word = rf"(?<![\w.-]){re.escape(constant.lower())}(?!\w|[.,]\d)"
        word += rf"|(lege|empty) ({_EMPTY[constant]})" if constant in _EMPTY else ""
        return any(
            re.search(word, sentence) and re.search(_CONDITION, sentence)
            for sentence in self._sentences
        )

    def enumerations(self) -> Iterable[list[str]]:
        """Quoted texts that it lists together, and letters as in "(y/n)"."""
        for found in re.finditer(rf"{_QUOTED}((, | of | or |, or |/){_QUOTED})+", self._text):
            yield re.findall(_QUOTED, found[0])
        for letters in re.findall(r"\((\w+(?:/\w+)+)\)", self._told):
            yield letters.split("/")


def _range(found: re.Match[str]) -> Range:
    before = re.sub(r"\([^()]*$", "", found.string[: found.start()].lower())
    subject = re.split(r"[.,;:)\n]|\b(?:en|and)\b", before)[-1]
    return Range(_number(found[1]), _number(found[2]), subject)


def _limits_in(text: str) -> list[float]:
    return sorted(map(_number, re.findall(f"(?i){_UP_TO}[a-z]?({_NUMBER})", text)))


def _number(text: str) -> float:
    return int(text) if text.isdigit() else float(text.replace(",", "."))


def _numbers_in(text: str) -> Iterable[float]:
    yield from map(_number, re.findall(rf"(?<![A-Z\d]){_NUMBER}", text))
    words = set(re.findall(r"\w+", text.lower()))
    for numerals in _NUMERALS:
        yield from (number for number, word in enumerate(numerals.split(), 2) if word in words)
