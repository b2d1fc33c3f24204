"""Decides for each assumption whether a class relies on it.

Breaking a real condition fails much of a class, and breaking an accidental one a few files.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from grader.batch.calibrating.panel import Failures, Panel, Work
from grader.course.model import Suite
from grader.judge.failure import Failure
from grader.recorder.inputs.trials import Trials
from grader.script.case import Case

_RELIED_ON_FROM = 0.1
"""The share of a class that must fail without an assumption for it to stay."""
LEAST_FILES = 10
"""With fewer, that nobody fails says too little."""


class Role(Enum):
    RELIED_ON = auto()
    GIVEN = auto()
    """The statement says it, or it says what a text is."""
    HIDES_BUGS = auto()
    IDLE = auto()
    """No file fails without it."""
    UNTRIED = auto()
    """No fair input breaks only this one."""

    @property
    def is_dropped(self) -> bool:
        return self in (Role.HIDES_BUGS, Role.IDLE)


class Weighed(NamedTuple):
    assumption: str
    role: Role
    failures: Failures


class Witness(NamedTuple):
    student: str
    failure: Failure
    case: Case


def witness_among(failures: Failures) -> Witness | None:
    """A student who fails on the input that most fail on."""
    found = [Witness(student, one, one.case) for student, one in failures.items() if one.case]
    counts = Counter(one.case.script for one in found)
    return max(found, key=lambda one: counts[one.case.script], default=None)


def weigh(
    trials: Trials, earlier: Collection[str], suite: Suite, works: Sequence[Work], panel: Panel
) -> list[Weighed]:
    """`works` pass with all assumptions kept. Those in `earlier` stay whatever this class does."""
    checks = {words: check for words in trials.assumptions if (check := trials.breaking(words))}
    failures = dict(zip(checks, panel.failures(suite, list(checks.values()), works), strict=True))
    enough = _RELIED_ON_FROM * len(works)
    needed = {words for words, failed in failures.items() if len(failed) >= enough}
    needed.update(words for words in trials.assumptions if words in earlier)
    given = [words for words in trials.given if words not in needed]
    needed.update(given)
    needed |= _implied_by(needed, trials)
    loose = [words for words in failures if words not in needed]
    known = {student for words in loose for student in failures[words]}

    def surprised(dropped: list[str]) -> Failures:
        """The files that fail without all of these, and passed without each one."""
        check = trials.without(dropped)
        found = panel.failures(suite, [check], works)[0] if check else {}
        return {student: one for student, one in found.items() if student not in known}

    # Two assumptions can stand in for each other, so that neither is missed on its own.
    if len(loose) > 1 and len(surprised(loose)) >= enough:
        dropped: list[str] = []
        for words in sorted(loose, key=lambda words: -len(failures[words])):
            if len(found := surprised([*dropped, words])) >= enough:
                needed.add(words)
                failures[words] = found
            else:
                dropped.append(words)
        needed |= _implied_by(needed, trials).intersection(dropped)

    def role(words: str) -> Role:
        if words in given:
            return Role.GIVEN
        if words in needed:
            return Role.RELIED_ON
        if words not in failures:
            return Role.UNTRIED
        return Role.HIDES_BUGS if failures[words] else Role.IDLE

    return [Weighed(words, role(words), failures.get(words, {})) for words in trials.assumptions]


def _implied_by(needed: set[str], trials: Trials) -> set[str]:
    """Who relies on "positive" relies on "0 or more"."""
    return {one for one in trials.assumptions if not needed <= set(trials.left([one]))}
