"""Causes of a wrong answer: another value, another type, or none at all."""

import ast

from grader.course.diagnosis import Diagnosis
from grader.feedback.cause import IN_PLACE_METHODS, About, Cause
from grader.feedback.causes import names
from grader.judge.failure import Failure, Mismatch
from grader.judge.outline import Function, gives_value, names_in, place_of
from grader.script.effects import effects_of
from grader.script.observations import Observation
from grader.script.steps import source_of
from grader.script.values import kind_of, show

_PRINTS = Cause(Diagnosis.PRINTS_INSTEAD_OF_RETURNS, "cause.prints")
_WRONG_STATE = Cause(Diagnosis.WRONG_VALUE, "cause.value.state", about=About.STATE)


def wrong_answer(failure: Failure, expected: Observation) -> Cause:
    if failure.mismatch is Mismatch.PROMPT:
        return Cause(Diagnosis.WRONG_PROMPT, "cause.prompt")
    # What an object shows is seldom the fault of the method that shows it.
    shows_state = effects_of(failure.steps[-1]).only_looks and len(names.acting_steps(failure)) > 1
    if failure.mismatch is Mismatch.OUTPUT:
        if shows_state:
            return _WRONG_STATE._replace(diagnosis=Diagnosis.WRONG_OUTPUT)
        return Cause(Diagnosis.WRONG_OUTPUT, "cause.output")
    shows_state |= _is_a_variable(failure)
    if shows_state and not failure.after_earlier_calls:
        return _WRONG_STATE
    if failure.mismatch is Mismatch.ORDER:
        keys = isinstance(expected.value, dict)
        return Cause(Diagnosis.WRONG_ORDER, "cause.order.keys" if keys else "cause.order")
    if failure.after_earlier_calls:
        return Cause(Diagnosis.WRONG_VALUE, "cause.value.remembers", about=About.EARLIER_CALLS)
    return Cause(Diagnosis.WRONG_VALUE, "cause.value")


def _is_a_variable(failure: Failure) -> bool:
    """Whether the last step only names an object that the steps before it have made."""
    return len(failure.steps) > 1 and source_of(failure.steps[-1]).isidentifier()


def wrong_type(failure: Failure, expected: Observation, function: Function | None) -> Cause:
    seen = failure.observed[-1]
    if seen.value is None:
        return no_value(expected, seen, function)
    if expected.value is None and expected.printed and not seen.printed:
        return Cause(Diagnosis.WRONG_OUTPUT, "cause.returns-instead-of-prints")
    clash = failure.difference
    wanted, found = (clash.expected, clash.actual) if clash else (expected.value, seen.value)
    values = {"wanted": kind_of(wanted), "found": kind_of(found)}
    if found is not seen.value:
        return Cause(Diagnosis.WRONG_TYPE, "cause.type.inside", values)
    if isinstance(wanted, bool) and type(found) in (int, str):
        key = f"cause.type.bool-as-{kind_of(found)}"
        return Cause(Diagnosis.WRONG_TYPE, key, values, about=About.TRUTH_VALUE)
    key = "cause.type.function" if values["found"] in ("function", "method") else "cause.type"
    return Cause(Diagnosis.WRONG_TYPE, key, values)


def no_value(expected: Observation, seen: Observation, function: Function | None) -> Cause:
    """Why a function gave None."""
    printed = [line.strip() for line in seen.printed.split("\n")]
    answer = expected.value if isinstance(expected.value, str) else show(expected.value)
    prints_answer = expected.value is not None and answer.strip() in printed
    for node in ast.walk(function) if function else ():
        match node:
            case ast.Return(ast.Call(ast.Name("print"))):
                return _PRINTS._replace(place=place_of(node))
            case (
                ast.Return(ast.Call(ast.Attribute(_, name)))
                | ast.Assign(value=ast.Call(ast.Attribute(_, name)))
            ) if name in IN_PLACE_METHODS:
                return Cause(
                    Diagnosis.RETURNS_NONE, "cause.none.method", {"name": name}, place_of(node)
                )
    never_returns = function and not gives_value(function)
    prints_last = function and seen.printed and "print" in names_in(function.body[-1:])
    if prints_answer or (never_returns and prints_last):
        return _PRINTS
    return Cause(Diagnosis.RETURNS_NONE, "cause.none.no-return" if never_returns else "cause.none")
