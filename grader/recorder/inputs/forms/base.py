"""What the forms of input have in common: a call, typed lines, and the statements about a class."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from grader.recorder.inputs.space.guesses import Labels
from grader.recorder.inputs.space.positions import Input, Label, Position, Role
from grader.script.observations import Observation
from grader.script.steps import Seed, Step
from grader.words import Phrase

Observe = Callable[[Sequence[Step]], Observation]
"""Takes steps with the reference, and gives what the last one showed."""


class CannotInferError(Exception):
    """No inputs can be inferred. `key` names the reason in the topic `obstacle`."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.reason = key, Phrase(f"obstacle.{key}", **values)


class UnclearAnswerError(CannotInferError):
    """The examples leave open what counts of an answer, and only the author can say."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__("unclear")
        self.reason = reason


class Move(NamedTuple):
    step: Step
    topic: str = ""
    """Moves with one topic should give one kind of answer, as the calls of one method do."""
    may_end: bool = False
    """Whether the moves up to this one are a script too."""


class Played(NamedTuple):
    """An input, with its moves and what the reference showed for each."""

    values: Input
    moves: Sequence[Move]
    shown: Sequence[Observation]


class InputForm(NamedTuple):
    """How the inputs of one target are made up, and how each is run."""

    examples: Sequence[Input]
    positions: Sequence[Position]
    """Of the values in an input."""
    moves: Callable[[Input], list[Move]]
    labels: Labels = MappingProxyType({})
    arguments: Callable[[Played], Sequence[object]] | None = None
    """What an author's condition is given."""
    taken: Callable[[Played], Played] = lambda played: played
    """As far as the reference used it, and with moves that any program can take."""
    columns: Mapping[str, int] = MappingProxyType({})
    """For the probe: at which position the lines for each question are."""
    compared: Sequence[str] = ()
    """What is done with an answer before it is compared, as in `sorted(f(...))`."""
    shows_arguments: bool = False
    """Whether an example looks at an argument after the call."""
    tolerance: float = 0
    """That the examples allow, as `abs(f(2) - 1.4142136) < 1e-6` does."""

    def after(
        self,
        label: Label,
        values: Sequence[object],
        move: Callable[..., Move | None],
        **fields: Any,
    ) -> "InputForm":
        """With one more position, for a move that comes first. Each example gets each value."""
        count = len(self.positions)

        def moves(whole: Input) -> list[Move]:
            return [*filter(None, [move(whole[count])]), *self.moves(whole[:count])]

        return self._replace(
            examples=[(*example, value) for example in self.examples for value in values],
            positions=[
                *self.positions,
                Position.labelled((count,), label, **fields),
            ],
            moves=moves,
        )

    def seeded(self, seeds: Sequence[int]) -> "InputForm":
        def move(seed: int) -> Move:
            return Move(Seed(seed), "seed")

        return self.after(Label("seed"), seeds, move, role=Role.SEED, annotation=seeds)
