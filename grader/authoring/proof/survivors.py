"""Runs the mutants of a reference. One that passes shows a hole in the checks."""

from collections.abc import Iterator

from grader.authoring.proof import equivalents
from grader.authoring.proof.conclusion import Conclusion, problem, proven, warning
from grader.authoring.proof.mutants import Mutant, mutants_in
from grader.course.errors import shown_path
from grader.course.model import Exercise, Suite
from grader.course.work.submission import Submission
from grader.execution.workers import Workers
from grader.judge.engine import judge
from grader.judge.verdict import Outcome, Status
from grader.pipeline import reference_of
from grader.report.plural import counted

_LEAST_SECONDS = 0.05
_SLOWDOWN = 4


def mutants_are_caught(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """For a reference that passes."""
    path, reference = exercise.reference, reference_of(exercise, suite)
    assert reference
    marks_file = path.parent / equivalents.FILENAME
    marks = equivalents.read(marks_file)
    mutants = mutants_in(reference)
    suite = _impatient(suite, reference, workers)
    survivors: list[Mutant] = []
    breakdowns: dict[str, Mutant] = {}
    for mutant in mutants:
        changed = reference.sources | {mutant.file or reference.entry: mutant.source}
        outcomes = _outcomes(suite, reference._replace(sources=changed), workers)
        if _passes(outcomes):
            survivors.append(mutant)
        for error in (outcome.error for outcome in outcomes if outcome.error):
            breakdowns.setdefault(str(error), mutant)
    for cause, mutant in breakdowns.items():
        text = f"a check breaks down on this mutant, so a student would get no grade: {cause}"
        advice = "Let it first `assert` that the answer has the form that it needs."
        yield problem(path, None, text, *equivalents.diff(mutant, reference), advice)
    unmarked = [one for one in survivors if not any(mark.covers(one) for mark in marks)]
    if unmarked:
        yield problem(
            path,
            None,
            f"{len(unmarked)} of {counted(len(mutants), 'mutant')} passed every check",
            *(line for mutant in unmarked for line in equivalents.diff(mutant, reference)),
            "Add an example or a check that catches each.",
            "If one changes nothing that the statement asks for,",
            f"paste its diff into {shown_path(marks_file)}",
        )
    else:
        marked = f", {len(survivors)} marked as equivalent" if survivors else ""
        yield proven(f"{len(mutants) - len(survivors)} of {len(mutants)} mutants caught{marked}")
    for mark in marks:
        if not any(map(mark.covers, survivors)):
            yield warning(marks_file, mark.line, "no surviving mutant needs this mark")


def _impatient(suite: Suite, reference: Submission, workers: Workers) -> Suite:
    """Many mutants loop. They get a few times the CPU time that is enough for the reference."""

    def limited(seconds: float) -> Suite:
        return suite._replace(limits=suite.limits._replace(seconds=seconds), total_seconds=None)

    enough = _LEAST_SECONDS
    while enough * _SLOWDOWN < suite.limits.seconds:
        if _passes(_outcomes(limited(enough), reference, workers)):
            return limited(enough * _SLOWDOWN)
        enough *= 2
    return suite


def _outcomes(suite: Suite, reference: Submission, workers: Workers) -> tuple[Outcome, ...]:
    return judge(suite, reference, workers, fail_fast=True).outcomes


def _passes(outcomes: tuple[Outcome, ...]) -> bool:
    return all(outcome.status is Status.PASSED for outcome in outcomes)
