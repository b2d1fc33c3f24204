"""An input that the reference has answered, with what it did on the way."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from grader.recorder.inputs.forms.base import Played
from grader.recorder.inputs.space.bounds import round_up
from grader.recorder.inputs.space.positions import Input
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.observations import Observation

_OFTEN, _MANY = 3, 30
_NEAR_FLOAT = 0.11

Comparand = tuple[int, float | None]
"""A comparison in the reference, with its threshold if it has one."""


class Side(IntEnum):
    BELOW = -2
    JUST_BELOW = -1
    AT = 0
    JUST_ABOVE = 1
    ABOVE = 2
    WELL_ABOVE = 3
    MANY_TIMES = 4


class Visited(NamedTuple):
    block: int
    times: int


class Compared(NamedTuple):
    site: int
    threshold: float | None
    side: Side


Feature = Visited | Compared


class Gaps(NamedTuple):
    """How near a comparison came to turning."""

    below: float | None
    is_equal: bool
    above: float | None
    widest: float

    @property
    def nearest(self) -> float:
        gaps = [gap for gap in (self.below, self.above) if gap is not None]
        return 0 if self.is_equal else min(gaps, key=abs)


class Trial(NamedTuple):
    values: Input
    script: bytes
    shown: Sequence[Observation]
    answer: str
    blocks: dict[int, int]
    """How often each was entered."""
    gaps: dict[Comparand, Gaps]
    features: list[Feature]
    rounds: int
    marks: frozenset[str] = frozenset()
    """The guesses that it breaks, of those that only the reference can tell."""
    is_cut: bool = False
    """Whether its script ends before all of its values are used."""

    @property
    def size(self) -> tuple[int, bytes]:
        return len(self.script), self.script

    def case(self, how: Standard | None) -> Case:
        answers = wire.write_reply(seen._replace(probed={}) for seen in self.shown)
        return Case(self.script, answers, how or Standard())


def trial_of(played: Played, with_arguments: bool) -> Trial:
    blocks: dict[int, int] = {}
    gaps: dict[Comparand, Gaps] = {}
    features: list[Feature] = []
    for seen in played.shown:
        found = seen.probed["measure"]
        for block, times in found["blocks"]:
            blocks[block] = blocks.get(block, 0) + times
        for site, threshold, *distances in found["gaps"]:
            gaps[site, threshold] = nearest = Gaps(*distances)
            features += (Compared(site, threshold, side) for side in _sides(nearest, threshold))
    features += (Visited(block, min(times, _OFTEN)) for block, times in blocks.items())
    script = wire.write_script(move.step for move in played.moves)
    answer = answer_in(played.shown, with_arguments)
    rounds = sum(map(rounds_in, played.shown))
    return Trial(played.values, script, played.shown, answer, blocks, gaps, features, rounds)


def rounds_in(seen: Observation) -> int:
    return int(seen.probed.get("measure", {}).get("rounds", 0))


def answer_in(shown: Sequence[Observation], with_arguments: bool) -> str:
    """The same for two runs that a check could not tell apart."""
    parts: list[Any] = [
        (seen.value, seen.out, seen.raised and seen.raised.kind, seen.stopped, seen.files)
        + ([line.printed for line in seen.asked], seen.figures, with_arguments and seen.changed)
        for seen in shown
    ]
    return re.sub(r"\d+\.\d{10,}", lambda long: repr(float(f"{float(long[0]):.9g}")), repr(parts))


def _sides(gaps: Gaps, threshold: float | None) -> Iterator[Side]:
    for gap, sign in ((gaps.below, -1), (gaps.above, 1)):
        if gap is not None:
            is_near = abs(gap) <= (1 if type(gap) is int else _NEAR_FLOAT)
            yield Side(sign if is_near else 2 * sign)
    if gaps.is_equal:
        yield Side.AT
    if threshold and threshold > 0 and 2 * gaps.widest >= round_up(threshold + 1) - threshold:
        yield Side.WELL_ABOVE
        yield from [Side.MANY_TIMES] * (gaps.widest >= _MANY * threshold)
