"""Finds the inputs with a tie, such as two longest words, by putting their items in another order.

A statement seldom says which of two equals wins, and a right program may choose the other.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from grader.judge.compare import examine
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.observations import Observation
from grader.search.inputs.forms.base import InputForm
from grader.search.inputs.positions import Input, with_items
from grader.search.inputs.screening import Screen, Tried

NO_TIES = "there are no ties that the order of the items would decide"

Order = Callable[[list[Any]], list[Any]]
"""Gives the same items in another order."""
Meaning = Callable[[Any, Input], Any]
"""What an answer to an input says, whatever the order."""
_ORDERS: tuple[Order, ...] = (
    lambda items: items[::-1],
    lambda items: sorted(items, key=repr),
    lambda items: sorted(items, key=repr, reverse=True),
)
_ROTATIONS = range(1, 9)
_MOVABLE = (list, tuple, dict, str)


class Ties:
    """It knows of none unless the examples give the same answers in another order."""

    def __init__(
        self, form: InputForm, screen: Screen, examples: Sequence[Tried], how: Standard
    ) -> None:
        self._form, self._screen, self._how = form, screen, how
        self._orders: list[Order] = []
        self._meaning: Meaning = _as_given
        answers = [one.shown[-1].value for one in examples]
        can_move = any(type(value) in _MOVABLE for one in examples for value in one.values)
        if not can_move or form.is_story or how.arguments or bool in map(type, answers):
            return
        meanings: Sequence[Meaning] = [_as_given]
        orders = list(_ORDERS)
        if any(map(_is_pair, answers)):  # Any item may be in a second pair, so each goes first.
            meanings = [_as_given, _in_any_order, _as_items]
            orders += [partial(_rotated, by) for by in _ROTATIONS]
        for meaning in meanings:
            self._meaning = meaning
            steady = [one for one in orders if len(self._steady(examples, one)) == len(examples)]
            if _ORDERS[0] in steady:
                self._orders = steady
                return

    @property
    def are_absent_from_examples(self) -> bool:
        return bool(self._orders)

    def without(self, tried: Sequence[Tried]) -> list[Tried]:
        """Those that have no tie."""
        for order in self._orders:
            tried = self._steady(tried, order)
        return list(tried)

    def _steady(self, tried: Sequence[Tried], order: Order) -> list[Tried]:
        """Those whose answer stays the same when their items are put in this order."""
        inputs = [_reordered(one.values, order) for one in tried]
        replies = self._screen.replies(list(map(self._form.moves, inputs)))
        return [
            one
            for one, values, reply in zip(tried, inputs, replies, strict=False)
            if self._is_same(one, values, wire.read_reply(reply)[-1])
        ]

    def _is_same(self, tried: Tried, values: Input, after: Observation) -> bool:
        before = tried.shown[-1]
        before = before._replace(value=self._meaning(before.value, tried.values))
        after = after._replace(value=self._meaning(after.value, values))
        if not (after.raised or after.stopped) and before.printed == after.printed:
            if repr(before.value) == repr(after.value):
                return True
        case = Case.recorded(tried.steps[-1:], [before], self._how)
        return not examine(case, wire.write_reply([after]))


def _rotated(by: int, items: list[Any]) -> list[Any]:
    return items[by:] + items[:by]


def _is_pair(answer: Any) -> bool:
    return type(answer) in (list, tuple) and list(map(type, answer)) == [int, int]


def _as_given(answer: Any, values: Input) -> Any:
    return answer


def _in_any_order(answer: Any, values: Input) -> Any:
    return sorted(answer) if _is_pair(answer) else answer


def _as_items(answer: Any, values: Input) -> Any:
    """Two indexes move with the items that they point at."""
    items = next((one for one in values if type(one) in (list, tuple)), ())
    if _is_pair(answer) and all(0 <= at < len(items) for at in answer):
        return sorted(repr(items[at]) for at in answer)
    return answer


def _reordered(values: Input, order: Order) -> Input:
    """Lists of one length move together, since their items may belong together."""
    permutations: dict[int, list[int]] = {}

    def moved(items: list[Any]) -> list[Any]:
        if len(items) not in permutations:
            numbered = [(item, at) for at, item in enumerate(items)]
            permutations[len(items)] = [at for _, at in order(numbered)]
        return [items[at] for at in permutations[len(items)]]

    def reordered(value: Any) -> Any:
        if type(value) is dict:
            return dict(moved(list(value.items())))
        if type(value) is str and " " in value:
            return " ".join(moved(value.split(" ")))
        return with_items(value, moved(list(value))) if type(value) in (list, tuple, str) else value

    return tuple(map(reordered, values))
