"""What the three forms of input have in common."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader.script.observations import Observation
from grader.script.steps import Step
from grader.search.inputs.positions import Input, Position
from grader.search.inputs.reading import Labels

Observe = Callable[[Sequence[Step]], Observation]
"""Takes steps with the reference, and gives what the last one showed."""


class CannotInferError(Exception):
    """No inputs can be inferred. Its message says why, to the author."""


class Move(NamedTuple):
    step: Step
    topic: str = ""
    """Moves with one topic should give one kind of answer, as the calls of one method do."""


class InputForm(NamedTuple):
    """How the inputs of one target are made up, and how each is run."""

    examples: Sequence[Input]
    positions: Sequence[Position]
    """Of the values in an input."""
    labels: Labels
    moves: Callable[[Input], list[Move]]
    arguments: Callable[[Input], Sequence[object]] | None
    """What an author's condition is given."""
    fits: Callable[[Input], bool] = lambda _: True
    """Whether the values belong together, whatever is assumed."""
    is_story: bool = False
    """Whether the first part of a script is a script too."""
    compared: Sequence[str] = ()
    """What is done with an answer before it is compared, as in `sorted(f(...))`."""
    warnings: Sequence[str] = ()
    """For the author: where the examples leave in doubt what counts of an answer."""
