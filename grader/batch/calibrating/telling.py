"""What `grader calibrate` prints, and what it stores."""

from collections.abc import Iterator

from grader.batch.calibrating.run import Findings
from grader.batch.calibrating.weighing import LEAST_FILES, Role, Weighed
from grader.batch.output.class_doubts import is_much_of_the_class
from grader.course.visible import clipped
from grader.judge.failure import Failure
from grader.recorder.inputs import calibration
from grader.recorder.inputs.account import described
from grader.recorder.inputs.calibration import Calibration, key_of
from grader.report.plural import counted
from grader.script.observations import Observation
from grader.script.values import show

_HEADINGS = {
    Role.RELIED_ON: "The class relies on these, so they stay:",
    Role.GIVEN: "These say what a text is, or the statement seems to say them, so they stay:",
    Role.HIDES_BUGS: "These only hide bugs, and can go:",
    Role.IDLE: "No file fails without these, so they can go too:",
    Role.UNTRIED: "These stay, since no fair input breaks just one of them:",
}


def lines_about(findings: Findings) -> Iterator[str]:
    name, files = findings.exercise.name, counted(findings.files, "file")
    if findings.strict is None or findings.weighed is None:
        yield f"{name}: no inputs are inferred, so there is nothing to calibrate."
        return
    yield f"{name}: tried on the {findings.clean} of {files} that pass everything else"
    for target, failures in findings.strict.items():
        if is_much_of_the_class(len(failures), findings.sound):
            share = f"{len(failures)} of the {findings.sound} files that pass the other checks"
            yield f"  warning: with every assumption kept, {target} fails {share}"
            yield from _example(Weighed("", Role.RELIED_ON, failures))
            yield "    If such input is not meant, rule it out with `exercise.assume` in checks.py."
    for target, weighed in findings.weighed.items():
        yield f"  {target}"
        for role, heading in _HEADINGS.items():
            own = [one for one in weighed if one.role is role]
            yield from [f"    {heading}"] * bool(own)
            for one in sorted(own, key=lambda one: -len(one.failures)):
                evidence = _evidence(one, findings.clean)
                yield f"      {one.assumption}" + f": {evidence}" * bool(one.failures)
                yield from _example(one)
    if findings.clean < LEAST_FILES:
        yield f"  It takes {LEAST_FILES} such files to drop an assumption; nothing is stored."


def store(findings: Findings) -> bool:
    """Whether there was enough to go on. No student is named, since the course is shared."""
    if not findings.weighed or findings.clean < LEAST_FILES:
        return False
    path = findings.exercise.calibration
    targets = calibration.read(path)
    for target, weighed in findings.weighed.items():
        kept = targets[target].kept if target in targets else {}
        known, dropped = set(map(key_of, kept)), {}
        for one in weighed:
            evidence = _evidence(one, findings.clean)
            if (example := one.example) and example[1].case:
                evidence += f", as on {described(example[1].case)}"
            if one.role.is_dropped:
                dropped[one.assumption] = evidence
            elif one.role is Role.RELIED_ON and key_of(one.assumption) not in known:
                kept[one.assumption] = evidence
        targets[target] = Calibration(dropped, kept)
    calibration.write(path, targets)
    return True


def _evidence(one: Weighed, files: int) -> str:
    return f"{len(one.failures)} of {files} files fail without it"


def _example(one: Weighed) -> Iterator[str]:
    if (example := one.example) and example[1].case:
        student, failure = example
        yield f"        {described(example[1].case)}"
        wanted, found = _outcome(failure, expected=True), _outcome(failure, expected=False)
        yield f"        the reference {wanted}; the file of {student} {found}"


def _outcome(failure: Failure, expected: bool) -> str:
    seen: Observation = (failure.expected if expected else failure.observed)[-1]
    if seen.stopped:
        return "does not finish" if seen.stopped.reason.is_timeout else "passes a limit"
    if seen.raised:
        return f"raises {seen.raised.kind}"
    if failure.lines:
        return f"prints {clipped(repr(failure.lines[not expected]), 60)}"
    if seen.value is None and seen.changed:
        return f"leaves {clipped(', '.join(map(show, seen.changed)), 60)}"
    return f"gives {clipped(show(seen.value), 60)}"
