"""Why a right program might fail an exercise's checks, or a wrong one pass."""

from enum import StrEnum
from typing import NamedTuple


class DoubtKind(StrEnum):
    """Each is also the key of its wording for the instructor, under `doubt` in the batch's."""

    SET_ORDER = "set-order"
    FLOAT_NOISE = "float-noise"
    EXCEPTION_WORDS = "exception-words"
    UNSTATED_VIEW = "unstated-view"
    NO_ASSERT = "no-assert"


class Doubt(NamedTuple):
    kind: DoubtKind
    target: str
    case: str
    """The steps, the typed input, or the author's function that shows it."""
    text: str
    """For the author, in English: the file and line, the problem and what to do."""

    @property
    def subject(self) -> tuple[DoubtKind, str]:
        """One doubt is enough for each: the author's function, or else the target."""
        return self.kind, self.case if self.kind is DoubtKind.NO_ASSERT else self.target
