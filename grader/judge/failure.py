"""Where a program and a check part ways."""

from collections.abc import Mapping, Sequence
from enum import Enum, IntEnum, auto
from types import MappingProxyType
from typing import NamedTuple

from grader.course.diagnosis import Diagnosis
from grader.script.case import Case
from grader.script.observations import Observation, Place, Stopped
from grader.script.steps import Step
from grader.script.texts import Lines
from grader.script.values import Difference, Gap
from grader.words import Phrase


class Mismatch(Enum):
    UNREADABLE = auto()
    NOT_STARTED = auto()
    SYNTAX = auto()
    FORBIDDEN = auto()
    STOPPED = auto()
    RAISED = auto()
    NOT_RAISED = auto()
    EXITED = auto()
    TYPE = auto()
    VALUE = auto()
    ORDER = auto()
    ARGUMENTS = auto()
    PROMPT = auto()
    OUTPUT = auto()
    ERROR_OUTPUT = auto()
    EXIT_STATUS = auto()
    FILE = auto()
    FIGURE = auto()
    REJECTED = auto()
    """By a teacher's custom check."""
    PROPERTY = auto()
    CHANCE = auto()
    """Random answers come with other odds."""
    ENDS_EARLY = auto()
    """In a dialogue: the program has ended where a line is to be typed."""
    NEVER_ENDS = auto()
    NO_CALL = auto()
    NO_CONSTRUCT = auto()
    CONSTRUCT = auto()
    COMPLAINT = auto()
    """A planned check says for itself what is wrong."""


_BY_GAP = {Gap.TYPE: Mismatch.TYPE, Gap.VALUE: Mismatch.VALUE, Gap.ORDER: Mismatch.ORDER}


class Aspect(IntEnum):
    """Of two traits that tell a program from the reference, the first is the easier to act on."""

    SHAPE = auto()
    """The text around the numbers."""
    REPEAT = auto()
    PART = auto()
    """A number or a word that it holds."""
    LETTER = auto()
    UNSORTED = auto()
    WHOLE = auto()
    OTHER = auto()


class Odds(NamedTuple):
    """A trait that a program's random answers have too often or too seldom."""

    aspect: Aspect
    detail: str
    wanted: float
    """The share of the reference's runs that have it."""
    found: float
    runs: int
    answer: str
    """One of the program's, with the trait if any has it."""
    example: str
    """The same, of the reference's."""


class Exhibit(NamedTuple):
    """Lines of code, or a table. A cell is what `Words.show` takes."""

    heading: Phrase
    rows: Sequence[Sequence[object]]


class Complaint(NamedTuple):
    diagnosis: Diagnosis
    words: Phrase
    """Its first line is the summary, and the rest is advice."""
    exhibits: Sequence[Exhibit] = ()


class Failure(NamedTuple):
    """A script up to and including the step that went wrong."""

    mismatch: Mismatch
    steps: Sequence[Step] = ()
    expected: Sequence[Observation] = ()
    """Empty where only a property or a rule decides."""
    observed: Sequence[Observation] = ()
    note: str = ""
    """A property's or custom check's message, or the name of a rule's subject or a wrong file."""
    place: Place | None = None
    difference: Difference | None = None
    """Where the values, or the arguments, differ."""
    lines: Lines | None = None
    """The first lines of text that differ."""
    case: Case | None = None
    after_earlier_calls: bool = False
    """The step is right on its own, and wrong after other calls."""
    on_import: bool = False
    """It went wrong while the file was imported, before any call."""
    words: Mapping[str, str] = MappingProxyType({})
    """A property's message, where it is written in each language."""
    odds: Odds | None = None
    complaint: Complaint | None = None

    @classmethod
    def of_complaint(
        cls,
        diagnosis: Diagnosis,
        words: Phrase,
        shown: Sequence[Exhibit] = (),
        place: Place | None = None,
    ) -> "Failure":
        return cls(Mismatch.COMPLAINT, place=place, complaint=Complaint(diagnosis, words, shown))

    @classmethod
    def of_value(cls, difference: Difference) -> "Failure":
        return cls(_BY_GAP[difference.gap], difference=difference)

    @property
    def stopped(self) -> Stopped | None:
        return self.observed[-1].stopped if self.observed else None

    @property
    def is_fatal(self) -> bool:
        """Whether the program passed a limit or a guard, so that it is not tried again."""
        return self.mismatch in (Mismatch.STOPPED, Mismatch.FORBIDDEN)

    def with_only(self, kept: Sequence[int]) -> "Failure":
        """With the steps at these positions."""
        return self._replace(
            steps=[self.steps[at] for at in kept],
            expected=[self.expected[at] for at in kept],
            observed=[self.observed[at] for at in kept],
        )
