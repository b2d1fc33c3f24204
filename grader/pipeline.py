"""From a student's files to a result: read, judge, rank, minimise, locate, word."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from grader.course import locate, recording
from grader.course.errors import UserError
from grader.course.filenames import CHECKS, RECORDING
from grader.course.model import Exercise, Suite
from grader.course.native.references import reference_files
from grader.course.work.submission import Submission, read_submission
from grader.execution.errors import WorkerError
from grader.execution.workers import Workers
from grader.feedback.result import Result
from grader.feedback.scoring import scored, ungraded
from grader.judge.engine import judge
from grader.judge.verdict import Status, Verdict
from grader.words import Phrase

if TYPE_CHECKING:
    from grader.feedback.cause import Facts
    from grader.feedback.ranking import Finding


class Investigation(NamedTuple):
    """A submission on its way through the pipeline."""

    suite: Suite
    result: Result
    findings: Sequence[Finding] = ()
    facts: Facts | None = None
    """None where no check failed."""


def grade(
    suite: Suite,
    files: Mapping[str, bytes],
    workers: Workers,
    language: str,
    *,
    shown_as: str,
    minimise_with: Exercise | None = None,
) -> Result:
    """Both halves: see `judged` and `explained`."""
    found = judged(suite, files, workers, language, shown_as)
    return explained(found, workers, minimise_with).result


def judged(
    suite: Suite, files: Mapping[str, bytes], workers: Workers, language: str, shown_as: str
) -> Investigation:
    """Read, judge and rank. The result has its statuses, points and diagnoses, and no messages yet.

    `files` has the entry point under the suite's `filename`; messages call that `shown_as`.
    A fault of the machine gives an `error` result.
    """
    submission = read_submission(files, suite.filename, suite.module_files)
    try:
        verdict = judge(suite, submission, workers)
        if suite.variants and not verdict.passes:
            verdict = _in_readers_language(verdict, suite, workers, language)
    except WorkerError as error:
        result = ungraded(suite, Status.ERROR, str(error), language)
        return Investigation(suite, result._replace(file=shown_as))
    result = scored(suite, verdict, language, shown_as)
    if not any(outcome.failure for outcome in verdict.outcomes):
        return Investigation(suite, result)

    # A file that passes needs none of these.
    from grader.feedback.cause import Facts
    from grader.feedback.ranking import rank, with_diagnoses

    facts = Facts.of(verdict, suite, shown_as, language)
    findings = rank(facts)
    return Investigation(suite, with_diagnoses(result, findings), findings, facts)


def explained(
    found: Investigation, workers: Workers, minimise_with: Exercise | None = None
) -> Investigation:
    """Minimise, locate and word. Without `minimise_with`, each failure stays as it was found."""
    suite, result, findings, facts = found
    if not facts:
        return found
    from grader.feedback.messages.message import worded
    from grader.feedback.ranking import with_diagnoses

    if minimise_with:
        findings = _minimised(findings, facts, suite, minimise_with, workers)
    findings = _located(findings, facts, suite, workers)
    result = worded(with_diagnoses(result, findings), findings, facts)
    return Investigation(suite, result, findings, facts)


def _in_readers_language(
    verdict: Verdict, suite: Suite, workers: Workers, language: str
) -> Verdict:
    """Only the words may follow the language: the score stays 0."""
    from grader.judge.dodona.variants import in_readers_language

    reading = in_readers_language(suite, verdict.submission.source, language)
    other = judge(reading, verdict.submission, workers) if reading else verdict
    return verdict if other.passes else other


def _minimised(
    findings: Sequence[Finding], facts: Facts, suite: Suite, exercise: Exercise, workers: Workers
) -> list[Finding]:
    from grader.feedback.causes.elsewhere import for_another_exercise
    from grader.search.minimising import minimise

    submission, reference = facts.verdict.submission, reference_of(exercise, suite)

    def smaller(finding: Finding) -> Finding:
        small = minimise(suite, finding.check, finding.failure, submission, reference, workers)
        return finding.with_smaller(small, facts)

    findings = for_another_exercise(findings, facts, lambda: _targets_beside(exercise))
    return [smaller(one) if one.is_shown else one for one in findings]


def _located(
    findings: Sequence[Finding], facts: Facts, suite: Suite, workers: Workers
) -> list[Finding]:
    from grader.feedback.clues import lints, locating
    from grader.feedback.clues.scene import Scene
    from grader.search.linting import lints_of
    from grader.search.tracing import traces_of

    submission = facts.verdict.submission
    linted = cache(lambda: list(lints_of(submission, lints.RULES)))

    def located(finding: Finding) -> Finding:
        traces = traces_of(suite, finding.check, finding.failure, submission, workers)
        scene = Scene(finding.check, finding.failure, traces, facts)
        return locating.with_clue(finding, scene, linted)

    return [located(one) if locating.is_worth_tracing(one) else one for one in findings]


def _targets_beside(exercise: Exercise) -> dict[str, set[str]]:
    """Of each other exercise of the course that is recorded."""
    found = {}
    for other in () if exercise.course.dodona else locate.exercises(exercise.course):
        with contextlib.suppress(recording.StaleError, UserError):
            found[other.name] = {check.target for check in recording.read(other).checks}
    return found


def suite_for(exercise: Exercise, workers: Workers) -> Suite:
    """The public checks. A stale recording is made anew where the reference is at hand."""
    if exercise.course.dodona:
        return _dodona_suite(exercise, workers)
    try:
        return recording.read(exercise)
    except recording.StaleError as stale:
        if not exercise.reference.exists():
            raise _refusal(exercise, stale) from stale
        stub_digest = stale.stub_digest
    from grader.recorder.suite import refresh

    return refresh(exercise, workers, stub_digest)


def private_suite(exercise: Exercise, workers: Workers, seed: int | None = None) -> Suite:
    """For instructors: with `hidden.py`, and with cases that students have never seen."""
    from grader.recorder.private import with_private_checks

    suite = suite_for(exercise, workers)
    if not exercise.reference.exists():
        return suite
    return with_private_checks(suite, exercise, workers, seed)


def reference_of(exercise: Exercise, suite: Suite) -> Submission | None:
    if not exercise.reference.exists():
        return None
    files = reference_files(exercise, suite.file_names)
    return read_submission(files, suite.filename, suite.module_files)


def _dodona_suite(exercise: Exercise, workers: Workers) -> Suite:
    """What a `checks.py` adds is recorded on the spot; only a handout has it stored."""
    from grader.course.dodona.suite import read_suite, with_additions

    suite = read_suite(exercise)
    if not (exercise.folder / CHECKS).exists():
        return suite
    if exercise.reference.exists() or not (exercise.folder / RECORDING).exists():
        from grader.recorder.dodona import record_additions

        return with_additions(suite, record_additions(exercise, suite, workers).suite)
    try:
        return with_additions(suite, recording.read(exercise))
    except recording.StaleError as stale:
        raise _refusal(exercise, stale) from stale


def _refusal(exercise: Exercise, stale: recording.StaleError) -> UserError:
    key = "error.no-recording" if stale.source == RECORDING else "error.stale"
    return UserError(Phrase(key, exercise=exercise.name, source=stale.source))
