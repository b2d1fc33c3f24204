"""How a text is put together from runs of letters, runs of digits and single signs."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.containers import Choice
from grader.recorder.inputs.space.guesses import Reading, ValueShape
from grader.recorder.inputs.space.positions import Position
from grader.recorder.inputs.space.tokens import Digits, Letters

_WORD, _DIGITS, _EDGE = "word", "digits", ""
_IN_A_SENTENCE = {_WORD, _DIGITS, " ", *".,!?'-:;"}
_TRIES, _LONGEST, _LONGER = 12, 11, 4
_MOST_NAMES, _RECURRING = 3, 3

Token = Digits | Letters | Choice


def split(text: str) -> list[str]:
    return re.findall(r"[0-9]+|[^\W\d_]+|.", text, re.DOTALL)


class Layout(ValueShape):
    """Texts in which each kind of token follows the ones before it as in some example."""

    def __init__(self, seen: Sequence[str], position: Position, reading: Reading) -> None:
        self._landmarks = landmarks = reading.landmarks
        pieces = [split(text) for text in dict.fromkeys(seen)]
        self._commands = _commands(pieces, reading) if position.repeats else set()
        self._has_keywords = any(token.isdigit() for piece in pieces for token in piece)
        self._has_units = len(set(map(len, pieces))) > 1
        """Whether each listed word has a place of its own, as in `1h30m`."""
        patterns = [list(map(self._kind_of, piece)) for piece in pieces]
        kinds = {kind for pattern in patterns for kind in pattern}
        is_alike = patterns.count(patterns[0]) == len(patterns)
        words = sum(pattern.count(_WORD) for pattern in patterns)
        is_wordy = words > sum(pattern.count(_DIGITS) for pattern in patterns) * 2
        self.is_free = kinds == {_WORD} or (kinds <= _IN_A_SENTENCE and " " in kinds and is_wordy)
        self.is_free &= not self._commands
        """Whether it is words or a sentence, in which the order of the tokens means nothing."""
        self.has_fields = is_alike and patterns[0].count(_DIGITS) > 1 and not self.is_free
        """Whether it is a few numbers with signs between them, whose lengths mean nothing."""
        is_name = kinds <= {_WORD, " "} and patterns[0].count(_WORD) <= _MOST_NAMES
        has_parts = is_name and len(patterns) > (2 if landmarks.loops else 1)
        self._pattern = patterns[0] if is_alike and (has_parts or not self.is_free) else None
        self._patterns = patterns
        self._longest = max(_LONGEST, *(len(pattern) + _LONGER for pattern in patterns))
        counts = list(map(Counter, patterns))
        # A sign that each has equally often, such as the @ of an address, keeps that count.
        self._counted = {
            sign: count
            for sign, count in counts[0].items()
            if sign in string.punctuation and not self.is_free
            if all(other[sign] == count for other in counts)
        }
        # Signs have a meaning that we do not know, so more of their surroundings is kept.
        self._memory = 1 if self.is_free or kinds <= {_WORD, _DIGITS, " "} else 2
        following: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for pattern in (*patterns, *(_sentences(seen, kinds) if self.is_free else [])):
            for before, kind in self._links(pattern):
                following[before].add(kind)
        self._following = {before: sorted(options) for before, options in following.items()}
        pools: dict[int | str, list[str]] = defaultdict(list)
        for piece, pattern in zip(pieces, patterns, strict=True):
            for at, (token, kind) in enumerate(zip(piece, pattern, strict=True)):
                pools[at if self._pattern else kind].append(token)
        self._tokens = {key: self._token(pool, reading) for key, pool in pools.items()}
        """By its index in a fixed pattern, and else by its kind."""

    def draw(self, chance: Chance) -> str:
        keys = range(len(self._pattern)) if self._pattern else self._chain(chance)
        return "".join(self._tokens[key].draw(chance) for key in keys)

    def vary(self, value: str, chance: Chance) -> str:
        """One token is drawn anew, or changed a little."""
        if not (slots := self._slots(value)):
            return self.draw(chance)
        pieces, at = split(value), chance.below(len(slots))
        chance.earlier += pieces
        pieces[at] = slots[at].vary(pieces[at], chance)
        return "".join(pieces)

    def smaller(self, value: str) -> Iterator[str]:
        pieces = split(value)
        for at in range(len(pieces) - 1):
            if self._slots(shorter := "".join(pieces[:at] + pieces[at + 2 :])):
                yield shorter
        for at, slot in enumerate(self._slots(value)):
            for token in slot.smaller(pieces[at]):
                yield "".join([*pieces[:at], token, *pieces[at + 1 :]])

    def fits(self, text: str) -> bool:
        slots = self._slots(text)
        return bool(slots) and all(map(lambda slot, token: slot.fits(token), slots, split(text)))

    def fits_but_for_digits(self, text: str) -> bool:
        """A number may have any value, and a code any digits."""
        pairs = zip(slots := self._slots(text), split(text), strict=False)
        return bool(slots) and all(
            slot.takes(token) if isinstance(slot, Digits) else slot.fits(token)
            for slot, token in pairs
        )

    def is_as_shown(self, text: str) -> bool:
        """Whether each number lies between those that the examples have in its place."""
        return all(low <= int(token) <= high for _, token, (low, high) in self._numbers(text))

    def as_shown(self, text: str, chance: Chance) -> str:
        pieces = split(text)
        for at, token, (low, high) in self._numbers(text):
            if not low <= int(token) <= high:
                pieces[at] = str(chance.between(low, high)).zfill(len(token) * (token[0] == "0"))
        return "".join(pieces)

    def _numbers(self, text: str) -> Iterator[tuple[int, str, tuple[int, int]]]:
        for at, (slot, token) in enumerate(zip(self._slots(text), split(text), strict=False)):
            if isinstance(slot, Digits):
                yield at, token, slot.shown

    def with_other_digits(self, text: str, chance: Chance) -> str:
        pieces = split(text)
        numbers = [
            (at, slot) for at, slot in enumerate(self._slots(text)) if isinstance(slot, Digits)
        ]
        if numbers:
            at, slot = chance.pick(numbers)
            pieces[at] = slot.other(pieces[at], chance)
        return "".join(pieces)

    def _slots(self, text: str) -> list[Token]:
        """For each token. Empty where they are not in an order of this layout."""
        kinds = list(map(self._kind_of, split(text)))
        if self._pattern:
            return list(self._tokens.values()) if kinds == self._pattern else []
        return [self._tokens[kind] for kind in kinds] if self._allows(kinds) else []

    def _chain(self, chance: Chance) -> Sequence[str]:
        for _ in range(0 if self._commands else _TRIES):
            wanted = chance.between(1, min(self._longest, 2 * chance.size))
            drawn = [_EDGE] * self._memory
            while len(drawn) <= self._longest + self._memory:
                options = self._following[tuple(drawn[-self._memory :])]
                if _EDGE in options and (len(options) == 1 or len(drawn) - self._memory >= wanted):
                    break
                options = [kind for kind in options if kind != _EDGE]
                drawn.append(" " if " " in options and chance.one_in(2) else chance.pick(options))
            if self._allows(drawn[self._memory :]):
                return drawn[self._memory :]
        return chance.pick(self._patterns)

    def _allows(self, kinds: Sequence[str]) -> bool:
        if self._commands:
            return kinds in self._patterns
        links = self._links(kinds)
        return all(kind in self._following.get(before, ()) for before, kind in links) and all(
            kinds.count(sign) == count for sign, count in self._counted.items()
        )

    def _links(self, kinds: Sequence[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each kind, after those that come just before it."""
        padded = [*[_EDGE] * self._memory, *kinds, _EDGE]
        for end in range(self._memory, len(padded)):
            yield tuple(padded[end - self._memory : end]), padded[end]

    def _kind_of(self, token: str) -> str:
        """Beside numbers, what the reference lists are operators, units or commands."""
        if token.isascii() and token.isdigit():
            return _DIGITS
        if token in self._commands:
            return f"the word {token}"
        listed = self._landmarks.alongside([token]) if self._has_keywords else []
        if len(listed) > 1 and token != " ":
            return (
                f"the word {token}" if token.isalpha() and self._has_units else f"like {listed[0]}"
            )
        return _WORD if token.isalpha() else token

    def _token(self, pool: list[str], reading: Reading) -> Token:
        kind = self._kind_of(pool[0])
        if kind == _DIGITS:
            return Digits(pool, reading, (self._pattern or []).count(_DIGITS) < 2)
        listed = [text for text in self._landmarks.alongside(pool) if split(text) == [text]]
        if kind != _WORD:
            return Choice(sorted({*pool, *(listed if kind.startswith("like") else ())}))
        is_code = self._has_keywords and not self.is_free
        is_literal = self._pattern and len(pool) > 1 and len(set(pool)) == 1
        is_literal = is_literal or (is_code and len(pool) >= _RECURRING * len(set(pool)))
        if is_literal or 2 * len(set(pool).intersection(listed)) >= len(set(pool)) + (not is_code):
            return Choice(sorted({*pool, *filter(str.isalpha, listed)}))
        return Letters(pool, reading, is_code)


def _commands(pieces: Sequence[Sequence[str]], reading: Reading) -> set[str]:
    """The first words, where the reference goes by them: each has its own words after it."""
    firsts = {piece[0] for piece in pieces}
    listed = firsts.intersection(reading.landmarks.alongside(firsts))
    are_words = not any(map(str.isdigit, firsts)) and any(" " in piece[1:2] for piece in pieces)
    return firsts if are_words and len(pieces) > 1 and 2 * len(listed) >= len(firsts) else set()


def _sentences(seen: Sequence[str], kinds: set[str]) -> list[list[str]]:
    """A word or a number may stand anywhere, and so may a space if the examples are untidy."""
    tokens = [kind for kind in (_WORD, _DIGITS) if kind in kinds]
    found = [[_WORD], *([kind, " ", kind] for kind in tokens if " " in kinds)]
    is_untidy = any(" ".join(text.split()) != text for text in seen)
    return found + [[" ", " ", _WORD, " "]] * is_untidy


def is_balanced(signs: Sequence[object]) -> bool:
    closers = dict(pairwise("()[]{}"))
    waiting: list[str] = []
    for sign in signs:
        if sign in ("(", "[", "{"):
            waiting.append(closers[str(sign)])
        elif sign in (")", "]", "}") and (not waiting or waiting.pop() != sign):
            return False
    return not waiting
