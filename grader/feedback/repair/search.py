"""The search itself. Its budget counts edits and lines; the clock ends only what those miss."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice

from grader.course.model import Check, Suite
from grader.execution.workers import Workers
from grader.feedback.cause import Facts
from grader.feedback.clues.scene import Code
from grader.feedback.repair import expressions
from grader.feedback.repair.edits import Edited, Editor
from grader.feedback.repair.sieve import Sieve
from grader.feedback.repair.suspicion import evidence_from, likeliest_line
from grader.judge.engine import judge
from grader.judge.failure import Failure
from grader.judge.isolation import open_runner
from grader.script.case import Case
from grader.script.observations import Place
from grader.script.requests import Probe

_MAX_EDITS, _MAX_CHARACTERS, _MAX_JUDGED = 2400, 2_000_000, 25
_LEAST_LINES, _MAX_LINES, _MORE_LINES = 2000, 1_200_000, 3
_LINES_A_ROW = 30
"""The lines of code that a right program may run for each row that it prints."""
_SPREAD_CASES = 8
_COST_OF_A_STOP = 6
"""An edit that hangs counts as this many more that were judged."""
# The likeliest slips first. A later kind is tried only where the earlier ones mend nothing.
_KINDS = (
    (expressions.other_signs, expressions.other_constants),
    (expressions.other_variables, expressions.off_by_one, expressions.statements_for_pass),
    (expressions.something_too_much, expressions.variables_for_constants),
    (expressions.forgotten_condition, expressions.something_forgotten, expressions.other_terms),
    (expressions.forgotten_arithmetic,),
)
_LIKELY_KINDS = 2
_KIND_WITH_LAYOUT = 1


class RepairSearch:
    """`suite` has the checks that must pass, and `suspects` are the statements to edit.

    Its methods raise WorkerError.
    """

    def __init__(
        self,
        suite: Suite,
        check: Check,
        failure: Failure,
        facts: Facts,
        suspects: Collection[Place],
        workers: Workers,
    ) -> None:
        self._suite = suite
        self._check, self._failure = check, failure
        self._submission, self._trees = facts.verdict.submission, facts.outline.trees
        self._tree = facts.outline.tree
        self._suspects, self._workers = suspects, workers
        self._judged, self._lines = 0, _LEAST_LINES
        self._promising: list[Edited] = []
        """The edits that mend the failing case."""

    def lines(self, only_likely: bool) -> list[Place]:
        """The last first: a change further up more often just makes up for a fault below it."""
        return sorted((edited.place for edited in self.edits(only_likely)), reverse=True)

    def edits(self, only_likely: bool) -> list[Edited]:
        """For each line on which one edit of the likeliest kind makes all pass, such an edit."""
        size = sum(map(len, self._submission.sources.values()))
        # A right program may have much more to say than this one got to.
        screens = (seen.screen.count("\n") for seen in self._failure.expected)
        ran = max(self._lines_run(), _LINES_A_ROW * max(screens, default=0))
        left = min(_MAX_EDITS, _MAX_CHARACTERS // size, _MAX_LINES // max(ran, 1))
        with open_runner(self._suite, self._submission, self._workers) as runner:
            runner.isolates = False  # What is left over can only let an edit through, or lose one.
            self._lines = max(_MORE_LINES * ran, _LEAST_LINES)
            sieve = Sieve(runner, self._lines)
            for kind in islice(self._candidates(), _LIKELY_KINDS if only_likely else None):
                candidates = list(islice(kind, left))
                left -= len(candidates)
                if found := self._confirmed(sieve, candidates):
                    return found
        return []

    def likeliest_line(self, symptom: Place | None) -> Place | None:
        """After a search that has found nothing. `symptom` is where the fault showed."""
        if not (self._promising or symptom or self._failure.difference):
            return None  # It gave no answer, so the line that matters may not be written yet.
        own = (check for check in self._suite.checks if check.target == self._check.target)
        check, work = max(own, key=lambda check: len(check.cases)), self._submission
        with open_runner(self._suite, work, self._workers) as runner:
            runner.isolates = False
            unedited = Edited(Place(1), work.entry, work.source)
            evidence = evidence_from(Sieve(runner, self._lines), check, unedited, self._promising)
        return likeliest_line(Code(self._tree), self._suspects, symptom, evidence)

    def _lines_run(self) -> int:
        """By the program as it is, on the failing case; 0 where that does not end."""
        if self._failure.stopped:
            return 0
        request = self._check.request._replace(probes=(Probe("budget", (str(_MAX_LINES),)),))
        with open_runner(self._suite, self._submission, self._workers) as runner:
            observed = runner.observe(self._failure.steps, request)
        counts = (seen.probed.get("budget") for seen in observed)
        return max((count for count in counts if type(count) is int), default=0)

    def _candidates(self) -> Iterator[Iterator[Edited]]:
        """For each kind of slip, the edits that no earlier kind has made."""
        submission, editors = self._submission, []
        for name, source in submission.sources.items():
            file = "" if name == submission.entry else name
            if lines := {place.line for place in self._suspects if place.file == file}:
                editors.append(Editor(name, source, self._trees[file], lines, self._failure))
        seen = set(submission.sources.values())

        def of_kind(number: int) -> Iterator[Edited]:
            for editor in editors:
                groups = [editor.by_layout()] if number == _KIND_WITH_LAYOUT else []
                for edited in chain(*groups, *map(editor.by_rewrite, _KINDS[number])):
                    if edited.source not in seen:
                        seen.add(edited.source)
                        yield edited

        return map(of_kind, range(len(_KINDS)))

    def _confirmed(self, sieve: Sieve, candidates: Sequence[Edited]) -> list[Edited]:
        """Those that get through the sieve, and then pass all checks."""
        cases = [case for case in self._check.cases if not case.sample]
        first = [self._failure.case] if self._failure.case else cases[:1]
        left = sieve.passing(candidates, self._check, first)
        self._promising += left
        left = sieve.passing(left, self._check, _spread(cases))
        found = []
        while left and self._judged < _MAX_JUDGED:
            self._judged += 1
            candidate, *left = left
            sources = {**self._submission.sources, candidate.file: candidate.source}
            edited = self._submission._replace(sources=sources)
            verdict = judge(self._suite, edited, self._workers, fail_fast=True)
            if verdict.all_pass:
                found.append(candidate)
                left = [other for other in left if other.place != candidate.place]
            for outcome in verdict.outcomes:
                if outcome.failure and outcome.failure.stopped:
                    self._judged += _COST_OF_A_STOP
                # The case that undid this edit is likely to undo those like it.
                if outcome.failure and outcome.failure.case and not outcome.failure.case.sample:
                    left = sieve.passing(left, outcome.check, [outcome.failure.case])
        return found


def _spread(cases: Sequence[Case]) -> Sequence[Case]:
    """Through the smaller half, which is quick."""
    smaller = cases[: max(len(cases) // 2, _SPREAD_CASES)]
    return smaller[:: max(len(smaller) // _SPREAD_CASES, 1)][:_SPREAD_CASES]
