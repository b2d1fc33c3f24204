"""Strings: what they are made of, and the ways in which one can stray from the examples."""

import re
import string
from collections.abc import Iterator, Sequence
from typing import Any

from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.containers import Choice
from grader.recorder.inputs.space.guesses import Predicate, Reading, Trait, ValueShape
from grader.recorder.inputs.space.layouts import Layout, is_balanced
from grader.recorder.inputs.space.moments import Moments
from grader.recorder.inputs.space.positions import Position
from grader.recorder.inputs.space.tokens import CASES, MIXED, cases_of, in_case

_WORD = re.compile(r"[^\W\d_]+")
_FULL_NAME = r"[A-Z]\w+( \w+){0,3} [A-Z]\w+"
_USUAL_SIGNS, _IN_TEXTS = ".,!?", ".,!?;:'-_@#"
_OTHER_WORD = "xyz"
_MOST_NAMED, _SHORT = 6, 16
_ONE_OF_EACH_SORT = "07bB"


class Texts(ValueShape):
    """`core` draws those that are like the examples."""

    def __init__(
        self,
        seen: Sequence[str],
        position: Position,
        reading: Reading,
        core: Layout | Choice | Moments,
    ) -> None:
        def guess(trait: Trait, test: Predicate, **options: Any) -> str | None:
            return reading.guess(position, trait, test, **options)

        self.core, self._seen = core, seen
        self._takes_strangers = reading.landmarks.tests_characters
        self._is_inspected = self._takes_strangers or reading.landmarks.goes_by_place
        used = set("".join(seen))
        is_open = isinstance(core, Layout) and max(map(len, seen)) != 1
        self._filled = guess(Trait.NOT_EMPTY, bool) if is_open else None
        self._cases = {case for text in seen for word in _WORD.findall(text) for case in _own(word)}
        self._case = None
        self._are_names = all(re.fullmatch(_FULL_NAME, text) for text in seen)
        words = [word for text in seen for word in text.split()]
        self._known = {*words, *reading.landmarks.alongside(words)}
        if self._cases and not self._cases >= {"lower", MIXED}:
            wording = {"lower": "no-capitals", "upper": "only-capitals"}.get(" ".join(self._cases))
            self._case = guess(Trait.CASE, self._has_usual_case, wording=wording)
        self._foreign: dict[str | None, str] = {}
        """By its guess: the characters that no example has."""
        if isinstance(core, Layout) and self._cases and (core.is_free or reading.landmarks.loops):
            told = (*reading.landmarks.texts, *reading.prose.quoted)
            signs = "".join(text for text in told if not re.search(r"\w", text))
            signs = signs if set(signs) & set(_IN_TEXTS) else _USUAL_SIGNS
            signs = "".join(sorted(set(signs) & set(string.punctuation) - used))
            for trait, characters in (
                (Trait.NO_SPACES, "" if position.converter == "split" else " "),
                (Trait.NO_SIGNS, signs),
                (Trait.NO_DIGITS, string.digits),
            ):
                if characters and used.isdisjoint(characters):
                    name = guess(trait, set(characters).isdisjoint, signs=characters)
                    self._foreign[name] = characters
        self._spacing = self._fitting = self._digits = self._parts = None
        self._sign, self._count = "", 0
        """At which the reference splits the text, and how often each example has it."""
        if " " in used and isinstance(core, Layout) and core.is_free:
            self._spacing = guess(Trait.SPACING, lambda text: " ".join(text.split()) == text)
            if self._are_names:
                guess(Trait.SEVERAL, lambda text: len(text.split()) != 1, wording="several-words")
        if isinstance(core, Choice):
            named = ", ".join(map(repr, core.options[:_MOST_NAMED]))
            more = ", ..." if len(core.options) > _MOST_NAMED else ""
            # A list from a file or the statement is whole, so an example outside it shows more.
            listed = reading.landmarks.alongside(seen)
            is_whole = bool(listed) and set(listed).isdisjoint(reading.landmarks.texts)
            is_open = is_whole and not all(map(Choice(listed).fits, seen))
            self._fitting = guess(
                Trait.ONE_OF, core.fits, options=named + more, is_likely=not is_open
            )
        elif not (isinstance(core, Layout) and core.is_free):
            like = repr(min(seen, key=lambda text: (len(text) < 3, len(text))))
            for sign in sorted(used & set(string.punctuation) & reading.landmarks.separators)[:1]:
                if isinstance(core, Layout) and len({text.count(sign) for text in seen}) == 1:
                    self._sign, self._count = sign, seen[0].count(sign)
                    self._parts = guess(
                        Trait.PARTS,
                        lambda text: text == self._first_parts(text),
                        count=self._count + 1,
                        sign=sign,
                    )
            self._fitting = guess(Trait.PATTERN, self._fits, like=like)
            if isinstance(core, Layout) and used.intersection(string.digits):
                like = repr(min((text for text in seen if re.search("[0-9]", text)), key=len))
                self._digits = guess(Trait.DIGITS, self._has_usual_digits, like=like)
                options = {"mend": core.as_shown, "wording": "digits-as-in-examples"}
                guess(Trait.AS_SHOWN, core.is_as_shown, is_likely=False, **options)
            if len(set(seen)) > 1 and len(lengths := set(map(len, seen))) == 1 and is_open:
                guess(
                    Trait.LENGTH,
                    lambda text: len(text) in lengths or not self._has_usual_digits(text),
                    weaker=self._fitting,
                    count=len(seen[0]),
                )
        if used & set("([{"):
            guess(Trait.BALANCED, is_balanced)

    def draw(self, chance: Chance) -> str:
        if not all(self._seen) and chance.one_in(12):
            return ""
        return self._strayed(self.core.draw(chance), chance)

    def vary(self, value: str, chance: Chance) -> str:
        if value and chance.free & {self._case, self._fitting, *self._foreign} and chance.one_in(2):
            return self._strayed(value, chance)
        return self._strayed(self.core.vary(value, chance), chance) if value else self.draw(chance)

    def smaller(self, value: str) -> Iterator[str]:
        yield from self.core.smaller(value)
        if not self._has_usual_case(value):
            yield from (spell(value) for case, spell in CASES.items() if case in self._cases)
        if isinstance(self.core, Layout) and not self.core.fits(value):
            shorter = (value[:at] + value[at + 1 :] for at in range(len(value)))
            yield from (text for text in shorter if text == text.strip())

    def retyped(self, value: str) -> Iterator[str]:
        """With a character of each sort in each place, where the reference may look at that."""
        for at in range(len(value) if self._is_inspected and len(value) <= _SHORT else 0):
            yield from (value[:at] + other + value[at + 1 :] for other in _ONE_OF_EACH_SORT)

    def resized(self, value: str, length: int, chance: Chance) -> str:
        while len(value) < length:
            value += self.core.draw(chance) or _OTHER_WORD
        return value[:length]

    def _has_usual_case(self, text: str) -> bool:
        if isinstance(self.core, Choice) and text in self.core.options:
            return True
        if self._are_names and (words := text.split()):
            small = {word for word in words if word.islower()}  # Only such as `van`, and inside.
            if not small <= self._known or small & {words[0], words[-1]}:
                return False
        return all(cases_of(word) & self._cases for word in _WORD.findall(text))

    def _fits(self, text: str) -> bool:
        """But for the characters that a guess of their own keeps out."""
        if self._parts and (head := self._first_parts(text)) != text:
            start = head.rpartition(self._sign)[0] + self._sign
            parts = text.split(self._sign)[self._count :]
            return all(self._fits(start + part) for part in parts)
        text = text.translate(dict.fromkeys(map(ord, "".join(self._foreign.values()))))
        fits = self.core.fits_but_for_digits if isinstance(self.core, Layout) else self.core.fits
        return not text or text in self._seen or fits(text)

    def _first_parts(self, text: str) -> str:
        return self._sign.join(text.split(self._sign)[: self._count + 1])

    def _has_usual_digits(self, text: str) -> bool:
        if text in self._seen or not isinstance(self.core, Layout):
            return True
        return self.core.fits(text) or not self.core.fits_but_for_digits(text)

    def _strayed(self, text: str, chance: Chance) -> str:
        if not chance.free or not text:
            return text
        if chance.strays(self._filled):
            return ""
        for _ in range(chance.between(1, 2) if chance.strays(self._parts) else 0):
            text += self._sign + self.core.draw(chance).rpartition(self._sign)[2]
        if chance.strays(self._digits) and isinstance(self.core, Layout):
            text = self.core.with_other_digits(text, chance)
        if chance.strays(self._fitting):
            is_choice = isinstance(self.core, Choice)
            text = self._other_choice(text, chance) if is_choice else self._slipped(text, chance)
        if chance.strays(self._case):
            everywhere = chance.pick((*CASES, MIXED, None))
            text = _WORD.sub(
                lambda word: in_case(word[0], everywhere or chance.pick((*CASES, MIXED)), chance),
                text,
            )
        for name, characters in self._foreign.items():
            for _ in range(chance.between(1, 2) * chance.strays(name)):
                text = _with_one_of(characters, text, chance)
        if chance.strays(self._spacing):
            text = chance.pick((text.replace(" ", "  ", 1), f"{text} ", f" {text}"))
        return text

    def _slipped(self, text: str, chance: Chance) -> str:
        """With a character left out, doubled, moved or changed, or with its tokens turned round."""
        at, other = chance.below(len(text)), chance.below(len(text))
        rest = text[:at] + text[at + 1 :]
        stranger = "1" if text[at].isalpha() else "A" if text.isupper() else "a"
        stranger = stranger if self._takes_strangers else text[other]
        slips = (
            rest,
            text[:at] + text[at] + text[at:],
            rest[:other] + text[at] + rest[other:],
            text[:at] + chance.pick((stranger, chance.pick(text))) + text[at + 1 :],
            text[at:] + text[:at],
            text[: at + 1],
            text + text[-1],
        )
        return chance.pick(slips).strip() or text

    def _other_choice(self, text: str, chance: Chance) -> str:
        if any(map(str.isalpha, text)):
            near = [text[: len(text) // 2 + 1], f"{text}s"] if len(text) > len(_OTHER_WORD) else []
            others = [_OTHER_WORD[: len(text)], *near]
            return in_case(chance.pick(others), min(cases_of(text)), chance)
        is_free = text.isdigit() and not self.core.fits("9")
        return chance.pick("789") if is_free else "?"


def _own(word: str) -> set[str]:
    """A single capital may open a word as well."""
    return cases_of(word) - {"capitalised"} or {"capitalised"}


def _with_one_of(characters: str, text: str, chance: Chance) -> str:
    """A space goes inside the text, and anything else after a word."""
    if characters == " ":
        at = chance.between(1, len(text) - 1)
        is_free = at < len(text) and " " not in text[at - 1 : at + 1]
        return f"{text[:at]} {text[at:]}" if is_free else text
    at = chance.pick([word.end() for word in _WORD.finditer(text)] or [len(text)])
    return text[:at] + chance.pick(characters) + text[at:]
