"""The reference shows what was meant: code that does nothing under a guess was written for more."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import isclose

from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.reading.signs import Sign, sign_of
from grader.recorder.inputs.reading.sites import Sites
from grader.recorder.inputs.search import Search, notable
from grader.recorder.inputs.space.guesses import Guess, Trait
from grader.recorder.inputs.trying.rivals import Rivals
from grader.recorder.inputs.trying.trials import Compared, Side, Trial
from grader.recorder.mutants.changes import Change
from grader.recorder.mutants.mutants import Mutant

_USUAL = {
    Sign.STATED,
    Sign.WORK,
    Sign.VERDICT,
    Sign.PASSING,
    Sign.CALL,
    Sign.CONDITION,
    Sign.ROUNDS,
}
_OF_A_RANGE = {*_USUAL, Sign.CONSTANT, Sign.BORDER, Sign.FAR}
# Most programs may count on these, so a reference that only guards against the rest proves nothing.
_ENOUGH = {
    Trait.AT_MOST: _OF_A_RANGE,
    Trait.AT_LEAST: _OF_A_RANGE,
    Trait.DIGITS: {*_USUAL, Sign.CONSTANT},
    Trait.NOT_ZERO: {*_USUAL, Sign.BORDER} - {Sign.PASSING},
    Trait.NOT_NEGATIVE: _USUAL - {Sign.PASSING, Sign.VERDICT},
    Trait.NOT_EMPTY: {Sign.STATED},
    Trait.ONE_OF: {Sign.STATED},
    Trait.NUMBER: {Sign.STATED},
    # Every reference goes through the rows and cells of a table, whatever its outline.
    **{trait: _USUAL - {Sign.ROUNDS} for trait in (Trait.SQUARE, Trait.RECTANGLE)},
    Trait.WHOLE: {Sign.CALL},
    **{trait: set() for trait in (Trait.SPACING, Trait.COUNT, Trait.NO_TIES, Trait.UNSTATED)},
    Trait.ANSWER_SIGN: {Sign.STATED, Sign.WORK, Sign.CALL},
}
_CAUTIOUS = {Sign.CONSTANT, Sign.UNSTATED, Sign.PASSING}

FirstOf = Callable[[Sequence[Trial]], Trial | None]


class IdleCode:
    """What the inputs within the guesses leave undone, at one moment of a search."""

    def __init__(self, search: Search, sites: Sites, prose: Prose, rivals: Rivals) -> None:
        self._search, self._sites, self._prose, self._rivals = search, sites, prose, rivals
        self._idle = [
            mutant for mutant in rivals.all if mutant.change not in (Change.SLIP, Change.TIE)
        ]
        self.renew()

    def renew(self) -> None:
        within = self._search.within()
        self._blocks = {block for trial in within for block in trial.blocks}
        self._sides = {
            side
            for feature in {feature for trial in within for feature in trial.features}
            if isinstance(feature, Compared)
            for side in (feature, _coarse(feature))
        }
        first = {
            trial.script: trial for trial in (*self._search.examples, *notable(within), *within)
        }
        trials = list(first.values())
        self._idle = [
            mutant for mutant in self._idle if not self._rivals.first_telling(mutant, trials)
        ]

    def is_wanting(self, guess: Guess) -> bool:
        """Whether any code is idle that could speak against it."""
        trait, enough, entered = guess.trait, self._enough_for(guess), self._blocks
        signs = {self._sign_of(mutant) for mutant in self._idle}
        for number, block in enumerate(self._sites.blocks):
            is_near = block.sign is Sign.STATED or not entered.isdisjoint((number - 1, number + 1))
            signs |= {block.sign} if is_near and number not in entered else set()
        thresholds = [side.threshold for side in self._sides if side.threshold is not None]
        if trait in (Trait.NOT_ZERO, Trait.NOT_NEGATIVE):
            thresholds = [threshold for threshold in thresholds if threshold <= 0]
        elif not trait.is_range:
            thresholds = []
        return bool(signs & enough or thresholds)

    def witness(self, guess: Guess, beyond: Sequence[Trial]) -> Trial | None:
        """A smallest input that puts idle code to work, if that speaks against the guess."""
        trait, enough = guess.trait, self._enough_for(guess)
        trials = [trial for trial in beyond if not self._cautions(trial) - enough]
        tests: list[tuple[FirstOf, Sign]] = [
            (partial(self._first_showing, enough, trait), Sign.NONE)
        ]
        tests += (
            (partial(self._rivals.first_telling, mutant), sign)
            for mutant in self._idle
            if (sign := self._sign_of(mutant)) in enough
        )
        for first_of, sign in tests:
            # A bound such as `0 <= n` is also written only to be complete.
            if trait is Trait.PATTERN or (trait, sign) == (Trait.NOT_NEGATIVE, Sign.CONDITION):
                first_of = partial(self._first_turned_down, first_of, self._refusals(trials))
            if found := first_of(trials):
                found = self._search.shrunk(found, first_of)
                if not self._search.broken_by(found) <= self._search.allowed:
                    return found
                self.renew()  # The search had only missed it.
        return None

    def first_new(self, trials: Sequence[Trial]) -> Trial | None:
        """On which the reference does something that it does on no input within the guesses."""
        entering = (trial for trial in trials if trial.blocks.keys() - self._blocks)
        telling = (self._rivals.first_telling(mutant, trials) for mutant in self._idle)
        return next(entering, None) or next(filter(None, telling), None)

    def _enough_for(self, guess: Guess) -> set[Sign]:
        if guess.is_stated and not guess.trait.is_range:
            return set()
        traits = (other.trait for other in self._search.guesses if other.position == guess.position)
        if guess.trait is Trait.CASE and Trait.ONE_OF in traits:
            return {Sign.CALL}  # Without one, a choice in other letters is just no choice.
        return _ENOUGH.get(guess.trait, _USUAL)

    def _cautions(self, trial: Trial) -> set[Sign]:
        """Of the branches that it is the first to take. Those in a stated one are part of it."""
        signs = {self._sites.blocks[block].sign for block in trial.blocks.keys() - self._blocks}
        return signs & ({Sign.UNSTATED} if Sign.STATED in signs else _CAUTIOUS)

    def _refusals(self, trials: Sequence[Trial]) -> set[object]:
        """The answers of examples that a good part of these inputs get."""
        counts = Counter(map(_outcome, trials))
        shown = map(_outcome, self._search.examples)
        return {outcome for outcome in shown if 3 * counts[outcome] >= len(trials)}

    def _first_turned_down(
        self, first_of: FirstOf, refusals: set[object], trials: Sequence[Trial]
    ) -> Trial | None:
        """What is malformed is meant only where the reference turns it down."""
        signs = self._sites.blocks
        return first_of(
            [
                trial
                for trial in trials
                if type(trial.shown[-1].value) is bool
                or _outcome(trial) in refusals
                or any(
                    signs[block].sign is Sign.STATED for block in trial.blocks.keys() - self._blocks
                )
                or _is_asked_again(trial)
            ]
        )

    def _first_showing(
        self, enough: set[Sign], trait: Trait, trials: Sequence[Trial]
    ) -> Trial | None:
        return next(
            (trial for trial in trials if enough.intersection(self._new_signs(trial, trait))), None
        )

    def _new_signs(self, trial: Trial, trait: Trait) -> Collection[Sign]:
        signs = [self._sites.blocks[block].sign for block in trial.blocks.keys() - self._blocks]
        for feature in trial.features:
            if isinstance(feature, Compared) and self._is_new(feature):
                signs.append(self._border_sign(feature, trait, trial))
        return signs

    def _is_new(self, feature: Compared) -> bool:
        """To come near a threshold is new only where no input has passed it."""
        if feature.side is Side.JUST_BELOW:
            passed = (
                feature._replace(side=side) for side in (Side.JUST_BELOW, Side.AT, Side.ABOVE)
            )
            if self._sides.isdisjoint(passed):
                return True
        return _coarse(feature) not in self._sides

    def _border_sign(self, feature: Compared, trait: Trait, trial: Trial) -> Sign:
        site, threshold, side = feature
        comparison = self._sites.comparisons[site]
        if threshold is None or comparison.sign is Sign.NONE:
            return Sign.NONE
        if trait is Trait.NOT_ZERO:
            return (
                Sign.BORDER
                if (threshold, side) in ((0, Side.AT), (-1, Side.JUST_ABOVE))
                else Sign.NONE
            )
        if trait is Trait.NOT_NEGATIVE:
            is_past = comparison.is_order and threshold <= 0 and side < Side.AT
            return comparison.sign if is_past and self._is_direct(feature, trial) else Sign.NONE
        if not trait.is_range or self._search.space.is_past_fence(trial.values, side > Side.ABOVE):
            return Sign.NONE
        numbers = [number for _, number, _ in self._search.space.numbers_in(trial.values)]
        if side > Side.ABOVE:
            # Where several numbers go into what is compared, it is unclear which may grow that far.
            is_direct = all(map(partial(self._is_direct, feature), (trial, *self._search.examples)))
            is_meant = comparison.goes_on and is_direct if side is Side.WELL_ABOVE else False
            is_alone = len(numbers) == 1 and (comparison.divides or side is Side.WELL_ABOVE)
            return Sign.FAR if is_meant or (is_alone and comparison.goes_on) else Sign.NONE
        if not comparison.is_order:
            return Sign.BORDER if side is Side.AT else Sign.NONE
        is_reached = feature._replace(side=Side.AT) in self._sides and not comparison.goes_on
        return Sign.NONE if side is Side.AT or (side > Side.AT and is_reached) else Sign.BORDER

    def _is_direct(self, feature: Compared, trial: Trial) -> bool:
        """Whether what is compared is one of the input's own numbers."""
        gaps = trial.gaps.get(feature[:2])
        numbers = [number for _, number, _ in self._search.space.numbers_in(trial.values)]
        gap = gaps and (gaps.below if feature.side < Side.AT else gaps.widest)
        return gap is None or any(
            isclose((feature.threshold or 0) + gap, number) for number in numbers
        )

    def _sign_of(self, mutant: Mutant) -> Sign:
        """A part of a condition says no more than the branch that it leads to."""
        if mutant.change is not Change.CONDITION:
            return Sign.CALL if mutant.change is Change.CALL else Sign.ROUNDS
        guarded = sign_of(mutant.branch, self._prose) if mutant.branch else Sign.WORK
        return guarded if guarded in _CAUTIOUS else Sign.CONDITION


def _outcome(trial: Trial) -> object:
    seen = trial.shown[-1]
    return repr(seen.value), seen.out, seen.raised and seen.raised.kind


def _is_asked_again(trial: Trial) -> bool:
    """Whether a loop that asks for lines went on after a negative one."""
    return (
        any((line.typed or "").startswith("-") for line in trial.shown[-1].asked[:-1])
        and len(trial.values) == 1
    )


def _coarse(feature: Compared) -> Compared:
    """Only the value next to a sentinel counts by itself: 0 is a mark, where -1 stops."""
    side = feature.side
    if side in (Side.JUST_BELOW, Side.JUST_ABOVE) and (feature.threshold, side) != (
        -1,
        Side.JUST_ABOVE,
    ):
        return feature._replace(side=Side(2 * side))
    return feature
