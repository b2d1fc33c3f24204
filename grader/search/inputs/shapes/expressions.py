"""Calculations as tokens: `[3, 4, "+"]`, or `"3 4 +"`."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from grader.search.inputs.chance import Chance
from grader.search.inputs.positions import Position
from grader.search.inputs.reading import Reading, Shape
from grader.search.inputs.shapes.layouts import Chain
from grader.search.inputs.shapes.tokens import OPERATOR, OPERATORS

_OPERAND = "operand"
_NOTATIONS = {1: "in postfix notation", -1: "in prefix notation"}
"""By the step of a slice: prefix notation, read backwards, has the classes of postfix."""
_MOST_OPERATORS = 4


def _tokens_of(value: Any) -> list[Any]:
    return value.split(" ") if type(value) is str else list(value)


def operands_in(seen: Sequence[Any]) -> list[Any]:
    """Empty unless these are calculations."""
    every = [token for one in seen for token in _tokens_of(one)]
    operands = [token for token in every if _class_of(token) == _OPERAND]
    are_numbers = all(str(one).lstrip("-").replace(".", "").isdigit() for one in operands)
    are_letters = all(type(one) is str and len(one) == 1 and one.isalnum() for one in operands)
    has_operator = any(_class_of(token) == OPERATOR for token in every)
    return operands if has_operator and all(seen) and (are_numbers or are_letters) else []


class Expressions(Shape):
    def __init__(
        self, seen: Sequence[Any], position: Position, reading: Reading, operands: Shape
    ) -> None:
        self._type, self._operands = type(seen[0]), operands
        used = {token for one in seen for token in _tokens_of(one) if token in OPERATORS}
        self._operators = sorted(
            used.union(reading.landmarks.alongside(used)).intersection(OPERATORS)
        )
        patterns = [_classes(one) for one in seen]
        self._chain = Chain(patterns, memory=1)
        ways = (way for way in _NOTATIONS if all(_is_postfix(one[::way]) for one in patterns))
        self._direction = next(ways, None)
        notation = _NOTATIONS[self._direction] if self._direction else "like the examples"
        words = f"{position.words} is a whole calculation {notation}"
        self._whole = reading.assume(position.path, words, self._fits, seen=seen)

    def draw(self, chance: Chance) -> Any:
        if self._direction:
            classes = _postfix(chance.length(1, _MOST_OPERATORS), chance)[:: self._direction]
        else:
            classes = list(self._chain.draw(chance))
        if not chance.keeps(self._whole) and chance.one_in(3):
            del classes[chance.below(len(classes))]
        drawn = [self._token(one, chance) for one in classes]
        return " ".join(drawn) if self._type is str else self._type(drawn)

    def _token(self, kind: str, chance: Chance) -> Any:
        if kind == _OPERAND:
            return self._operands.draw(chance)
        return chance.pick(self._operators) if kind == OPERATOR else kind

    def _fits(self, value: Any) -> bool:
        if self._direction:
            return _is_postfix(_classes(value)[:: self._direction])
        return self._chain.fits(_classes(value))


def _class_of(token: Any) -> str:
    if token in OPERATORS:
        return OPERATOR
    return token if token in ("(", ")") else _OPERAND


def _classes(value: Any) -> list[str]:
    return list(map(_class_of, _tokens_of(value)))


def _is_postfix(classes: Sequence[str]) -> bool:
    heights = list(accumulate(1 if one == _OPERAND else -1 for one in classes))
    return "(" not in classes and heights[-1:] == [1] and min(heights) > 0


def _postfix(operators: int, chance: Chance) -> list[str]:
    if not operators:
        return [_OPERAND]
    right = chance.between(0, operators - 1)
    return [*_postfix(operators - 1 - right, chance), *_postfix(right, chance), OPERATOR]
