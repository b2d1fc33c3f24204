"""Records the `checks.py` that adds to an exercise's own tests, and a turtle exercise's drawing."""

from grader.course import recording
from grader.course.dodona import turtle_judge
from grader.course.filenames import CHECKS
from grader.course.model import Exercise, Suite
from grader.execution.workers import Workers
from grader.recorder.checks import Recorder
from grader.recorder.drawings import dodonas_check
from grader.recorder.inputs.account import recounted
from grader.recorder.suite import Recorded, open_reference, read_declarations


def record_additions(exercise: Exercise, brought: Suite, workers: Workers) -> Recorded:
    """A suite of the added checks alone. Nothing is stored."""
    source, declared = read_declarations(exercise.folder / CHECKS)
    own = recording.with_files(exercise, list(declared.files), declared.given)
    both = own._replace(files=brought.files + own.files, limits=brought.limits)
    with open_reference(exercise, both, workers) as reference:
        task = turtle_judge.task_of(exercise.folder)
        known = (dodonas_check(task, reference),) if task and task.is_compared else brought.checks
        recorder = Recorder(exercise, reference, source, declared, known)
        both = recorder.added_to(both._replace(checks=known))
    added = tuple(check for check in both.checks if check not in brought.checks)
    own = recorder.vetting.applied_to(
        both._replace(checks=added, files=own.files, limits=own.limits)
    )
    accounts = recounted(recorder.inferrer.accounts, added)
    return Recorded(own, declared.given, recorder.vetting.notes, accounts)
