"""Names the most specific cause of one failure. Pure: it reads what the judge saw."""

import ast

from grader.course.diagnosis import Diagnosis
from grader.course.model import Check
from grader.feedback import exceptions, names, programs, randomness, syntax
from grader.feedback.cause import Cause, Facts
from grader.judge.compare import Failure, Mismatch
from grader.judge.observation import TIMEOUTS, Observation, Stopped
from grader.judge.outline import Function, gives_value, names_in
from grader.judge.pruning import only_looks
from grader.judge.scripts import literal
from grader.judge.values import kind_of, type_clash

_STOPS = {
    **dict.fromkeys(TIMEOUTS, (Diagnosis.TIMEOUT, "timeout")),
    "slow": (Diagnosis.TIMEOUT, "timeout.slow"),
    "sleep": (Diagnosis.TIMEOUT, "timeout.waits"),
    "blocked": (Diagnosis.TIMEOUT, "timeout.waits"),
    "memory": (Diagnosis.OUT_OF_MEMORY, "memory"),
    "output": (Diagnosis.TOO_MUCH_OUTPUT, "output.endless"),
    "input": (Diagnosis.INPUT_EXHAUSTED, "input.endless"),
    "exit": (Diagnosis.EXITED, "exited"),
    "crash": (Diagnosis.EXITED, "exited.crash"),
    "disk": (Diagnosis.FORBIDDEN_ACTION, "forbidden.disk"),
    "damaged": (Diagnosis.FORBIDDEN_ACTION, "forbidden.channel"),
}
_IN_PLACE_METHODS = ("sort", "reverse", "append", "extend", "insert", "remove", "add", "update")


def diagnose(failure: Failure, check: Check, facts: Facts) -> Cause:
    match failure.mismatch:
        case Mismatch.UNREADABLE:
            what = facts.verdict.submission.unreadable
            return Cause(Diagnosis.UNREADABLE_FILE, f"unreadable.{what}")
        case Mismatch.NOT_STARTED:
            begun = not all(
                _unstarted(one.failure) for one in facts.verdict.outcomes if one.failure
            )
            begun |= any(one.status == "passed" for one in facts.verdict.outcomes)
            return Cause(Diagnosis.NOT_STARTED, "not-started.part" if begun else "not-started")
        case Mismatch.SYNTAX:
            return syntax.diagnose(facts)
        case Mismatch.NO_CALL:
            return Cause(Diagnosis.MISSING_CALL, "rule.calls", {"name": failure.note})
        case Mismatch.CONSTRUCT:
            values = {"name": failure.note}
            return Cause(Diagnosis.FORBIDDEN_CONSTRUCT, "rule.forbids", values, failure.line)
    seen = failure.observed[-1]
    if seen.forbidden:
        action, subject, line = seen.forbidden
        return Cause(Diagnosis.FORBIDDEN_ACTION, f"forbidden.{action}", {"path": subject}, line)
    if seen.stopped:
        return _stopped(seen.stopped)
    if failure.on_import and (seen.asked or not seen.raised):
        diagnosis = Diagnosis.INPUT_EXHAUSTED if seen.asked else Diagnosis.WRONG_OUTPUT
        acts = {"print", "input", "exit", "quit", "sys", *facts.outline.definitions}
        lines = (one.lineno for one in facts.outline.main_program() if names_in([one]) & acts)
        return Cause(
            Diagnosis.EXITED if seen.exit else diagnosis, "on-import", {}, next(lines, None)
        )
    if _asks_too_often(failure):
        key = "input.exhausted" if failure.steps[-1][0] == "run" else "input.in-function"
        return Cause(Diagnosis.INPUT_EXHAUSTED, key, line=seen.raised and seen.raised.line)
    return names.diagnose(failure, check, facts) or _from_behaviour(failure, check, facts)


def _asks_too_often(failure: Failure) -> bool:
    """Reading until the input ends is no fault where the program copes and may do so."""
    seen, expected = failure.observed[-1], (failure.expected or [Observation()])[-1]
    should_stop = bool(expected.asked) and not expected.ran_out_of_input
    should_stop &= any(one.typed is None and (one.printed or one.prompt) for one in seen.asked)
    return seen.ran_out_of_input and (should_stop or failure.mismatch is Mismatch.RAISED)


def _unstarted(failure: Failure) -> bool:
    return failure.mismatch is Mismatch.NOT_STARTED


def _stopped(stopped: Stopped) -> Cause:
    return Cause(*_STOPS[stopped.reason], line=stopped.line)


def _from_behaviour(failure: Failure, check: Check, facts: Facts) -> Cause:
    seen = failure.observed[-1]
    expected = failure.expected[-1] if failure.expected else Observation()
    function = names.callee(failure.steps[-1], check.target, facts.outline)
    match failure.mismatch:
        case Mismatch.RAISED:
            return exceptions.diagnose(expected, seen, failure.steps[-1][0] == "run", facts)
        case Mismatch.EXITED:
            return Cause(Diagnosis.EXITED, "exited", line=seen.exit and seen.exit[1])
        case Mismatch.NOT_RAISED:
            return Cause(Diagnosis.WRONG_VALUE, "raised.not")
        case Mismatch.ARGUMENTS:
            changed = expected.changed is not None
            return Cause(Diagnosis.WRONG_VALUE, f"arguments.{'wrong' if changed else 'changed'}")
        case Mismatch.FILE:
            written = failure.lines or failure.note in dict(seen.files)
            key = "file.wrong" if written else "file.missing"
            return Cause(Diagnosis.WRONG_OUTPUT, key, {"name": failure.note})
        case Mismatch.ERROR_OUTPUT:
            return Cause(Diagnosis.WRONG_OUTPUT, "output.errors")
        case Mismatch.EXIT_STATUS:
            return Cause(Diagnosis.WRONG_OUTPUT, "output.exit-status")
        case Mismatch.REJECTED:
            printed = seen.value is None
            return Cause(Diagnosis.WRONG_OUTPUT if printed else Diagnosis.WRONG_VALUE, "rejected")
        case Mismatch.TYPE:
            return _wrong_type(expected, seen, function)
        case Mismatch.LAW:
            if function and seen.value is None and failure.steps[-1][0] != "exec":
                return _no_value(expected, seen, function)
            return Cause(Diagnosis.WRONG_VALUE, "law")
    if failure.steps[-1][0] == "run" and (cause := programs.diagnose(expected, seen, facts)):
        return cause
    return randomness.diagnose(failure) or _wrong_answer(failure, expected)


def _wrong_answer(failure: Failure, expected: Observation) -> Cause:
    if failure.mismatch is Mismatch.PROMPT:
        return Cause(Diagnosis.WRONG_PROMPT, "prompt")
    # What an object shows is seldom the fault of the method that shows it.
    shows_state = only_looks(failure.steps[-1]) and len(names.acting_steps(failure)) > 1
    if failure.mismatch is Mismatch.OUTPUT:
        return Cause(Diagnosis.WRONG_OUTPUT, "value.state" if shows_state else "output")
    if shows_state and not failure.after_earlier_calls:
        return Cause(Diagnosis.WRONG_VALUE, "value.state")
    if failure.mismatch is Mismatch.ORDER:
        keys = isinstance(expected.value, dict)
        return Cause(Diagnosis.WRONG_ORDER, "order.keys" if keys else "order")
    return Cause(
        Diagnosis.WRONG_VALUE, "value.remembers" if failure.after_earlier_calls else "value"
    )


def _wrong_type(expected: Observation, seen: Observation, function: Function | None) -> Cause:
    if seen.value is None:
        return _no_value(expected, seen, function)
    if expected.value is None and expected.printed and not seen.printed:
        return Cause(Diagnosis.WRONG_OUTPUT, "returns-instead-of-prints")
    wanted, found = type_clash(expected.value, seen.value) or (expected.value, seen.value)
    values = {"wanted": kind_of(wanted), "found": kind_of(found)}
    if found is not seen.value:
        key = "type.inside"
    elif isinstance(wanted, bool) and isinstance(found, int | str):
        key = f"type.bool-as-{kind_of(found)}"
    else:
        key = "type.function" if values["found"] in ("function", "method") else "type"
    return Cause(Diagnosis.WRONG_TYPE, key, values)


def _no_value(expected: Observation, seen: Observation, function: Function | None) -> Cause:
    printed = [line.strip() for line in seen.printed.split("\n")]
    answer = expected.value if isinstance(expected.value, str) else literal(expected.value)
    prints_answer = expected.value is not None and answer.strip() in printed
    for node in ast.walk(function) if function else ():
        match node:
            case ast.Return(ast.Call(ast.Name("print"))):
                return Cause(Diagnosis.PRINTS_INSTEAD_OF_RETURNS, "prints", line=node.lineno)
            case (
                ast.Return(ast.Call(ast.Attribute(_, name)))
                | ast.Assign(value=ast.Call(ast.Attribute(_, name)))
            ) if name in _IN_PLACE_METHODS:
                return Cause(Diagnosis.RETURNS_NONE, "none.method", {"name": name}, node.lineno)
    never_returns = function is not None and not gives_value(function)
    if prints_answer or (never_returns and _prints_last(function) and seen.printed):
        return Cause(Diagnosis.PRINTS_INSTEAD_OF_RETURNS, "prints")
    return Cause(Diagnosis.RETURNS_NONE, "none.no-return" if never_returns else "none")


def _prints_last(function: Function | None) -> bool:
    return function is not None and "print" in names_in(function.body[-1:])
