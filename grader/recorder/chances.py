"""Records how the reference's answers vary, where no example fixes the way of drawing."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate
from os.path import commonprefix

from grader.course.model import Check
from grader.judge.chance.odds import RUNS_IN_A_REQUEST, scripts_of
from grader.judge.chance.traits import numbers_in, shape_of, text_of
from grader.recorder.reference import Reference
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.observations import Observation
from grader.script.requests import Request
from grader.script.steps import Seed, Step
from grader.script.values.figures import is_drawing

_RUNS = (5000, 1500, 400, 100, 30)
"""The most of these that a case can afford. In few steps, so that each Python picks the same."""
_RUNS_IN_A_CHECK, _WORK_IN_A_CHECK = 6000, 2_000_000
"""Work is counted in lines, draws and bytes."""
_THOROUGH_CASES, _CASES = 4, 40
_OFTEN, _SEEDS_FOR_AN_EXAMPLE = 30, 500
_OF_ODDS = (
    r"(?i)\b(chance|probab|likely|odds|uniform|equally|per ?cent|simul|dice|(a|the|one|each) die\b"
    r"|toss|heads\b|coin\b|kans|waarschijnlijk|even vaak|procent|teerling|munt(je|stuk)?\b)"
    r"|dobbel|sided|\d ?%"
)
"""A statement with one of these speaks of odds, or of a thing that has them."""


def draws(case: Case) -> bool:
    return any(seen.draws for seen in case.shown)


def left_to_chance(check: Check, reference: Reference) -> Check:
    """With a sample of runs in each case that draws. Of many such cases, some are kept."""
    drawing = {scripts_of(case, range(1))[0]: case for case in check.cases if draws(case)}
    cases = list(drawing.values())
    kept = _affordable(cases) if check.drawn else cases
    thorough = _spread(kept, _THOROUGH_CASES)
    sampled = {
        case: _sampled(case, len(thorough) if case in thorough else 0, check.request, reference)
        for case in kept
    }
    check = check._replace(
        cases=tuple(
            sampled.get(case, case) for case in check.cases if case in sampled or not draws(case)
        )
    )
    is_settled = re.search(_OF_ODDS, reference.public_text()) or all(
        map(_has_one_reading, sampled.values())
    )
    return check if is_settled else check.with_standard(odds=False)


def _has_one_reading(case: Case) -> bool:
    """Whether "at random" can only mean these odds: each step gives one pick, or one number.

    A drawing is compared by its odds in any case, and coarsely.
    """
    columns = zip(*(observed for _, observed in case.sampled), strict=True)
    for seen, column in zip(case.shown[::-1], [*columns][::-1], strict=False):
        picks = [count == 1 and way.isdecimal() for way, count in seen.draws]
        if seen.figures or picks == [True]:
            continue
        texts = {text_of(observation, Standard(silence=True)) for observation in column}
        places = zip(*map(numbers_in, texts), strict=False)
        if len(set(map(shape_of, texts))) > 1 or sum(len(set(place)) > 1 for place in places) > 1:
            return False
    return True


def runs_of(
    steps: Sequence[Step], request: Request, reference: Reference
) -> list[tuple[Observation, ...]]:
    """What the steps of an example show under many seeds."""
    scripts = [wire.write_script([Seed(seed), *steps]) for seed in range(_SEEDS_FOR_AN_EXAMPLE)]
    replies = reference.answers(scripts, request)
    return [wire.read_reply(reply)[1:] for reply in replies]


def could_occur(written: str, texts: Collection[str]) -> bool:
    """Whether an example shows an answer like these, though no seed that was tried may give it."""
    for view in (str, shape_of):
        counts = Counter(map(view, texts))
        if view(written) in counts:
            return True
        if min(counts.values(), default=2) > 1:  # All that can occur has come up.
            return False
    start = re.sub(r"\w+$", "", commonprefix(list(texts)))  # noqa: RUF071
    return written.startswith(start)


def _affordable(cases: list[Case]) -> list[Case]:
    """They come smallest first, and the small ones are the borders."""
    some = cases[: _CASES // 2] + _spread(cases[_CASES // 2 :], _CASES // 2)
    totals = accumulate(_RUNS[-1] * _work_of(case) for case in some)
    return some[: max(sum(total < _WORK_IN_A_CHECK // 4 for total in totals), 1)]


def _spread(cases: Sequence[Case], count: int) -> list[Case]:
    return [cases[at * len(cases) // min(count, len(cases))] for at in range(len(cases))[:count]]


def _work_of(case: Case) -> int:
    drawn = sum(count for seen in case.shown for _, count in seen.draws)
    return drawn + len(case.script) + len(case.answers)


def _sampled(case: Case, shares: int, request: Request, reference: Reference) -> Case:
    """The case gets one of `shares` parts of what a check may take; with 0, the fewest runs."""
    runs = _RUNS[-1]
    counts = _tally(case, range(runs), request, reference)
    figures = [figure for seen in case.shown for figure in seen.figures]
    if shares and all(map(is_drawing, figures)):
        lines = reference.lines_run(scripts_of(case, range(runs)), request)
        work = sum(lines) // runs + _work_of(case)
        most = min(_RUNS_IN_A_CHECK, _WORK_IN_A_CHECK // work) // shares
        for more in sorted(number for number in _RUNS if runs < number <= most):
            # The last runs serve to find rare answers, which is hopeless among very many.
            has_rare = min(counts.values()) < _OFTEN and len(counts) < runs // 4
            if has_rare or more < _RUNS[2 if figures else 0]:  # Drawings are long.
                counts += _tally(case, range(runs, more), request, reference)
                runs = more
    sample = b",".join(b"[%d,%s]" % (count, reply) for reply, count in counts.most_common())
    return case._replace(sample=b"[%s]" % sample)


def _tally(case: Case, seeds: range, request: Request, reference: Reference) -> Counter[bytes]:
    """How often each reply came, without its seed and without how it was drawn."""
    replies: Counter[bytes] = Counter()
    for start in range(0, len(seeds), RUNS_IN_A_REQUEST):
        scripts = scripts_of(case, seeds[start : start + RUNS_IN_A_REQUEST])
        replies.update(reference.answers(scripts, request))
    counts: Counter[bytes] = Counter()
    for reply, count in replies.items():
        observed = (seen._replace(draws=(), err="") for seen in wire.read_reply(reply)[1:])
        counts[wire.write_reply(observed)] += count
    return counts
