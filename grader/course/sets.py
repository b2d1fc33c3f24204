"""What `course.toml` says about the term: sets of exercises, deadlines and late rules."""

from datetime import datetime, tzinfo
from typing import NamedTuple

from grader.course.errors import UserError
from grader.words import Phrase

ALL_POINTS = 100
"""In percent: what work costs that is not accepted."""


class LateRule(NamedTuple):
    """The default accepts no late work."""

    percent_per_day: float = ALL_POINTS
    """Of the points earned, for each day that has begun."""
    max_days: int | None = None
    grace_minutes: int = 0


class ExerciseSet(NamedTuple):
    name: str
    titles: dict[str, str]
    """By language; that of the course comes first."""
    weights: dict[str, float]
    """By exercise as the author wrote it, in the set's order."""
    deadline: datetime | None = None
    late: LateRule = LateRule()
    line: int | None = None
    """Where `course.toml` has it."""

    @property
    def title(self) -> str:
        """In the course's language."""
        return next(iter(self.titles.values()))

    @property
    def changes_grades(self) -> bool:
        return bool(self.deadline) or any(weight != 1 for weight in self.weights.values())


class Term(NamedTuple):
    sets: tuple[ExerciseSet, ...] = ()
    late: LateRule = LateRule()
    """Where no set is named."""
    timezone: tzinfo | None = None

    def find(self, name: str) -> ExerciseSet | None:
        """By its name, else by its name or a title however they are spaced or capitalised."""
        found = [known for known in self.sets if known.name == name] or [
            known
            for known in self.sets
            if loosely(name) in map(loosely, (known.name, *known.titles.values()))
        ]
        return found[0] if len(found) == 1 else None

    def named(self, name: str) -> ExerciseSet:
        """As `find`, for a name on the command line. Raises UserError."""
        if not (found := self.find(name)):
            raise UserError(Phrase("stop.no-set", name=name, names=self.names))
        return found

    @property
    def names(self) -> str:
        return ", ".join(known.name for known in self.sets) or "-"


def loosely(name: str) -> str:
    """A name without its capitals, spaces and signs."""
    return "".join(filter(str.isalnum, name.casefold()))
