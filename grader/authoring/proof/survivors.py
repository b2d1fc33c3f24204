"""Runs the mutants of a reference. One that passes shows a hole in the checks."""

from collections.abc import Iterator

from grader.authoring.proof.conclusion import Conclusion, problem, proven, warning
from grader.course.errors import shown_path
from grader.course.model import Exercise, Form, Suite
from grader.course.work.submission import Submission
from grader.execution.workers import Workers
from grader.feedback.places import in_words
from grader.judge.engine import judge
from grader.judge.isolation import open_runner
from grader.judge.verdict import Status
from grader.pipeline import reference_of
from grader.recorder.mutants import equivalents
from grader.recorder.mutants.changes import Change, all_changes
from grader.recorder.mutants.mutants import Mutant, fused, mutants_in
from grader.script import wire
from grader.script.drawings.model import drawing_in
from grader.script.observations import Place
from grader.script.requests import Probe, Start
from grader.script.steps import Run
from grader.words import Phrase

_ALL_LINES = Probe("budget", (str(10**12),))
_STEERING = Probe("steering")


def mutants_are_caught(suite: Suite, exercise: Exercise, workers: Workers) -> Iterator[Conclusion]:
    """For a reference that passes."""
    path, reference = exercise.reference, reference_of(exercise, suite)
    assert reference
    marks_file = path.parent / equivalents.FILENAME
    marks, mutants = equivalents.read(marks_file), mutants_in(reference)
    if any(check.form is Form.FAULTS for check in suite.checks):
        # Tests may differ in any way that finds the same faults.
        targets = {check.target for check in suite.checks if check.cases}
        if not (mutants := mutants_in(reference, names=targets)):
            return
    suite = _with_fuses(suite, reference, workers)
    survivors: list[Mutant] = []
    breakdowns: dict[str, Mutant] = {}
    for mutant in mutants:
        outcomes = judge(suite, _mutated(reference, mutant), workers, fail_fast=True).outcomes
        if all(outcome.status is Status.PASSED for outcome in outcomes):
            survivors.append(mutant)
        for error in (outcome.error for outcome in outcomes if outcome.error):
            breakdowns.setdefault(str(error), mutant)
    for key, find in (("verify.draw-alike", _drawing_alike), ("verify.ties", _breaking_ties)):
        if not (alike := survivors and find(survivors, suite, reference, workers)):
            continue
        mutants, survivors = (
            [mutant for mutant in some if mutant not in alike] for some in (mutants, survivors)
        )
        marks = [mark for mark in marks if not any(map(mark.covers, alike))]
        yield proven(Phrase(key, count=len(alike)))
    language = exercise.course.language
    for cause, mutant in breakdowns.items():
        text, advice = Phrase("verify.breakdown", cause=cause), Phrase("verify.breakdown-advice")
        yield problem(path, None, text, *_diff(mutant, reference, language), advice)
    if unmarked := [
        survivor for survivor in survivors if not any(mark.covers(survivor) for mark in marks)
    ]:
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


def _mutated(reference: Submission, mutant: Mutant) -> Submission:
    changed = {mutant.file or reference.entry: mutant.source}
    return reference._replace(sources=reference.sources | changed)


def _breaking_ties(
    survivors: list[Mutant], suite: Suite, reference: Submission, _: Workers
) -> list[Mutant]:
    """Those that choose the other of two equals. For inferred inputs, `build` asks about ties."""
    targets = {check.target for check in suite.checks if check.is_inferred}
    changed = mutants_in(reference, all_changes, targets)
    ties = {mutant.source for mutant in changed if mutant.change is Change.TIE}
    return [mutant for mutant in survivors if mutant.source in ties]


def _drawing_alike(
    survivors: list[Mutant], suite: Suite, reference: Submission, workers: Workers
) -> list[Mutant]:
    """Those that tell a turtle something else, and still draw the same. They show no hole."""
    checks = [check for check in suite.checks if check.standard]
    if not any(drawing_in(seen) for check in checks for seen in check.cases[0].shown):
        return []
    batches = [(check.request, [case.script for case in check.cases]) for check in checks]
    # A turtle may be set up outside the functions.
    batches.append((batches[0][0]._replace(start=Start.NOTHING), [wire.write_script([Run("")])]))

    def steering(program: Submission) -> list[object]:
        with open_runner(suite, program, workers) as runner:
            runner.job = runner.job._replace(probes=(_STEERING.name,))
            runner.retire()
            replies = [
                reply
                for request, scripts in batches
                for reply in runner.run(
                    scripts, request._replace(probes=(*request.probes, _STEERING))
                )
            ]
        return [seen.probed for reply in replies for seen in wire.read_reply(reply)]

    usual = steering(reference)
    return [mutant for mutant in survivors if steering(_mutated(reference, mutant)) != usual]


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
