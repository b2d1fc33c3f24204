"""One cause, one message: picks the failure to show for each target, and folds the others away."""

from collections.abc import Callable, Sequence

from grader.course.diagnosis import Diagnosis
from grader.course.model import Form
from grader.feedback.cause import Cause, Facts
from grader.feedback.diagnose import diagnose
from grader.feedback.message import worded
from grader.feedback.result import CheckResult
from grader.judge import scripts
from grader.judge.compare import Failure
from grader.judge.outline import Outline
from grader.judge.verdict import Outcome, Status

_RANK = {diagnosis: rank for rank, diagnosis in enumerate(Diagnosis)}
# A broken helper cannot be what causes these.
_OWN_FAULTS = (
    Diagnosis.NOT_STARTED,
    Diagnosis.MISSING_NAME,
    Diagnosis.WRONG_SIGNATURE,
    Diagnosis.NO_MAIN_PROGRAM,
    Diagnosis.WRONG_PROMPT,
    Diagnosis.MISSING_CALL,
    Diagnosis.FORBIDDEN_CONSTRUCT,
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


def explained(
    checks: Sequence[CheckResult], facts: Facts, smallest: Callable[[Outcome], Failure]
) -> list[CheckResult]:
    failed = {one.check.name: one for one in facts.verdict.outcomes if one.failure}
    causes = {
        name: diagnose(one.failure, one.check, facts) for name, one in failed.items() if one.failure
    }
    shown_for = _fold(failed, causes, facts.outline)
    results = []
    for scored in checks:
        if scored.name not in failed:
            root = shown_for.get(scored.explained_by or "", scored.explained_by)
            results.append(scored._replace(explained_by=root))
            continue
        outcome, cause, root = failed[scored.name], causes[scored.name], shown_for[scored.name]
        failure = outcome.failure
        assert failure
        if root == scored.name:
            small = smallest(outcome)
            again = cause if small is failure else diagnose(small, outcome.check, facts)
            if again.diagnosis is cause.diagnosis:
                failure, cause = small, again
            results.append(worded(scored, outcome.check, failure, cause, facts))
        elif (
            failed[root].check.target == scored.target or causes[root].diagnosis in _SOMETIMES_RIGHT
        ):
            folded = worded(scored, outcome.check, failure, cause, facts)
            results.append(folded._replace(explained_by=root))
        else:
            results.append(scored._replace(status=Status.SKIPPED, explained_by=root))
    return results


def _fold(failed: dict[str, Outcome], causes: dict[str, Cause], outline: Outline) -> dict[str, str]:
    """For each failed check, the check whose message stands for it."""

    def weight(name: str) -> tuple[int, int, int]:
        check, failure = failed[name].check, failed[name].failure
        assert failure
        rank = _RANK[causes[name].diagnosis]
        if outline.methods(check.target):
            # A wrong method makes later ones hang or crash, so the author's earlier check leads.
            return min(rank, _RANK[Diagnosis.EXCEPTION]), check.form is Form.EXAMPLES, 0
        return rank, len(failure.steps), len(scripts.frame(failure.steps))

    def group(name: str) -> tuple[str, str]:
        # A broken rule is a cause of its own, whatever else is wrong.
        check = failed[name].check
        is_rule = check.form in (Form.CALLS, Form.FORBIDS) and causes[name].key.startswith("rule.")
        return check.target, name if is_rule else ""

    first: dict[tuple[str, str], str] = {}
    for name in sorted(failed, key=weight):
        first.setdefault(group(name), name)
    behaviour = {target: name for (target, rule), name in first.items() if not rule}
    parents = {name: first[group(name)] for name in failed}
    for target, name in behaviour.items():
        for helper, other in behaviour.items():
            uses = helper in outline.named_by(target) and target not in outline.named_by(helper)
            if uses and _may_follow(causes[name], causes[other]):
                parents[name] = other
                break
    for (_, rule), name in first.items():
        needed = failed[name].check.names[0] if rule else None
        if needed in behaviour and causes[behaviour[needed]].diagnosis is Diagnosis.MISSING_NAME:
            parents[name] = behaviour[needed]

    def root(name: str) -> str:
        return name if parents[name] == name else root(parents[name])

    return {name: root(name) for name in failed}


def _may_follow(own: Cause, helpers: Cause) -> bool:
    if own.diagnosis in _OWN_FAULTS:
        return False
    if helpers.diagnosis in _SOMETIMES_RIGHT:
        return own.diagnosis not in _FORM_OF_ANSWER and not own.key.startswith("type.bool")
    return True
