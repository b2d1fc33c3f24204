"""One run of `grader calibrate`, from the download to what each exercise's class showed."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader import pipeline
from grader.batch.calibrating.panel import Failures, Panel, Work
from grader.batch.calibrating.weighing import Weighed, weigh
from grader.batch.collecting import collect
from grader.batch.grading.judging import as_judged
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.hand_ins import HandIn, Intake
from grader.batch.intake.spool import Spool, work_of
from grader.batch.notices import Notices
from grader.batch.request import Request
from grader.course import locate
from grader.course.model import Check, Exercise, Suite
from grader.execution.workers import Workers
from grader.recorder.inputs import calibration
from grader.recorder.inputs.inferrer import Inferrer
from grader.recorder.inputs.trials import Trials
from grader.recorder.private import with_hidden_checks
from grader.recorder.suite import open_reference
from grader.search.inputs.forms.base import CannotInferError
from grader.words import Words


class Survey(NamedTuple):
    """What a class showed about one exercise."""

    exercise: Exercise
    files: int
    sound: int = 0
    """How many pass all checks but the inferred ones."""
    clean: int = 0
    """How many of those also pass with every assumption kept. They are the ones that are tried."""
    strict: dict[str, Failures] | None = None
    """By target: who fails with every assumption kept. None where no inputs are inferred."""
    weighed: dict[str, list[Weighed]] | None = None


def calibrate(request: Request, workers: Workers, jobs: int) -> Iterator[Survey]:
    """Nothing is written. Raises StopError, CourseError and WorkerError."""
    words = Words(request.language)
    exercises = Exercises(locate.selection(request.course, None))
    protected = (request.submissions, *request.own_paths)
    with tempfile.TemporaryFile() as spooled, Panel(jobs, protected, request.must_confine) as panel:
        found = collect(request, Intake(exercises, Spool(spooled), words), Notices(words))
        for name in found.scope.graded:
            yield _of_exercise(exercises.by_name[name], found.hand_ins, workers, panel)


def _of_exercise(
    exercise: Exercise, hand_ins: Sequence[HandIn], workers: Workers, panel: Panel
) -> Survey:
    suite = pipeline.suite_for(exercise, workers)
    works = _works(exercise, suite, hand_ins)
    inferred = [check for check in suite.checks if check.is_inferred]
    if not inferred:
        return Survey(exercise, len(works))
    suite = with_hidden_checks(suite, exercise, workers)
    others = suite._replace(checks=tuple(one for one in suite.checks if not one.is_inferred))
    earlier = calibration.read(exercise.calibration)
    with open_reference(exercise, suite, workers) as reference:
        trials = _trials_for(inferred, Inferrer(exercise, reference), reference.public_text())
        sound = panel.passing(others, works)
        checks = list(filter(None, (one.without(()) for one in trials.values())))
        found = panel.failures(suite, checks, sound)
        strict = {check.target: failed for check, failed in zip(checks, found, strict=True)}
        clean = [one for one in sound if not any(one.student in failed for failed in found)]
        weighed = {}
        for target, one in trials.items() if clean else ():
            kept = earlier[target].kept_among(one.assumptions) if target in earlier else []
            weighed[target] = weigh(one, kept, suite, clean, panel)
    return Survey(exercise, len(works), len(sound), len(clean), strict, weighed)


def _trials_for(checks: Sequence[Check], inferrer: Inferrer, statement: str) -> dict[str, Trials]:
    """By target. A check that an earlier grader drew from annotations may have none."""
    trials = {}
    for check in checks:
        with contextlib.suppress(CannotInferError):
            trials[check.target] = Trials(check, inferrer, statement)
    return trials


def _works(exercise: Exercise, suite: Suite, hand_ins: Sequence[HandIn]) -> list[Work]:
    """A group's shared file counts once."""
    works = {}
    for hand_in in hand_ins:
        for attempt in hand_in.attempts.get(exercise.name, [])[-1:]:
            submission = as_judged(suite, work_of(attempt.file))
            works[attempt.file.location] = Work(hand_in.student.label, submission)
    return list(works.values())
