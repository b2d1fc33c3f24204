"""Counts how a class fares on the inputs that are in doubt, and says which need an answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.batch.grading.results import Results
from grader.batch.grading.suites import Prepared
from grader.batch.intake.hand_ins import HandIn
from grader.course.model import in_language
from grader.course.visible import clipped
from grader.recorder.trials import Trial
from grader.words import Phrase

# In the NUS classes a broken condition fails 31% or more, and the commonest bug under 8%.
_LARGE_SHARE, _MANY_FILES = 0.25, 3
_SMALLEST_CLASS = 4
_NAMED = 3


class Poll(NamedTuple):
    """How the files fare on one drawn check, or beyond one guess."""

    exercise: str
    check: str
    trial: Trial | None
    files: int
    failing: tuple[str, ...]
    """Their authors."""
    shown: str
    """The input that most of them fail on; for a guess, the question about it."""

    @property
    def key(self) -> tuple[str, str]:
        """What is asked."""
        return self.exercise, self.trial.name if self.trial else f"{self.check} {self.shown}"

    @property
    def is_graded(self) -> bool:
        """Whether its inputs cost points as things are."""
        return not self.trial or self.trial.is_drawn

    @property
    def fails_many(self) -> bool:
        return len(self.failing) >= max(_MANY_FILES, _LARGE_SHARE * self.files)

    @property
    def needs_answer(self) -> bool:
        """Many that fail may lean on a condition; a few that differ beyond it may have a bug."""
        is_doubt = self.fails_many if self.is_graded else self.failing and not self.fails_many
        return bool(is_doubt) and self.files >= _SMALLEST_CLASS

    @property
    def words(self) -> Phrase:
        names = ", ".join(self.failing[:_NAMED]) + (", …" if self.failing[_NAMED:] else "")
        kind = "check" if not self.trial else "drawn" if self.trial.is_drawn else "beyond"
        about = {"exercise": self.exercise, "check": self.check, "shown": self.shown}
        counts = {"failing": len(self.failing), "files": self.files}
        return Phrase(f"class.ask.{kind}", names=names, **about, **counts)

    def stands_for(self, other: "Poll") -> bool:
        """Whether it asks, of the same check, the more precise question."""
        is_precise = bool(self.trial) and self.is_graded and self.needs_answer and not other.trial
        return is_precise and (self.exercise, self.check) == (other.exercise, other.check)


def polls_of(exercise: Prepared, hand_ins: Sequence[HandIn], results: Results) -> Iterator[Poll]:
    files: Counter[str] = Counter()
    failing: dict[str, dict[str, str]] = defaultdict(dict)
    for author, _, traits in results.traits(exercise, hand_ins):
        files.update(traits.tried.keys())
        for name, case in traits.tried.items():
            if case is not None:
                failing[name][author] = case
    trials = {trial.name: trial for trial in exercise.trials}
    for name, count in files.items():
        case, trial = _commonest(Counter(failing[name].values())), trials.get(name)
        if trial:
            shown = in_language(trial.questions[int(case or 0)], exercise.language)
        else:
            shown = clipped("; ".join(case.splitlines()), 160)
        check = trial.check.name if trial else name
        yield Poll(exercise.name, check, trial, count, tuple(failing[name]), shown)


def _commonest(cases: Counter[str]) -> str:
    return min(cases, key=lambda case: (-cases[case], len(case), case), default="")
