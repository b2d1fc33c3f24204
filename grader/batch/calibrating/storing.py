"""What `grader calibrate --write` stores. No student is named, since the course is shared."""

from collections.abc import Sequence

from grader.batch.calibrating.run import Survey
from grader.batch.calibrating.telling import evidence
from grader.batch.calibrating.weighing import LEAST_FILES, Role, Weighed, witness_among
from grader.recorder.inputs import calibration
from grader.recorder.inputs.account import described
from grader.recorder.inputs.calibration import Calibration


def store(survey: Survey) -> bool:
    """Whether there was enough to go on."""
    if not survey.weighed or survey.clean < LEAST_FILES:
        return False
    path = survey.exercise.calibration
    targets = calibration.read(path)
    for target, weighed in survey.weighed.items():
        targets[target] = _updated(targets.get(target, Calibration({}, {})), weighed, survey.clean)
    calibration.write(path, targets)
    return True


def _updated(earlier: Calibration, weighed: Sequence[Weighed], files: int) -> Calibration:
    """What was kept stays, with the evidence that it had."""
    dropped, kept = {}, dict(earlier.kept)
    for one in weighed:
        text = evidence(one, files)
        if witness := witness_among(one.failures):
            text += f", as on {described(witness.case)}"
        if one.role.is_dropped:
            dropped[one.assumption] = text
        elif one.role is Role.RELIED_ON and not earlier.kept_among([one.assumption]):
            kept[one.assumption] = text
    return Calibration(dropped, kept)
