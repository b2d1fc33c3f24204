"""Causes in how a function, class or method is defined: missing, misspelled, or ill-fitting."""

import ast
import re
from collections.abc import Iterable

from grader.course.diagnosis import Diagnosis
from grader.course.model import Check
from grader.feedback.cause import About, Cause, Facts, look_alike
from grader.judge.failure import Failure
from grader.judge.outline import Definition, Function, Outline, nodes_in, place_of
from grader.script.effects import OPERATORS, ORDERINGS, Update, effects_of
from grader.script.observations import Observation, Raised
from grader.script.steps import Run, Step, source_of

_SPECIAL = {"has no len": "__len__", "is not iterable": "__iter__"}
_SPECIAL |= {"is not subscriptable": "__getitem__", "support item assignment": "__setitem__"}
_SIGNS = {sign: name for name, (sign, _) in OPERATORS.items()}
_SIGNS |= {sign: name for name, sign in ORDERINGS.items()}
_BAD_CALL = re.compile(r"([\w.]+)\(\) (takes|missing \d+ required|got an unexpected|got multiple)")


def diagnose(failure: Failure, check: Check, facts: Facts) -> Cause | None:
    seen, outline = failure.observed[-1], facts.outline
    if cause := _in_place_gave_none(failure, check.target, outline):
        return cause
    if not seen.raised:
        return _shown_by_default(failure, outline)
    kind, message = seen.raised.kind, seen.raised.message
    if found := re.match(r"(\w+)\(\) takes no arguments", message):
        return _missing_method(found[1], "__init__", outline)
    lacking = re.match(r"(?:type object )?'(\w+)'(?: object)? has no attribute '(\w+)'", message)
    if lacking and lacking[1] in outline.definitions:
        methods = outline.methods(lacking[1])
        if "__init__" not in methods and look_alike("__init__", methods):
            return _missing_method(lacking[1], "__init__", outline)
    if seen.raised.place:
        return None
    if kind == "NameError" and (found := re.search(r"name '(\w+)'", message)):
        return _missing_definition(found[1], facts)
    if found := re.match(r"module '\w+' has no attribute '(\w+)'", message):
        return _missing_definition(found[1], facts)
    if lacking and lacking[1] in outline.definitions:
        return _missing_method(lacking[1], lacking[2], outline)
    return _bad_use(seen, check.target, outline) if kind == "TypeError" else None


def callee(step: Step, target: str, outline: Outline) -> Function | None:
    """The student's function or method that a step calls."""
    effects, methods = effects_of(step), outline.methods(target)
    if effects.update:
        return _updating_method(effects.update, methods)
    for name, _ in effects.calls:
        special = {"print": "__str__", target: "__init__"}.get(name, f"__{name}__")
        found = methods.get(name) or methods.get(special) or outline.definitions.get(name)
        if isinstance(found, Function) and (name != "print" or len(effects.calls) == 1):
            return found
    return None


def acting_steps(failure: Failure) -> list[Step]:
    """The steps in which the student's code does more than show an object."""
    return [step for step in failure.steps if _acts(step)]


def variables_in(code: Iterable[ast.AST]) -> set[str]:
    """The names that it gives a value, parameters too."""
    nodes = nodes_in(code)
    names = (node for node in nodes if isinstance(node, ast.Name))
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return assigned | {node.arg for node in nodes if isinstance(node, ast.arg)}


def undefinable(name: str, raised: Raised) -> Cause:
    """The name was never bound, since this was raised while the program was loaded."""
    values = {"name": name, "error": f"{raised.kind}: {raised.message}"}
    return Cause(Diagnosis.EXCEPTION, "cause.name.undefinable", values, raised.place)


def _acts(step: Step) -> bool:
    effects = effects_of(step)
    prepares = effects.seeds or (effects.imports and not effects.calls)
    return not (effects.only_looks or prepares or source_of(step).isidentifier())


def _updating_method(update: Update, methods: dict[str, Function]) -> Function | None:
    return methods.get(f"__i{update.operator}__") or methods.get(f"__{update.operator}__")


def _shown_by_default(failure: Failure, outline: Outline) -> Cause | None:
    """An object came out as `<submission.Die object at ...>`."""
    step, seen = failure.steps[-1], failure.observed[-1]
    as_text = seen.value if isinstance(seen.value, str) else ""
    default = re.search(r"<submission\.(\w+) object", seen.printed + as_text)
    if not default or isinstance(step, Run):
        return None
    by_repr = any(call.name == "repr" for call in effects_of(step).calls)
    return _missing_method(default[1], "__repr__" if by_repr else "__str__", outline)


def _in_place_gave_none(failure: Failure, target: str, outline: Outline) -> Cause | None:
    """After `x -= y`, `x` is None."""
    seen = failure.observed[-1]
    *earlier, last = failure.steps
    if seen.raised:
        shows_none = not seen.raised.place and "'NoneType'" in seen.raised.message
    else:
        shows_none = seen.value == "None" or seen.printed.strip() == "None"
        shows_none |= source_of(last).isidentifier() and seen.value is None
    for step in reversed(earlier) if shows_none else ():
        update = effects_of(step).update
        if update and update.variable in effects_of(last).reads:
            if method := _updating_method(update, outline.methods(target)):
                sign = OPERATORS[update.operator][0]
                values = {"name": method.name, "sign": sign, "variable": update.variable}
                return Cause(
                    Diagnosis.INPLACE_RETURNS_NONE, "cause.inplace", values, place_of(method)
                )
    return None


def _missing_definition(name: str, facts: Facts) -> Cause:
    outline = facts.outline
    if name in outline.definitions:
        # It is written down, so its definition, or what came before it, went wrong.
        for problem in facts.verdict.load_problems:
            if problem.raised:
                return undefinable(name, problem.raised)
    for node in ast.walk(outline.tree):
        if isinstance(node, Definition) and node.name == name and name not in outline.definitions:
            return Cause(
                Diagnosis.MISSING_NAME, "cause.name.nested", {"name": name}, place_of(node)
            )
    needed = {outcome.check.target for outcome in facts.verdict.outcomes}
    if other := look_alike(name, outline.definitions.keys() - needed):
        place = place_of(outline.definitions[other])
        return Cause(
            Diagnosis.MISSING_NAME, "cause.name.misspelled", {"name": name, "other": other}, place
        )
    return Cause(Diagnosis.MISSING_NAME, "cause.name.missing", {"name": name})


def _missing_method(owner: str, name: str, outline: Outline) -> Cause:
    methods = outline.methods(owner)
    values = {"name": name, "owner": owner}
    # A special method that Python knows is no misspelling of another, but for `__int__`.
    strangers = [
        method for method in methods if not (method.startswith("__") and hasattr(int, method))
    ]
    strangers += ["__int__"] if name == "__init__" and "__int__" in methods else []
    if other := look_alike(name, strangers):
        place = place_of(methods[other])
        return Cause(
            Diagnosis.MISSING_NAME, "cause.method.misspelled", {**values, "other": other}, place
        )
    if stray := next((function for function in outline.functions() if function.name == name), None):
        if not any(stray in outline.methods(other).values() for other in outline.definitions):
            return Cause(Diagnosis.MISSING_NAME, "cause.method.outside", values, place_of(stray))
    return Cause(Diagnosis.MISSING_NAME, "cause.method.missing", values)


def _bad_use(seen: Observation, target: str, outline: Outline) -> Cause | None:
    """For a TypeError that came up in the step itself, outside the student's lines."""
    assert seen.raised
    message = seen.raised.message
    if found := _BAD_CALL.match(message):
        return _wrong_signature(found[1], outline)
    if found := re.match(r"(__\w+__) returned non-string \(type (\w+)\)", message):
        method = outline.methods(target).get(found[1])
        values, place = {"name": found[1], "found": found[2]}, place_of(method)
        if found[2] != "NoneType":
            return Cause(Diagnosis.WRONG_TYPE, "cause.type.not-text", values, place)
        if seen.printed:
            return Cause(Diagnosis.PRINTS_INSTEAD_OF_RETURNS, "cause.prints", place=place)
        return Cause(
            Diagnosis.RETURNS_NONE, "cause.none.no-return", place=place, about=About.WHOLE_FUNCTION
        )
    if message.startswith("__init__() should return None"):
        return Cause(Diagnosis.WRONG_TYPE, "cause.type.init-returns")
    owner = next((word for word in re.findall(r"'(\w+)'", message) if outline.methods(word)), None)
    if found := re.match(r"(?:unsupported operand type\(s\) for |')([^\w\s:']+)", message):
        sign = found[1]
        name = _SIGNS.get(sign) or "i" + _SIGNS.get(sign[:-1], "")
        return _missing_method(owner, f"__{name}__", outline) if owner else None
    if owner and (special := [name for words, name in _SPECIAL.items() if words in message]):
        return _missing_method(owner, special[0], outline)
    if "is not callable" in message:
        return Cause(Diagnosis.MISSING_NAME, "cause.name.not-callable")
    return None


def _wrong_signature(path: str, outline: Outline) -> Cause:
    owner, _, name = path.rpartition(".")
    function = outline.methods(owner).get(name) if owner else outline.definitions.get(name)
    if not isinstance(function, Function):
        return Cause(Diagnosis.WRONG_SIGNATURE, "cause.signature", {"name": name})
    parameters = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
    key = "cause.signature.self" if owner and parameters[:1] != ["self"] else "cause.signature"
    return Cause(Diagnosis.WRONG_SIGNATURE, key, {"name": name}, place_of(function))
