"""The order in which the tokens of a text, or of a list, may follow each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.search.inputs.chance import Chance
from grader.search.inputs.landmarks import Landmarks
from grader.search.inputs.shapes import tokens

BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_PLAIN = {tokens.LOWER, tokens.UPPER, tokens.CAPITALISED, tokens.DIGITS, tokens.OPERATOR, " "}
_EDGE = ""
"""The class before the first and after the last."""
_TRIES = 12
_USUAL_LONGEST, _LONGER = 9, 4


def is_balanced(signs: Sequence[object]) -> bool:
    waiting: list[str] = []
    for sign in signs:
        if isinstance(sign, str) and sign in BRACKETS:
            waiting.append(BRACKETS[sign])
        elif sign in BRACKETS.values() and (not waiting or waiting.pop() != sign):
            return False
    return not waiting


class Chain:
    """Sequences of classes in which each follows the `memory` before it, as in some example."""

    def __init__(self, examples: Sequence[Sequence[str]], memory: int) -> None:
        self._examples, self._memory = examples, memory
        self._longest = max(_USUAL_LONGEST, *(len(one) + _LONGER for one in examples))
        self._balanced = all(map(is_balanced, examples))
        counts = [Counter(one) for one in examples]
        # A sign that each has equally often, such as the @ of an address, keeps that count.
        self._counted = {
            sign: count
            for sign, count in counts[0].items()
            if len(sign) == 1 and sign != " " and all(one[sign] == count for one in counts)
            if not (self._balanced and sign in "()")
        }
        self._following: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for example in examples:
            for before, one in self._links(example):
                if one not in self._following[before]:
                    self._following[before].append(one)
        for options in self._following.values():
            options.sort()

    def draw(self, chance: Chance) -> Sequence[str]:
        for _ in range(_TRIES):
            wanted = chance.between(1, min(self._longest, 2 * chance.size))
            drawn = [_EDGE] * self._memory
            while len(drawn) <= self._longest + self._memory:
                options = self._following[tuple(drawn[-self._memory :])]
                if _EDGE in options and (len(options) == 1 or len(drawn) - self._memory >= wanted):
                    break
                drawn.append(chance.pick([one for one in options if one != _EDGE]))
            if self.fits(drawn[self._memory :]):
                return drawn[self._memory :]
        return chance.pick(self._examples)

    def fits(self, classes: Sequence[str]) -> bool:
        return (
            all(one in self._following.get(before, ()) for before, one in self._links(classes))
            and all(classes.count(sign) == count for sign, count in self._counted.items())
            and (not self._balanced or is_balanced(classes))
        )

    def _links(self, classes: Sequence[str]) -> list[tuple[tuple[str, ...], str]]:
        """Each class, after those that come just before it."""
        padded = [*[_EDGE] * self._memory, *classes, _EDGE]
        ends = range(self._memory, len(padded))
        return [(tuple(padded[end - self._memory : end]), padded[end]) for end in ends]


class Layout:
    """Texts that are put together as these are. None of them is empty."""

    def __init__(self, seen: Sequence[str], landmarks: Landmarks) -> None:
        pieces = [tokens.split(one) for one in dict.fromkeys(seen)]
        between = {found for one in seen for found in re.findall(r"[\d)] ?([-+*/]) ?[\d(]", one)}
        self._computes = len(between) > 1 and bool(between & set("+*"))
        # Beside numbers, the reference's own words are units or commands, each with its place.
        has_numbers = any(token.isdigit() for piece in pieces for token in piece)
        is_varied = has_numbers and len({tuple(map(tokens.class_of, one)) for one in pieces}) > 1
        self._keywords = {one for one in landmarks.texts if one.isalpha() and is_varied}
        patterns = [list(map(self._class_of, one)) for one in pieces]
        classes = {one for pattern in patterns for one in pattern}
        is_words = classes <= {tokens.LOWER, tokens.UPPER, tokens.CAPITALISED, " "}
        is_one_sentence = len(patterns) == 1 and is_words and len(patterns[0]) > 1
        is_fixed = patterns.count(patterns[0]) == len(patterns) and not is_one_sentence
        self._pattern = patterns[0] if is_fixed else None
        # Signs have a meaning that we do not know, so more of their surroundings is kept.
        self._chain = Chain(patterns, memory=1 if classes <= _PLAIN else 2)
        pools: dict[int | str, list[str]] = defaultdict(list)
        for piece in pieces:
            for at, token in enumerate(piece):
                pools[at if is_fixed else self._class_of(token)].append(token)
        self._tokens: dict[int | str, tokens.Token] = {}
        """By its index in a fixed pattern, and else by its class."""
        for key, pool in pools.items():
            is_literal = is_fixed and len(pool) > 1 and len(set(pool)) == 1 and pool[0].isalpha()
            kind, in_code = self._class_of(pool[0]), is_fixed and not is_words
            found = tokens.token_for(kind, pool, landmarks, in_code)
            self._tokens[key] = tokens.OneOf(pool) if is_literal else found
        self.is_pattern = is_fixed and (not is_words or max(map(len, seen)) == 1)
        """As opposed to words of any length."""
        self.phrase = _phrase(patterns, is_words, is_fixed, seen)

    def draw(self, chance: Chance) -> str:
        keys = range(len(self._pattern)) if self._pattern else self._chain.draw(chance)
        return "".join(self._tokens[key].draw(chance) for key in keys)

    def vary(self, text: str, chance: Chance) -> str:
        """One token is drawn anew, or has one of its characters changed."""
        if not self.fits(text):
            return self.draw(chance)
        pieces = tokens.split(text)
        at = chance.below(len(pieces))
        old = pieces[at]
        new = self._tokens[at if self._pattern else self._class_of(old)].draw(chance)
        cut = chance.between(0, len(old) - 1)
        pieces[at] = new if chance.one_in(2) else old[:cut] + new[-1] + old[cut + 1 :]
        return "".join(pieces)

    def fits(self, text: str) -> bool:
        pieces = tokens.split(text)
        classes = list(map(self._class_of, pieces))
        if not (classes == self._pattern if self._pattern else self._chain.fits(classes)):
            return False
        keys: Sequence[int | str] = range(len(pieces)) if self._pattern else classes
        return all(self._tokens[key].fits(one) for key, one in zip(keys, pieces, strict=True))

    def _class_of(self, token: str) -> str:
        if token in self._keywords:
            return f"the word {token}"
        is_operator = self._computes and token in tokens.OPERATORS
        return tokens.OPERATOR if is_operator else tokens.class_of(token)


def _phrase(patterns: list[list[str]], is_words: bool, is_fixed: bool, seen: Sequence[str]) -> str:
    like = repr(min(seen, key=lambda one: (len(one) < 3, len(one))))  # Short, but not bare.
    is_one_run = is_fixed and len(patterns[0]) == 1 and len(patterns[0][0]) > 1
    if is_one_run and is_words and max(map(len, seen)) == 1:
        return f"is one letter like {like}"
    if is_one_run:
        return f"is {'a number' if patterns[0] == [tokens.DIGITS] else 'one word'} like {like}"
    if is_fixed:
        return f"has the pattern of {like}"
    if is_words and any(" " in one for one in seen) and not any("  " in one for one in seen):
        return "is words with one space between them"
    return f"stays close to the examples, such as {like}"
