"""`grader explain`: the first failure, its trace, and the line to look at where one stands out."""

import ast
from collections.abc import Mapping
from typing import NamedTuple

from grader import pipeline
from grader.course.diagnosis import Diagnosis
from grader.course.errors import UserError
from grader.course.model import Exercise, Form, Suite
from grader.course.work.submission import Location
from grader.execution.workers import Workers
from grader.feedback.cause import About, Facts
from grader.feedback.investigation import investigate
from grader.feedback.messages.message import worded
from grader.feedback.ranking import Finding
from grader.feedback.repair.search import RepairSearch
from grader.feedback.rerunning import for_a_search
from grader.feedback.result import CheckResult, Result
from grader.judge.outline import nodes_in, place_of
from grader.judge.verdict import Status
from grader.script.observations import Place
from grader.words import Phrase

# For these, the line in the message is where the fault showed, and may not be where it is.
_SYMPTOMS = (
    Diagnosis.EXCEPTION,
    Diagnosis.TIMEOUT,
    Diagnosis.OUT_OF_MEMORY,
    Diagnosis.TOO_MUCH_OUTPUT,
    Diagnosis.INPUT_EXHAUSTED,
    Diagnosis.EXITED,
    Diagnosis.WRONG_OUTPUT,
    Diagnosis.INPLACE_RETURNS_NONE,
)


class Explanation(NamedTuple):
    result: Result
    check: CheckResult | None = None
    """The one that is explained; None where nothing failed."""
    location: Location | None = None
    is_mendable: bool = False
    """Whether one small edit at that location makes the checks pass."""


def explain(
    suite: Suite,
    files: Mapping[str, bytes],
    workers: Workers,
    language: str,
    shown_as: str,
    exercise: Exercise,
) -> Explanation:
    """Raises WorkerError, and in an exam UserError."""
    if exercise.course.is_exam:
        raise UserError(Phrase("exam.no-help"))
    result, verdict = pipeline.judged(suite, files, workers, language, shown_as)
    if not verdict:
        return Explanation(result)
    reference = pipeline.reference_of(exercise, suite)
    result, findings, facts = investigate(
        suite, verdict, result, workers, language, exercise, reference
    )
    shown = (finding for finding in findings if finding.is_shown)
    finding = min(shown, key=lambda finding: finding.cause.diagnosis is Diagnosis.NOT_STARTED)
    sure = _sure_place(finding, facts)
    # Most edits of a program that never ends do not end either, and each costs its whole budget.
    is_settled = finding.cause.is_final or (sure and finding.failure.stopped)
    search = None if is_settled else search_for(finding, facts, suite, workers)
    repairs = search.lines(only_likely=bool(sure)) if search else []
    place = repairs[0] if repairs and sure not in repairs else sure
    if sure and place != sure:  # That slip did no harm, so the message must not blame it.
        cleared = finding._replace(cause=finding.cause._replace(clue=None))
        result = worded(result, [cleared], facts)
    if search and not place:
        place = search.likeliest_line(_symptom(finding))
    check = next(scored for scored in result.checks if scored.name == finding.check.name)
    return Explanation(result, check, facts.locate(place), place in repairs)


def _sure_place(finding: Finding, facts: Facts) -> Place | None:
    """The line that the cause blames, unless that is only where the fault showed."""
    cause = finding.cause
    if cause.clue and cause.clue.at_fault:
        return cause.clue.place
    if cause.clue and cause.diagnosis is Diagnosis.RETURNS_NONE:
        # The function ended on the stub's `pass`, which stands where its `return` belongs.
        passes = (node for node in nodes_in([facts.outline.tree]) if isinstance(node, ast.Pass))
        if cause.clue.place in map(place_of, passes):
            return cause.clue.place
    is_vague = cause.diagnosis in _SYMPTOMS or cause.about is About.WHOLE_FUNCTION
    return None if is_vague and not cause.is_final else cause.place


def _symptom(finding: Finding) -> Place | None:
    """Where the fault showed. A wrong value may come from any line before its `return`."""
    cause = finding.cause
    if cause.diagnosis is Diagnosis.WRONG_VALUE:
        return None
    return cause.clue.place if cause.clue else cause.place


def search_for(
    finding: Finding, facts: Facts, suite: Suite, workers: Workers
) -> RepairSearch | None:
    """Another function may be wrong or not begun, so only this one's checks have to turn."""
    check, failure, verdict = finding.check, finding.failure, facts.verdict
    # Each edit would cost a session of pytest, or thousands of runs.
    is_costly = check.form is Form.TEST or (failure.case and failure.case.sample)
    if is_costly or not check.cases or not failure.steps:
        return None
    checks = tuple(
        outcome.check
        for outcome in verdict.outcomes
        if outcome.check.cases
        and (outcome.status is Status.PASSED or outcome.check.target == check.target)
    )
    # The failing check goes first, since it turns most edits down.
    checks = tuple(sorted(checks, key=lambda other: other.target != check.target))
    asked = for_a_search(suite)._replace(checks=checks, variants=())
    return RepairSearch(asked, check, failure, facts, _suspects(finding, facts), workers)


def _suspects(finding: Finding, facts: Facts) -> set[Place]:
    """The statements that ran, and the constants. Without a trace, all that the target uses."""
    top = facts.outline.tree.body
    in_classes = [inner for node in top if isinstance(node, ast.ClassDef) for inner in node.body]
    nodes = [node for node in (*top, *in_classes) if isinstance(node, ast.Assign | ast.AnnAssign)]
    unfollowed = [] if finding.ran else nodes_in(facts.outline.code_of(finding.check.target))
    return {*finding.ran, *filter(None, map(place_of, (*nodes, *unfollowed)))}
