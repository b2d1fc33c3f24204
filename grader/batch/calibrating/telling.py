"""What `grader calibrate` prints."""

from collections.abc import Iterator

from grader.batch.calibrating.panel import Failures
from grader.batch.calibrating.run import Survey
from grader.batch.calibrating.weighing import LEAST_FILES, Role, Weighed, witness_among
from grader.course.visible import clipped
from grader.recorder.inputs.account import described
from grader.report.plural import counted
from grader.script.observations import Observation
from grader.script.values import show

_WIDTH = 60
_HEADINGS = {
    Role.RELIED_ON: "The class relies on these, so they stay:",
    Role.GIVEN: "These say what a text is, or the statement seems to say them, so they stay:",
    Role.HIDES_BUGS: "These only hide bugs, and can go:",
    Role.IDLE: "No file fails without these, so they can go too:",
    Role.UNTRIED: "These stay, since no fair input breaks just one of them:",
}


def lines_about(survey: Survey) -> Iterator[str]:
    name, files = survey.exercise.name, counted(survey.files, "file")
    if survey.strict is None or survey.weighed is None:
        yield f"{name}: no inputs are inferred, so there is nothing to calibrate."
        return
    yield f"{name}: tried on the {survey.clean} of {files} that pass everything else"
    for target, failures in survey.strict.items():
        if len(failures) >= max(3, survey.sound / 4):
            share = f"{len(failures)} of the {survey.sound} files that pass the other checks"
            yield f"  warning: with every assumption kept, {target} fails {share}"
            yield from _example(failures)
            yield "    If such input is not meant, rule it out with `exercise.assume` in checks.py."
    for target, weighed in survey.weighed.items():
        yield f"  {target}"
        for role, heading in _HEADINGS.items():
            own = [one for one in weighed if one.role is role]
            if own:
                yield f"    {heading}"
            for one in sorted(own, key=lambda one: -len(one.failures)):
                reason = f": {evidence(one, survey.clean)}" if one.failures else ""
                yield f"      {one.assumption}{reason}"
                yield from _example(one.failures)
    if survey.clean < LEAST_FILES:
        yield f"  It takes {LEAST_FILES} such files to drop an assumption; nothing is stored."


def evidence(one: Weighed, files: int) -> str:
    return f"{len(one.failures)} of {files} files fail without it"


def _example(failures: Failures) -> Iterator[str]:
    if witness := witness_among(failures):
        student, failure, case = witness
        wanted_line, found_line = failure.lines or (None, None)
        wanted = _outcome(failure.expected[-1], wanted_line)
        found = _outcome(failure.observed[-1], found_line)
        yield f"        {described(case)}"
        yield f"        the reference {wanted}; the file of {student} {found}"


def _outcome(seen: Observation, line: str | None) -> str:
    """`line` is the printed one in which the two differ, if there is one."""
    if seen.stopped:
        return "does not finish" if seen.stopped.reason.is_timeout else "passes a limit"
    if seen.raised:
        return f"raises {seen.raised.kind}"
    if line is not None:
        return f"prints {clipped(repr(line), _WIDTH)}"
    if seen.value is None and seen.changed:
        return f"leaves {clipped(', '.join(map(show, seen.changed)), _WIDTH)}"
    return f"gives {clipped(show(seen.value), _WIDTH)}"
