"""Holds an author's rules against the reference: one that it breaks is a mistake."""

from grader.course.declarations import Declared
from grader.course.errors import CourseError
from grader.course.model import MAIN, Check, Form, Kind, Suite
from grader.judge.constructs import first_use
from grader.judge.rules import watch_call
from grader.recorder.reference import Reference

RULES = (Form.CALLS, Form.FORBIDS)


def require_kept(declared: Declared, path: str, suite: Suite, reference: Reference) -> None:
    """`suite` has the checks on whose cases the rules are tried. Raises CourseError."""
    run = {check.target for check in suite.checks if check.cases}
    for rule in (one for one in declared.checks if one.form in RULES):
        target, name = rule.target or MAIN, rule.names[0]
        if target not in run and not (run and target == MAIN and rule.form is Form.FORBIDS):
            problem = f"this rule needs a check that runs {target}, and there is none"
            raise CourseError(path, rule.line, problem)
        if rule.form is Form.CALLS:
            check = Check(name, rule.form, Kind.RULE, target, 0, {}, names=rule.names)
            if watch_call(suite, check, reference.runner) is not True:
                raise CourseError(path, rule.line, f"the reference's {target} never calls {name}")
        elif found := first_use(reference.outline, rule.names, None if target == MAIN else target):
            problem = f"the reference uses {found[1]}, which its checks forbid"
            raise CourseError(reference.path, found[0], problem)
