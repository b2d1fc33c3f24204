"""Finds the cases whose answers change when the reference is disturbed a little.

A right program may compute in another order, run on another day or Python, or hold its members in
another kind of set. No grade may hang on a case that tells these apart.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from grader.course.model import Suite
from grader.course.work.submission import Submission
from grader.execution.runner import Runner
from grader.execution.workers import Workers
from grader.judge.compare import examine
from grader.judge.isolation import open_runner
from grader.judge.outline import Outline
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.requests import Disturbance, Request, Start
from grader.script.steps import Evaluate, Today
from grader.script.values import show
from grader.worker.probes.disturbances import DISTURBERS, HOOK

# The disturbance is larger than real noise, and adds up where real noise cancels out.
_LEAST_TOLERANCE = 1e-7
_MAX_STOPS, _MANY_MOVES = 3, 20_000
_CLOCK = Disturbance("clock")
# Other years, months, weekdays and hours.
_MOMENTS = (
    ("2027-01-04", "12:00"),
    ("2028-02-29", "06:30"),
    ("2036-07-12", "21:45"),
    ("2029-12-31", "00:10"),
)

Replies = dict[Case, list[bytes]]
"""For each case that the disturbed reference fails, what it replies instead."""


class DisturbedReference:
    """It gets a worker once it is needed, and keeps that for all disturbances."""

    def __init__(self, suite: Suite, reference: Submission, workers: Workers) -> None:
        self._suite, self._reference, self._workers = suite, reference, workers
        self._runner: Runner | None = None
        self.was_costly = False
        """Whether the disturbance before the last moved very many numbers."""

    def close(self) -> None:
        if self._runner:
            self._runner.retire()

    def can_be(self, disturbance: Disturbance) -> bool:
        sources = [*self._reference.sources.values(), self._suite.given]
        modules = (text for name, text in self._suite.files if name.endswith(".py"))
        sources += (text.decode(errors="replace") for text in modules if disturbance == _CLOCK)
        return any(_can_disturb(disturbance.kind, source) for source in sources)

    def replies(
        self, cases: Sequence[Case], request: Request, disturbance: Disturbance
    ) -> Iterator[tuple[Case, bytes]]:
        """Nothing where the reference has no place that this could disturb."""
        if not cases or not self.can_be(disturbance):
            return
        if runner := self._runner:
            runner.job = runner.job._replace(disturbance=disturbance)  # For any next worker.
            choice = Evaluate(f"{HOOK}{(None, *disturbance)}")
            (moves,) = runner.observe([choice], Request(Start.NOTHING))
            self.was_costly = isinstance(moves.value, int) and moves.value > _MANY_MOVES
        else:
            runner = open_runner(self._suite, self._reference, self._workers, disturbance)
            self._runner = runner
        for _ in range(_MAX_STOPS):
            replies = list(runner.run([case.script for case in cases], request))
            yield from zip(cases, replies, strict=False)
            if not (cases := cases[len(replies) :]):
                break


class Fairness:
    """For the cases of one check. Its methods raise WorkerError."""

    def __init__(self, disturbed: DisturbedReference, request: Request) -> None:
        self._disturbed, self._request = disturbed, request

    def unfair(self, cases: Sequence[Case]) -> set[Case]:
        """Those that no check can keep."""
        opened = self.with_open_wording(cases)
        return {
            *self.hanging_on_clock(cases),
            *self.noisy(cases),
            *(case for case, is_free in self.by_set_order(cases).items() if not is_free),
            *(case for case in opened if not opened[case]),
        }

    def noisy(self, cases: Sequence[Case], in_examples: bool = False) -> Replies:
        """Those that hang on a rounding tie, or on a threshold with rounding before it.

        An example that meets a threshold squarely says on which side it lies.
        """
        kind = "noise in examples" if in_examples else "noise"
        return self._failing(self._computing_floats(cases), kind)

    def rounds_all_floats(self, cases: Sequence[Case]) -> bool:
        """Whether the reference computes floats, and puts none of them in a text in full."""
        computing = self._computing_floats(cases)
        writing = [case for case in computing if _may_hold_text(case)]
        return bool(computing) and not any(
            examine(_lenient(case, floats_in_text=False), reply)
            and not examine(_lenient(case), reply)
            for case, reply in self._changed(writing, Disturbance("all noise"))
        )

    def hanging_on_clock(self, cases: Sequence[Case]) -> list[Case]:
        """Those without a day that need one, and those with a day alone that need a time."""
        if not self._disturbed.can_be(_CLOCK):
            return []
        first: dict[Case, Case] = {}
        hanging = set()
        for day, hour in _MOMENTS:
            moved = {_at(case, day, hour): case for case in cases}
            for dated, reply in self._disturbed.replies(list(moved), self._request, _CLOCK):
                known = first.setdefault(moved[dated], dated._replace(answers=reply))
                if reply != known.answers and examine(_lenient(known), reply):
                    hanging.add(moved[dated])
        return [case for case in cases if case in hanging]

    def by_set_order(self, cases: Sequence[Case]) -> dict[Case, bool]:
        """For each case that a set's order changes, whether any order will do for it.

        It does where all of each answer is in a set's order, but for a fixed head and tail. In
        `sorted(set(words), key=len)` only ties are, and the order of the rest is the task.
        """
        changed = {case: reply for case, (reply,) in self._failing(cases, "set order").items()}
        if not changed:
            return {}
        margins = {
            (_rows_alike(rows, others), _rows_alike(rows[::-1], others[::-1]))
            for case, reply in changed.items()
            for rows, others in zip(_rows(case.answers), _rows(reply), strict=False)
            if rows != others
        }
        steady = (rows for case in cases if case not in changed for rows in _rows(case.answers))
        is_free = len(margins) == 1 and all(len(rows) <= sum(*margins) + 1 for rows in steady)
        return {
            case: is_free and not examine(_lenient(case, any_order=True), reply)
            for case, reply in changed.items()
        }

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

    def _computing_floats(self, cases: Sequence[Case]) -> list[Case]:
        return [case for case, _ in self._changed(cases, Disturbance("no floats"))]

    def _failing(self, cases: Sequence[Case], kind: str) -> Replies:
        found: Replies = {}
        for variant in range(DISTURBERS[kind].variants):
            for case, reply in self._changed(cases, Disturbance(kind, variant)):
                if examine(_lenient(case), reply):
                    found.setdefault(case, []).append(reply)
            if variant and self._disturbed.was_costly:
                break  # The others are there for errors that cancel, which so many do not.
        return {case: found[case] for case in cases if case in found}

    def _changed(
        self, cases: Sequence[Case], disturbance: Disturbance
    ) -> Iterator[tuple[Case, bytes]]:
        """The cases to which the disturbed reference replies otherwise, with that reply."""
        replies = self._disturbed.replies(list(dict.fromkeys(cases)), self._request, disturbance)
        return ((case, reply) for case, reply in replies if reply != case.answers)


@cache
def _can_disturb(kind: str, source: str) -> bool:
    disturber = DISTURBERS[kind]()
    disturber.visit(Outline(source).tree)
    return disturber.sites > 0


def _at(case: Case, day: str, hour: str) -> Case:
    """With what it leaves open of the moment filled in."""
    steps = case.steps
    if not any(isinstance(step, Today) for step in steps):
        steps.insert(0, Today(day))
    timed = (
        Today(f"{step.moment}T{hour}")
        if isinstance(step, Today) and "T" not in step.moment
        else step
        for step in steps
    )
    return case._replace(script=wire.write_script(timed), others=b"")


def _may_hold_text(case: Case) -> bool:
    return any(seen.printed or seen.files or type(seen.value) is not float for seen in case.shown)


def _rows(reply: bytes) -> Iterator[list[str]]:
    """For each step: the lines that it prints, and the items of its answer."""
    for seen in wire.read_reply(reply):
        items = seen.value if isinstance(seen.value, list | tuple) else ()
        yield [*seen.screen.splitlines(), *map(show, items)]


def _rows_alike(rows: list[str], others: list[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, rows, others))))


def _lenient(case: Case, floats_in_text: bool = True, any_order: bool = False) -> Case:
    standard = case.standard or Standard()
    tolerance, any_order = (
        max(standard.tolerance, _LEAST_TOLERANCE),
        any_order or standard.any_order,
    )
    how = standard._replace(tolerance=tolerance, floats_in_text=floats_in_text, any_order=any_order)
    return case._replace(how=how)
