"""Keeps of each check the cases that are fair, and notes what its author should know."""

import math
from collections.abc import Sequence

from grader.course.doubts import Doubt, DoubtKind
from grader.course.errors import CourseError
from grader.course.model import Check, Form, Suite
from grader.course.visible import clipped
from grader.judge.fairness import Fairness
from grader.recorder.assertions import Lapse
from grader.recorder.comparable import classes_compared, obstacle_in
from grader.recorder.reference import Reference
from grader.script import wire
from grader.script.case import Case
from grader.script.requests import CHECK_BUDGET, Probe
from grader.script.steps import Run, source_of

_ROOM = 4
"""A student gets at least this many times the CPU time that the reference takes."""


class Vetting:
    """Its methods raise CourseError for a check that cannot be made fair."""

    def __init__(self, reference: Reference) -> None:
        self.notes: list[str] = []
        """What was done to keep the checks fair."""
        self._reference = reference
        self._doubts: dict[tuple[str, str], Doubt] = {}
        self._seconds = 0.0

    def vetted(self, check: Check) -> Check:
        if not check.standard:
            return check
        fairness = self._fairness(check)
        if check.form is Form.PROPERTY:  # It decides for itself wherever a reply differs.
            return self._without_noise(check, fairness, check.cases)
        self._require_comparable(check)
        if dated := fairness.hanging_on_clock(check.cases):
            advice = "; let it take the date or time as an argument, or write a `property`"
            raise self._fault("gives another answer on another day", dated[0], advice)
        self._doubt_objects(check)
        self._note_changed_arguments(check)
        self._doubt_set_order(check, fairness, check.cases)
        check = self._without_noise(check, fairness, self._opened(check, fairness, check.cases))
        if check.standard and fairness.rounds_all_floats(check.cases):
            standard = check.standard._replace(floats_in_text=False)
            return check._replace(cases=tuple(one._replace(how=standard) for one in check.cases))
        return check

    def fair_of(self, check: Check, more: Sequence[Case]) -> list[Case]:
        """Of further cases for a check that is vetted. Those that are not fair are left out."""
        fairness = self._fairness(check._replace(cases=(*check.cases, *more)))
        if check.form is not Form.PROPERTY:
            more = [one for one in more if not any(map(obstacle_in, one.expectations))]
            dated = set(fairness.hanging_on_clock(more))
            more = self._opened(check, fairness, [one for one in more if one not in dated])
            self._doubt_set_order(check, fairness, more)
        noisy = fairness.noisy(more)
        return [one for one in more if one not in noisy]

    def note_seconds(self, seconds: float) -> None:
        """What the reference takes for one case."""
        self._seconds = max(self._seconds, seconds)

    def note_lapse(self, target: str, file: str, function: str, lapse: Lapse) -> None:
        """In a property or test. It stays: to run without an error may be all that is asked."""
        problem = f"{function} {lapse.problem}, so a wrong answer may pass"
        text = str(CourseError(file, lapse.line, problem))
        doubt = Doubt(DoubtKind.NO_ASSERT, target, f"{function} ({file}:{lapse.line})", text)
        self._doubts.setdefault((target, text), doubt)

    def applied_to(self, suite: Suite) -> Suite:
        """With the doubts, and with room for the reference's own time."""
        limit = suite.limits.seconds
        # In doublings, so that timing a reference again seldom changes its recording.
        doublings = math.ceil(math.log2(max(_ROOM * self._seconds / limit, 1)))
        if doublings:
            self.notes.append(
                f"the reference is slow, so a case may take {limit * 2**doublings:g} s"
            )
        known = {doubt.subject for doubt in suite.doubts}
        new = [one for one in self._doubts.values() if one.subject not in known]
        return suite.with_seconds(limit * 2**doublings)._replace(doubts=(*suite.doubts, *new))

    def _fairness(self, check: Check) -> Fairness:
        """It also notes how long the reference takes."""
        reference = self._reference
        request = check.request._replace(probes=(Probe("seconds"),))
        replies = reference.answers([case.script for case in check.cases], request)
        times = [sum(seen.probed["seconds"] for seen in wire.read_reply(one)) for one in replies]
        self._seconds = max(self._seconds, *times, sum(times) / CHECK_BUDGET)
        return reference.fairness(check.request, max(times))

    def _require_comparable(self, check: Check) -> None:
        for case in check.cases:
            for end, expectation in enumerate(case.expectations, 1):
                if obstacle := obstacle_in(expectation):
                    problem, _, advice = obstacle.rpartition("; ")
                    raise self._reference.fault(
                        problem + ",", case.steps[:end], None, "; " + advice
                    )

    def _opened(self, check: Check, fairness: Fairness, cases: Sequence[Case]) -> list[Case]:
        """With the words of built-in exceptions left open, which each Python has its own."""
        opened = fairness.with_open_wording(cases)
        if opened:
            self.notes.append(f"{check.name}: any words will do for those of a built-in exception")
        kept = []
        for case in cases:
            if found := opened.get(case, case):
                kept.append(found)
            elif case.seed is None:
                problem = "works on the words of a built-in exception, which differ by Python,"
                advice = "; let it use words of its own"
                self._doubt(DoubtKind.EXCEPTION_WORDS, check, problem, case, advice)
                kept.append(case)
        return kept

    def _without_noise(self, check: Check, fairness: Fairness, cases: Sequence[Case]) -> Check:
        """An example, or a case in `always`, is the author's own choice and stays."""
        noisy = fairness.noisy(cases)
        kept = tuple(case for case in cases if case not in noisy or case.seed is None)
        problem = "hangs on float noise, as at a rounding tie or a threshold,"
        if chosen := [case for case in kept if case in noisy and check.form is not Form.PROPERTY]:
            advice = "; a right program may fail: choose another"
            self._doubt(DoubtKind.FLOAT_NOISE, check, problem, chosen[0], advice)
        if not kept:
            advice = ", and on each other drawn case; draw other inputs, or write a `property`"
            raise self._fault(problem, check.cases[0], advice)
        if left_out := len(cases) - len(kept):
            self.notes.append(
                f"{check.name}: {left_out} of {len(cases)} cases hang on float noise, "
                "and are left out"
            )
        return check._replace(cases=kept)

    def _doubt_set_order(self, check: Check, fairness: Fairness, cases: Sequence[Case]) -> None:
        if unordered := fairness.hanging_on_set_order(cases):
            advice = "; a right program may fail: sort it, return the set, or write a `property`"
            problem = "gives an answer that hangs on a set's order"
            self._doubt(DoubtKind.SET_ORDER, check, problem, unordered[0], advice)

    def _doubt_objects(self, check: Check) -> None:
        """Where objects are compared by what the statement does not show."""
        views = check.request.views or ()
        if not views or check.form is Form.EXAMPLES:
            return
        first_case = {kind: case for case in check.cases[::-1] for kind in classes_compared(case)}
        for view in (one for one in views if one.kind in first_case):
            compared = f"{view.kind} that is compared by {', '.join(view.attributes)}"
            if not view.stated:
                problem = f"gives a {compared}, which the statement does not show,"
                advice = "; show that in an example"
                self._doubt(DoubtKind.UNSTATED_VIEW, check, problem, first_case[view.kind], advice)
            if unnamed := self._reference.classes.left_open(view):
                self.notes.append(
                    f"{check.name} gives a {compared} only; to count {', '.join(unnamed)} too, "
                    f"write `{view.kind.lower()}.{unnamed[0]}` in the statement"
                )

    def _note_changed_arguments(self, check: Check) -> None:
        is_open = check.form is Form.REFERENCE and check.standard and not check.standard.arguments
        if is_open and any(seen.changed for case in check.cases for seen in case.shown):
            self.notes.append(
                f"{check.name}: the reference changes an argument, which is not compared; "
                "if the statement asks for that change, add keeps_arguments=True"
            )

    def _doubt(self, kind: DoubtKind, check: Check, problem: str, case: Case, advice: str) -> None:
        fault = self._fault(problem, case, advice)
        text = str(CourseError(fault.path.name, fault.line, fault.problem))
        steps = (repr(one.typed) if isinstance(one, Run) else source_of(one) for one in case.steps)
        doubt = Doubt(kind, check.target, clipped("; ".join(steps), 100), text)
        self._doubts.setdefault((check.target, problem), doubt)

    def _fault(self, problem: str, case: Case, advice: str) -> CourseError:
        return self._reference.fault(problem, case.steps, None, advice)
