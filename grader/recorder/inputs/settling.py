"""Settles each guess that the teacher, the statement or the reference can speak to."""

import difflib
from collections.abc import Collection, Sequence
from enum import StrEnum

from grader.course.errors import CourseError
from grader.recorder.inputs.answers import Answers, names_for
from grader.recorder.inputs.evidence import IdleCode
from grader.recorder.inputs.inference import Inference
from grader.recorder.inputs.mentions import confirmed, contradicted
from grader.recorder.inputs.space.guesses import Guess, Trait
from grader.words import Phrase

_PASSES = 4
_BY_SIZE = (Trait.STRICT, Trait.ORDER)
_ORDERS = (Trait.ALWAYS, *_BY_SIZE, Trait.INDEX, Trait.WITHIN)


class Ground(StrEnum):
    """Why a guess was dropped. Each is the key of its words."""

    TEACHER = "teacher"
    STATEMENT = "statement"
    REFERENCE = "reference"
    UNLIKELY = "unlikely"


class Settling:
    """Raises CourseError for a name in `assume` that is no guess."""

    def __init__(self, inference: Inference, answers: Answers) -> None:
        self._inference, self._search = inference, inference.search
        self.first_guesses = guesses = self._search.guesses
        """A wider range may make one of these needless."""
        self._allowed = {*answers.named(True, guesses), *self._dropped_in_checks(guesses)}
        refused = answers.named(False, guesses)
        implied = {guess.implies for guess in guesses if guess.name in refused and guess.implies}
        self.answered = {*self._allowed, *refused, *implied}
        self._kept = {*refused, *implied} - self._allowed
        self._confirmed = confirmed(guesses, inference.prose)
        self.grounds: dict[str, Ground] = {}
        self._affirmed = self._allowed - {guess.name for guess in guesses if guess.trait.is_range}
        self._drop(list(contradicted(guesses, inference.prose, self._confirmed)), Ground.STATEMENT)
        self._drop([guess.name for guess in guesses if not guess.is_likely], Ground.UNLIKELY)

    @property
    def outcome(self) -> tuple[str, ...]:
        """As a recording holds it: each guess that was dropped, and each limit that was moved."""
        limits = (f"{name}={limit}" for name, limit in self._inference.limits.items())
        return (*sorted(self.grounds), *sorted(limits))

    def resume(self, outcome: Sequence[str]) -> None:
        """Takes over what an earlier search found."""
        limits = [entry.rpartition("=") for entry in outcome if "=" in entry]
        self._drop(self._affirmed, Ground.TEACHER)
        self._inference.widen(
            {name: float(text) if "." in text else int(text) for name, _, text in limits}
        )
        self._drop([entry for entry in outcome if "=" not in entry], Ground.REFERENCE)

    def by_reference(self, effort: int) -> IdleCode:
        """`effort` is about the number of inputs for each round of the search."""
        self._explore(effort)
        evidence = self._inference.evidence()
        # First without the teacher's yes, which puts idle code to work and so hides what it shows.
        self._follow(evidence, effort)
        before = set(self._search.allowed)
        self._drop(self._affirmed, Ground.TEACHER)
        self.grounds |= dict.fromkeys(self._affirmed, Ground.TEACHER)
        if self._search.allowed != before:
            self._explore(effort // 2)
            evidence.renew()
            self._follow(evidence, effort)
        self._widen_allowed_ranges()
        return evidence

    def _follow(self, evidence: IdleCode, effort: int) -> None:
        search = self._search
        for _ in range(_PASSES):
            before = self.outcome
            while self._widen_a_range(evidence, effort):
                self._explore(effort // 4)
                evidence.renew()
            for guess in self.kept():
                if guess.name not in {*search.allowed, *self._kept} and not guess.trait.is_range:
                    if self._drop_if_refuted(guess, evidence, effort):
                        self._explore(effort // 4)
                        evidence.renew()
            if self.outcome == before:
                break

    def kept(self) -> list[Guess]:
        """The mildest first, and each before the one that it tightens."""
        search, order = self._search, list(Trait)
        kept = {guess.name: guess for guess in search.guesses if guess.name not in search.allowed}

        def place(guess: Guess) -> tuple[int, bool, int]:
            first = Trait.ALWAYS if guess.trait in _ORDERS else guess.trait
            return order.index(first), guess.is_close, order.index(guess.trait)

        return sorted(kept.values(), key=place)

    def is_stated(self, guess: Guess) -> bool:
        """Whether the statement seems to say that it holds."""
        return guess.is_stated or guess.name in self._confirmed

    def read_into(self) -> list[Guess]:
        """Those that were dropped by our reading of the statement or the reference."""
        guesses = {guess.name: guess for guess in self._search.guesses}
        grounds = (Ground.STATEMENT, Ground.REFERENCE)
        return [guess for name, guess in guesses.items() if self.grounds.get(name) in grounds]

    def with_tighter(self, guess: Guess) -> set[str]:
        return self._search.space.with_tighter([guess.name]) - {guess.name}

    def _explore(self, effort: int) -> None:
        self._search.draw(effort)
        self._search.vary(effort // 2)
        self._search.cross_thresholds()
        self._search.meet_thresholds()
        self._search.retype_examples()

    def _drop_if_refuted(self, guess: Guess, evidence: IdleCode, effort: int) -> bool:
        if not evidence.is_wanting(guess):
            return False
        search, names, also = self._search, [guess.name], self.with_tighter(guess)
        if guess.trait in _ORDERS:  # A number that never moves cannot pass another.
            also |= {
                other.name for other in self.kept() if other.trait is Trait.ALWAYS
            } - self._kept
        if guess.trait is Trait.ORDER and not guess.is_close:  # One may follow from the others.
            far = (other for other in self.kept() if other.trait in _BY_SIZE and not other.is_close)
            also |= {other.name for other in far} - self._kept
        count = max(effort // 16, 4)
        if len(search.beyond(names, also)) < count:
            search.draw(count, names, also)
        search.vary(count, names, also)
        search.retype_examples([*names, *also])
        if witness := evidence.witness(guess, search.beyond(names, also)):
            self._drop(search.broken_by(witness), Ground.REFERENCE)
        return bool(witness)

    def _widen_a_range(self, evidence: IdleCode, effort: int) -> bool:
        """A number that grows may pass another on its way, so that order goes with the range."""
        search, kept = self._search, self.kept()
        ranges = [guess for guess in kept if guess.trait.is_range]
        names = [guess.name for guess in ranges]
        orders = (guess for guess in kept if guess.trait in _ORDERS and not _is_span(guess))
        also = [guess.name for guess in orders if guess.name not in self._kept]
        if not ranges or not evidence.is_wanting(ranges[0]):
            return False
        search.cross_thresholds([*names, *also])
        search.draw(effort // 8, names)
        search.vary(effort // 8, names)
        for beyond in (search.beyond(names), search.beyond(names, also)):
            witness = evidence.witness(ranges[0], beyond)
            if witness and (limits := search.space.limits_for(witness.values)):
                self._drop(search.broken_by(witness) & set(also), Ground.REFERENCE)
                self._inference.widen(limits)
                return True
        return False

    def _widen_allowed_ranges(self) -> None:
        space = self._search.space
        ranges = (guess for guess in space.guesses if guess.trait.is_range)
        self._inference.widen(
            {guess.name: space.widened(guess) for guess in ranges if guess.name in self._allowed}
        )

    def _drop(self, names: Collection[str], ground: Ground) -> None:
        names = self._search.space.with_tighter(set(names) - self._kept) - self._kept
        self._search.allowed |= names
        self.grounds = dict.fromkeys(names, ground) | self.grounds

    def _dropped_in_checks(self, guesses: Sequence[Guess]) -> list[str]:
        directions, found = self._inference.directions, []
        for declared in directions.assumptions:
            for text in declared.dropped:
                if not (names := names_for(text, guesses)):
                    known = [str(guess.words) for guess in guesses]
                    near = difflib.get_close_matches(text, known, 1)
                    key = "inputs.no-such-guess-near" if near else "inputs.no-such-guess"
                    problem = Phrase(
                        key, text=repr(text), target=declared.target, near=repr(*near or [""])
                    )
                    raise CourseError(directions.path, declared.line, problem)
                found += names
        return found


def _is_span(guess: Guess) -> bool:
    """Whether it orders the two ends of one value, as in `(start, end)`."""
    return bool(guess.is_close and guess.position and len(guess.position.path) > 1)
