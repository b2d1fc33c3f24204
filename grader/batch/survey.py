"""Counts how a class fares on the inputs that are in doubt, and says which need an answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.batch.grading.results import Results
from grader.batch.grading.suites import Prepared
from grader.batch.intake.hand_ins import HandIn
from grader.course.visible import clipped
from grader.words import Phrase

# In the NUS classes a broken condition fails 31% or more, and the commonest bug under 8%.
_LARGE_SHARE, _MANY_FILES = 0.25, 3
_SMALLEST_CLASS = 4


class Poll(NamedTuple):
    """How the files fare on one drawn check."""

    exercise: str
    name: str
    files: int
    failing: tuple[str, ...]
    """Their authors."""
    case: str
    """The input that most of them fail on."""

    @property
    def fails_many(self) -> bool:
        return len(self.failing) >= max(_MANY_FILES, _LARGE_SHARE * self.files)

    @property
    def needs_answer(self) -> bool:
        return self.files >= _SMALLEST_CLASS and self.fails_many

    @property
    def words(self) -> Phrase:
        case = clipped("; ".join(self.case.splitlines()), 160)
        about = {"exercise": self.exercise, "check": self.name, "case": case}
        return Phrase("class.ask.check", failing=len(self.failing), files=self.files, **about)


def polls_of(exercise: Prepared, hand_ins: Sequence[HandIn], results: Results) -> Iterator[Poll]:
    files: Counter[str] = Counter()
    failing: dict[str, dict[str, str]] = defaultdict(dict)
    for author, _, traits in results.traits(exercise, hand_ins):
        files.update(traits.tried.keys())
        for name, case in traits.tried.items():
            if case is not None:
                failing[name][author] = case
    for name, count in files.items():
        cases = Counter(failing[name].values())
        case = min(cases, key=lambda case: (-cases[case], len(case), case), default="")
        yield Poll(exercise.name, name, count, tuple(failing[name]), case)
