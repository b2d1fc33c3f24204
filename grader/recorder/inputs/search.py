"""Looks for inputs, guided by what the reference does with those that were tried."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import compress, islice, pairwise

from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.guesses import Guess, Rebuild, Trait
from grader.recorder.inputs.space.numbers import HIGHEST, Numbers
from grader.recorder.inputs.space.positions import Input
from grader.recorder.inputs.space.space import Space
from grader.recorder.inputs.trying.bench import Bench
from grader.recorder.inputs.trying.marks import Marks
from grader.recorder.inputs.trying.trials import Comparand, Compared, Side, Trial

_BATCH, _TRIES_PER_INPUT, _PATIENCE = 75, 4, 25
_MOST_COMPARANDS, _MOST_NUMBERS, _HALVINGS = 16, 5, 14
_SHRINKING_ROUNDS, _SMALLER_A_ROUND = 6, 24
_SELDOM = 0.2
_AROUND = (Side.JUST_BELOW, Side.AT, Side.JUST_ABOVE)


class Search:
    """`allowed` has the names of the guesses that any input may break."""

    def __init__(self, space: Space, bench: Bench, marks: Marks, seed: int) -> None:
        self.allowed: set[str] = set()
        self._bench, self._marks, self._source = bench, marks, random.Random(seed)
        self.examples = marks.examples
        self._pool = {trial.script: trial for trial in self.examples}
        self._crossed: set[tuple[Comparand, bool]] = set()
        self._notable: list[Trial] = []
        self.near_examples: list[Trial] = []
        self.use(space)

    def use(self, space: Space) -> None:
        """From here on, as when its ranges have been widened."""
        self.space = space
        self._broken: dict[bytes, set[str]] = {}
        self._mendable = {guess.name for guess in space.guesses if guess.mend}

    @property
    def guesses(self) -> list[Guess]:
        return [*self.space.guesses, *self._marks.guesses]

    def broken_by(self, trial: Trial) -> set[str]:
        """Whether or not that is allowed."""
        if trial.script not in self._broken:
            self._broken[trial.script] = self.space.broken_by(trial.values) | trial.marks
        return self._broken[trial.script]

    def within(self) -> list[Trial]:
        return [trial for trial in self._pool.values() if self.broken_by(trial) <= self.allowed]

    def keeping(self, trait: Trait) -> list[Trial]:
        """Those that break no guess of this kind."""
        names = {guess.name for guess in self.guesses if guess.trait is trait}
        return [trial for trial in self.within() if names.isdisjoint(self.broken_by(trial))]

    def beyond(self, names: Collection[str], also: Collection[str] = ()) -> list[Trial]:
        """Those that break one of these guesses, and no others but `also`. The smallest first."""
        most = self.allowed.union(names, also)
        found = (
            trial
            for trial in self._pool.values()
            if (broken := self.broken_by(trial)) <= most and not broken.isdisjoint(names)
            if not trial.is_cut  # What breaks the guess may be in the part that is gone.
        )
        return sorted(found, key=lambda trial: trial.size)

    def draw(self, count: int, breaking: Collection[str] = (), also: Collection[str] = ()) -> None:
        self._produce(self.space.drawn, count, breaking, also)

    def vary(self, count: int, breaking: Collection[str] = (), also: Collection[str] = ()) -> None:
        """The examples, and the inputs that came first or nearest to something."""
        for start in range(0, count, _BATCH):
            beyond = notable(self.beyond(breaking, also)) if breaking else []
            if not breaking or not self._notable:
                self._notable = notable(self.within())
            parents = [*self.examples, *self.examples, *self._notable, *beyond]
            self._produce(
                partial(self._varied, parents), min(_BATCH, count - start), breaking, also
            )

    def vary_examples(self, count: int, breaking: Collection[str], also: Collection[str]) -> None:
        self._produce(partial(self._varied, self.examples), count, breaking, also)

    def cross_thresholds(self, breaking: Collection[str] = ()) -> None:
        """Moves one number at a time to where a comparison turns, for each that none is near."""
        within = self.within()
        reached = {feature for trial in within for feature in trial.features}
        starts: dict[Comparand, Trial] = {}
        for trial in (*self.examples, *within):
            for comparand in trial.gaps:
                starts.setdefault(comparand, trial)
        sides = (*_AROUND, Side.MANY_TIMES) if breaking else _AROUND
        wanting = (
            comparand
            for comparand in starts
            if any(Compared(*comparand, side) not in reached for side in sides)
            if (comparand, bool(breaking)) not in self._crossed
        )
        for comparand in list(islice(wanting, _MOST_COMPARANDS)):
            self._crossed.add((comparand, bool(breaking)))
            values = self.space.filled(starts[comparand].values, self._chance(()))
            for shape, number, rebuild in islice(self.space.numbers_in(values), _MOST_NUMBERS):
                self._cross(comparand, shape, number, rebuild, breaking)

    def meet_thresholds(self) -> None:
        """Each example, with a number or a length right at a threshold that it is held against.

        The rest stays, so that this one comparison decides.
        """
        chance = self._chance(())
        inputs: list[Input] = []
        for example in self.examples:
            for (_, threshold), gaps in islice(example.gaps.items(), _MOST_COMPARANDS):
                if threshold is not None:
                    measure, wanted = (
                        threshold + gaps.nearest,
                        [threshold + side for side in _AROUND],
                    )
                    inputs += self.space.moved(example.values, measure, wanted, chance)
        self._try([self.space.mended(values, chance) for values in inputs], ())

    def meet_equalities(self) -> None:
        """Where chance seldom makes two sides equal, as for a check digit, the distance does."""
        met: dict[Comparand, list[Trial]] = defaultdict(list)
        for trial in self.within():
            for comparand in trial.gaps:
                met[comparand].append(trial)
        inputs: list[Input] = []
        for comparand, trials in met.items():
            gaps = [(trial, trial.gaps[comparand].nearest) for trial in trials]
            if 0 < sum(not gap for _, gap in gaps) < _SELDOM * len(gaps):
                for trial, gap in gaps[-_BATCH:]:
                    inputs += self.space.shifted(trial.values, int(gap))
        self._try(inputs[: 2 * _BATCH], ())

    def retype_examples(self, breaking: Collection[str] = ()) -> None:
        """So that one character decides."""
        inputs = (
            values for example in self.examples for values in self.space.retyped(example.values)
        )
        self.near_examples += filter(None, self._try(list(islice(inputs, 2 * _BATCH)), breaking))

    def shrink_notable(self, count: int) -> None:
        """Tries about this many smaller inputs, so that each thing is reached by a smallest one."""
        done: set[bytes] = set()
        for _ in range(_SHRINKING_ROUNDS):
            fresh = [trial for trial in notable(self.within()) if trial.script not in done]
            done.update(trial.script for trial in fresh)
            share = max(count // _SHRINKING_ROUNDS // (len(fresh) or 1), 3)
            self._try([values for trial in fresh for values in self._smaller(trial, share)], ())

    def shrunk(self, trial: Trial, first_of: Callable[[Sequence[Trial]], Trial | None]) -> Trial:
        """`first_of` picks one that still does what this one does. It breaks no other guess."""
        for _ in range(2 * _SHRINKING_ROUNDS):
            broken = self.broken_by(trial)
            found = self._try(self._smaller(trial, _SMALLER_A_ROUND), broken)
            smaller = (other for other in found if other and self._rank(other) < self._rank(trial))
            if not (better := first_of(sorted(smaller, key=self._rank))):
                break
            trial = better
        return trial

    def _varied(self, parents: Sequence[Trial], chance: Chance) -> Input:
        return self.space.varied(chance.pick(parents).values, chance)

    def _rank(self, trial: Trial) -> tuple[int, tuple[int, bytes]]:
        return len(self.broken_by(trial) - self.allowed), trial.size

    def _smaller(self, trial: Trial, count: int) -> list[Input]:
        chance = self._chance(self.broken_by(trial))
        found = list(self.space.smaller(trial.values))
        chosen = found[: count // 2] + chance.shuffled(found[count // 2 :])[: count - count // 2]
        return [self.space.mended(values, chance) for values in chosen]

    def _cross(
        self,
        comparand: Comparand,
        shape: Numbers,
        number: float,
        rebuild: Rebuild,
        breaking: Collection[str],
    ) -> None:
        def gaps_at(points: Sequence[float]) -> dict[float, float]:
            trials = self._try(list(map(rebuild, points)), breaking)
            return {
                point: trial.gaps[comparand].nearest
                for point, trial in zip(points, trials, strict=True)
                if trial and comparand in trial.gaps
            }

        line = shape.line_through(number, bool(breaking))
        if (threshold := comparand[1]) is not None:  # The number itself may be what is compared.
            line += (shape.like(number, threshold + side) for side in (-1, 0, 1))
        gaps = gaps_at([point for point in line if abs(point) <= HIGHEST])
        for _ in range(_HALVINGS):
            points = sorted(gaps)
            turns = [
                (a, b)
                for a, b in pairwise(points)
                if (gaps[a] > 0) != (gaps[b] > 0) or (gaps[a] < 0) != (gaps[b] < 0)
            ]
            between = {
                shape.like(number, low + (high - low) * share)
                for low, high in turns[:2]
                # Where the gap changes evenly, the second share is the turning point itself.
                for share in (0.5, gaps[low] / (gaps[low] - gaps[high]))
            }
            if not turns and gaps:  # It may be held against several, and so never seem to turn.
                nearest = min(points, key=lambda point: abs(gaps[point]))
                jumps = (nearest + gaps[nearest], nearest - gaps[nearest])
                between = {shape.like(number, point) for point in jumps if abs(point) <= HIGHEST}
            step = shape.step if type(number) is float else 1
            between |= {
                shape.like(number, point + side) for point in between for side in (step, -step)
            }
            if not (more := gaps_at(sorted(between - gaps.keys()))):
                break
            gaps |= more

    def _produce(
        self,
        make: Callable[[Chance], Input],
        count: int,
        breaking: Collection[str],
        also: Collection[str],
    ) -> None:
        """Gives up where few inputs keep the guesses, or few are new."""
        wanted = [guess for guess in self.space.guesses if guess.name in breaking]
        most = self.allowed.union(breaking, also)
        inputs: list[Input] = []
        for tries in range(_TRIES_PER_INPUT * count):
            if len(inputs) >= count or tries > _PATIENCE * (len(inputs) + 1):
                break
            chance = self._chance([*breaking, *also])
            if wanted and not chance.one_in(3):  # A small one shows as much, and costs less.
                chance.size = 3
            values = self.space.mended(make(chance), chance)
            if not all(guess.holds(values) for guess in wanted) or not wanted:
                inputs += [values] if self.space.keeps_all_but(values, most) else []
        for start in range(0, len(inputs), _BATCH):
            self._run(inputs[start : start + _BATCH])

    def _chance(self, breaking: Iterable[str]) -> Chance:
        """An input that may break many guesses still keeps some, as real inputs do."""
        chance = Chance(self._source)
        for name in sorted(self.allowed):
            if not chance.one_in(6) if name in self._mendable else chance.one_in(2):
                chance.free.add(name)
        chance.free.update(breaking)
        return chance

    def _try(self, inputs: Sequence[Input], breaking: Collection[str]) -> list[Trial | None]:
        """For each input its trial, unless it breaks another guess or has no usual answer."""
        most = self.allowed.union(breaking)
        are_fit = [self.space.keeps_all_but(values, most) for values in inputs]
        trials = iter(self._run(list(compress(inputs, are_fit))))
        return [next(trials) if is_fit else None for is_fit in are_fit]

    def _run(self, inputs: Sequence[Input]) -> list[Trial | None]:
        trials = self._bench.tried(inputs)
        new = {trial.script: trial for trial in trials if trial and trial.script not in self._pool}
        self._pool |= {trial.script: trial for trial in self._marks.marked(list(new.values()))}
        return [trial and self._pool[trial.script] for trial in trials]


def notable(trials: Iterable[Trial]) -> list[Trial]:
    """The smallest for each feature, and the nearest on each side of each comparison."""
    best: dict[object, tuple[float, Trial]] = {}
    for trial in sorted(trials, key=lambda trial: trial.size):
        for feature in trial.features:
            best.setdefault(feature, (0, trial))
        for comparand, gaps in trial.gaps.items():
            for side, gap in (("below", gaps.below), ("above", gaps.above)):
                known = best.get((comparand, side))
                if gap is not None and (not known or abs(gap) < known[0]):
                    best[comparand, side] = abs(gap), trial
    return list({trial.script: trial for _, trial in best.values()}.values())
