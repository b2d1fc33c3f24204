"""Finds the cases whose answers change when the reference is disturbed a little.

A right program may compute in another order, run on another day or Python, or hold its members in
another kind of set. No grade may hang on a case that tells these apart.
"""

import ast
import re
from collections.abc import Iterator, Sequence

from grader.course.model import Suite
from grader.course.work.submission import Submission
from grader.execution.workers import Workers
from grader.judge.compare import examine
from grader.judge.isolation import open_runner
from grader.judge.outline import Outline
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.requests import Disturbance, Request
from grader.script.steps import Call
from grader.script.values import parts_of
from grader.worker.probes.disturbances import KINDS

# The disturbance is larger than real noise, and adds up where real noise cancels out.
_LEAST_TOLERANCE = 1e-7
_MAX_STOPS = 3
_THOROUGH_NOISE = KINDS["noise"].variants - 1
"""The last variant. It finds floats that are printed in full, and no unfair cases."""
_MAKES_FLOATS = (
    r"/|\*\*|\d\.\d|\de-?\d|\b(float|pow|eval|json|math|statistics|random|numpy|pandas)\b"
)
_READS_CLOCK = r"\b(time|datetime|pandas)\b"
_MAKES_SETS = ("set", "frozenset", "keys", "items")


class Fairness:
    """For one reference, and the cases of one check. Its methods raise WorkerError."""

    def __init__(
        self, suite: Suite, reference: Submission, workers: Workers, request: Request
    ) -> None:
        self._suite, self._reference, self._workers = suite, reference, workers
        self._request = request
        self._text = "\n".join((*reference.sources.values(), suite.given))

    def noisy(self, cases: Sequence[Case]) -> set[Case]:
        """Those that hang on a rounding tie, or on a comparison at a threshold."""
        found: set[Case] = set()
        if self._has_floats(cases):
            for variant in range(_THOROUGH_NOISE):
                left = [case for case in cases if case not in found]
                for case, reply in self._changed(left, Disturbance("noise", variant)):
                    if examine(_lenient(case), reply):
                        found.add(case)
        return found

    def rounds_all_floats(self, cases: Sequence[Case]) -> bool:
        """Whether the reference computes floats, and puts none of them in a text in full."""
        if not self._has_floats(cases):
            return False
        thorough = Disturbance("noise", _THOROUGH_NOISE)
        return not any(
            examine(_lenient(case, floats_in_text=False), reply)
            and not examine(_lenient(case), reply)
            for case, reply in self._changed(cases, thorough)
        )

    def hanging_on_clock(self, cases: Sequence[Case]) -> list[Case]:
        return self._failing(cases, "clock") if re.search(_READS_CLOCK, self._text) else []

    def hanging_on_set_order(self, cases: Sequence[Case]) -> list[Case]:
        makes_sets = any(
            isinstance(node, ast.Set | ast.SetComp)
            or (getattr(node, "id", None) or getattr(node, "attr", None)) in _MAKES_SETS
            for node in ast.walk(Outline(self._text).tree)
        )
        is_given_sets = any(isinstance(one, set | frozenset) for one in _arguments(cases))
        return self._failing(cases, "set order") if makes_sets or is_given_sets else []

    def with_open_wording(self, cases: Sequence[Case]) -> dict[Case, Case | None]:
        """For each case that holds the words of a built-in exception, one that takes any words.

        None where the reference works on those words, so that they cannot be left open.
        """
        found: dict[Case, Case | None] = {}
        for case, reply in self._changed(cases, Disturbance("wording")):
            marked = case._replace(answers=reply)
            if examine(case, reply):
                has_stopped = reply.startswith(wire.LAST)
                is_only_marked = not has_stopped and not examine(marked, case.answers)
                found[case] = marked if is_only_marked else None
        return found

    def _has_floats(self, cases: Sequence[Case]) -> bool:
        return bool(re.search(_MAKES_FLOATS, self._text)) or any(
            re.search(r"\d\.\d|\de-\d", repr(case.steps)) for case in cases
        )

    def _failing(self, cases: Sequence[Case], kind: str) -> list[Case]:
        """The cases that some variant of this disturbance makes the reference fail."""
        failing = {
            case
            for variant in range(KINDS[kind].variants)
            for case, reply in self._changed(cases, Disturbance(kind, variant))
            if examine(_lenient(case), reply)
        }
        return [case for case in cases if case in failing]

    def _changed(
        self, cases: Sequence[Case], disturbance: Disturbance
    ) -> Iterator[tuple[Case, bytes]]:
        """The cases to which the disturbed reference replies otherwise, with that reply."""
        disturber = KINDS[disturbance.kind]()
        disturber.visit(Outline(self._text).tree)
        if not disturber.sites or not cases:
            return
        with open_runner(self._suite, self._reference, self._workers, disturbance) as runner:
            for _ in range(_MAX_STOPS):
                replies = list(runner.run([case.script for case in cases], self._request))
                pairs = zip(cases, replies, strict=False)
                yield from (pair for pair in pairs if pair[0].answers != pair[1])
                if not (cases := cases[len(replies) :]):
                    break


def _lenient(case: Case, floats_in_text: bool = True) -> Case:
    standard = case.standard or Standard()
    tolerance = max(standard.tolerance, _LEAST_TOLERANCE)
    return case._replace(how=standard._replace(tolerance=tolerance, floats_in_text=floats_in_text))


def _arguments(cases: Sequence[Case]) -> Iterator[object]:
    calls = (step for case in cases for step in case.steps if isinstance(step, Call))
    return (part for call in calls for part in parts_of(list(call.arguments)))
