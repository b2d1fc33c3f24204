"""Records the `checks.py` that adds to the tests that an exercise brings with it."""

from grader.course import recording
from grader.course.filenames import CHECKS
from grader.course.model import Exercise, Suite
from grader.execution.workers import Workers
from grader.recorder.checks import Recorder, arranged
from grader.recorder.inputs.inferrer import Inferrer
from grader.recorder.suite import Recorded, open_reference, read_declarations
from grader.recorder.vetting import Vetting


def record_additions(exercise: Exercise, brought: Suite, workers: Workers) -> Recorded:
    """A suite of the added checks alone. Nothing is stored."""
    source, declared = read_declarations(exercise.folder / CHECKS)
    own = recording.with_files(exercise, list(declared.files), declared.given)
    both = own._replace(files=brought.files + own.files, limits=brought.limits)
    with open_reference(exercise, both, workers) as reference:
        inferrer, vetting = Inferrer(exercise, reference, brought.checks), Vetting(reference)
        recorder = Recorder(declared, source, reference, inferrer)
        checks = arranged([*brought.checks, *map(vetting.vetted, recorder.checks(None))], reference)
        recorder.require_rules_kept(both._replace(checks=checks))
        added = tuple(check for check in checks if check not in brought.checks)
        mistakes = tuple(recorder.mistakes())
    own = own._replace(checks=added, hints=declared.hints, mistakes=mistakes)
    return Recorded(vetting.applied_to(own), declared.given, vetting.notes, inferrer.accounts)
