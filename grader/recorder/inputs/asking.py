"""Finds the input to ask about for each guess that the teacher has not settled, and its turn."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from grader.course.model import Check
from grader.recorder.inputs.evidence import IdleCode
from grader.recorder.inputs.questions import Question
from grader.recorder.inputs.search import Search
from grader.recorder.inputs.settling import Settling
from grader.recorder.inputs.space.guesses import Guess, Trait
from grader.recorder.inputs.trying.trials import Trial

_FEW, _MANY, _MOST = 10, 30, 200
# By how often the answer brings a bug to light. Other traits come after these.
_ROUNDS = (
    (Trait.UNSTATED, Trait.NO_TIES, Trait.MEMBER, Trait.ANSWER_SIGN, Trait.DISTINCT, Trait.LENGTH),
    (Trait.DIGITS, Trait.PARTS, Trait.ORDER, Trait.STRICT, Trait.SORTED, Trait.FALLING),
    (Trait.NOT_EMPTY, Trait.NOT_ZERO, Trait.AT_MOST, Trait.NOT_NEGATIVE, Trait.CASE),
    (Trait.SQUARE, Trait.RECTANGLE, Trait.SAME_LENGTH, Trait.WITHIN, Trait.SEVERAL, Trait.NO_SIGNS),
)
_PLACES = {
    trait: (round_, place)
    for round_, traits in enumerate(_ROUNDS)
    for place, trait in enumerate(traits)
}
# Of a list's items, a yes to negative ones is likely, and settles 0 too. An empty one is unlikely.
_OF_ITEMS = {
    Trait.NOT_ZERO: Trait.NOT_NEGATIVE,
    Trait.NOT_NEGATIVE: Trait.NOT_ZERO,
    Trait.NOT_EMPTY: Trait.SPACING,
    Trait.CASE: Trait.NO_SIGNS,
}
_ROUND_OF_DROPPED, _LATER_FOR_A_FIELD, _LATER_IF_STATED = 2, 2, 4


class _Candidate(NamedTuple):
    guess: Guess
    trial: Trial
    is_dropped: bool = False
    is_telling: bool = False
    """Whether the reference does something on it that it does on no recorded input."""


def open_questions(
    search: Search, settling: Settling, evidence: IdleCode, check: Check
) -> Iterator[Question]:
    turns: Counter[Trait | None] = Counter()
    for guess, trial, is_dropped, is_telling in (
        *_on_kept(search, settling, evidence),
        *_on_dropped(search, settling),
    ):
        trait = guess.trait
        if guess.position and guess.position.repeats:
            trait = _OF_ITEMS.get(trait, trait)
        round_, place = _PLACES.get(trait, (len(_ROUNDS), 0))
        is_of_repeats = trait is Trait.DISTINCT or (trait is Trait.STRICT and not guess.weaker)
        if is_of_repeats and guess.position and guess.position.is_field:
            round_ += _LATER_FOR_A_FIELD
        if is_dropped:
            round_, place = _ROUND_OF_DROPPED + turns[None], -1
        elif settling.is_stated(guess):
            round_ += _LATER_IF_STATED
        else:
            round_ += turns[trait] - is_telling
        turns[None if is_dropped else trait] += not settling.is_stated(guess)
        yield Question(
            check.target,
            guess.name,
            guess.words,
            is_dropped,
            check._replace(cases=(trial.case(check.standard),)),
            rank=(round_, place),
            settled_by_yes=[f"{check.target}:{name}" for name in settling.with_tighter(guess)],
            settled_by_no=[f"{check.target}:{guess.implies}"] if guess.implies else [],
        )


def _on_kept(search: Search, settling: Settling, evidence: IdleCode) -> Iterator[_Candidate]:
    for guess in settling.kept():
        if guess.name in settling.answered or guess.trait is Trait.COUNT:
            continue
        beyond = _plainest(guess, search, settling)
        if new := evidence.first_new(beyond):
            yield _Candidate(guess, new, is_telling=True)
            continue
        # A yes would let in any malformed text, so the reference must be one that turns those down.
        if guess.trait is Trait.PATTERN:
            beyond = [
                trial
                for trial in beyond
                if trial.shown[-1].value is False and len(trial.values) == 1
            ]
        yield from (_Candidate(guess, trial) for trial in beyond[:1])


def _on_dropped(search: Search, settling: Settling) -> Iterator[_Candidate]:
    """A misreading fails right programs. A yes to the widest guess goes for those under it."""
    guesses = settling.read_into()
    names = {guess.name for guess in guesses}
    for guess in guesses:
        if guess.name not in settling.answered and guess.weaker not in names:
            beyond = _plainest(guess, search, settling)
            yield from (_Candidate(guess, trial, is_dropped=True) for trial in beyond[:1])


def _plainest(guess: Guess, search: Search, settling: Settling) -> list[Trial]:
    """Of the inputs that break it. The nearer to an example, the surer that a no is about this."""
    names, also = [guess.name], settling.with_tighter(guess)
    search.vary_examples(_FEW, names, also)
    if guess.position and not search.beyond(names, also):
        search.draw(_FEW, names, also)
        search.vary(_MANY, names, also)
    beyond = search.beyond(names, also)
    if guess.trait.is_range:
        beyond = search.space.farthest(guess, beyond, lambda trial: trial.values)
    elif guess.trait is Trait.DIGITS:  # A 0 is ruled out more often than one more digit.
        beyond.reverse()
    doubtful = {dropped.name for dropped in settling.read_into()}
    examples = list(map(_tokens, search.examples))

    def oddness(trial: Trial) -> tuple[int, int]:
        own = _tokens(trial)
        changed = min(((own - example) + (example - own)).total() for example in examples)
        return len(search.broken_by(trial) & doubtful), changed

    return sorted(beyond[:_MOST], key=oddness)


def _tokens(trial: Trial) -> Counter[bytes]:
    return Counter(re.findall(rb"\\n|\w+|.", trial.script))
