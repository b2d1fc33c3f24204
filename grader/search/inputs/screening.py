"""Runs the reference on drawn inputs, and keeps those that it answers as it does the examples."""

import ast
import contextlib
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.execution.runner import Runner
from grader.judge.outline import Outline
from grader.script import wire
from grader.script.case import Case
from grader.script.observations import Observation, Place
from grader.script.requests import Probe, Request
from grader.script.steps import Run, Step
from grader.search.inputs.forms.base import InputForm, Move
from grader.search.inputs.positions import Input, Template

_MAX_STOPS = 10
_LINES_FOR_AN_EXAMPLE = 2_000_000
_MOST_BYTES, _BYTES_A_STEP = 20_000, 200
_DEEPEST_KIND = 2

Kinds = set[tuple[int, str]]
"""The types in an answer, each with its depth."""


class _Bounds(NamedTuple):
    """How far the reference may go for a drawn input."""

    lines: int
    seconds: float
    reply_bytes: int
    number: int


_LEAST_BOUNDS = _Bounds(lines=5000, seconds=0.25, reply_bytes=2000, number=100_000)
_TIMES_THE_EXAMPLES = _Bounds(lines=10, seconds=20, reply_bytes=10, number=2)


class Candidate(NamedTuple):
    values: Input
    moves: list[Move]


class Tried(NamedTuple):
    """A candidate that the reference has answered."""

    values: Input
    steps: list[Step]
    shown: tuple[Observation, ...]
    reached: frozenset[Place]
    """The lines of the reference that ran."""


class Screen:
    """Where the reference raises, runs on or answers with something new, the statement is silent.

    Its methods raise WorkerError.
    """

    def __init__(
        self,
        form: InputForm,
        cases: Sequence[Case],
        outline: Outline,
        runner: Runner,
        request: Request,
    ) -> None:
        self._form, self._runner, self._request = form, runner, request
        self.lines_run = 0
        self._stops = 0
        shown = [seen for case in cases for seen in case.shown]
        raised = [seen.raised for seen in shown if seen.raised]
        self._raises = {one.kind for one in raised}
        self._declared_raises: set[str] = set()
        self._own_raises = own_raises = {
            Place(line, getattr(node, "file", ""))
            for node in ast.walk(outline.tree)
            if isinstance(node, ast.Raise | ast.Assert)
            for line in range(node.lineno, (node.end_lineno or 0) + 1)
        }
        self._raising_lines = own_raises.union(one.place for one in raised if one.place)
        self.refusals = own_raises.intersection(one.place for one in raised)
        """The reference's `raise` statements that an example shows at work."""
        self._statuses = {seen.status for seen in shown}
        self._reads_to_the_end = any(seen.ran_out_of_input for seen in shown)
        self._kinds: dict[str, Kinds] = defaultdict(set)
        self._bounds = self._learn_from_examples(cases)

    @property
    def is_spent(self) -> bool:
        """Whether the reference has been stopped so often that asking on takes too long."""
        return self._stops >= _MAX_STOPS

    @contextlib.contextmanager
    def hurrying(self) -> Iterator[None]:
        """For many inputs: what hangs between two lines, as `9 ** 9 ** 9` does, is soon ended."""
        patient, self._stops = self._runner, 0
        job = patient.job._replace(seconds=min(self._bounds.seconds, patient.job.seconds))
        try:
            with Runner(patient.workers, job, patient.isolates) as self._runner:
                yield
        finally:
            self._runner = patient

    def allow_raising(self, kinds: set[str]) -> None:
        """These exceptions count as answers, whether or not an example shows them."""
        self._declared_raises = kinds
        self.refusals |= self._own_raises if kinds else set()

    def allow_none(self) -> None:
        self._kinds[""] |= set(_kinds_in(None))

    def replies(self, scripts: Sequence[Sequence[Move]]) -> Iterator[bytes]:
        """Fewer than were asked for, once it is spent."""
        return self._replies(scripts, Probe("lines", (str(self._bounds.lines),)))

    def passed(self, candidates: Sequence[Candidate]) -> Iterator[Tried]:
        """A story is cut short where it goes wrong."""
        replies = self.replies([one.moves for one in candidates])
        for (values, moves), reply in zip(candidates, replies, strict=False):
            shown = wire.read_reply(reply)
            self.lines_run += sum(map(_lines_in, shown))
            is_too_long = len(reply) > self._bounds.reply_bytes + _BYTES_A_STEP * len(moves)
            if reply.startswith(wire.LAST) or is_too_long:
                continue
            pairs = enumerate(zip(moves, shown, strict=True))
            end = next((at for at, pair in pairs if not self._is_usual(*pair, values)), len(moves))
            is_past_opening = self._form.is_story and end >= len(values)
            if end == len(moves) or is_past_opening:
                reached = frozenset(
                    Place(line, file)
                    for seen in shown[:end]
                    for file, lines in seen.probed["lines"]["reached"]
                    for line in lines
                )
                plain = tuple(seen._replace(probed={}) for seen in shown[:end])
                yield Tried(values, [move.step for move in moves[:end]], plain, reached)

    def _learn_from_examples(self, cases: Sequence[Case]) -> _Bounds:
        """It also notes the kinds of their answers."""
        scripts = [self._form.moves(example) for example in self._form.examples]
        probes = (Probe("lines", (str(_LINES_FOR_AN_EXAMPLE),)), Probe("seconds"))
        replies = list(self._replies(scripts, *probes))
        shown: list[Observation] = []
        for moves, reply in zip(scripts, replies, strict=False):
            for move, seen in zip(moves, wire.read_reply(reply), strict=False):
                shown.append(seen)
                if not seen.raised:
                    self._kinds[move.topic] |= set(_kinds_in(seen.value))
        lines = max(map(_lines_in, shown))
        seconds = max(seen.probed.get("seconds", 0) for seen in shown)
        number = max((abs(seen.value) for seen in shown if type(seen.value) is int), default=0)
        least, times = _LEAST_BOUNDS, _TIMES_THE_EXAMPLES
        # An example that shows only `len(f(10**6))` is no reason to record such answers in full.
        most_bytes = max(_MOST_BYTES, *(times.reply_bytes * len(case.answers) for case in cases))
        reply_bytes = min(times.reply_bytes * max(map(len, replies)), most_bytes)
        return _Bounds(
            max(least.lines, times.lines * lines),
            max(least.seconds, times.seconds * seconds),
            max(least.reply_bytes, reply_bytes),
            max(least.number, times.number * number),
        )

    def _replies(self, scripts: Sequence[Sequence[Move]], *probes: Probe) -> Iterator[bytes]:
        request = self._request._replace(probes=probes)
        frames = [wire.write_script(move.step for move in moves) for moves in scripts]
        while frames and not self.is_spent:
            replies = list(self._runner.run(frames, request))
            if replies[-1].startswith(wire.LAST):
                self._stops += 1
            yield from replies
            frames = frames[len(replies) :]

    def _is_usual(self, move: Move, seen: Observation, values: Input) -> bool:
        """Whether the step ends, and answers, in a way that some example does."""
        if seen.forbidden or seen.status not in self._statuses:
            return False
        if raised := seen.raised:
            if raised.place and self._declared_raises.intersection(raised.kinds):
                return True
            return raised.kind in self._raises and raised.place in self._raising_lines
        if isinstance(move.step, Run):
            typed = sum(one.typed is not None for one in seen.asked)
            is_complete = self._reads_to_the_end or not seen.ran_out_of_input
            return is_complete and typed == move.step.typed.count("\n") and not _is_odd(seen.out)
        # An answer that grows so fast may take a right program that counts up to it too long.
        is_large = type(seen.value) is int and abs(seen.value) > self._bounds.number
        if seen.exit or (is_large and _are_whole_numbers(values)):
            return False
        known = self._kinds.get(move.topic, set())
        depths = {depth for depth, _ in known}
        return all((at, kind) in known or at not in depths for at, kind in _kinds_in(seen.value))


def _lines_in(seen: Observation) -> int:
    return int(seen.probed.get("lines", {}).get("count", 0))


def _are_whole_numbers(values: Input) -> bool:
    """An empty template holds no input: it is a look, or an argument that is left out."""
    return all(type(one) is int or (type(one) is Template and not one) for one in values)


def _is_odd(printed: str) -> bool:
    """Whether it has a number that is infinite, NaN or complex."""
    return bool(re.search(r"\b(inf|nan)\b|\dj\)", printed))


def _kinds_in(value: Any, depth: int = 0) -> Iterator[tuple[int, str]]:
    """Below the third level, a deeper nesting is nothing new."""
    is_odd = type(value) is float and not math.isfinite(value)
    yield depth, "not finite" if is_odd else type(value).__name__
    if isinstance(value, list | tuple | set | frozenset | dict) and depth < _DEEPEST_KIND:
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _kinds_in(part, depth + 1)
