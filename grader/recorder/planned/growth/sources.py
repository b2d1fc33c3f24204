"""The scripts of each size: from an author's functions, or from inputs like the small ones."""

import contextlib
import inspect
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from grader.course.declarations import Declaration
from grader.course.loading import fault_in
from grader.course.model import MAIN, Form
from grader.judge.outline import Function
from grader.judge.scenarios.conversation import Conversation, Interrupted, ProgramError
from grader.recorder.inputs.forms.base import Played
from grader.recorder.inputs.inference import Inference
from grader.recorder.inputs.space.guesses import Trait
from grader.recorder.inputs.space.positions import UNASKED, Input, Position, Role
from grader.recorder.planned.growth.large import GROWING, LargeInputs, Recipe
from grader.recorder.reference import Reference
from grader.script.expectations import Standard
from grader.script.observations import Asked, Observation
from grader.script.steps import Run, Step, run_with
from grader.search import drawing

SIZES = tuple(4**power for power in range(1, 16))
MOST_ITEMS = 4096
MOST_BYTES = 64_000
"""Of one input, and of an answer that is compared."""

_MOST_ROUNDS = 1024
"""Of a scenario, each of whose steps is taken on its own."""
_OF_SIZE = (Trait.AT_MOST, Trait.AS_SHOWN, Trait.DIGITS)
"""These guesses only say that the small inputs are small."""


class InputSource(NamedTuple):
    name: str
    """It begins with a key under `growth.order`."""
    script: Callable[[int], list[Step] | None]
    """None for a size at which it has no fair input."""
    sizes: Sequence[int] = SIZES
    traits: frozenset[object] = frozenset()
    """What it has that another may lack."""
    is_narrow: bool = False
    """Whether its items are among those of the small inputs, which is the last resort."""
    must_reach: int = 0
    """It is of no use unless it has an input of this size."""


def of_functions(
    declaration: Declaration, path: str, reference: Reference
) -> Iterator[InputSource]:
    """Their scripts raise CourseError."""

    def source(number: int, function: Callable[..., Any]) -> InputSource:
        def script(size: int) -> list[Step] | None:
            try:
                with _seeded(size):
                    return _script_of(function, size, declaration, reference)
            except (Interrupted, ProgramError):
                return None
            except Exception as error:
                raise fault_in(path, error, declaration.line) from error

        return InputSource(f"own {number}", script)

    return map(source, range(len(declaration.inputs)), declaration.inputs)


@contextlib.contextmanager
def _seeded(size: int) -> Iterator[None]:
    state = random.getstate()
    random.seed(size)
    try:
        yield
    finally:
        random.setstate(state)


def _script_of(
    function: Callable[..., Any], size: int, declaration: Declaration, reference: Reference
) -> list[Step] | None:
    target = declaration.target or MAIN
    talk = Conversation(reference.runner, reference.request(target, Form.SCENARIO), Standard())
    parameters = inspect.signature(function).parameters.values()
    if sum(parameter.default is parameter.empty for parameter in parameters) == 2:
        scenario = declaration._replace(form=Form.SCENARIO, function=function)
        drawn = drawing.Drawn([size], {}, None, reference.day_for(target))
        return drawing.script_for(scenario, drawn, talk) if size <= _MOST_ROUNDS else None
    given, definition = function(size), reference.outline.definitions.get(target)
    takes = len(definition.args.args) if isinstance(definition, Function) else 0
    is_all = type(given) is tuple and (takes != 1 or len(given) == 1)
    arguments = list(map(_listed, given if is_all else [given]))
    drawn = drawing.Drawn(arguments, {}, None, reference.day_for(target))
    return drawing.script_for(declaration, drawn, talk)


def _listed(value: object) -> object:
    """No further than it takes to be too large."""
    return list(islice(value, MOST_BYTES)) if isinstance(value, range | Iterator) else value


def like_small(inference: Inference) -> Iterator[InputSource]:
    """Each keeps all that holds of the small inputs, but for their size."""
    form, space = inference.form, inference.search.space
    inputs = LargeInputs(form.positions, form.examples)
    free = [guess.name for guess in space.guesses if guess.trait in _OF_SIZE]

    def source(number: int, recipe: Recipe) -> InputSource:
        def script(size: int) -> list[Step] | None:
            values = inputs.made(recipe, size)
            if not space.keeps_all_but(values, free) or space.is_past_fence(values):
                return None
            return _steps_for(values, inference)

        sizes = [size for size in SIZES if size <= MOST_ITEMS or not recipe.has_items]
        if not recipe.has_items and not script(SIZES[3]):  # The statement sets a low limit.
            sizes = sorted({*sizes, max(inputs.largest_seen(recipe.lead), SIZES[0])})
        ways = {(recipe.lead, *way) for way in enumerate(recipe.ways) if way[1]}
        traits = frozenset(
            (*ways, (recipe.lead, recipe.order), (recipe.stride == 1, recipe.is_far))
        )
        must_reach = MOST_ITEMS if recipe.has_items else SIZES[1]
        return InputSource(
            f"{recipe.order} {number}", script, sizes, traits, not recipe.stride, must_reach
        )

    made: set[str] = set()
    for number, recipe in enumerate(inputs.recipes()):
        if (text := repr(inputs.made(recipe, SIZES[1]))) not in made:
            made.add(text)
            yield source(number, recipe)


def _steps_for(values: Input, inference: Inference) -> list[Step] | None:
    """None where a condition of the author's rules it out."""
    form, lines = inference.form, []
    steps = [move.step for move in form.moves(values) if move.topic != "feed"]
    if isinstance(steps[-1], Run):
        lines = [
            line for pair in zip(form.positions, values, strict=True) for line in _lines(*pair)
        ]
        steps[-1] = steps[-1]._replace(typed=run_with(lines).typed)
    asked = tuple(Asked("", "", line) for line in lines)
    played = Played(values, [], [Observation(asked=asked)])
    return steps if inference.directions.allow(played, form) else None


def _lines(position: Position, value: Any) -> list[str]:
    if value is UNASKED or position.role not in (*GROWING, Role.FIXED):
        return []
    lines = value if position.role in (Role.LINES, Role.ASKED_LINES) else [value]
    return [" ".join(map(str, line)) if type(line) is list else str(line) for line in lines]
