"""The open questions about an exercise's inputs, in the form in which a class is tried on them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.course.model import LANGUAGES, Check, Exercise, Suite, Text
from grader.execution.workers import Workers
from grader.recorder.inputs import answers
from grader.recorder.inputs.inferrer import Inferrer
from grader.recorder.inputs.questions import asked
from grader.recorder.kept import Kept, cases_in, rows_of
from grader.recorder.reference import Reference
from grader.recorder.suite import open_reference
from grader.words import Phrase


class Trial(NamedTuple):
    name: str
    """`TARGET:GUESS`, as `grader build --yes` takes it."""
    is_drawn: bool
    """Whether the graded cases already break this guess."""
    guess: Text
    questions: list[Text]
    """For each case."""
    check: Check
    """The target's inferred check, with a few cases that each break the guess."""


def trials_of(exercise: Exercise, suite: Suite, workers: Workers) -> list[Trial]:
    """Of the public suite. They are drawn once, and kept."""
    inferred = {check.target: check for check in suite.checks if check.is_inferred}
    if not inferred:
        return []

    def trial(name: str, is_drawn: bool, guess: Text, questions: list[Text], rows: Any) -> Trial:
        check = inferred[name.partition(":")[0]]
        return Trial(name, is_drawn, guess, questions, check._replace(cases=cases_in(rows, check)))

    with open_reference(exercise, suite, workers) as reference:
        kept = Kept("questions.json", exercise, reference)
        if (known := kept.read(lambda rows: [trial(*row) for row in rows])) is not None:
            return known
        rows = list(_drawn(exercise, suite, reference))
    kept.write(rows)
    return [trial(*row) for row in rows]


def store_answer(exercise: Exercise, trial: Trial, may_occur: bool) -> None:
    target, _, guess = trial.name.partition(":")
    answers.store(exercise, target, guess, may_occur, trial.guess[exercise.course.language])


def _drawn(exercise: Exercise, suite: Suite, reference: Reference) -> Iterator[Any]:
    inferrer = Inferrer(exercise, reference)
    for check in (check for check in suite.checks if check.is_inferred):
        for question in inferrer.questions(check):
            cases = question.check.cases
            texts = [_in_each_language(asked(case)) for case in cases]
            yield (
                question.name,
                question.is_drawn,
                _in_each_language(question.words),
                texts,
                rows_of(cases),
            )


def _in_each_language(phrase: Phrase) -> Text:
    return {language: phrase.worded(language) for language in LANGUAGES}
