"""The guesses about an input that only the reference can test."""

import re
from collections.abc import Sequence

from grader.recorder.inputs.reading.prose import Prose
from grader.recorder.inputs.reading.sites import Sites
from grader.recorder.inputs.space.guesses import Guess, Trait
from grader.recorder.inputs.trying.rivals import Rivals
from grader.recorder.inputs.trying.trials import Trial
from grader.recorder.mutants.changes import Change
from grader.words import Phrase

_NEGATIVE = re.compile(r"(?<![\w)\]])-\d+")


class Marks:
    """An input may have a tie, a negative answer, or an answer in words that nobody was told."""

    def __init__(
        self, examples: Sequence[Trial], sites: Sites, prose: Prose, rivals: Rivals
    ) -> None:
        self._prose, self._rivals = prose, rivals
        # If an example has a tie, the reference's way of breaking it is the statement's.
        ties = (rival for rival in rivals.all if rival.change is Change.TIE)
        self._ties = [rival for rival in ties if not rivals.telling(rival, examples)]
        guesses = [
            Guess(Trait.NO_TIES, Trait.NO_TIES, Phrase("guess.no-ties")),
            Guess(Trait.ANSWER_SIGN, Trait.ANSWER_SIGN, Phrase("guess.answer-not-negative")),
        ]
        self._unstated: dict[int, str] = {}
        for number, block in enumerate(sites.blocks):
            if block.words:
                name = "-".join(re.findall(r"\w+", block.words.lower())[:3])
                self._unstated[number] = name = f"{Trait.UNSTATED}.{name}"
                words = Phrase("guess.never-says", words=repr(block.words))
                guesses.append(Guess(Trait.UNSTATED, name, words))
        self._shown: set[str] = set()
        self._shown = {name for trial in self.marked(examples) for name in trial.marks}
        idle = self._shown if self._ties else {*self._shown, Trait.NO_TIES}
        self.guesses = [guess for guess in guesses if guess.name not in idle]
        self.examples = list(examples)

    def marked(self, trials: Sequence[Trial]) -> list[Trial]:
        tied = {
            trial.script for rival in self._ties for trial in self._rivals.telling(rival, trials)
        }
        found = []
        for trial in trials:
            marks = {self._unstated[block] for block in trial.blocks if block in self._unstated}
            if trial.script in tied:
                marks.add(Trait.NO_TIES)
            if self._turns_negative(trial):
                marks.add(Trait.ANSWER_SIGN)
            found.append(trial._replace(marks=frozenset(marks - self._shown)))
        return found

    def _turns_negative(self, trial: Trial) -> bool:
        """As change does where too little is paid."""
        found = _NEGATIVE.search(trial.answer)
        return bool(
            found
            and not self._prose.gives_for_a_case(found[0])
            and not _NEGATIVE.search(trial.script.decode().replace("\\n", " "))
        )
