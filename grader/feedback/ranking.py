"""One cause, one message: picks the failure to show for each target, and folds the others away."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from grader.course.diagnosis import Diagnosis
from grader.course.model import Check, Form
from grader.feedback.cause import About, Cause, Facts
from grader.feedback.causes.diagnose import diagnose
from grader.feedback.result import Result, TraceLine
from grader.judge.failure import Failure
from grader.judge.outline import Outline
from grader.judge.verdict import Status
from grader.script.observations import Place
from grader.script.steps import Run, source_of

_RANK = {diagnosis: rank for rank, diagnosis in enumerate(Diagnosis)}
_BROKEN_RULES = (Diagnosis.MISSING_CALL, Diagnosis.MISSING_CONSTRUCT, Diagnosis.FORBIDDEN_CONSTRUCT)
# A broken helper cannot be what causes these.
_OWN_FAULTS = (
    Diagnosis.NOT_STARTED,
    Diagnosis.MISSING_NAME,
    Diagnosis.WRONG_SIGNATURE,
    Diagnosis.NO_MAIN_PROGRAM,
    Diagnosis.WRONG_PROMPT,
    *_BROKEN_RULES,
)
_FORM_OF_ANSWER = (Diagnosis.PRINTS_INSTEAD_OF_RETURNS, Diagnosis.RETURNS_NONE)
# A helper with these still works on some inputs, so its caller may have a fault of its own too.
_SOMETIMES_RIGHT = (
    Diagnosis.WRONG_VALUE,
    Diagnosis.WRONG_ORDER,
    Diagnosis.WRONG_OUTPUT,
    Diagnosis.WRONG_RANDOM_USE,
    Diagnosis.WRONG_TYPE,
)


class Finding(NamedTuple):
    """A failed check, with its cause."""

    check: Check
    failure: Failure
    cause: Cause
    root: str
    """The check whose message stands for this one."""
    is_only_a_consequence: bool = False
    """Whether a helper is so broken that this check could not have passed."""
    trace: tuple[TraceLine, ...] = ()
    ran: frozenset[Place] = frozenset()
    """The statements that ran, outside functions that pass. Empty where that is not known."""

    @property
    def is_shown(self) -> bool:
        return self.root == self.check.name

    def with_smaller(self, failure: Failure, facts: Facts) -> "Finding":
        """With that failure, if it has the same diagnosis."""
        cause = self.cause if failure is self.failure else diagnose(failure, self.check, facts)
        same = cause.diagnosis is self.cause.diagnosis
        return self._replace(failure=failure, cause=cause) if same else self


def rank(facts: Facts) -> list[Finding]:
    """Diagnoses each failed check, and finds the one whose message stands for it."""
    findings = {
        check.name: Finding(check, failure, diagnose(failure, check, facts), check.name)
        for check, _, failure, *_ in facts.verdict.outcomes
        if failure
    }
    parents = _parents(findings, facts.outline)
    ranked = []
    for finding in findings.values():
        root = finding
        while parents[root.check.name] != root.check.name:
            root = findings[parents[root.check.name]]
        in_helper = root.check.target != finding.check.target
        follows = in_helper and root.cause.diagnosis not in _SOMETIMES_RIGHT
        ranked.append(finding._replace(root=root.check.name, is_only_a_consequence=follows))
    return ranked


def with_diagnoses(result: Result, findings: Sequence[Finding]) -> Result:
    """With each failed check's diagnosis, and the check that explains it."""
    by_name = {finding.check.name: finding for finding in findings}
    checks = []
    for check in result.checks:
        if finding := by_name.get(check.name):
            check = check._replace(explained_by=None if finding.is_shown else finding.root)
            if finding.is_only_a_consequence:
                check = check._replace(status=Status.SKIPPED)
            else:
                check = check._replace(diagnosis=finding.cause.diagnosis)
        elif cause := by_name.get(check.explained_by or ""):
            check = check._replace(explained_by=cause.root)
        checks.append(check)
    return result._replace(checks=tuple(checks))


def _parents(findings: dict[str, Finding], outline: Outline) -> dict[str, str]:
    """For each failed check, the one that explains it, or else itself."""
    leading: dict[str, Finding] = {}  # By target.
    parents, rules = {}, []
    for finding in sorted(findings.values(), key=lambda other: _precedence(other, outline)):
        check = finding.check
        if finding.cause.diagnosis in _BROKEN_RULES:
            rules.append(check)
        else:
            parents[check.name] = leading.setdefault(check.target, finding).check.name
    named = {target: outline.named_by(target) for target in leading}
    for target, own in leading.items():
        for helper, other in leading.items():
            uses = helper in named[target] and target not in named[helper]
            can_be_told = _is_private(own) or not _is_private(other)
            if uses and can_be_told and _may_follow(own.cause, other.cause):
                parents[own.check.name] = other.check.name
                break
    # A broken rule is a cause of its own, unless what it is about is not there.
    for rule in rules:
        subject = rule.target if rule.form is Form.REQUIRES else next(iter(rule.names), "")
        needed = leading.get(subject)
        if needed and needed.cause.diagnosis is Diagnosis.MISSING_NAME:
            parents[rule.name] = needed.check.name
        else:
            parents[rule.name] = rule.name
    return parents


def _is_private(finding: Finding) -> bool:
    """Whether `check` would not have found it. What it does find leads, in `grade` too."""
    check, public = finding.check, finding.check.request.budgeted
    return check.hidden or (public is not None and finding.failure.case in check.cases[public:])


def _precedence(finding: Finding, outline: Outline) -> tuple[int, ...]:
    """Of one target's findings the lowest is shown: public, then basic, then short."""
    check, steps, rank = finding.check, finding.failure.steps, _RANK[finding.cause.diagnosis]
    private = _is_private(finding)
    if check.form is Form.TEST:  # In the author's order, and after any example.
        return private, rank, sys.maxsize, 0
    if outline.methods(check.target):
        # A wrong method makes later ones hang or crash, so the author's earlier check leads.
        return private, min(rank, _RANK[Diagnosis.EXCEPTION]), check.form is Form.EXAMPLES, 0
    texts = (step.typed if isinstance(step, Run) else source_of(step) for step in steps)
    return private, rank, len(steps), sum(map(len, texts))


def _may_follow(own: Cause, helpers: Cause) -> bool:
    """Whether a helper's failure can be why its caller fails."""
    if own.diagnosis in _OWN_FAULTS:
        return bool(own.module) and own.module == helpers.module
    if helpers.diagnosis in _SOMETIMES_RIGHT:
        return own.diagnosis not in _FORM_OF_ANSWER and own.about is not About.TRUTH_VALUE
    return True
