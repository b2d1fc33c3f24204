"""Causes of a failed test from an author's test file."""

from grader.course.diagnosis import Diagnosis
from grader.course.model import Check
from grader.feedback.cause import Cause, Facts
from grader.feedback.causes import answers, names
from grader.judge.failure import Failure
from grader.judge.outline import Function, gives_value
from grader.script.observations import Observation, Raised


def diagnose(failure: Failure, check: Check, facts: Facts) -> Cause | None:
    objection, seen = _objection(failure), failure.observed[-1]
    function = facts.outline.definitions.get(check.target)
    if objection and isinstance(function, Function) and _got_none_from(function, seen):
        return answers.no_value(Observation(), seen, function)
    # What an assertion says may read like one of Python's own complaints.
    if objection and _is_meant(seen.raised):
        return objection
    return names.diagnose(failure, check, facts) or objection


def _objection(failure: Failure) -> Cause | None:
    """Where the test objects. An error in the student's own code is told as any other is."""
    raised = failure.observed[-1].raised
    if not raised or raised.place:
        return None
    if raised.kind == "Skipped":
        return Cause(Diagnosis.WRONG_VALUE, "test.skipped")
    if raised.kind == "EqualsAnything":
        values = {"kind": raised.message}
        return Cause(Diagnosis.WRONG_TYPE, "test.equals-anything", values, is_final=True)
    if "DID NOT RAISE" in raised.message or " not raised" in raised.message.partition("\n")[0]:
        return Cause(Diagnosis.WRONG_VALUE, "cause.raised.not")
    return Cause(Diagnosis.WRONG_VALUE, "test" if _is_meant(raised) else "test.broke")


def _is_meant(raised: Raised | None) -> bool:
    """Whether the test raised it on purpose."""
    return bool(raised and {"Failed", "Skipped", "AssertionError"}.intersection(raised.kinds))


def _got_none_from(function: Function, seen: Observation) -> bool:
    """By how pytest and unittest word a failed comparison."""
    said = seen.raised.message if seen.raised else ""
    is_compared = said.startswith(("assert None ==", "None != "))
    return not gives_value(function) and (is_compared or f"where None = {function.name}(" in said)
