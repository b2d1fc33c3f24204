"""Causes in how a function, class or method is defined: missing, misspelled, or ill-fitting."""

import ast
import re

from grader.course.diagnosis import Diagnosis
from grader.course.model import Check
from grader.feedback.cause import Cause, Facts, look_alike
from grader.judge import scripts
from grader.judge.compare import Failure
from grader.judge.observation import Observation, Step
from grader.judge.outline import Definition, Function, Outline
from grader.judge.proxy import OPERATORS, ORDERINGS
from grader.judge.pruning import only_looks

_SPECIAL = {"has no len": "__len__", "is not iterable": "__iter__"}
_SPECIAL |= {"is not subscriptable": "__getitem__", "support item assignment": "__setitem__"}
_SIGNS = {sign: name for name, sign in (OPERATORS | ORDERINGS).items()}
_BAD_CALL = re.compile(r"([\w.]+)\(\) (takes|missing \d+ required|got an unexpected|got multiple)")


def diagnose(failure: Failure, check: Check, facts: Facts) -> Cause | None:
    seen, outline = failure.observed[-1], facts.outline
    if cause := _in_place_gave_none(failure, check.target, outline):
        return cause
    if not seen.raised:
        as_text = seen.value if isinstance(seen.value, str) else ""
        default = re.search(r"<submission\.(\w+) object", seen.printed + as_text)
        if default and failure.steps[-1][0] != "run":
            by_repr = scripts.source(failure.steps[-1]).startswith("repr(")
            return _missing_method(default[1], "__repr__" if by_repr else "__str__", outline)
        return None
    kind, message = seen.raised.kinds[0], seen.raised.message
    if found := re.match(r"(\w+)\(\) takes no arguments", message):
        return _missing_method(found[1], "__init__", outline)
    lacking = re.match(r"(?:type object )?'(\w+)'(?: object)? has no attribute '(\w+)'", message)
    if lacking and lacking[1] in outline.definitions:
        methods = outline.methods(lacking[1])
        if "__init__" not in methods and look_alike("__init__", methods):
            return _missing_method(lacking[1], "__init__", outline)
    if seen.raised.line is not None:
        return None
    if kind == "NameError" and (found := re.search(r"name '(\w+)'", message)):
        return _missing_definition(found[1], facts)
    if found := re.match(r"module 'submission' has no attribute '(\w+)'", message):
        return _missing_definition(found[1], facts)
    if lacking and lacking[1] in outline.definitions:
        return _missing_method(lacking[1], lacking[2], outline)
    return _bad_use(seen, check.target, outline) if kind == "TypeError" else None


def callee(step: Step, target: str, outline: Outline) -> Function | None:
    """The student's function or method that a step calls."""
    code = scripts.source(step)
    methods = outline.methods(target)
    if operator := re.match(r"\w+ *([^\w\s]+)=", code):
        name = _SIGNS.get(operator[1])
        return methods.get(f"__i{name}__") or methods.get(f"__{name}__")
    for name in re.findall(r"(\w+)\(", code):
        special = {"print": "__str__", target: "__init__"}.get(name, f"__{name}__")
        found = methods.get(name) or methods.get(special) or outline.definitions.get(name)
        if isinstance(found, Function) and (name != "print" or code.count("(") == 1):
            return found
    return None


def acting_steps(failure: Failure) -> list[Step]:
    """The steps in which the student's code does more than show an object."""
    return [
        step
        for step in failure.steps
        if not only_looks(step) and not scripts.source(step).startswith(("import ", "random."))
    ]


def _in_place_gave_none(failure: Failure, target: str, outline: Outline) -> Cause | None:
    seen, last = failure.observed[-1], scripts.source(failure.steps[-1])
    if seen.raised:
        shows_none = not seen.raised.line and "'NoneType'" in seen.raised.message
    else:
        shows_none = seen.value == "None" or seen.printed.strip() == "None"
        shows_none |= last.isidentifier() and seen.value is None
    for step in failure.steps[-2::-1] if shows_none else ():
        found = re.match(r"(\w+) *([^\w\s]+)=", scripts.source(step))
        if found and found[2] in _SIGNS and re.search(rf"\b{found[1]}\b", last):
            name, methods = _SIGNS[found[2]], outline.methods(target)
            if method := methods.get(f"__i{name}__") or methods.get(f"__{name}__"):
                values = {"name": method.name, "sign": found[2], "variable": found[1]}
                return Cause(Diagnosis.INPLACE_RETURNS_NONE, "inplace", values, method.lineno)
    return None


def _missing_definition(name: str, facts: Facts) -> Cause:
    outline = facts.outline
    if name in outline.definitions:
        # It is written down, so its definition, or what came before it, went wrong.
        for problem in facts.verdict.load_problems:
            if problem.raised:
                kinds, message, line = problem.raised
                values = {"name": name, "error": f"{kinds[0]}: {message}"}
                return Cause(Diagnosis.EXCEPTION, "name.undefinable", values, line)
    for node in ast.walk(outline.tree):
        if isinstance(node, Definition) and node.name == name and name not in outline.definitions:
            return Cause(Diagnosis.MISSING_NAME, "name.nested", {"name": name}, node.lineno)
    needed = {outcome.check.target for outcome in facts.verdict.outcomes}
    if other := look_alike(name, outline.definitions.keys() - needed):
        line = outline.definitions[other].lineno
        return Cause(
            Diagnosis.MISSING_NAME, "name.misspelled", {"name": name, "other": other}, line
        )
    return Cause(Diagnosis.MISSING_NAME, "name.missing", {"name": name})


def _missing_method(owner: str, name: str, outline: Outline) -> Cause:
    methods = outline.methods(owner)
    values = {"name": name, "owner": owner}
    strangers = [one for one in methods if not (one.startswith("__") and hasattr(int, one))]
    if other := look_alike(name, strangers):
        line = methods[other].lineno
        return Cause(Diagnosis.MISSING_NAME, "method.misspelled", {**values, "other": other}, line)
    if stray := next((one for one in outline.functions() if one.name == name), None):
        if not any(stray in outline.methods(other).values() for other in outline.definitions):
            return Cause(Diagnosis.MISSING_NAME, "method.outside", values, stray.lineno)
    return Cause(Diagnosis.MISSING_NAME, "method.missing", values)


def _bad_use(seen: Observation, target: str, outline: Outline) -> Cause | None:
    assert seen.raised
    message = seen.raised.message
    if found := _BAD_CALL.match(message):
        return _wrong_signature(found[1], outline)
    if found := re.match(r"(__\w+__) returned non-string \(type (\w+)\)", message):
        method = outline.methods(target).get(found[1])
        values, line = {"name": found[1], "found": found[2]}, method.lineno if method else None
        if found[2] != "NoneType":
            return Cause(Diagnosis.WRONG_TYPE, "type.not-text", values, line)
        if seen.printed:
            return Cause(Diagnosis.PRINTS_INSTEAD_OF_RETURNS, "prints", line=line)
        return Cause(Diagnosis.RETURNS_NONE, "none.no-return", line=line)
    if message.startswith("__init__() should return None"):
        return Cause(Diagnosis.WRONG_TYPE, "type.init-returns")
    owner = next((one for one in re.findall(r"'(\w+)'", message) if outline.methods(one)), None)
    if found := re.match(r"(?:unsupported operand type\(s\) for |')([^\w\s:']+)", message):
        sign = found[1]
        name = _SIGNS.get(sign) or "i" + _SIGNS.get(sign[:-1], "")
        return _missing_method(owner, f"__{name}__", outline) if owner else None
    if owner and (special := [name for words, name in _SPECIAL.items() if words in message]):
        return _missing_method(owner, special[0], outline)
    if "is not callable" in message:
        return Cause(Diagnosis.MISSING_NAME, "name.not-callable")
    return None


def _wrong_signature(path: str, outline: Outline) -> Cause:
    owner, _, name = path.rpartition(".")
    function = outline.methods(owner).get(name) if owner else outline.definitions.get(name)
    if not isinstance(function, Function):
        return Cause(Diagnosis.WRONG_SIGNATURE, "signature", {"name": name})
    parameters = [one.arg for one in (*function.args.posonlyargs, *function.args.args)]
    key = "signature.self" if owner and parameters[:1] != ["self"] else "signature"
    return Cause(Diagnosis.WRONG_SIGNATURE, key, {"name": name}, function.lineno)
