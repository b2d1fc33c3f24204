"""Decides whether a program's steps grow clearly faster with its input than the reference's.

Steps are counted, so the verdict is the same on every machine and under any load.
"""

import math
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from grader.course import plans
from grader.course.decoding import decode
from grader.course.diagnosis import Diagnosis
from grader.course.model import Check
from grader.course.visible import clipped
from grader.execution.runner import Runner
from grader.judge.compare import examine
from grader.judge.failure import Complaint, Exhibit, Failure, Mismatch
from grader.judge.probing import Probing, probing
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

    @property
    def observed(self) -> tuple[Observation, ...]:
        return wire.read_reply(self.reply)

    def raised(self, kind: str) -> bool:
        return any(seen.raised and seen.raised.kind == kind for seen in self.observed)


class Counter:
    """All its runs together may take so much `effort`."""

    def __init__(self, worker: Probing, effort: int) -> None:
        self._worker, self._left = worker, effort

    def count(self, script: bytes) -> Count:
        reply = self._worker.run(script)
        spent = list(map(_spent, wire.read_reply(reply)))
        self._left -= sum(effort for _, effort, _ in spent)
        steps = sum(steps for steps, *_ in spent)
        return Count(steps, self._left < 0, max(spent, key=lambda own: own[0])[2], reply)


@contextmanager
def counting(runner: Runner, request: Request, effort: int, given: str) -> Iterator[Counter]:
    """What the program is given counts as its own code: `given`, and the exercise's modules."""
    job, request = runner.job, request._replace(probes=(Probe(_STEPS, (str(effort),)),))
    modules = {name: decode(text)[0] for name, text in job.files if name.endswith(".py")}
    with probing(runner, request, sources=job.sources | modules, given=given) as worker:
        yield Counter(worker, effort)


def first_failure(check: Check, runner: Runner) -> Failure | None:
    fields, rows = plans.unpacked(check.plan)
    standard = Standard(**fields)._replace(questions=())  # Their words count in other checks.
    rungs = [Rung(*row) for row in rows]
    worst: list[Count] = []
    with counting(runner, check.request, EFFORT, runner.job.given) as counter:
        last: dict[str, int] = {}
        for rung in rungs:
            counts, is_cut = [], False
            # The worst so far go first, since the effort may not do for all.
            for order, script, answers in sorted(rung.cases, key=lambda own: -last.get(own[0], 0)):
                count = counter.count(script.encode())
                counts.append((count, order))
                last[order] = count.steps
                if is_cut := _is_cut(count):
                    break
                if failure := _wrong(
                    Case(script.encode(), answers.encode(), standard), count, rung
                ):
                    return failure
            count, order = max(counts, key=lambda pair: pair[0].steps)
            worst.append(count)
            behind = _behind(rungs, worst)
            is_final = is_cut or rung is rungs[-1] or _is_hopeless(behind)
            # A count that was cut is too low, so the size before it has a say too.
            if is_final and any(
                _is_too_far(rungs, own) for own in [behind, behind[:-1]][: 1 + is_cut]
            ):
                return _too_fast(rungs, worst, order, is_cut, runner.job.sources)
            if is_cut:
                break
    return None


def _spent(seen: Observation) -> tuple[int, int, Place | None]:
    match seen.probed.get(_STEPS):
        case [int(steps), int(effort), None | [int(), str()] as place]:
            return steps, effort, wire.read_place(place)
    return 0, 0, None


def _is_cut(count: Count) -> bool:
    """Python's limit on recursion is no fault of a program's."""
    is_deep = count.raised("RecursionError") and count.steps > _STEPS_TO_RECURSE
    return is_deep or count.is_over


def _behind(rungs: Sequence[Rung], worst: Sequence[Count]) -> list[float]:
    """For each size so far: how many times the reference's steps the program takes."""
    # What the reference does whatever the size, such as filling a table, is no growth.
    growth = accumulate((rung.steps - rungs[0].steps + _FEWEST_STEPS for rung in rungs), max)
    return [max(count.steps / steps, _AHEAD) for count, steps in zip(worst, growth, strict=False)]


def _is_hopeless(behind: Sequence[float]) -> bool:
    factors = [later / earlier for earlier, later in pairwise(behind[1:])]
    return len(factors) > 1 and min(factors[-2:]) > _HOPELESS


def _is_too_far(rungs: Sequence[Rung], behind: Sequence[float]) -> bool:
    """So is a program that does not get through the smallest size."""
    if not behind:
        return True
    size = rungs[len(behind) - 1].size

    def start_of(span: int) -> int:
        return max((at for at, rung in enumerate(rungs) if rung.size * span <= size), default=0)

    first, later = start_of(_SPAN), start_of(_LAST_SPAN)
    allowed = _SLACK * math.log(size) / math.log(rungs[first].size)
    return behind[-1] > max(allowed * behind[first], _LAST_SLACK * behind[later])


def _wrong(case: Case, count: Count, rung: Rung) -> Failure | None:
    """A large input is not for a student to read, so it is only described."""
    seen = next((own for own in count.observed if own.raised or own.stopped), count.observed[-1])
    found = examine(case, count.reply) if case.answers else None
    if not (found or seen.raised or seen.stopped or seen.forbidden):
        return None
    if seen.forbidden:
        return Failure(Mismatch.FORBIDDEN, case.steps[-1:], observed=[seen])
    given = Exhibit(Phrase("growth.input"), [[_in_short(case.steps[-1])]])
    size = Number(rung.size)
    if seen.stopped:
        words = Phrase("growth.stopped", size=size)
        return Failure.of_complaint(
            Complaint(Diagnosis.GROWS_TOO_FAST, words, [given]), count.place
        )
    if seen.raised:
        words = Phrase("growth.raises", size=size, kind=seen.raised.kind, text=seen.raised.message)
        complaint = Complaint(Diagnosis.EXCEPTION, words, [given])
        return Failure.of_complaint(complaint, seen.raised.place)
    answers = [
        Exhibit(Phrase(f"growth.{key}"), [[_in_short(own)]])
        for key, own in (("expected", case.shown[-1]), ("got", seen))
    ]
    words = Phrase("growth.wrong", size=size)
    return Failure.of_complaint(Complaint(Diagnosis.WRONG_VALUE, words, [given, *answers]))


def _in_short(subject: Step | Observation) -> str:
    if isinstance(subject, Observation):
        text = subject.out or show(subject.changed if subject.value is None else subject.value)
    else:
        text = subject.typed if isinstance(subject, Run) else source_of(subject)
    return clipped(" ".join(text.split()), 68)


def _too_fast(
    rungs: Sequence[Rung], worst: Sequence[Count], order: str, is_cut: bool, files: Container[str]
) -> Failure:
    rows: list[list[Any]] = [
        [Number(rung.size), Number(rung.steps), Number(count.steps)]
        for rung, count in zip(rungs, worst, strict=False)
    ]
    if is_cut:
        rows[-1][-1] = Phrase("growth.more-than", steps=rows[-1][-1])
    head = [Phrase(f"growth.head.{name}") for name in ("size", "reference", "yours")]
    heading = Phrase("growth.table", order=Phrase(f"growth.order.{order.partition(' ')[0]}"))
    table = Exhibit(heading, [head, *rows[-_ROWS_SHOWN:]])
    place = worst[-1].place
    place = None if place and place.file and place.file not in files else place
    words = Phrase("growth.too-fast", where=Phrase("growth.where") if place else "")
    complaint = Complaint(Diagnosis.GROWS_TOO_FAST, words, [table])
    return Failure.of_complaint(complaint, place)


class Number(NamedTuple):
    """A whole one, with its thousands set apart."""

    value: int

    def worded(self, language: str) -> str:
        return f"{self.value:,}".replace(",", " " if language == "nl" else ",")
