"""Causes that lie in another file than the line that went wrong."""

import ast
import re

from grader.course.diagnosis import Diagnosis
from grader.feedback.cause import Cause, Facts, look_alike
from grader.feedback.causes.names import undefinable
from grader.feedback.places import path_beside
from grader.judge.failure import Failure
from grader.judge.outline import place_of
from grader.script.observations import Raised
from grader.script.steps import module_name

_UNDEFINED = re.compile(r"name '([\w.]+)' is not defined")
_NOT_IN_MODULE = re.compile(
    r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'"
    r"|module '(?P<owner>[\w.]+)' has no attribute '(?P<attribute>\w+)'"
)


def diagnose(failure: Failure, facts: Facts) -> Cause | None:
    if not (raised := failure.observed[-1].raised):
        return None
    undefined = raised.kind == "NameError" and _UNDEFINED.search(raised.message)
    name = undefined[1] if undefined else None
    if name and (failed := _failed_to_bind(name, facts)):
        return _lacking(failed, facts) or undefinable(name, failed)
    if name and not raised.place:
        module, _, bare = name.rpartition(".")
        for file, names in facts.modules:
            if name in names or module_name(file) in (module, name):
                return _not_in(file, bare, facts)
    return _lacking(raised, facts)


def _failed_to_bind(name: str, facts: Facts) -> Raised | None:
    """What went wrong in the import that was to give this name."""
    problems = [seen.raised for seen in facts.verdict.load_problems if seen.raised]
    for node in facts.outline.tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            bound = {alias.asname or alias.name.partition(".")[0] for alias in node.names}
            for problem in problems if bound & {name, "*"} else ():
                if problem.place == place_of(node):
                    return problem
    return None


def _lacking(raised: Raised, facts: Facts) -> Cause | None:
    """Where a file of the student's is missing, or lacks what another asks of it."""
    submission = facts.verdict.submission
    asked = {module_name(module.file): module.file for module in facts.modules}
    if found := re.match(r"No module named '([\w.]+)'", raised.message):
        files = [file for name, file in asked.items() if f"{name}.".startswith(f"{found[1]}.")]
        return _not_in(files[0], "", facts) if files else None
    if not (found := _NOT_IN_MODULE.match(raised.message)) or "partially" in raised.message:
        return None
    module, name = found["module"] or found["owner"], found["name"] or found["attribute"]
    for file in submission.shadowing:
        if module_name(file) == module:
            return Cause(
                Diagnosis.EXCEPTION, "cause.module.shadows", {"module": file}, raised.place
            )
    own = {module_name(file): file for file in submission.sources}
    if module not in own or (own[module] == submission.entry and not facts.modules):
        return None
    cause = _not_in(own[module], name, facts)
    return cause._replace(place=cause.place or raised.place)


def _not_in(file: str, name: str, facts: Facts) -> Cause:
    """Why this file of the student's does not give this name."""
    submission = facts.verdict.submission
    values = {"name": name, "module": file}
    lacking = Cause(Diagnosis.MISSING_NAME, "cause.module.lacks", values, module=file)
    if file not in submission.sources:
        values["path"] = path_beside(facts.file, file)
        return lacking._replace(key="cause.module.missing")
    tree = facts.outline.trees["" if file == submission.entry else file]
    defined = {getattr(node, "name", ""): node for node in tree.body}
    for problem in facts.verdict.load_problems if name in defined else ():
        if problem.raised:
            return undefinable(name, problem.raised)
    asked = {wanted for module in facts.modules for wanted in module.names}
    if other := look_alike(name, defined.keys() - asked):
        values["other"] = other
        return lacking._replace(key="cause.module.misspelled", place=place_of(defined[other]))
    return lacking
