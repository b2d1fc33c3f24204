"""Records the `checks.py` that adds to an exercise's own tests, and a turtle exercise's drawing."""

from grader.course import recording
from grader.course.dodona import turtle_judge
from grader.course.filenames import CHECKS
from grader.course.model import Exercise, Suite
from grader.execution.workers import Workers
from grader.recorder.checks import Recorder, arranged
from grader.recorder.drawings import dodonas_check
from grader.recorder.inputs.inferrer import Inferrer
from grader.recorder.suite import Recorded, open_reference, read_declarations
from grader.recorder.vetting import Vetting


def record_additions(exercise: Exercise, brought: Suite, workers: Workers) -> Recorded:
    """A suite of the added checks alone. Nothing is stored."""
    source, declared = read_declarations(exercise.folder / CHECKS)
    own = recording.with_files(exercise, list(declared.files), declared.given)
    both = own._replace(files=brought.files + own.files, limits=brought.limits)
    with open_reference(exercise, both, workers) as reference:
        task = turtle_judge.task_of(exercise.folder)
        known = [dodonas_check(task, reference)] if task and task.is_compared else brought.checks
        inferrer, vetting = Inferrer(exercise, reference, known), Vetting(reference)
        recorder = Recorder(declared, source, reference, inferrer)
        checks = arranged([*known, *map(vetting.vetted, recorder.checks(None))], reference)
        checks = arranged([*checks, *recorder.planned(exercise, checks, vetting.notes)], reference)
        recorder.require_rules_kept(both._replace(checks=checks))
        added = tuple(check for check in checks if check not in brought.checks)
        mistakes = tuple(recorder.mistakes())
    own = own._replace(checks=added, hints=declared.hints, mistakes=mistakes)
    return Recorded(vetting.applied_to(own), declared.given, vetting.notes, inferrer.accounts)
