"""One run of `grader grade`, from the download to the last report."""

import tempfile
from dataclasses import dataclass

from grader.batch.collecting import Collected, collect
from grader.batch.gradebook import columns
from grader.batch.gradebook.marks import Marker
from grader.batch.gradebook.upload import Upload
from grader.batch.grading.jobs import Backend
from grader.batch.grading.results import Progress, Results
from grader.batch.grading.store import open_store
from grader.batch.grading.suites import Conditions, Prepared, prepare
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.hand_ins import Intake
from grader.batch.intake.spool import Spool
from grader.batch.notices import Notices, Topic
from grader.batch.output.class_doubts import ClassDoubts
from grader.batch.output.doubts import note_exercise
from grader.batch.output.folder import Output, refuse_unsafe
from grader.batch.output.publishing import Publisher
from grader.batch.output.summary import Summary
from grader.batch.request import Request
from grader.batch.similar.leads import Leads
from grader.course import locate
from grader.course.errors import shown_path
from grader.course.model import in_language
from grader.execution.workers import Workers
from grader.judge.verdict import Status
from grader.report.cohort.model import Cohort
from grader.words import Words


@dataclass(frozen=True)
class Outcome:
    summary: str
    problems: tuple[str, ...]
    """Why exercises could not be graded."""
    has_faults: bool
    """Whether the grader failed on some files."""
    has_open_grades: bool


def run(request: Request, workers: Workers, backend: Backend, progress: Progress) -> Outcome:
    """Whatever can be refused is refused before the folder is made or a file is graded."""
    refuse_unsafe(request.out, request.submissions)
    words = Words(request.language)
    notices = Notices(words)
    # By number, so that a grade's column stays where it is when the sets are rearranged.
    by_number = locate.exercises(request.course)
    exercises = Exercises(by_number or locate.selection(request.course, None))  # It says why not.
    for fault in locate.misplaced(request.course):
        notices.add(Topic.MISPLACED, path=shown_path(fault.path))
    with tempfile.TemporaryFile() as spooled:
        found = collect(request, Intake(exercises, Spool(spooled), words), notices)
        upload = _upload(request, found, notices)
        prepared = _prepared(request, found, workers, notices)
        cohort = _cohort(request, found, prepared)
        has_total = not upload or any(not column.exercise for column in upload.columns)
        found.adjustments.require_fit(cohort, has_total)
        request.out.mkdir(parents=True, exist_ok=True)
        with open_store(request.out) as store:
            for flag, value in store.options_left_out(request.grading_options).items():
                notices.add(Topic.FORGOTTEN, flag=flag, value=value)
            results = Results(store, words)
            results.complete(prepared, found.hand_ins, backend, progress)
            marker, folder = Marker(cohort, prepared, results, words), Output(request.out, store)
            leads, out_of = Leads(exercises, cohort.exercises), request.wishes.out_of
            doubts = ClassDoubts(one.suite for one in prepared)
            publisher = Publisher(marker, found.adjustments, leads, doubts, notices, upload, out_of)
            tally, pairs = publisher.publish(found.hand_ins, found.skipped, folder)
            folder.finish()
    summary = Summary(words, request.out, tally)
    text = summary.render(found.layout, results, pairs, notices.listed(), folder.set_aside, upload)
    problems = tuple(f"{one.name}: {one.problem}" for one in prepared if one.problem)
    is_open = any(grade.status is Status.ERROR for grade in tally.grades)
    return Outcome(text, problems, is_open and results.has_faults, is_open)


def _upload(request: Request, found: Collected, notices: Notices) -> Upload | None:
    if not (roster := found.roster):
        return None
    return Upload(roster, columns.choose(roster, found.scope, request.wishes, notices), notices)


def _prepared(
    request: Request, found: Collected, workers: Workers, notices: Notices
) -> list[Prepared]:
    protected = (request.submissions, *request.own_paths)
    conditions = Conditions(request.language, request.seed, protected, request.must_confine)
    exercises = (found.scope.exercises.by_name[name] for name in found.scope.graded)
    prepared = [prepare(exercise, conditions, workers) for exercise in exercises]
    for one in prepared:
        note_exercise(one, notices, Words(request.language))
    return prepared


def _cohort(request: Request, found: Collected, prepared: list[Prepared]) -> Cohort:
    scope = found.scope
    titles = (request.course.titles, scope.exercise_set.titles if scope.exercise_set else {})
    title = " · ".join(filter(None, (in_language(one, request.language) for one in titles)))
    maxima = {one.name: one.max_score for one in prepared}
    return Cohort(title, request.language, maxima, scope.weights, scope.deadline)
