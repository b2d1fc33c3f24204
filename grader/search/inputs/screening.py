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

_EXAMPLE_LINES, _LEAST_LINES, _MORE_LINES = 2_000_000, 5000, 10
_LEAST_REPLY, _MOST_REPLY, _LONGER_REPLY = 2000, 20_000, 10
_LEAST_NUMBER, _LARGER_NUMBER = 100_000, 2
_MAX_STOPS = 10
_LEAST_SECONDS, _MORE_SECONDS = 0.25, 20

Kinds = set[tuple[int, str]]
"""The types in an answer, each with its depth."""


class Tried(NamedTuple):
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
        self._budget, self._is_learning = _EXAMPLE_LINES, True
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
        self._longest, self._largest, most_lines = _LEAST_REPLY, _LEAST_NUMBER, 0
        self._seconds = _LEAST_SECONDS
        scripts = [form.moves(example) for example in form.examples]
        for moves, reply in zip(scripts, self.replies(scripts), strict=False):
            self._longest = max(self._longest, _LONGER_REPLY * len(reply))
            for move, seen in zip(moves, wire.read_reply(reply), strict=False):
                if not seen.raised:
                    self._kinds[move.topic] |= set(_kinds_in(seen.value))
                most_lines = max(most_lines, seen.probed.get("lines", {}).get("count", 0))
                self._seconds = max(self._seconds, _MORE_SECONDS * seen.probed.get("seconds", 0))
                if type(seen.value) is int:
                    self._largest = max(self._largest, _LARGER_NUMBER * abs(seen.value))
        # An example that shows only `len(f(10**6))` is no reason to record such answers in full.
        longest_shown = max((len(case.answers) for case in cases), default=0)
        self._longest = min(self._longest, max(_MOST_REPLY, _LONGER_REPLY * longest_shown))
        self._budget, self._is_learning = max(_LEAST_LINES, _MORE_LINES * most_lines), False

    @property
    def is_spent(self) -> bool:
        """Whether the reference has been stopped so often that asking on takes too long."""
        return self._stops >= _MAX_STOPS

    @contextlib.contextmanager
    def hurrying(self) -> Iterator[None]:
        """For many inputs: what hangs between two lines, as `9 ** 9 ** 9` does, is soon ended."""
        patient, self._stops = self._runner, 0
        job = patient.job._replace(seconds=min(self._seconds, patient.job.seconds))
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
        probes = (Probe("lines", (str(self._budget),)), Probe("seconds"))
        request = self._request._replace(probes=probes if self._is_learning else probes[:1])
        frames = [wire.write_script(move.step for move in moves) for moves in scripts]
        while frames and not self.is_spent:
            replies = list(self._runner.run(frames, request))
            self._stops += replies[-1].startswith(wire.LAST)
            yield from replies
            frames = frames[len(replies) :]

    def passed(self, inputs: Sequence[tuple[Input, list[Move]]]) -> Iterator[Tried]:
        """A story is cut short where it goes wrong."""
        replies = self.replies([moves for _, moves in inputs])
        for (values, moves), reply in zip(inputs, replies, strict=False):
            shown = wire.read_reply(reply)
            traces = [seen.probed.get("lines", {}) for seen in shown]
            self.lines_run += sum(trace.get("count", 0) for trace in traces)
            if reply.startswith(wire.LAST) or len(reply) > self._longest + 200 * len(moves):
                continue
            pairs = enumerate(zip(moves, shown, strict=True))
            end = next((at for at, pair in pairs if not self._is_usual(*pair, values)), len(moves))
            if end == len(moves) or (self._form.is_story and end >= len(values)):
                reached = frozenset(
                    Place(line, file)
                    for trace in traces[:end]
                    for file, lines in trace["reached"]
                    for line in lines
                )
                plain = tuple(seen._replace(probed={}) for seen in shown[:end])
                yield Tried(values, [move.step for move in moves[:end]], plain, reached)

    def _is_usual(self, move: Move, seen: Observation, values: Input) -> bool:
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
        if type(seen.value) is int and abs(seen.value) > self._largest:
            # An empty template holds no input: it is a look, or an argument that is left out.
            if all(type(one) is int or (type(one) is Template and not one) for one in values):
                return False
        known = self._kinds.get(move.topic)
        if known is None:
            return not seen.exit
        depths = {depth for depth, _ in known}
        kinds = _kinds_in(seen.value)
        return not seen.exit and all(one in known or one[0] not in depths for one in kinds)


def _is_odd(printed: str) -> bool:
    return bool(re.search(r"\b(inf|nan)\b|\dj\)", printed))


def _kinds_in(value: Any, depth: int = 0) -> Iterator[tuple[int, str]]:
    """Below the third level, a deeper nesting is nothing new."""
    is_odd = type(value) is float and not math.isfinite(value)
    yield depth, "not finite" if is_odd else type(value).__name__
    if isinstance(value, list | tuple | set | frozenset | dict) and depth < 2:
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _kinds_in(part, depth + 1)
