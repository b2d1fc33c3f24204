"""What a step should show, and how that is held against what it does show."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from grader.script.observations import Observation
from grader.script.steps import Call, Run, Step
from grader.script.texts import TextComparison, Tolerance, Whitespace
from grader.script.values import ValueComparison


class Prompts(Enum):
    HIDDEN = auto()
    """They are no part of the output."""
    PRINTED = auto()
    """They are output, with or without a newline after them."""
    DIALOGUE = auto()
    """They are output, and each line must be read at its turn."""


class Exceptions(Enum):
    IGNORED = auto()
    CLASS = auto()
    """The expected class, or a subclass."""
    CLASS_AND_MESSAGE = auto()
    """The same, with the expected message unless that is empty."""
    EXACT = auto()
    """The very class and the message, each unless it is empty."""


class Exits(Enum):
    FREE = auto()
    AS_SHOWN = auto()
    """The step exits only if it is expected to."""
    STATUS = auto()


class Channel(Enum):
    VALUE = auto()
    OUT = auto()
    ERR = auto()
    FILES = auto()
    RAISED = auto()


class Oracle(NamedTuple):
    """A teacher's own check. It decides about its channel in place of the usual comparison."""

    channel: Channel
    style: str
    """The function of `grader.judge.dodona.oracle_program` that calls it."""
    source: str
    call: str
    arguments: Sequence[object] = ()
    repeats: bool = False
    """The next step holds more answers to the same example."""


class Comparison(NamedTuple):
    """What counts of one step. A channel whose comparison is None does not."""

    value: ValueComparison | None = None
    out: TextComparison | None = None
    err: TextComparison | None = None
    files: TextComparison = TextComparison()
    arguments: ValueComparison | None = None
    prompts: Prompts = Prompts.HIDDEN
    exceptions: Exceptions = Exceptions.EXACT
    exits: Exits = Exits.AS_SHOWN
    carries: bool = False
    """What this step prints counts for the next step."""
    imports: bool = False
    """The step only imports the program, for the calls after it."""
    oracles: tuple[Oracle, ...] = ()
    contents: ValueComparison | None = None
    """For figures, and for written JSON and CSV."""
    questions: tuple[str, ...] | None = None
    """As in `Standard`."""
    any_order: bool = False
    only_draws: bool = False
    """The run may print more than its questions, and may wait for Enter at its end."""

    def asks_oracle(self, channel: Channel) -> bool:
        return any(oracle.channel is channel for oracle in self.oracles)


class Expectation(NamedTuple):
    step: Step
    how: Comparison = Comparison()
    shows: Observation = Observation()


class Standard(NamedTuple):
    """What counts in a recorded check. With a step's answer, it gives that step's expectation."""

    tolerance: float = 1e-9
    ordered: bool = False
    value: bool = True
    silence: bool = False
    """Whether printing is wrong where nothing is expected."""
    arguments: bool = False
    """Whether the arguments must end up as expected."""
    messages: bool = False
    """Whether an exception's message counts."""
    floats_in_text: bool = True
    """Whether the reference may print a float in full. If it rounds them all, so must a student."""
    questions: tuple[str, ...] | None = None
    """The wordings of the questions whose words count. None: each that the reference asks."""
    case: bool = True
    """Whether letter case counts in what is printed."""
    spacing: bool = True
    any_order: bool = False
    """Whether the printed lines, and the items of an answer, may come in another order."""
    places: bool = False
    """Whether a Decimal must have as many places."""
    number_types: bool = True
    position: bool = True
    """Whether it counts where a turtle's drawing is, and which way round."""
    screen: bool = True
    """Whether what a run prints counts, besides the words of its `questions`."""
    odds: bool = True
    """Whether it counts how often each random answer comes, besides which ones can occur."""

    @property
    def values(self) -> ValueComparison:
        tolerance = Tolerance(self.tolerance, self.tolerance)
        text = TextComparison(floats=tolerance if self.floats_in_text else None, signed_zero=False)
        return ValueComparison(
            tolerance, self.ordered, text, self.places, self.number_types, self.position
        )

    @property
    def text(self) -> TextComparison:
        """For what is printed."""
        return self.values.text._replace(
            whitespace=Whitespace.LINE_ENDS if self.spacing else Whitespace.FREE,
            empty_lines=self.spacing,
            case=self.case,
            line_order=not self.any_order,
        )

    def expectation(self, step: Step, shows: Observation) -> Expectation:
        kind = isinstance(step, Run), isinstance(step, Call)
        how = _comparison(self, *kind, bool(shows.printed), bool(shows.status))
        return Expectation(step, how, shows)


@cache
def _comparison(
    standard: Standard, is_run: bool, is_call: bool, prints: bool, has_status: bool
) -> Comparison:
    values, text = standard.values, standard.text
    only_draws = is_run and not standard.screen
    has_text = bool(standard.questions) if only_draws else is_run or standard.silence or prints
    exits_of_run = Exits.STATUS if has_status else Exits.FREE
    return Comparison(
        value=values if standard.value else None,
        out=text if has_text else None,
        files=text._replace(case=True, whitespace=Whitespace.LINE_ENDS, empty_lines=True),
        contents=values,
        arguments=values if standard.arguments and is_call else None,
        prompts=Prompts.DIALOGUE,
        exceptions=Exceptions.CLASS_AND_MESSAGE if standard.messages else Exceptions.CLASS,
        exits=exits_of_run if is_run else Exits.AS_SHOWN,
        questions=standard.questions,
        any_order=standard.any_order,
        only_draws=only_draws,
    )
