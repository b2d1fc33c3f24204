"""Strings: in a known format, or else put together as the examples are."""

from collections.abc import Sequence

from grader.search.inputs.chance import ALWAYS, Assumed, Chance
from grader.search.inputs.positions import Position
from grader.search.inputs.reading import Reading, Shape, Test
from grader.search.inputs.shapes.formats import formats_among
from grader.search.inputs.shapes.layouts import BRACKETS, Layout, is_balanced

_EMPTY_ONE_IN = 12
_OTHER_SIGNS = {"capitals": "AZ", "small letters": "az", "digits": "07"}
_TESTS = {"capitals": str.isupper, "small letters": str.islower, "digits": str.isdigit}


class Texts(Shape):
    def __init__(self, seen: Sequence[str], position: Position, reading: Reading) -> None:
        def assume(
            phrase: str,
            test: Test,
        ) -> Assumed:
            words = f"{position.words} {phrase}"
            return reading.assume(position.path, words, test, seen=seen)

        filled = [one for one in seen if one] or ["abc", "hello"]
        self._layout = layout = Layout(filled, reading.landmarks)
        self._formats = formats_among(filled, reading.landmarks)
        shared = next((one for one in self._formats if all(map(one.fits, filled))), None)
        self._format = shared
        # Nobody would take an empty string for a letter or a date.
        is_implied = all(seen) and layout.is_pattern
        self._filled = ALWAYS if is_implied else assume("is not empty", bool)
        signs = set("".join(filled))
        self._without: dict[str, Assumed] = {}
        """By the class of characters that the examples lack."""
        if shared:
            self._formed = assume(shared.phrase, lambda text: not text or shared.fits(text))
        else:
            self._formed = assume(layout.phrase, lambda text: not text or self._fits(text))
            # A sentence can take in another class of characters, and still be laid out the same.
            if " " in signs and all(one.isalpha() or one in " .,!?'" for one in signs):
                for kind, test in _TESTS.items():
                    if not any(map(test, signs)):
                        self._without[kind] = assume(f"has no {kind}", _lacks(test))
        reading.spellings += filter(None, [self._formed])
        length = len(filled[0])
        is_code = not (shared or layout.is_pattern or "".join(signs).replace(" ", "").isalpha())
        if is_code and len(set(filled)) > 1 and all(len(one) == length for one in filled):
            assume(f"has {length} characters", lambda text: len(text) in (0, length))
        if signs & set(BRACKETS):
            assume("has balanced brackets", is_balanced)
        self._filler = min(filled, key=len)

    def draw(self, chance: Chance) -> str:
        if not chance.keeps(self._filled) and chance.one_in(_EMPTY_ONE_IN):
            return ""
        if self._format or (self._formats and chance.one_in(2)):
            text = (self._format or self._formats[0]).draw(chance)
        else:
            text = self._layout.draw(chance)
        return self._loosened(text, chance) if text else text

    def vary(self, value: str, chance: Chance) -> str:
        if self._format or not value:
            return self.draw(chance)
        return self._loosened(self._layout.vary(value, chance), chance)

    def resized(self, value: str, length: int, chance: Chance) -> str:
        while len(value) < length:
            value += self.draw(chance) or self._filler
        return value[:length]

    def _fits(self, text: str) -> bool:
        """But for the characters that an assumption of their own keeps out."""
        tests = [_TESTS[kind] for kind in self._without]
        text = "".join(sign for sign in text if not any(test(sign) for test in tests))
        return self._layout.fits(text) or any(one.fits(text) for one in self._formats)

    def _loosened(self, text: str, chance: Chance) -> str:
        """With a slip of each kind that no assumption forbids, now and then."""
        if not chance.keeps(self._formed) and chance.one_in(3):
            at = chance.below(len(text))
            slips = ("", text[at] * 2, text[at] + chance.pick(text), chance.pick(",.!-9xX "))
            text = text[:at] + chance.pick(slips) + text[at + 1 :] or text
        for kind, assumption in self._without.items():
            if not chance.keeps(assumption) and chance.one_in(3):
                at = chance.between(0, len(text))
                text = text[:at] + chance.pick(_OTHER_SIGNS[kind]) + text[at:]
        return text


def _lacks(test: Test) -> Test:
    return lambda text: not any(map(test, text))
