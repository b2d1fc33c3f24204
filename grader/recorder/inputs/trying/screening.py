"""Whether the reference answers an input in a way that the examples or the statement show."""

import ast
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from grader.course.work.submission import Submission
from grader.judge.outline import Outline
from grader.recorder.drawings import has_collapsed
from grader.recorder.inputs.forms.base import Move, Played
from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.space.positions import Template
from grader.script.observations import Observation, Place, Raised
from grader.script.steps import Run

_DEEPEST_KIND = 2
_LARGE_ANSWER = 100_000

Kinds = set[tuple[int, str]]
"""The types in an answer, each with its depth."""


class Screening:
    """Where the reference raises or answers with something new, the statement is silent."""

    def __init__(
        self,
        examples: Sequence[Played],
        measured: Submission,
        prose: Prose,
        raises: Collection[str],
    ) -> None:
        self._prose, self._declared_raises = prose, raises
        outline = Outline.of(measured)
        shown = [seen for example in examples for seen in example.shown]
        self._own_raises = {
            Place(node.lineno, getattr(node, "file", ""))
            for node in ast.walk(outline.tree)
            if isinstance(node, ast.Raise | ast.Assert)
        }
        self._shown_raises = {
            (seen.raised.kind, seen.raised.place) for seen in shown if seen.raised
        }
        self._drawn = [seen for seen in shown if seen.figures]
        self._statuses = {seen.status for seen in shown}
        self._reads_to_the_end = any(seen.ran_out_of_input for seen in shown)
        self._always_prints = all(example.shown[-1].out for example in examples)
        numbers = (abs(seen.value) for seen in shown if type(seen.value) is int)
        self._largest = max(_LARGE_ANSWER, 2 * max(numbers, default=0))
        self._kinds: dict[str, Kinds] = defaultdict(set)
        for _, moves, observed in examples:
            for move, seen in zip(moves, observed, strict=False):
                if not seen.raised:
                    self._kinds[move.topic] |= set(_kinds_in(seen.value))
        self._may_give_none = prose.has(r"\bNone\b")

    def allow_none(self) -> None:
        self._may_give_none = True

    def usual_part(self, played: Played) -> Played | None:
        """A story is cut short where it goes wrong."""
        values, moves, shown = played
        pairs = enumerate(zip(moves, shown, strict=True))
        end = next((at for at, pair in pairs if not self._is_usual(*pair, played)), len(moves))
        if end == len(moves) or (end and moves[end - 1].may_end):
            return Played(values, moves[:end], shown[:end])
        return None

    def _is_usual(self, move: Move, seen: Observation, played: Played) -> bool:
        if seen.forbidden or seen.passed_over or seen.status not in self._statuses:
            return False
        if has_collapsed(seen, self._drawn):
            return False
        if seen.raised:
            return self._is_meant(seen.raised)
        if isinstance(move.step, Run):
            is_complete = self._reads_to_the_end or not seen.ran_out_of_input
            is_odd = re.search(r"\b(inf|nan|None)\b|\dj\)", seen.out) and not self._may_give_none
            return is_complete and not is_odd and bool(seen.out or not self._always_prints)
        # An answer that grows so fast may take a right program that counts up to it too long.
        is_large = type(seen.value) is int and abs(seen.value) > self._largest
        if seen.exit or (is_large and _are_whole_numbers(played.values)):
            return False
        if seen.value is None and self._may_give_none:
            return True
        if type(seen.value) is str and seen.value in self._prose.quoted:
            return True
        known = self._kinds.get(move.topic, set())
        depths = {depth for depth, _ in known}
        return all((at, kind) in known or at not in depths for at, kind in _kinds_in(seen.value))

    def _is_meant(self, raised: Raised) -> bool:
        if raised.place and set(self._declared_raises).intersection(raised.kinds):
            return True
        is_told = raised.place in self._own_raises and self._prose.tells(raised.kind)
        return is_told or (raised.kind, raised.place) in self._shown_raises


def _are_whole_numbers(values: Sequence[Any]) -> bool:
    """An empty template holds no input: it is a look, or an argument that is left out."""
    return all(type(value) is int or (type(value) is Template and not value) for value in values)


def _kinds_in(value: Any, depth: int = 0) -> Iterator[tuple[int, str]]:
    """Below the third level, a deeper nesting is nothing new."""
    is_odd = type(value) is float and not math.isfinite(value)
    yield depth, "not finite" if is_odd else "int" if type(value) is float else type(value).__name__
    if isinstance(value, list | tuple | set | frozenset | dict) and depth < _DEEPEST_KIND:
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _kinds_in(part, depth + 1)
