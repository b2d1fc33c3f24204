"""Decides whether a student's tests pass on a module, and fail on each faulty version of it."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from grader.course import plans
from grader.course.diagnosis import Diagnosis
from grader.course.model import Check, Text, in_language
from grader.execution.runner import Runner
from grader.judge.failure import Exhibit, Failure, Mismatch
from grader.judge.planned.probing import Probing
from grader.script import wire
from grader.script.observations import Observation, Place, StopReason
from grader.script.requests import Probe, Request, Start
from grader.script.steps import Evaluate, Seed, file_of
from grader.words import Phrase
from grader.worker.probes.versions import HOOK

_VERSIONS = "versions"
_LEAST_STEPS, _TIMES_THE_RIGHT_ONE, _NO_LIMIT = 50_000, 20, 10**12
_RIGHT_AGAIN = 3
"""So often the right version comes among the others, or a test could count its turns."""
_MAX_SAID = 6


class Fault(NamedTuple):
    source: str
    line: int
    before: Sequence[str]
    after: Sequence[str]
    words: Text
    """The author's, which are shown in place of the lines."""


class Trouble(NamedTuple):
    """The first thing that went wrong in a run of the tests."""

    kind: str
    message: str
    place: Place | None
    in_module: bool
    wants_source: bool


class Testing(NamedTuple):
    """A run of the tests on one version."""

    seen: Observation
    tests: int = 0
    steps: int = 0
    trouble: Trouble | None = None

    @property
    def passes(self) -> bool:
        return not (self.trouble or self.seen.stopped or self.seen.forbidden)

    @property
    def room(self) -> int:
        """If this was on the right version: after how many steps a faulty one hangs."""
        return max(_LEAST_STEPS, _TIMES_THE_RIGHT_ONE * self.steps)


class Tester(Probing):
    def __init__(self, module: str, runner: Runner) -> None:
        files = tuple(file for file in runner.job.files if file[0] != file_of(module))
        super().__init__(
            runner, Request(Start.NOTHING, probes=(Probe(_VERSIONS, (module,)),)), files=files
        )

    def on(self, source: str, most_steps: int = _NO_LIMIT, seed: int = 0) -> Testing:
        script = wire.write_script([Seed(seed), Evaluate(f"{HOOK}({source!r}, {most_steps})")])
        seen = wire.read_reply(self.run(script))[-1]
        if seen.raised:  # Not by a test, whose errors are caught.
            raise RuntimeError(f"{seen.raised.kind}: {seen.raised.message}")
        try:
            return Testing(
                seen, *wire.read(tuple[int, int, Trouble | None], seen.probed.get(_VERSIONS))
            )
        except ValueError:  # The worker was stopped.
            return Testing(seen)


def first_failure(check: Check, runner: Runner) -> Failure | None:
    right, rows = plans.unpacked(check.plan)
    faults = [Fault(*row) for row in rows]
    with Tester(check.target, runner) as tester:
        # Tests that keep the first version to hold the others against get a faulty one.
        for decoy in faults[:1]:  # An exam's copy has none.
            tester.on(decoy.source, _LEAST_STEPS)
        if not (first := tester.on(right)).passes:
            return _failing(first, "fails", check)
        missed = []
        for fault in _in_turn(faults, runner.job.sources[runner.job.entry]):
            run = tester.on(fault.source if fault else right, first.room)
            is_slow = run.seen.stopped and run.seen.stopped.reason is StopReason.SLOW
            if is_slow or run.seen.forbidden or not (fault or run.passes):
                return _failing(run, "unsteady", check)
            if fault and run.passes:
                missed.append(fault)
    if len(missed) == len(faults) and not first.tests:
        return Failure.of_complaint(Diagnosis.MISSED_FAULT, Phrase("faults.no-tests"))
    return _missing(min(missed, key=faults.index), len(missed), faults, check) if missed else None


def _in_turn(faults: Sequence[Fault], tests: str) -> list[Fault | None]:
    """None stands for the right version. Other tests get it at other turns."""
    turns: list[Fault | None] = list(faults)
    chance = random.Random(tests.encode(errors="replace"))
    for _ in range(_RIGHT_AGAIN):
        turns.insert(int(chance.random() * (len(turns) + 1)), None)
    return turns


def _failing(run: Testing, key: str, check: Check) -> Failure:
    if not (trouble := run.trouble) or run.seen.forbidden:
        mismatch = Mismatch.FORBIDDEN if run.seen.forbidden else Mismatch.STOPPED
        return Failure(mismatch, [Evaluate("pytest")], observed=[run.seen])
    is_plain = trouble.kind in ("AssertionError", "Failed") and trouble.message
    text = trouble.message if is_plain else f"{trouble.kind}: {trouble.message}".rstrip(": ")
    said = Exhibit(Phrase("evidence.test-says"), [[line] for line in text.split("\n")[:_MAX_SAID]])
    key, exhibits = ("source", []) if trouble.wants_source else (key, [said])
    words = Phrase(f"faults.{key}", module=file_of(check.target))
    return Failure.of_complaint(Diagnosis.WRONG_TEST, words, exhibits, trouble.place)


class _Authors(NamedTuple):
    text: Text

    def worded(self, language: str) -> str:
        return in_language(self.text, language)


def _missing(fault: Fault, missed: int, faults: Sequence[Fault], check: Check) -> Failure:
    module, found = file_of(check.target), len(faults) - missed
    key = "faults.missed" if found else "faults.none-found"
    words = Phrase(key, module=module, found=found, total=len(faults))
    exhibits = [
        Exhibit(
            Phrase(f"faults.{side}", module=module, line=fault.line), [[line] for line in lines]
        )
        for side, lines in (("before", fault.before), ("after", fault.after))
    ]
    if fault.words:
        exhibits = [Exhibit(Phrase("faults.described", words=_Authors(fault.words)), [])]
    return Failure.of_complaint(Diagnosis.MISSED_FAULT, words, exhibits)
