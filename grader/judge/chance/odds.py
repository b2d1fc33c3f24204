"""Judges a case whose answer is left to chance: by which answers occur, and how often.

The program runs under as many fixed seeds as the reference did, but other ones. For each trait,
Fisher's exact test asks how likely it is that two programs with the same odds differ this much.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache

from grader.course.model import Check
from grader.execution.runner import Runner
from grader.judge.chance.drawings import Describer
from grader.judge.chance.facts import TextTraits, suspects
from grader.judge.chance.traits import (
    AnswerTrait,
    Runs,
    TraitCounts,
    is_selection,
    numbers_in,
    text_of,
    traits_of,
)
from grader.judge.compare import ending_failure, examine, with_only_questions
from grader.judge.failure import Aspect, Failure, Mismatch, Odds
from grader.script import wire
from grader.script.case import Case
from grader.script.drawings.model import drawing_in
from grader.script.observations import Observation, Raised, StopReason
from grader.script.steps import Run, Seed, Step

FALSE_FAILURES = 1e-6
"""At most this share of the programs with the reference's odds fails a check."""
RUNS_IN_A_REQUEST = 1000

_FIRST_SEED = 1_000_000
"""The reference's seeds lie below this."""
_LEAST_COUNT = 10
"""A trait that fewer runs have cannot tell anything, and is not tested."""
_LEAST_RATIO, _RUNS_PER_ANSWER = 1.5, 10
"""Where answers are too many to come up this often each, odds may differ by this ratio."""
_MAX_RESTARTS = 20
_OF_THE_ANSWER = (
    *(Mismatch.VALUE, Mismatch.ORDER, Mismatch.OUTPUT),
    *(Mismatch.ARGUMENTS, Mismatch.FILE, Mismatch.FIGURE),
)
_OUT_OF_INPUT = Raised(("EOFError",), "")


class _ReferenceRuns:
    """The reference's runs of one case."""

    def __init__(self, case: Case) -> None:
        assert case.standard
        self.steps, self.standard, sampled = steps_of(case), case.standard, case.sampled
        self.endings = {seen.raised.kind for _, shown in sampled for seen in shown if seen.raised}
        self.runs = [Runs(tuple(map(self.ended, shown)), times) for times, shown in sampled]
        self.describers: list[Describer | None] = []
        self.changes: list[bool] = []
        """For each step, whether it ever changes an argument."""
        self._standards = []
        for at, step in enumerate(self.steps):
            column = [(runs.observed[at], runs.times) for runs in self.runs]
            drawn = [(drawing, times) for seen, times in column if (drawing := drawing_in(seen))]
            self.describers.append(Describer(drawn, self.standard.position) if drawn else None)
            self.changes.append(any(seen.changed for seen, _ in column))
            prints = isinstance(step, Run) or any(seen.printed for seen, _ in column)
            any_order = is_selection([seen.value for seen, _ in column])
            silence = self.standard.silence or prints
            self._standards.append(self.standard._replace(silence=silence, any_order=any_order))
        each = range(len(self.steps))
        self.tallies: dict[range, TraitCounts] = {}
        """Of each step, and of all together."""
        for part in dict.fromkeys((*(each[at : at + 1] for at in each), each)):
            texts = self.texts(self.runs, part)
            counted = traits_of if self.standard.odds else TextTraits(dict(texts))
            self.tallies[part] = TraitCounts(texts, counted)

    def texts(self, every: Iterable[Runs], part: range) -> list[tuple[str, Runs]]:
        return [
            ("\n".join(filter(None, (self._text(runs.observed[at], at) for at in part))), runs)
            for runs in every
        ]

    def ended(self, seen: Observation) -> Observation:
        """As the reference may end: with one of its exceptions, or where the typed lines do."""
        keeps_asking = not seen.stopped or seen.stopped.reason is StopReason.INPUT
        if _OUT_OF_INPUT.kind in self.endings and seen.ran_out_of_input and keeps_asking:
            end = [asked.typed for asked in seen.asked].index(None) + 1
            return Observation(asked=seen.asked[:end], raised=_OUT_OF_INPUT)
        if seen.raised and (kinds := [kind for kind in seen.raised.kinds if kind in self.endings]):
            return seen._replace(raised=seen.raised._replace(kinds=tuple(kinds)))
        return seen

    def _text(self, seen: Observation, at: int) -> str:
        """A turtle's drawing counts only where the reference has one."""
        if drawing := drawing_in(seen):
            words = [describe(drawing)] if (describe := self.describers[at]) else []
            seen = seen._replace(figures=[*seen.figures[:-1], *words])
        return text_of(seen, self._standards[at])


_sample_of = lru_cache(256)(_ReferenceRuns)  # A class is held against the same samples.


def steps_of(case: Case) -> list[Step]:
    return [step for step in case.steps if not isinstance(step, Seed)]


def scripts_of(case: Case, seeds: range) -> list[bytes]:
    steps = steps_of(case)
    return [wire.write_script([Seed(seed), *steps]) for seed in seeds]


def first_failure(check: Check, runner: Runner) -> Failure | None:
    """Among the cases of a check that are left to chance."""
    cases = [case for case in check.cases if case.sample]
    for case in cases:
        if failure := _failure(case, cases, check, runner):
            runner.retire()
            return failure._replace(case=case)
    return None


def _failure(case: Case, cases: Sequence[Case], check: Check, runner: Runner) -> Failure | None:
    def is_possible(trait: AnswerTrait) -> bool:
        tallies = (tally for other in cases for tally in _sample_of(other).tallies.values())
        return any(trait in tally.traits for tally in tallies)

    sample, every = _sample_of(case), dict[bytes, Runs]()
    for seed, reply in _replies(case, check, runner, sum(runs.times for runs in sample.runs)):
        if known := every.get(reply):
            every[reply] = known._replace(times=known.times + 1)
            continue
        observed = wire.read_reply(reply, len(sample.steps) + 1)
        observed = tuple(map(sample.ended, observed[len(observed) > 1 :]))
        if not sample.standard.screen:
            observed = tuple(map(with_only_questions, observed))
        every[reply] = Runs(observed, 1, seed)
        if failure := _breakdown(sample, every[reply]):
            return failure
    risk = FALSE_FAILURES / len(cases) / len(sample.tallies)
    for part, wanted in sample.tallies.items():
        found = TraitCounts(sample.texts(every.values(), part), wanted.traits_of)
        if sample.standard.odds:
            counted = _with_other_odds(wanted, found)
        else:
            counted = suspects(wanted, found, is_possible)
        if trait := _most_telling(counted, wanted, found, risk):
            return _explained(sample, part[-1], trait, wanted, found)
    return None


def _replies(case: Case, check: Check, runner: Runner, runs: int) -> Iterator[tuple[int, bytes]]:
    """A reply that stops ends its worker. After many of those, the runs so far have to do."""
    seed, end, restarts = _FIRST_SEED, _FIRST_SEED + runs, 0
    while seed < end and restarts < _MAX_RESTARTS:
        scripts = scripts_of(case, range(seed, min(end, seed + RUNS_IN_A_REQUEST)))
        for reply in runner.run(scripts, check.request):
            yield seed, reply
            seed, restarts = seed + 1, restarts + reply.startswith(wire.LAST)


def _breakdown(sample: _ReferenceRuns, runs: Runs) -> Failure | None:
    """One run that crashes, hangs, exits, or changes an argument that must stay, is enough."""
    for at, seen in enumerate(runs.observed):
        if seen.changed and sample.standard.arguments and not sample.changes[at]:
            unchanged = seen._replace(changed=None)
            steps = _at_step(Failure(Mismatch.CHANCE), sample, runs, at, unchanged)
            if found := _as_usual(steps, sample):
                return found
        is_usual = not seen.raised or seen.raised.kind in sample.endings
        if is_usual and not (seen.stopped or seen.forbidden or seen.exit):
            continue
        wanted = sample.runs[0].observed[at]._replace(raised=seen.raised if is_usual else None)
        if failure := ending_failure(sample.standard.expectation(sample.steps[at], wanted), seen):
            return _at_step(failure, sample, runs, at, wanted)
    return None


def _with_other_odds(
    wanted: TraitCounts, found: TraitCounts
) -> Iterator[tuple[AnswerTrait, int, int]]:
    """As `suspects`, where the odds count."""
    ratio = 1 if len(wanted.by_text) * _RUNS_PER_ANSWER <= wanted.runs else _LEAST_RATIO
    for trait in wanted.traits | found.traits:
        first, second = wanted.traits[trait], found.traits[trait]
        low, high = sorted((first / wanted.runs, second / found.runs))
        if high > ratio * low or 1 - low > ratio * (1 - high):
            yield trait, first, second


def _most_telling(
    counted: Iterable[tuple[AnswerTrait, int, int]],
    wanted: TraitCounts,
    found: TraitCounts,
    risk: float,
) -> AnswerTrait | None:
    """Of those that chance cannot explain. What cannot occur is first, and then what never does."""
    tests = sum(count >= _LEAST_COUNT for count in (wanted.traits + found.traits).values())
    telling = [
        (first > 0, second > 0, trait[0], chance, trait)
        for trait, first, second in counted
        if first + second >= _LEAST_COUNT
        # Twice, since a count may be off to either side.
        if (chance := 2 * _tail(first, second, wanted.runs, found.runs)) * max(tests, 1) < risk
    ]
    return min(telling)[-1] if telling else None


def _tail(first: int, second: int, first_runs: int, second_runs: int) -> float:
    """The chance that the runs with a trait fall this unevenly, or more so, to the same side."""
    if first * second_runs < second * first_runs:
        return _tail(second, first, second_runs, first_runs)
    ways = _log_choose(first_runs, first) + _log_choose(second_runs, second)
    term = total = math.exp(ways - _log_choose(first_runs + second_runs, first + second))
    while second and first < first_runs and term > total * 1e-12:
        term *= (first_runs - first) * second / ((first + 1) * (second_runs - second + 1))
        first, second, total = first + 1, second - 1, total + term
    return total


def _log_choose(count: int, chosen: int) -> float:
    return math.lgamma(count + 1) - math.lgamma(chosen + 1) - math.lgamma(count - chosen + 1)


def _explained(
    sample: _ReferenceRuns, at: int, trait: AnswerTrait, wanted: TraitCounts, found: TraitCounts
) -> Failure:
    """As an ordinary failure where chance has no part in it, such as an answer of another type."""
    (aspect, _, detail), draws = trait, sample.describers[at]
    example, answer = wanted.text_with(trait), found.text_with(trait)
    is_certain = len(wanted.by_text) == 1 or not answer
    if aspect is Aspect.SHAPE and not draws and not wanted.traits[trait]:
        numbers = numbers_in(answer)
        parts = (part for part in found.traits_of(answer) if part[0] is Aspect.PART)
        has_other_words = not all(part in wanted.traits for part in parts)
        alike = [text for text in wanted.by_text if numbers_in(text) == numbers]
        if (numbers or has_other_words) and (close := get_close_matches(answer, alike, 1)):
            example, is_certain = close[0], True
    shows = wanted.by_text[example].observed[at]
    failure = _at_step(Failure(Mismatch.CHANCE), sample, found.by_text[answer], at, shows)
    usual = _as_usual(failure, sample)
    if usual and (is_certain or usual.mismatch not in _OF_THE_ANSWER):
        return usual
    shares = wanted.traits[trait] / wanted.runs, found.traits[trait] / found.runs
    odds = Odds(aspect, detail, *shares, found.runs, answer, example)
    return failure._replace(odds=odds, expected=failure.expected if draws else ())


def _as_usual(failure: Failure, sample: _ReferenceRuns) -> Failure | None:
    """What the comparison of any other case makes of these steps."""
    case = Case.recorded(failure.steps, failure.expected, sample.standard)
    return examine(case, wire.write_reply(failure.observed))


def _at_step(
    failure: Failure, sample: _ReferenceRuns, runs: Runs, at: int, shows: Observation
) -> Failure:
    """With the seed under which the student can see it too."""
    return failure._replace(
        steps=[Seed(runs.seed), *sample.steps[: at + 1]],
        expected=[Observation(), *runs.observed[:at], shows],
        observed=[Observation(), *runs.observed[: at + 1]],
    )
