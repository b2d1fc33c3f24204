"""Makes each check fair: leaves open what the statement does, and drops or refuses the rest."""

import math
from collections.abc import Sequence
from decimal import Decimal

from grader.course.errors import CourseError
from grader.course.model import Check, Form, Suite
from grader.judge.chance.odds import scripts_of
from grader.judge.fairness import Fairness
from grader.judge.questions import question_of, wording_of
from grader.recorder import chances
from grader.recorder.comparable import classes_compared, obstacle_in
from grader.recorder.drawings import only_draws
from grader.recorder.reference import Reference
from grader.script import wire
from grader.script.case import Case
from grader.script.requests import CHECK_BUDGET, Probe
from grader.script.values import parts_of
from grader.words import Phrase

_ROOM = 4
"""A student gets at least this many times the CPU time that the reference takes."""
_SECONDS_PER_LINE, _LEAST_SECONDS_PER_LINE = 2.5e-7, 1e-8
"""On a slow machine, and on the fastest."""
_TICK = 0.016
"""A clock of CPU time may be off by this much."""


class Vetting:
    """Its methods raise CourseError for a check that cannot be made fair."""

    def __init__(self, reference: Reference) -> None:
        self.notes: list[object] = []
        """What was done to keep the checks fair, as `Words.show` takes it."""
        self._reference = reference
        self._seconds = 0.0
        self._slow: list[Check] = []

    def vetted(self, check: Check) -> Check:
        if not check.standard:
            return check
        fairness = self._reference.fairness(check.request, self.time(check))
        if check.form is Form.PROPERTY:  # It decides for itself wherever a reply differs.
            noisy = [case for case in fairness.noisy(check.cases) if case.seed is not None]
            return self._without(check, noisy, "noise")
        self._require_comparable(check)
        check = self._with_what_counts(check)
        by_chance = [case for case in check.cases if self._is_left_to_chance(case)]
        seeded = dict(zip(self._seeded(by_chance, check), by_chance, strict=True))
        steady = [*self._fixed(check.cases), *seeded]
        if dated := fairness.hanging_on_clock(steady):
            raise self._fault(Phrase("fair.clock"), dated[0])
        ordered = fairness.by_set_order(steady)
        unfair = [seeded.get(case, case) for case, only_order in ordered.items() if not only_order]
        check = self._without(check, unfair, "set-order")
        if any(ordered.values()):
            self.notes.append(Phrase("fair.any-order", check=check.name))
            check = check.with_standard(any_order=True)
        check = self._without_noise(self._with_open_wording(check, fairness), fairness)
        if fairness.rounds_all_floats(self._fixed(check.cases)):
            check = check.with_standard(floats_in_text=False)
        if check.form is not Form.EXAMPLES:
            check = check._replace(cases=tuple(map(_without_messages, check.cases)))
        if by_chance:
            check = chances.left_to_chance(check, self._reference)
            key = "fair.chance" if check.standard and check.standard.odds else "fair.any-odds"
            self.notes.append(Phrase(key, check=check.name))
        return check

    def fair_of(self, check: Check, more: Sequence[Case]) -> list[Case]:
        """Of further cases for a check that is vetted. Those that are not fair are left out."""
        slowest = self.time(check._replace(cases=(*check.cases, *more)))
        fairness = self._reference.fairness(check.request, slowest)
        if check.form is Form.PROPERTY:
            noisy = fairness.noisy(more)
            return [case for case in more if case not in noisy]
        more = [case for case in self._fixed(more) if not any(map(obstacle_in, case.expectations))]
        unfair = {*fairness.hanging_on_clock(more), *fairness.noisy(more)}
        unfair.update(fairness.by_set_order(more))
        opened = fairness.with_open_wording(more)
        return list(filter(None, (opened.get(case, case) for case in more if case not in unfair)))

    def time(self, check: Check) -> float:
        """Notes how long the reference takes, and gives the seconds of its slowest case."""
        times = self._times(check)
        if _share_of(times) * _ROOM > self._reference.suite.limits.seconds:
            times = list(map(min, times, self._times(check)))  # A library may have been warming up.
        self.note_seconds(_share_of(times))
        most_lines = (_share_of(times) + _TICK) / _LEAST_SECONDS_PER_LINE
        if _doublings(most_lines * _SECONDS_PER_LINE, self._reference.suite):
            self._slow.append(check)
        return max(times)

    def note_seconds(self, seconds: float) -> None:
        """What the reference takes for one case."""
        self._seconds = max(self._seconds, seconds)

    def applied_to(self, suite: Suite) -> Suite:
        """With room for the time that the reference takes on this machine."""
        return self._with_room(suite, self._seconds)

    def for_recording(self, suite: Suite) -> Suite:
        """With room for the lines that the reference runs, which are the same on every machine."""
        counts = (
            self._reference.lines_run([case.script for case in check.cases], check.request)
            for check in self._slow
        )
        suite = self._with_room(suite, max(map(_share_of, counts), default=0) * _SECONDS_PER_LINE)
        if 2 * self._seconds > suite.limits.seconds:
            needed = math.ceil(_ROOM * self._seconds)
            problem = Phrase("fair.too-slow", seconds=self._seconds, needed=needed)
            raise self._reference.error_at(None, problem)
        return suite

    def _with_room(self, suite: Suite, seconds: float) -> Suite:
        limit = suite.limits.seconds * 2 ** _doublings(seconds, suite)
        if limit > suite.limits.seconds:
            self.notes.append(Phrase("fair.slow", seconds=limit))
        return suite.with_seconds(limit)

    def _times(self, check: Check) -> list[float]:
        request = check.request._replace(probes=(Probe("seconds"),))
        replies = self._reference.answers([case.script for case in check.cases], request)
        return [sum(seen.probed["seconds"] for seen in wire.read_reply(reply)) for reply in replies]

    def _is_left_to_chance(self, case: Case) -> bool:
        return not self._reference.shows_seed and chances.draws(case)

    def _fixed(self, cases: Sequence[Case]) -> list[Case]:
        return [case for case in cases if not self._is_left_to_chance(case)]

    def _seeded(self, cases: Sequence[Case], check: Check) -> list[Case]:
        """One run of each, which can be repeated."""
        scripts = [scripts_of(case, range(at, at + 1))[0] for at, case in enumerate(cases)]
        replies = self._reference.answers(scripts, check.request) if cases else []
        return [
            case._replace(script=script, answers=reply)
            for case, script, reply in zip(cases, scripts, replies, strict=True)
        ]

    def _require_comparable(self, check: Check) -> None:
        unstated = {view.kind: view for view in check.request.views or () if not view.stated}
        for case in check.cases:
            for end, expectation in enumerate(case.expectations, 1):
                if obstacle := obstacle_in(expectation):
                    problem = Phrase("fair.obstacle", obstacle=obstacle)
                    raise self._reference.fault(problem, case.steps[:end])
            for kind in sorted(classes_compared(case) & unstated.keys()) if unstated else ():
                attributes = ", ".join(unstated[kind].attributes)
                raise self._fault(Phrase("fair.unstated", kind=kind, attributes=attributes), case)

    def _with_what_counts(self, check: Check) -> Check:
        """A question counts where students are shown it, and a Decimal's places where they are."""
        shown = [seen for case in check.cases for seen in case.shown]
        is_stated = check.form is Form.EXAMPLES
        if check.standard and check.standard.questions is None:
            text = wording_of(self._reference.public_text())
            asked = {wording_of(question_of(asked)) for seen in shown for asked in seen.asked}
            counted = sorted(words for words in asked if words and (is_stated or words in text))
            check = check.with_standard(questions=tuple(counted))
        check = check.with_standard(screen=not only_draws(check.cases))
        parts = (part for seen in shown for part in parts_of(seen.value))
        decimals = [part for part in parts if isinstance(part, Decimal)]
        has_fixed_places = len({number.as_tuple().exponent for number in decimals}) == 1
        return check.with_standard(places=bool(decimals) and (is_stated or has_fixed_places))

    def _with_open_wording(self, check: Check, fairness: Fairness) -> Check:
        """With the words of built-in exceptions left open, which each Python has its own."""
        opened = fairness.with_open_wording(self._fixed(check.cases))
        check = self._without(check, [case for case in opened if not opened[case]], "wording")
        if any(opened.values()):
            self.notes.append(Phrase("fair.any-words", check=check.name))
        return check._replace(cases=tuple(opened.get(case) or case for case in check.cases))

    def _without_noise(self, check: Check, fairness: Fairness) -> Check:
        """An example stays, and takes the answer on either side of a rounding tie."""
        if check.form is not Form.EXAMPLES:
            return self._without(check, list(fairness.noisy(self._fixed(check.cases))), "noise")
        noisy = fairness.noisy(self._fixed(check.cases), in_examples=True)
        if noisy:
            self.notes.append(Phrase("fair.either", check=check.name))
        cases = (case.with_others(noisy[case]) if case in noisy else case for case in check.cases)
        return check._replace(cases=tuple(cases))

    def _without(self, check: Check, unfair: Sequence[Case], reason: str) -> Check:
        """A drawn case is left out. One that the author chose is refused, and so is the last."""
        if not unfair:
            return check
        left_out = set(unfair)
        kept = tuple(case for case in check.cases if case not in left_out)
        chosen = [case for case in unfair if case.seed is None]
        if chosen or not kept:
            fault = self._fault(Phrase(f"fair.{reason}"), (chosen or unfair)[0])
            if chosen or check.declaration is not None:
                raise fault
            problem = Phrase("inputs.by-heart", target=check.target, reason=fault.problem)
            raise CourseError(fault.path, fault.line, problem)
        counts = {"count": len(check.cases) - len(kept), "total": len(check.cases)}
        cause = Phrase(f"fair.cause.{reason}")
        self.notes.append(Phrase("fair.left-out", check=check.name, cause=cause, **counts))
        return check._replace(cases=kept)

    def _fault(self, problem: Phrase, case: Case) -> CourseError:
        return self._reference.fault(problem, case.steps)


def _without_messages(case: Case) -> Case:
    """Those of exceptions do not count, and each Python has its own."""
    if not any(seen.raised for seen in case.shown):
        return case
    shown = (
        seen._replace(raised=seen.raised and seen.raised._replace(message=""))
        for seen in case.shown
    )
    return case._replace(answers=wire.write_reply(shown))


def _share_of(costs: Sequence[float]) -> float:
    """What a check asks of the limit for one case: all its cases share a multiple of that."""
    return max(*costs, sum(costs) / CHECK_BUDGET)


def _doublings(seconds: float, suite: Suite) -> int:
    """In doublings, so that a small difference between Pythons seldom changes a limit."""
    return math.ceil(math.log2(max(_ROOM * seconds / suite.limits.seconds, 1)))
