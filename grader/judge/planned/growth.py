"""Decides whether a program's steps grow clearly faster with its input than the reference's.

Steps are counted, so the verdict is the same on every machine and under any load.
"""

import math
from bisect import bisect_right
from collections.abc import Container, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from grader.course import plans
from grader.course.decoding import decode
from grader.course.diagnosis import Diagnosis
from grader.course.model import Check
from grader.course.visible import clipped
from grader.execution.runner import Runner
from grader.judge.compare import examine
from grader.judge.failure import Exhibit, Failure, Mismatch
from grader.judge.planned.probing import Probing
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.observations import Observation, Place
from grader.script.requests import Probe, Request
from grader.script.steps import Run, Step, source_of
from grader.script.values import show
from grader.words import Phrase

EFFORT = 5_000_000
"""For all runs of one program together: about a second."""

_STEPS = "steps"
_SPAN, _SLACK = 64, 1.5
"""Over so many times the size, a program may fall behind by a logarithm, and by this factor."""
_LAST_SPAN, _LAST_SLACK = 16, 2
"""It must still be falling behind at the end: it may do small inputs in another way."""
_HOPELESS = 3
"""One that falls behind by this factor twice in a row is not tried on larger inputs."""
_FEWEST_STEPS, _STEPS_TO_RECURSE = 4, 300
_AHEAD = 0.5
"""A program that takes less than this share of the reference's steps may have been lucky."""
_PLAINLY_MORE, _BEYOND_A_CONSTANT = 20, 100
_ROWS_SHOWN = 4


class Rung(NamedTuple):
    """The inputs of one size."""

    size: int
    steps: int
    """The most that the reference takes for one."""
    cases: Sequence[tuple[str, str, str]]
    """For each: its order, its script, and the answers if no others are right."""


class Count(NamedTuple):
    """Of one run."""

    steps: int
    is_over: bool
    """Whether the effort ran out, which a program may have caught."""
    place: Place | None
    reply: bytes
    observed: tuple[Observation, ...]

    def raised(self, kind: str) -> bool:
        return any(seen.raised and seen.raised.kind == kind for seen in self.observed)


class Counter(Probing):
    """All its runs together may take so much `effort`.

    What the program is given counts as its own code: `given`, and the exercise's modules.
    """

    def __init__(self, runner: Runner, request: Request, effort: int, given: str) -> None:
        job, request = runner.job, request._replace(probes=(Probe(_STEPS, (str(effort),)),))
        modules = {name: decode(text)[0] for name, text in job.files if name.endswith(".py")}
        super().__init__(runner, request, sources=job.sources | modules, given=given)
        self._left = effort

    def count(self, script: bytes) -> Count:
        observed = wire.read_reply(reply := self.run(script))
        steps, efforts, places = zip(*map(_spent, observed), strict=True)
        self._left -= sum(efforts)
        return Count(sum(steps), self._left < 0, places[steps.index(max(steps))], reply, observed)


def first_failure(check: Check, runner: Runner) -> Failure | None:
    fields, rows = plans.unpacked(check.plan)
    standard = Standard(**fields)._replace(questions=())  # Their words count in other checks.
    rungs = [Rung(*row) for row in rows]
    climb = _Climb(standard)
    with Counter(runner, check.request, EFFORT, runner.job.given) as counter:
        for rung in rungs:
            if failure := climb.take(rung, counter):
                return failure
            if (climb.is_cut or rung is rungs[-1] or climb.is_hopeless) and climb.is_too_far:
                return climb.complaint(runner.job.sources)
            if climb.is_cut:
                break
    if climb.is_cut and rung is not rungs[-1] and climb.growth < climb.worst[0].steps:
        # What it does whatever the size has used up the effort, so one large input must tell.
        top = rungs[-1]._replace(cases=climb.hardest_first(rungs[-1])[:1])
        with Counter(runner, check.request, EFFORT, runner.job.given) as counter:
            if failure := climb.take(top, counter):
                return failure
        if climb.worst[-1].is_over or climb.growth > _BEYOND_A_CONSTANT * top.steps:
            return climb.complaint(runner.job.sources)
    return None


class _Climb:
    """A program's way up through the sizes."""

    def __init__(self, standard: Standard) -> None:
        self.worst: list[Count] = []
        """For each size so far."""
        self.is_cut = False
        """Whether the last size was not finished, so that its count is too low."""
        self._standard, self._rungs = standard, list[Rung]()
        self._last: dict[str, int] = {}
        self._worst_order = ""

    def hardest_first(self, rung: Rung) -> list[tuple[str, str, str]]:
        """The effort may not do for all."""
        return sorted(rung.cases, key=lambda case: -self._last.get(case[0], 0))

    def take(self, rung: Rung, counter: Counter) -> Failure | None:
        """The failure is that of a wrong answer."""
        counts: dict[str, Count] = {}
        for order, script, answers in self.hardest_first(rung):
            count = counts[order] = counter.count(script.encode())
            self._last[order], self.is_cut = count.steps, _is_cut(count)
            if self.is_cut:
                break
            case = Case(script.encode(), answers.encode(), self._standard)
            if failure := _wrong(case, count, rung):
                return failure
        self._worst_order = max(counts, key=self._last.__getitem__)
        self._rungs.append(rung)
        self.worst.append(counts[self._worst_order])
        return None

    @property
    def growth(self) -> int:
        return max(count.steps for count in self.worst) - self.worst[0].steps

    @property
    def is_hopeless(self) -> bool:
        factors = [later / earlier for earlier, later in pairwise(self._behind()[1:])]
        is_plain_to_see = self.worst[-1].steps > _PLAINLY_MORE * self._rungs[-1].steps
        return is_plain_to_see and len(factors) > 1 and min(factors[-2:]) > _HOPELESS

    @property
    def is_too_far(self) -> bool:
        """Where the last size was cut, the one before it has a say too."""
        last = len(self.worst) - 1
        return self._is_too_far_at(last) or (self.is_cut and self._is_too_far_at(max(last - 1, 0)))

    def complaint(self, files: Container[str]) -> Failure:
        """`files` are the student's own."""
        rows: list[list[object]] = [
            [Number(rung.size), Number(rung.steps), Number(count.steps)]
            for rung, count in zip(self._rungs, self.worst, strict=True)
        ]
        if self.is_cut:
            rows[-1][-1] = Phrase("growth.more-than", steps=rows[-1][-1])
        head = [Phrase(f"growth.head.{name}") for name in ("size", "reference", "yours")]
        heading = Phrase("growth.table", order=order_in_words(self._worst_order))
        table = Exhibit(heading, [head, *rows[-_ROWS_SHOWN:]])
        place = self.worst[-1].place
        place = None if place and place.file and place.file not in files else place
        words = Phrase("growth.too-fast", where=Phrase("growth.where") if place else "")
        return Failure.of_complaint(Diagnosis.GROWS_TOO_FAST, words, [table], place)

    def _behind(self) -> list[float]:
        """For each size so far: how many times the reference's steps the program takes."""
        # What the reference does whatever the size, such as filling a table, is no growth.
        constant = self._rungs[0].steps - _FEWEST_STEPS
        growth = accumulate((rung.steps - constant for rung in self._rungs), max)
        pairs = zip(self.worst, growth, strict=True)
        return [max(count.steps / steps, _AHEAD) for count, steps in pairs]

    def _is_too_far_at(self, end: int) -> bool:
        sizes, behind = [rung.size for rung in self._rungs], self._behind()
        first, later = (
            max(bisect_right(sizes, sizes[end] / span) - 1, 0) for span in (_SPAN, _LAST_SPAN)
        )
        allowed = _SLACK * math.log(sizes[end], sizes[first])
        return behind[end] > max(allowed * behind[first], _LAST_SLACK * behind[later])


def order_in_words(name: str) -> Phrase:
    """Of a case of a rung."""
    return Phrase(f"growth.order.{name.partition(' ')[0]}")


def _spent(seen: Observation) -> tuple[int, int, Place | None]:
    match seen.probed.get(_STEPS):
        case [int(steps), int(effort), None | [int(), str()] as place]:
            return steps, effort, wire.read_place(place)
    return 0, 0, None


def _is_cut(count: Count) -> bool:
    """Python's limit on recursion is no fault of a program's."""
    is_deep = count.raised("RecursionError") and count.steps > _STEPS_TO_RECURSE
    return is_deep or count.is_over


def _wrong(case: Case, count: Count, rung: Rung) -> Failure | None:
    """A large input is not for a student to read, so it is only described."""
    seen = next(
        (seen for seen in count.observed if seen.raised or seen.stopped), count.observed[-1]
    )
    found = examine(case, count.reply) if case.answers else None
    if not (found or seen.raised or seen.stopped or seen.forbidden):
        return None
    if seen.forbidden:
        return Failure(Mismatch.FORBIDDEN, case.steps[-1:], observed=[seen])
    given = Exhibit(Phrase("growth.input"), [[_in_short(case.steps[-1])]])
    size = Number(rung.size)
    if seen.stopped:
        words = Phrase("growth.stopped", size=size)
        return Failure.of_complaint(Diagnosis.GROWS_TOO_FAST, words, [given], count.place)
    if seen.raised:
        words = Phrase("growth.raises", size=size, kind=seen.raised.kind, text=seen.raised.message)
        return Failure.of_complaint(Diagnosis.EXCEPTION, words, [given], seen.raised.place)
    answers = [
        Exhibit(Phrase(f"growth.{key}"), [[_in_short(shown)]])
        for key, shown in (("expected", case.shown[-1]), ("got", seen))
    ]
    words = Phrase("growth.wrong", size=size)
    return Failure.of_complaint(Diagnosis.WRONG_VALUE, words, [given, *answers])


def _in_short(subject: Step | Observation) -> str:
    if isinstance(subject, Observation):
        text = subject.out or show(subject.changed if subject.value is None else subject.value)
    else:
        text = subject.typed if isinstance(subject, Run) else source_of(subject)
    return clipped(" ".join(text.split()), 68)


class Number(NamedTuple):
    """A whole one, with its thousands set apart."""

    value: int

    def worded(self, language: str) -> str:
        return f"{self.value:,}".replace(",", " " if language == "nl" else ",")
