"""Names the most specific cause of one failure. Pure: it reads what the judge saw."""

from collections.abc import Iterator

from grader.course.diagnosis import Diagnosis
from grader.course.model import Check
from grader.feedback.cause import About, Cause, Facts
from grader.feedback.causes import (
    answers,
    exceptions,
    files,
    names,
    notebooks,
    programs,
    randomness,
    syntax,
    tests,
)
from grader.feedback.scoring import construct
from grader.judge.failure import Failure, Mismatch
from grader.judge.verdict import Status
from grader.script.observations import Observation, StopReason
from grader.script.steps import Run, Test
from grader.script.values.figures import SAVED, is_drawing

_ENDLESS = Cause(Diagnosis.TIMEOUT, "cause.timeout", about=About.LOOP)
_STOPS = {
    StopReason.TIME: _ENDLESS,
    StopReason.KILLED: _ENDLESS,
    StopReason.SLOW: Cause(Diagnosis.TIMEOUT, "cause.timeout.slow"),
    StopReason.SLEEP: Cause(Diagnosis.TIMEOUT, "cause.timeout.waits"),
    StopReason.BLOCKED: Cause(Diagnosis.TIMEOUT, "cause.timeout.waits"),
    StopReason.MEMORY: Cause(Diagnosis.OUT_OF_MEMORY, "cause.memory"),
    StopReason.OUTPUT: Cause(Diagnosis.TOO_MUCH_OUTPUT, "cause.output.endless"),
    StopReason.DRAWING: Cause(Diagnosis.TOO_MUCH_OUTPUT, "drawing.too-large"),
    StopReason.INPUT: Cause(Diagnosis.INPUT_EXHAUSTED, "cause.input.endless"),
    StopReason.EXIT: Cause(Diagnosis.EXITED, "cause.exited"),
    StopReason.CRASH: Cause(Diagnosis.EXITED, "cause.exited.crash"),
    StopReason.DISK: Cause(Diagnosis.FORBIDDEN_ACTION, "cause.forbidden.disk"),
    StopReason.DAMAGED: Cause(Diagnosis.FORBIDDEN_ACTION, "cause.forbidden.channel"),
    # A real one ends in an `error`, so this one came in a reply that the program made up.
    StopReason.MACHINE: Cause(Diagnosis.FORBIDDEN_ACTION, "cause.forbidden.channel"),
}
_AS_THEY_ARE = {
    Mismatch.NOT_RAISED: Cause(Diagnosis.WRONG_VALUE, "cause.raised.not"),
    Mismatch.ERROR_OUTPUT: Cause(Diagnosis.WRONG_OUTPUT, "cause.output.errors"),
    Mismatch.EXIT_STATUS: Cause(Diagnosis.WRONG_OUTPUT, "cause.output.exit-status"),
    Mismatch.ENDS_EARLY: Cause(Diagnosis.WRONG_OUTPUT, "cause.dialogue.ends-early"),
    Mismatch.NEVER_ENDS: Cause(Diagnosis.INPUT_EXHAUSTED, "cause.dialogue.never-ends"),
    Mismatch.PROPERTY: Cause(Diagnosis.WRONG_VALUE, "cause.property"),
}


def diagnose(failure: Failure, check: Check, facts: Facts) -> Cause:
    return next(filter(None, _causes(failure, check, facts)))


def _causes(failure: Failure, check: Check, facts: Facts) -> Iterator[Cause | None]:
    """The most basic first. The last is never None."""
    yield _of_the_text(failure, check, facts)
    step, seen = failure.steps[-1], failure.observed[-1]
    expected = failure.expected[-1] if failure.expected else Observation()
    yield of_a_limit(seen)
    if cause := notebooks.diagnose(failure, check, facts):
        yield cause._replace(is_final=True)
    yield files.diagnose(failure, facts)
    yield programs.run_on_import(failure, facts)
    yield programs.asks_too_often(failure, facts)
    yield (tests if isinstance(step, Test) else names).diagnose(failure, check, facts)
    is_idle = isinstance(step, Run) and not seen.screen.strip()
    if is_idle and failure.mismatch in (Mismatch.ENDS_EARLY, Mismatch.PROPERTY):
        yield programs.put_together_wrongly(expected, seen, facts)
        yield _AS_THEY_ARE[Mismatch.PROPERTY]
    if any(map(is_drawing, expected.figures)):
        from grader.feedback.drawings import cause as drawings  # Most exercises do without.

        yield drawings.diagnose(failure, facts)
    yield _of_the_mismatch(failure, expected, check, facts)
    if isinstance(step, Run) and failure.mismatch is not Mismatch.CHANCE:
        yield programs.put_together_wrongly(expected, seen, facts)
    yield randomness.diagnose(failure)
    yield answers.wrong_answer(failure, expected)


def _of_the_text(failure: Failure, check: Check, facts: Facts) -> Cause | None:
    """Those for which nothing need have run."""
    match failure.mismatch:
        case Mismatch.UNREADABLE:
            what = facts.verdict.submission.unreadable
            return Cause(Diagnosis.UNREADABLE_FILE, f"unreadable.{what}")
        case Mismatch.NOT_STARTED:
            key = "cause.not-started.part" if _has_begun_a_part(facts) else "cause.not-started"
            return Cause(Diagnosis.NOT_STARTED, key)
        case Mismatch.SYNTAX:
            assert facts.verdict.syntax
            return syntax.diagnose(facts.verdict.syntax, facts)
        case Mismatch.NO_CALL:
            key = "cause.rule.recurses" if failure.note == check.target else "cause.rule.calls"
            return Cause(Diagnosis.MISSING_CALL, key, {"name": failure.note})
        case Mismatch.NO_CONSTRUCT:
            key = "cause.rule.unreached" if failure.place else "cause.rule.requires"
            values = {"name": construct(failure.note, facts.language)}
            return Cause(Diagnosis.MISSING_CONSTRUCT, key, values, failure.place)
        case Mismatch.CONSTRUCT:
            values = {"name": construct(failure.note, facts.language)}
            return Cause(Diagnosis.FORBIDDEN_CONSTRUCT, "cause.rule.forbids", values, failure.place)
        case Mismatch.COMPLAINT:
            assert failure.complaint
            diagnosis, words, _ = failure.complaint
            return Cause(diagnosis, words.key, words.values, failure.place, is_final=True)
    return None


def _has_begun_a_part(facts: Facts) -> bool:
    return any(
        outcome.status is Status.PASSED
        or (outcome.failure and outcome.failure.mismatch is not Mismatch.NOT_STARTED)
        for outcome in facts.verdict.outcomes
    )


def of_a_limit(seen: Observation) -> Cause | None:
    if seen.forbidden:
        action, path, place = seen.forbidden
        return Cause(Diagnosis.FORBIDDEN_ACTION, f"cause.forbidden.{action}", {"path": path}, place)
    return seen.stopped and _STOPS[seen.stopped.reason]._replace(place=seen.stopped.place)


def _of_the_mismatch(
    failure: Failure, expected: Observation, check: Check, facts: Facts
) -> Cause | None:
    """None for a wrong value or text, which may have a cause behind it."""
    step, seen = failure.steps[-1], failure.observed[-1]
    match failure.mismatch:
        case Mismatch.RAISED:
            return exceptions.diagnose(expected, seen, isinstance(step, Run), facts)
        case Mismatch.EXITED:
            return Cause(Diagnosis.EXITED, "cause.exited", place=seen.exit and seen.exit.place)
        case Mismatch.ARGUMENTS:
            kind = "changed" if expected.changed is None else "wrong"
            return Cause(Diagnosis.WRONG_VALUE, f"cause.arguments.{kind}")
        case Mismatch.FILE if failure.lines == (SAVED, None):
            return Cause(Diagnosis.WRONG_OUTPUT, "cause.figure.saved-empty", {"name": failure.note})
        case Mismatch.FILE:
            kind = "wrong" if failure.lines or failure.difference else "missing"
            return Cause(Diagnosis.WRONG_OUTPUT, f"cause.file.{kind}", {"name": failure.note})
        case Mismatch.FIGURE:
            wanted, found = len(expected.figures), len(seen.figures)
            kind = "none" if not found else "wrong" if wanted == found else "count"
            counts = {"wanted": wanted, "found": found}
            return Cause(Diagnosis.WRONG_OUTPUT, f"cause.figure.{kind}", counts)
        case Mismatch.REJECTED:
            diagnosis = Diagnosis.WRONG_OUTPUT if seen.value is None else Diagnosis.WRONG_VALUE
            return Cause(diagnosis, "cause.rejected")
        case Mismatch.TYPE:
            function = names.callee(step, check.target, facts.outline)
            return answers.wrong_type(failure, expected, function)
    return _AS_THEY_ARE.get(failure.mismatch)
