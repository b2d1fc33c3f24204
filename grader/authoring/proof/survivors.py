"""Runs the mutants of a reference. One that passes shows a hole in the checks."""

from collections.abc import Iterator

from grader.authoring.proof.conclusion import Conclusion, problem, proven, warning
from grader.course.errors import shown_path
from grader.course.model import Exercise, Suite
from grader.course.work.submission import Submission
from grader.execution.workers import Workers
from grader.feedback.places import in_words
from grader.judge.engine import judge
from grader.judge.isolation import open_runner
from grader.judge.verdict import Status
from grader.pipeline import reference_of
from grader.recorder.mutants import equivalents
from grader.recorder.mutants.mutants import Mutant, fused, mutants_in
from grader.script import wire
from grader.script.observations import Place
from grader.script.requests import Probe
from grader.words import Phrase

_ALL_LINES = Probe("budget", (str(10**12),))


def mutants_are_caught(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """For a reference that passes."""
    path, reference = exercise.reference, reference_of(exercise, suite)
    assert reference
    marks_file = path.parent / equivalents.FILENAME
    marks, mutants = equivalents.read(marks_file), mutants_in(reference)
    suite = _with_fuses(suite, reference, workers)
    survivors: list[Mutant] = []
    breakdowns: dict[str, Mutant] = {}
    for mutant in mutants:
        changed = reference.sources | {mutant.file or reference.entry: mutant.source}
        outcomes = judge(
            suite, reference._replace(sources=changed), workers, fail_fast=True
        ).outcomes
        if all(outcome.status is Status.PASSED for outcome in outcomes):
            survivors.append(mutant)
        for error in (outcome.error for outcome in outcomes if outcome.error):
            breakdowns.setdefault(str(error), mutant)
    language = exercise.course.language
    for cause, mutant in breakdowns.items():
        text, advice = Phrase("verify.breakdown", cause=cause), Phrase("verify.breakdown-advice")
        yield problem(path, None, text, *_diff(mutant, reference, language), advice)
    if unmarked := [own for own in survivors if not any(mark.covers(own) for mark in marks)]:
        yield problem(
            path,
            None,
            Phrase("verify.survivors", count=len(unmarked), total=len(mutants)),
            *(line for mutant in unmarked for line in _diff(mutant, reference, language)),
            Phrase("verify.survivors-advice", file=shown_path(marks_file)),
        )
    else:
        key = "verify.caught-or-marked" if survivors else "verify.caught"
        caught = len(mutants) - len(survivors)
        yield proven(Phrase(key, count=caught, total=len(mutants), marked=len(survivors)))
    for mark in marks:
        if not any(map(mark.covers, survivors)):
            yield warning(marks_file, mark.line, Phrase("verify.needless-mark"))


def _with_fuses(suite: Suite, reference: Submission, workers: Workers) -> Suite:
    """Many mutants loop. In each check they get a multiple of the lines that the reference runs."""
    checks = []
    with open_runner(suite, reference, workers) as runner:
        for check in suite.checks:
            if check.cases:
                counting = check.request._replace(probes=(_ALL_LINES,))
                replies = runner.run([case.script for case in check.cases], counting)
                shown = [seen for reply in replies for seen in wire.read_reply(reply)]
                lines = max((seen.probed.get("budget", 0) for seen in shown), default=0)
                check = check._replace(request=fused(check.request, lines))
            checks.append(check)
    return suite._replace(checks=tuple(checks), total_seconds=None)


def _diff(mutant: Mutant, reference: Submission, language: str) -> list[str]:
    """As `equivalent.txt` takes it."""
    location = reference.locate(Place(mutant.line, mutant.file))
    return [
        f"@@ {mutant.scope}, {in_words(location, language)}" if location else f"@@ {mutant.scope}",
        *(f"- {line}" for line in mutant.before),
        *(f"+ {line}" for line in mutant.after),
    ]
