"""Holds an author's rules against the reference: one that it breaks is a mistake."""

from grader.course.declarations import Declarations
from grader.course.errors import CourseError
from grader.course.model import MAIN, Check, Form, Kind, Suite
from grader.judge.rules import forbidden_use, missing_call, missing_construct
from grader.recorder.reference import Reference
from grader.words import Phrase


def require_kept(declared: Declarations, path: str, suite: Suite, reference: Reference) -> None:
    """`suite` has the checks on whose cases the rules are tried. Raises CourseError."""
    run = {check.target for check in suite.checks if check.cases}
    for rule in (check for check in declared.checks if check.form.is_rule):
        target, name = rule.target or MAIN, rule.names[0]
        if target not in run and not (run and target == MAIN and rule.form is not Form.CALLS):
            problem = Phrase("declared.rule-idle", target=target)
            raise CourseError(path, rule.line, problem)
        check = Check(name, rule.form, Kind.RULE, target, 0, {}, names=rule.names)
        if rule.form is Form.CALLS:
            if missing_call(suite, check, reference.runner):
                raise CourseError(
                    path, rule.line, Phrase("declared.never-calls", target=target, name=name)
                )
        elif rule.form is Form.REQUIRES:
            if found := missing_construct(suite, check, reference.runner):
                problem = Phrase("declared.never-runs", target=target, name=found.note)
                raise CourseError(path, rule.line, problem)
        elif found := forbidden_use(suite, check, reference.runner):
            problem = Phrase("declared.uses-forbidden", name=found.note)
            raise reference.error_at(found.place, problem)
