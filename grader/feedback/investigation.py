"""From a verdict with failures to a result with messages: rank, minimise, locate, word."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.course.model import Exercise, Suite
from grader.course.work.submission import Submission
from grader.execution.workers import Workers
from grader.feedback.cause import Facts
from grader.feedback.causes.elsewhere import for_another_exercise
from grader.feedback.clues import locating
from grader.feedback.clues.scene import Scene
from grader.feedback.messages.message import worded
from grader.feedback.ranking import Finding, rank, with_diagnoses
from grader.feedback.rerunning import Rerunner
from grader.feedback.result import Result
from grader.judge.outline import Outline
from grader.judge.verdict import Verdict


class Investigation(NamedTuple):
    result: Result
    findings: Sequence[Finding]
    facts: Facts


def investigate(
    suite: Suite,
    verdict: Verdict,
    scored: Result,
    workers: Workers,
    language: str,
    exercise: Exercise | None,
    reference: Submission | None,
) -> Investigation:
    """The last two are as for `pipeline.grade`."""
    outline = Outline.of(verdict.submission)
    facts = Facts(verdict, outline, suite.exercise, scored.file or "", language, suite.modules)
    rerunner = Rerunner(suite, verdict.submission, exercise if reference else None, workers)

    def looked_into(finding: Finding) -> Finding:
        finding = finding.with_smaller(rerunner.minimised(finding.check, finding.failure), facts)
        if locating.is_settled(finding.cause):
            return finding
        traces = rerunner.traces(finding.check, finding.failure)
        return locating.with_clue(finding, Scene(finding.check, finding.failure, traces, facts))

    findings = rank(facts)
    if exercise:
        findings = for_another_exercise(findings, facts, exercise.course)
    findings = [looked_into(finding) if finding.is_shown else finding for finding in findings]
    return Investigation(worded(with_diagnoses(scored, findings), findings, facts), findings, facts)
