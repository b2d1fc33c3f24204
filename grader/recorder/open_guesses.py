"""The unanswered guesses about an exercise's inputs, as a class is tried on them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.course.model import LANGUAGES, Check, Exercise, Suite, Text
from grader.execution.workers import Workers
from grader.recorder.inputs import answers
from grader.recorder.inputs.inferrer import Inferrer
from grader.recorder.inputs.space.guesses import Trait
from grader.recorder.kept import Kept, cases_in, rows_of
from grader.recorder.private import as_recorded
from grader.recorder.suite import open_reference
from grader.words import Phrase


class OpenGuess(NamedTuple):
    name: str
    """`TARGET:GUESS`, as `grader build --yes` takes it."""
    is_drawn: bool
    """Whether the graded cases already break it."""
    words: Text
    questions: list[Text]
    """For each case that breaks it."""
    check: Check
    """The target's inferred check, with a few cases that each break the guess."""
    controls: int
    """So many cases come before those, and keep it."""

    @property
    def is_last_resort(self) -> bool:
        """Whether a no leaves its target with the examples alone."""
        return self.name == f"{self.check.target}:{Trait.EXAMPLES}"

    def answer(self, exercise: Exercise, may_occur: bool) -> None:
        target, _, guess = self.name.partition(":")
        answers.store(exercise, target, guess, may_occur, self.words[exercise.course.language])


def open_guesses(exercise: Exercise, suite: Suite, workers: Workers) -> list[OpenGuess]:
    """Of the public suite. Their cases are drawn once, and kept."""
    inferred = {check.target: check for check in suite.checks if check.is_inferred}
    if not inferred:
        return []

    def guess(name: str, is_drawn: bool, words: Text, asks: list[Text], rows: Any) -> OpenGuess:
        check = inferred[name.partition(":")[0]]
        check = check._replace(cases=cases_in(rows, check))
        return OpenGuess(name, is_drawn, words, asks, check, len(check.cases) - len(asks))

    with open_reference(exercise, suite, workers) as reference:
        kept = Kept("questions.json", exercise, reference)
        if (known := kept.read(lambda rows: [guess(*row) for row in rows])) is not None:
            return known
        inferrer = Inferrer(exercise, reference)
        rows: list[Any] = []
        for check in inferred.values():
            with as_recorded(exercise):
                rows += _rows(inferrer, check)
    kept.write(rows)
    return [guess(*row) for row in rows]


def affirmed(exercise: Exercise) -> list[str]:
    """The names of the guesses beyond which, the teacher says, input may occur."""
    stored = answers.read(exercise)
    return [f"{target}:{guess}" for target, given in stored.items() for guess in given.yes]


def _rows(inferrer: Inferrer, check: Check) -> Iterator[Any]:
    for question in inferrer.questions(check):
        cases, words = question.check.cases, _in_each_language(question.words)
        asks = [_in_each_language(question.asked(case)) for case in cases]
        yield question.name, question.is_drawn, words, asks, rows_of((*question.controls, *cases))


def _in_each_language(phrase: Phrase) -> Text:
    return {language: phrase.worded(language) for language in LANGUAGES}
