"""Counts how a class fares on the inputs that are in doubt, and says which need an answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.batch.grading.results import Results
from grader.batch.grading.store import ResultStore
from grader.batch.grading.suites import Prepared
from grader.batch.intake.hand_ins import HandIn
from grader.course.model import in_language
from grader.course.visible import clipped
from grader.recorder.open_guesses import OpenGuess
from grader.words import Phrase

# In the NUS classes a broken condition fails 31% or more, and the commonest bug under 8%.
_LARGE_SHARE, _MANY_FILES = 0.25, 3
_SMALLEST_CLASS = 4
_NAMED = 3


class Poll(NamedTuple):
    """How the files fare on one drawn check, or beyond one guess."""

    exercise: str
    check: str
    guess: OpenGuess | None
    files: int
    failing: tuple[str, ...]
    """Their authors."""
    shown: str
    """The input that most of them fail on; for a guess, the question about it."""

    @property
    def is_graded(self) -> bool:
        """Whether its inputs cost points as things are."""
        return not self.guess or self.guess.is_drawn

    @property
    def key(self) -> tuple[str, str]:
        """Under which it is noted that the teacher leaves this as it is."""
        return self.exercise, self.guess.name if self.guess and not self.is_graded else self.check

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
        kind = "check" if not self.guess else "drawn" if self.guess.is_drawn else "beyond"
        about = {"exercise": self.exercise, "check": self.check, "shown": self.shown}
        counts = {"failing": len(self.failing), "files": self.files}
        question = Phrase(f"class.ask.{kind}", names=names, **about, **counts)
        if self.guess and self.guess.is_last_resort:
            return Phrase("class.ask.last", question=question, target=self.guess.check.target)
        return question


def polls_of(exercise: Prepared, hand_ins: Sequence[HandIn], results: Results) -> Iterator[Poll]:
    files: Counter[str] = Counter()
    failing: dict[str, dict[str, str]] = defaultdict(dict)
    guesses = {guess.name: guess for guess in exercise.guesses}
    for author, _, traits in results.traits(exercise, hand_ins):
        files.update(traits.tried.keys())
        for name, case in traits.tried.items():
            if case is not None and (name not in guesses or int(case) >= guesses[name].controls):
                failing[name][author] = case
    for name, count in files.items():
        case, guess = _commonest(Counter(failing[name].values())), guesses.get(name)
        if guess:
            shown = in_language(
                guess.questions[int(case) - guess.controls if case else 0], exercise.language
            )
        else:
            shown = clipped("; ".join(case.splitlines()), 160)
        check = guess.check.name if guess else name
        yield Poll(exercise.name, check, guess, count, tuple(failing[name]), shown)


def questions_among(polls: Sequence[Poll], exercise: Prepared, store: ResultStore) -> list[Poll]:
    """Of one exercise, those that hold up the upload: at most one for a check that fails many."""
    kept = store.kept_questions()
    best: dict[tuple[str, str], Poll] = {}
    for poll in sorted(polls, key=_precedence):
        if poll.needs_answer and poll.key not in kept:
            best.setdefault(poll.key, poll)
    # After a yes those files are known to fail on a fair input, so the next kind is not asked.
    questions = [
        poll
        for poll in best.values()
        if not (poll.is_graded and any(_yes(poll, name) in kept for name in exercise.affirmed))
    ]
    store.kept_questions(_yes(poll, poll.guess.name) for poll in questions if poll.guess)
    return questions


def _precedence(poll: Poll) -> tuple[bool, bool, int]:
    """The more that a no can mend, and the less that it gives up, the earlier."""
    return not poll.guess, bool(poll.guess and poll.guess.is_last_resort), -len(poll.failing)


def _yes(poll: Poll, guess: str) -> tuple[str, str]:
    """The note that a yes to this guess settles the poll."""
    return poll.exercise, f"{poll.key[1]} if {guess}"


def _commonest(cases: Counter[str]) -> str:
    return min(cases, key=lambda case: (-cases[case], len(case), case), default="")
