"""Judges a case whose answer is left to chance: by which answers occur, and how often.

The program runs under as many fixed seeds as the reference did, but other ones. For each trait,
Fisher's exact test asks how likely it is that two programs with the same odds differ this much.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from grader.course.model import Check
from grader.execution.runner import Runner
from grader.judge.chance.drawings import Describer
from grader.judge.chance.traits import Trait, is_selection, numbers_in, text_of, traits_of
from grader.judge.compare import ending_failure, examine, with_only_questions
from grader.judge.failure import Aspect, Failure, Mismatch, Odds
from grader.script import wire
from grader.script.case import Case
from grader.script.drawings.model import drawing_in
from grader.script.expectations import Standard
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


class _Outcome(NamedTuple):
    """What some runs showed."""

    observed: tuple[Observation, ...]
    runs: int
    seed: int = 0
    """Of the first of them."""


class _Tally:
    """Of one step; or with `at` None, of all steps together."""

    def __init__(self, outcomes: Sequence[_Outcome], case: Case, at: int | None) -> None:
        self.runs = sum(outcome.runs for outcome in outcomes)
        self.by_text: dict[str, _Outcome] = {}
        self.traits: Counter[Trait] = Counter()
        standards = [_standard_of(case, at) for at in range(len(steps_of(case)))]
        part = slice(None) if at is None else slice(at, at + 1)
        texts: Counter[str] = Counter()
        for outcome in outcomes:
            observed = [_in_words(seen, case, at) for at, seen in enumerate(outcome.observed)]
            text = "\n".join(filter(None, map(text_of, observed[part], standards[part])))
            self.by_text.setdefault(text, outcome)
            texts[text] += outcome.runs
        for text, runs in texts.items():
            traits = traits_of(text)
            self.traits.update(traits if runs == 1 else dict.fromkeys(traits, runs))

    def text_with(self, trait: Trait) -> str | None:
        return next((text for text in self.by_text if trait in traits_of(text)), None)


def steps_of(case: Case) -> list[Step]:
    return [step for step in case.steps if not isinstance(step, Seed)]


def scripts_of(case: Case, seeds: range) -> list[bytes]:
    steps = steps_of(case)
    return [wire.write_script([Seed(seed), *steps]) for seed in seeds]


def first_failure(check: Check, runner: Runner) -> Failure | None:
    """Among the cases of a check that are left to chance."""
    cases = [case for case in check.cases if case.sample]
    for case in cases:
        if failure := _failure(case, check, runner, FALSE_FAILURES / len(cases)):
            runner.retire()
            return failure._replace(case=case)
    return None


def _failure(case: Case, check: Check, runner: Runner, risk: float) -> Failure | None:
    expected = _expected(case)
    length = len(steps_of(case))
    endings = {seen.raised.kind for item in expected for seen in item.observed if seen.raised}
    found: dict[bytes, _Outcome] = {}
    for seed, reply in _replies(case, check, runner, sum(outcome.runs for outcome in expected)):
        if known := found.get(reply):
            found[reply] = known._replace(runs=known.runs + 1)
            continue
        observed = wire.read_reply(reply, length + 1)
        observed = tuple(_ended(seen, endings) for seen in observed[len(observed) > 1 :])
        if case.standard and not case.standard.screen:
            observed = tuple(map(with_only_questions, observed))
        found[reply] = outcome = _Outcome(observed, 1, seed)
        if failure := _breakdown(case, outcome, endings):
            return failure
    parts = [*range(length), *([None] if length > 1 else [])]
    for at in parts:
        tallies = _expected_tally(case, at), _Tally(list(found.values()), case, at)
        if trait := _telling_trait(*tallies, risk / len(parts)):
            return _explained(case, length - 1 if at is None else at, trait, *tallies)
    return None


def _replies(case: Case, check: Check, runner: Runner, runs: int) -> Iterator[tuple[int, bytes]]:
    """A reply that stops ends its worker. After many of those, the runs so far have to do."""
    seed, end, restarts = _FIRST_SEED, _FIRST_SEED + runs, 0
    while seed < end and restarts < _MAX_RESTARTS:
        scripts = scripts_of(case, range(seed, min(end, seed + RUNS_IN_A_REQUEST)))
        for reply in runner.run(scripts, check.request):
            yield seed, reply
            seed, restarts = seed + 1, restarts + reply.startswith(wire.LAST)


@lru_cache(256)  # A class is held against the same samples.
def _expected(case: Case) -> list[_Outcome]:
    outcomes = [_Outcome(observed, runs) for runs, observed in case.sampled]
    endings = {seen.raised.kind for item in outcomes for seen in item.observed if seen.raised}
    return [
        outcome._replace(observed=tuple(_ended(seen, endings) for seen in outcome.observed))
        for outcome in outcomes
    ]


@lru_cache(256)
def _expected_tally(case: Case, at: int | None) -> _Tally:
    return _Tally(_expected(case), case, at)


@lru_cache(256)
def _standard_of(case: Case, at: int) -> Standard:
    """With `silence` where what this step prints counts."""
    assert case.standard
    prints = isinstance(steps_of(case)[at], Run) or any(
        outcome.observed[at].printed for outcome in _expected(case)
    )
    return case.standard._replace(
        silence=case.standard.silence or prints,
        any_order=is_selection([outcome.observed[at].value for outcome in _expected(case)]),
    )


@lru_cache(256)
def _describer(case: Case, at: int) -> Describer | None:
    drawn = ((drawing_in(outcome.observed[at]), outcome.runs) for outcome in _expected(case))
    sample = [(drawing, runs) for drawing, runs in drawn if drawing]
    return Describer(sample, _standard_of(case, at).position) if sample else None


def _in_words(seen: Observation, case: Case, at: int) -> Observation:
    """With a text in place of a turtle's drawing, which counts only where the reference has one."""
    if not (drawing := drawing_in(seen)):
        return seen
    describe = _describer(case, at)
    return seen._replace(figures=[*seen.figures[:-1], *([describe(drawing)] if describe else ())])


def _ended(seen: Observation, endings: set[str]) -> Observation:
    """As the reference may end: with one of its exceptions, or where the typed lines run out."""
    keeps_asking = not seen.stopped or seen.stopped.reason is StopReason.INPUT
    if _OUT_OF_INPUT.kind in endings and seen.ran_out_of_input and keeps_asking:
        end = [asked.typed for asked in seen.asked].index(None) + 1
        return Observation(asked=seen.asked[:end], raised=_OUT_OF_INPUT)
    if seen.raised and (kinds := [kind for kind in seen.raised.kinds if kind in endings]):
        return seen._replace(raised=seen.raised._replace(kinds=tuple(kinds)))
    return seen


def _breakdown(case: Case, outcome: _Outcome, endings: set[str]) -> Failure | None:
    """One run that crashes, hangs or exits is enough."""
    assert case.standard
    for at, seen in enumerate(outcome.observed):
        is_usual = not seen.raised or seen.raised.kind in endings
        if is_usual and not (seen.stopped or seen.forbidden or seen.exit):
            continue
        steps, shown = steps_of(case), _expected(case)[0].observed
        wanted = shown[at]._replace(raised=seen.raised if is_usual else None)
        if failure := ending_failure(case.standard.expectation(steps[at], wanted), seen):
            return _at_step(failure, case, outcome, at)._replace(
                expected=[Observation(), *outcome.observed[:at], wanted]
            )
    return None


def _telling_trait(wanted: _Tally, found: _Tally, risk: float) -> Trait | None:
    """One whose odds differ. What cannot occur comes first, and then what never does."""
    tested = [
        trait for trait, count in (wanted.traits + found.traits).items() if count >= _LEAST_COUNT
    ]
    ratio = 1 if len(wanted.by_text) * _RUNS_PER_ANSWER <= wanted.runs else _LEAST_RATIO
    telling = []
    for trait in tested:
        counts = wanted.traits[trait], found.traits[trait]
        low, high = sorted((counts[0] / wanted.runs, counts[1] / found.runs))
        if high > ratio * low or 1 - low > ratio * (1 - high):
            # Twice, since a count may be off to either side.
            if (chance := 2 * _tail(*counts, wanted.runs, found.runs)) < risk / len(tested):
                telling.append((counts[0] > 0, counts[1] > 0, trait[0], chance, trait))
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


def _explained(case: Case, at: int, trait: Trait, wanted: _Tally, found: _Tally) -> Failure:
    """As an ordinary failure where chance has no part in it, such as an answer of another type."""
    assert case.standard
    example = wanted.text_with(trait) or next(iter(wanted.by_text))
    answer = found.text_with(trait) or next(iter(found.by_text))
    outcome = found.by_text[answer]
    is_certain = len(wanted.by_text) == 1 or not answer
    if trait[0] is Aspect.SHAPE and not _describer(case, at) and not wanted.traits[trait]:
        numbers = numbers_in(answer)
        has_other_words = not all(
            wanted.traits[part] for part in traits_of(answer) if part[0] is Aspect.PART
        )
        alike = [text for text in wanted.by_text if numbers_in(text) == numbers]
        if (numbers or has_other_words) and (close := get_close_matches(answer, alike, 1)):
            example, is_certain = close[0], True
    shown = [Observation(), *outcome.observed[:at], wanted.by_text[example].observed[at]]
    failure = _at_step(Failure(Mismatch.CHANCE), case, outcome, at)
    usual = examine(
        Case.recorded(failure.steps, shown, case.standard), wire.write_reply(failure.observed)
    )
    if usual and (is_certain or usual.mismatch not in _OF_THE_ANSWER):
        return usual
    shares = wanted.traits[trait] / wanted.runs, found.traits[trait] / found.runs
    odds = Odds(*trait, *shares, found.runs, answer, example)
    return failure._replace(odds=odds, expected=shown if _describer(case, at) else ())


def _at_step(failure: Failure, case: Case, outcome: _Outcome, at: int) -> Failure:
    """With the seed under which the student can see it too."""
    return failure._replace(
        steps=[Seed(outcome.seed), *steps_of(case)[: at + 1]],
        observed=[Observation(), *outcome.observed[: at + 1]],
    )
