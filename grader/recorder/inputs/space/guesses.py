"""A guess is something that all examples share, and that may or may not be a condition."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from grader.recorder.inputs.reading.landmarks import Landmarks
from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.positions import (
    Input,
    Label,
    Path,
    Position,
    changed_at,
    found_at,
)
from grader.words import Phrase

Predicate = Callable[[Any], object]
Mend = Callable[[Any, Chance], Any]
Rebuild = Callable[[Any], Any]
Labels = Mapping[tuple[str, int], Label]
"""By a template's text and the index of a value in it."""


class Trait(StrEnum):
    """What a guess says. Where two explain the same code, the earlier one is dropped.

    Each is the key of its words, and ends the names of its guesses: do not change the texts.
    """

    AT_MOST = "at-most"
    AT_LEAST = "at-least"
    DIGITS = "digits"
    ALWAYS = "always"
    STRICT = "differs"
    ORDER = "not-above"
    INDEX = "below-length"
    WITHIN = "within"
    SORTED = "sorted"
    FALLING = "falling"
    DISTINCT = "distinct"
    VARIED = "varied"
    MEMBER = "in"
    PART = "part-of"
    CASE = "case"
    NO_SPACES = "no-spaces"
    NO_SIGNS = "no-signs"
    NO_DIGITS = "no-digits"
    SQUARE = "square"
    SYMMETRIC = "symmetric"
    LENGTH = "length"
    SEVERAL = "several"
    SAME_LENGTH = "same-length"
    RECTANGLE = "rectangle"
    WHOLE = "whole"
    REMAINDER = "remainder"
    COMPLETE = "complete"
    BALANCED = "balanced"
    PARTS = "parts"
    PATTERN = "pattern"
    DATE = "date"
    AS_SHOWN = "as-in-examples"
    NUMBERING = "numbering"
    CLOSED = "closed"
    NO_CYCLES = "no-cycles"
    NOT_ZERO = "not-zero"
    NOT_EMPTY = "not-empty"
    NOT_NEGATIVE = "not-negative"
    ONE_OF = "one-of"
    NUMBER = "number"
    SPACING = "spacing"
    COUNT = "counts"
    # Only the reference can tell whether an input keeps these.
    NO_TIES = "no-ties"
    ANSWER_SIGN = "answer-not-negative"
    UNSTATED = "never-says"
    EXAMPLES = "examples-only"

    @property
    def is_range(self) -> bool:
        return self in (Trait.AT_MOST, Trait.AT_LEAST)


class Guess(NamedTuple):
    trait: Trait
    name: str
    """The same from one build to the next."""
    words: Phrase
    position: Position | None = None
    holds: Callable[[Input], bool] = lambda _: True
    mend: Callable[[Input, Chance], Input] | None = None
    """Changes an input so that this holds, or comes nearer to that."""
    weaker: str | None = None
    """The guess that this one tightens, as "positive" does "0 or more". It falls with that."""
    is_likely: bool = True
    """If not, it holds only once the teacher says so."""
    is_close: bool = False
    """Whether it relates two neighbours, which is the likeliest to be meant."""
    is_stated: bool = False
    """Whether the statement says so. Only the teacher can then drop it, and is asked last."""

    @property
    def implies(self) -> str | None:
        """Who rules out 0 has ruled out what is below it. Two that differ may be in any order."""
        return None if self.trait is Trait.STRICT else self.weaker


class ValueShape:
    """What the values at one position look like."""

    def draw(self, chance: Chance) -> Any:
        raise NotImplementedError

    def vary(self, value: Any, chance: Chance) -> Any:
        """Another value, near this one."""
        return self.draw(chance)

    def smaller(self, value: Any) -> Iterator[Any]:
        """Simpler values. Its parts stay as they are."""
        return iter(())

    def parts(self, value: Any) -> Iterator[tuple["ValueShape", Any, Rebuild]]:
        """Each with its shape, and a way to make this value with another in that place."""
        return iter(())


class Reading:
    """What is learnt from one target's examples. `limits` are the ranges that were widened."""

    def __init__(
        self,
        examples: Sequence[Input],
        labels: Labels,
        landmarks: Landmarks,
        prose: Prose,
        limits: Mapping[str, float],
    ) -> None:
        self.examples, self.labels, self.limits = examples, labels, limits
        self.landmarks, self.prose = landmarks, prose
        self.is_alone = False
        """Whether an input is one value, but for its seed."""
        self.guesses: list[Guess] = []
        self.aims: list[Callable[[Input, Chance], Input]] = []
        """Each brings about something that chance would seldom hit."""
        self.shapes: dict[Path, ValueShape] = {}
        self.positions: dict[Path, Position] = {}

    def seen(self, path: Path) -> list[Any]:
        """The values at `path`, in all examples."""
        return [value for example in self.examples for value in found_at(path, example)]

    def guess(
        self,
        position: Position,
        trait: Trait,
        test: Predicate,
        mend: Mend | None = None,
        *,
        path: Path | None = None,
        other: Position | None = None,
        weaker: str | None = None,
        wording: str | None = None,
        is_likely: bool = True,
        is_stated: bool = False,
        **values: object,
    ) -> str | None:
        """Its name, if each value at `position`, or else at `path`, passes in every example.

        What only some examples have is aimed at.
        """
        at = position.path if path is None else path

        def holds(values: Input) -> bool:
            return all(map(test, found_at(at, values)))

        def mended(values: Input, chance: Chance) -> Any:
            assert mend
            return changed_at(at, values, lambda part: part if test(part) else mend(part, chance))

        passed = list(map(test, self.seen(at)))
        if mend and any(passed) and trait is not Trait.AS_SHOWN:
            self.aims.append(mended)
        if not all(passed):
            return None
        name = f"{position.label.name}.{trait}" + (f".{other.label.name}" if other else "")
        values |= {"other": other.words, "other_code": other.code} if other else {}
        ends = (position.path[-1], other.path[-1]) if other else ()
        are_siblings = other is not None and position.path[:-1] == other.path[:-1]
        is_close = are_siblings and ends in ((0, 1), (1, 0), (2, 3), (3, 2))
        key = f"guess.{wording or trait}"
        words = Phrase(key, subject=position.words, code=position.code, **values)
        guess = Guess(trait, name, words, position, holds, mend and mended, weaker, is_likely)
        self.guesses.append(guess._replace(is_close=is_close, is_stated=is_stated))
        return name

    def aim(self, path: Path, change: Mend) -> None:
        self.aims.append(
            lambda values, chance: changed_at(path, values, lambda part: change(part, chance))
        )

    def forget(self, position: Position) -> None:
        """The guesses at a value that follows from another."""
        self.guesses = [guess for guess in self.guesses if guess.position != position]
