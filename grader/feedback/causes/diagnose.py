"""Names the most specific cause of one failure. Pure: it reads what the judge saw."""

from grader.course.diagnosis import Diagnosis
from grader.course.model import Check
from grader.feedback.cause import Cause, Facts
from grader.feedback.causes import (
    answers,
    exceptions,
    files,
    names,
    programs,
    questions,
    randomness,
    syntax,
    tests,
)
from grader.feedback.constructs import construct
from grader.judge.failure import Failure, Mismatch
from grader.judge.outline import names_in, place_of
from grader.judge.verdict import Status
from grader.script.observations import Observation, StopReason
from grader.script.steps import Execute, Run, Test
from grader.script.values.figures import SAVED

_STOPS = {
    StopReason.TIME: (Diagnosis.TIMEOUT, "timeout"),
    StopReason.KILLED: (Diagnosis.TIMEOUT, "timeout"),
    StopReason.SLOW: (Diagnosis.TIMEOUT, "timeout.slow"),
    StopReason.SLEEP: (Diagnosis.TIMEOUT, "timeout.waits"),
    StopReason.BLOCKED: (Diagnosis.TIMEOUT, "timeout.waits"),
    StopReason.MEMORY: (Diagnosis.OUT_OF_MEMORY, "memory"),
    StopReason.OUTPUT: (Diagnosis.TOO_MUCH_OUTPUT, "output.endless"),
    StopReason.INPUT: (Diagnosis.INPUT_EXHAUSTED, "input.endless"),
    StopReason.EXIT: (Diagnosis.EXITED, "exited"),
    StopReason.CRASH: (Diagnosis.EXITED, "exited.crash"),
    StopReason.DISK: (Diagnosis.FORBIDDEN_ACTION, "forbidden.disk"),
    StopReason.DAMAGED: (Diagnosis.FORBIDDEN_ACTION, "forbidden.channel"),
    # A real one ends in an `error`, so this one came in a reply that the program made up.
    StopReason.MACHINE: (Diagnosis.FORBIDDEN_ACTION, "forbidden.channel"),
}


def diagnose(failure: Failure, check: Check, facts: Facts) -> Cause:
    match failure.mismatch:
        case Mismatch.UNREADABLE:
            what = facts.verdict.submission.unreadable
            return Cause(Diagnosis.UNREADABLE_FILE, f"unreadable.{what}")
        case Mismatch.NOT_STARTED:
            key = "not-started.part" if _has_begun_a_part(facts) else "not-started"
            return Cause(Diagnosis.NOT_STARTED, key)
        case Mismatch.SYNTAX:
            assert facts.verdict.syntax
            return syntax.diagnose(facts.verdict.syntax, facts)
        case Mismatch.NO_CALL:
            key = "rule.recurses" if failure.note == check.target else "rule.calls"
            return Cause(Diagnosis.MISSING_CALL, key, {"name": failure.note})
        case Mismatch.NO_CONSTRUCT:
            key = "rule.unreached" if failure.place else "rule.requires"
            values = {"name": construct(facts.language, failure.note)}
            return Cause(Diagnosis.MISSING_CONSTRUCT, key, values, failure.place)
        case Mismatch.CONSTRUCT:
            values = {"name": construct(facts.language, failure.note)}
            return Cause(Diagnosis.FORBIDDEN_CONSTRUCT, "rule.forbids", values, failure.place)
    return _from_last_step(failure, check, facts)


def _from_last_step(failure: Failure, check: Check, facts: Facts) -> Cause:
    """The most basic cause is looked for first."""
    seen = failure.observed[-1]
    if seen.forbidden:
        action, subject, place = seen.forbidden
        return Cause(Diagnosis.FORBIDDEN_ACTION, f"forbidden.{action}", {"path": subject}, place)
    if seen.stopped:
        return Cause(*_STOPS[seen.stopped.reason], place=seen.stopped.place)
    if cause := files.diagnose(failure, check, facts):
        return cause
    if failure.on_import and (seen.asked or not seen.raised):
        return _on_import(seen, facts)
    if cause := questions.diagnose(failure, facts):
        return cause
    specific = tests.diagnose if isinstance(failure.steps[-1], Test) else names.diagnose
    return specific(failure, check, facts) or _from_behaviour(failure, check, facts)


def _has_begun_a_part(facts: Facts) -> bool:
    return any(
        one.status is Status.PASSED
        or (one.failure and one.failure.mismatch is not Mismatch.NOT_STARTED)
        for one in facts.verdict.outcomes
    )


def _on_import(seen: Observation, facts: Facts) -> Cause:
    """The main program ran where the file was only imported."""
    if seen.exit:
        diagnosis = Diagnosis.EXITED
    else:
        diagnosis = Diagnosis.INPUT_EXHAUSTED if seen.asked else Diagnosis.WRONG_OUTPUT
    acts = {"print", "input", "exit", "quit", "sys", *facts.outline.definitions}
    acting = (one for one in facts.outline.main_program() if names_in([one]) & acts)
    return Cause(diagnosis, "on-import", place=place_of(next(acting, None)))


def _from_behaviour(failure: Failure, check: Check, facts: Facts) -> Cause:
    seen = failure.observed[-1]
    expected = failure.expected[-1] if failure.expected else Observation()
    function = names.callee(failure.steps[-1], check.target, facts.outline)
    match failure.mismatch:
        case Mismatch.RAISED:
            return exceptions.diagnose(expected, seen, isinstance(failure.steps[-1], Run), facts)
        case Mismatch.EXITED:
            return Cause(Diagnosis.EXITED, "exited", place=seen.exit and seen.exit.place)
        case Mismatch.NOT_RAISED:
            return Cause(Diagnosis.WRONG_VALUE, "raised.not")
        case Mismatch.ARGUMENTS:
            changed = expected.changed is not None
            return Cause(Diagnosis.WRONG_VALUE, f"arguments.{'wrong' if changed else 'changed'}")
        case Mismatch.FILE:
            key = "file.wrong" if failure.lines or failure.difference else "file.missing"
            key = "figure.saved-empty" if failure.lines == (SAVED, None) else key
            return Cause(Diagnosis.WRONG_OUTPUT, key, {"name": failure.note})
        case Mismatch.FIGURE:
            counts = {"wanted": len(expected.figures), "found": len(seen.figures)}
            key = "figure.wrong" if counts["wanted"] == counts["found"] else "figure.count"
            return Cause(Diagnosis.WRONG_OUTPUT, key if seen.figures else "figure.none", counts)
        case Mismatch.ERROR_OUTPUT:
            return Cause(Diagnosis.WRONG_OUTPUT, "output.errors")
        case Mismatch.EXIT_STATUS:
            return Cause(Diagnosis.WRONG_OUTPUT, "output.exit-status")
        case Mismatch.REJECTED:
            printed = seen.value is None
            return Cause(Diagnosis.WRONG_OUTPUT if printed else Diagnosis.WRONG_VALUE, "rejected")
        case Mismatch.TYPE:
            return answers.wrong_type(failure, expected, function)
        case Mismatch.ENDS_EARLY | Mismatch.PROPERTY if _is_idle_run(failure):
            cause = programs.diagnose(expected, seen, facts)
            return cause or Cause(Diagnosis.WRONG_VALUE, "property")
        case Mismatch.ENDS_EARLY:
            return Cause(Diagnosis.WRONG_OUTPUT, "dialogue.ends-early")
        case Mismatch.NEVER_ENDS:
            return Cause(Diagnosis.INPUT_EXHAUSTED, "dialogue.never-ends")
        case Mismatch.PROPERTY:
            if function and seen.value is None and not isinstance(failure.steps[-1], Execute):
                return answers.no_value(expected, seen, function)
            return Cause(Diagnosis.WRONG_VALUE, "property")
    if isinstance(failure.steps[-1], Run) and (cause := programs.diagnose(expected, seen, facts)):
        return cause
    return randomness.diagnose(failure) or answers.wrong_answer(failure, expected)


def _is_idle_run(failure: Failure) -> bool:
    return isinstance(failure.steps[-1], Run) and not failure.observed[-1].screen.strip()
