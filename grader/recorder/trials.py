"""The open questions about an exercise's inputs, in the form in which a class is tried on them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.course.model import LANGUAGES, Check, Exercise, Suite, Text
from grader.execution.workers import Workers
from grader.recorder.inputs import calibration
from grader.recorder.inputs.account import described
from grader.recorder.inputs.inferrer import Inferrer
from grader.recorder.inputs.trials import Trials
from grader.recorder.kept import Kept, cases_in, rows_of
from grader.recorder.reference import Reference
from grader.recorder.suite import open_reference
from grader.search.inputs.forms.base import CannotInferError

_CASES = 16
"""For each guess. Every file that passes is tried on them."""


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
    targets = calibration.read(exercise.calibration)
    own = targets.setdefault(trial.check.target, calibration.Calibration({}, {}))
    (own.dropped if may_occur else own.kept)[trial.guess["en"]] = ""
    calibration.write(exercise.calibration, targets)


def _drawn(exercise: Exercise, suite: Suite, reference: Reference) -> Iterator[Any]:
    stored = calibration.read(exercise.calibration)
    for check in (check for check in suite.checks if check.is_inferred):
        try:
            trials = Trials(check, Inferrer(exercise, reference), "")
        except CannotInferError:
            continue
        own = stored.get(check.target, calibration.Calibration({}, {}))
        for guess in trials.assumptions:
            if guess not in own.kept | own.dropped and (breaking := trials.breaking(guess)):
                cases = breaking.cases[:: max(1, len(breaking.cases) // _CASES)][:_CASES]
                asked = [{"en": f"May {described(case)} occur?"} for case in cases]
                words = dict.fromkeys(LANGUAGES, guess)
                yield f"{check.target}:{guess}", False, words, asked, rows_of(cases)
