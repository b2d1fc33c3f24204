"""One run of `grader grade`, from the download to the last report."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from grader.batch.collecting import Collected, collect
from grader.batch.gradebook import columns
from grader.batch.gradebook.marks import Marker
from grader.batch.gradebook.upload import Upload
from grader.batch.grading.jobs import Backend
from grader.batch.grading.judging import Conditions
from grader.batch.grading.results import Progress, Results
from grader.batch.grading.store import ResultStore, open_store
from grader.batch.grading.suites import Prepared, prepare_all
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.hand_ins import Intake
from grader.batch.marked.journal import Journal
from grader.batch.marked.last_run import LastRun, require_marks, write_last_run
from grader.batch.notices import UNPLACED, UNSETTLED, Notices, Topic
from grader.batch.output.folder import Output, refuse_unsafe
from grader.batch.output.leads import similar_clusters
from grader.batch.output.publishing import Publisher
from grader.batch.output.summary import summary
from grader.batch.pool import Pool
from grader.batch.request import Order
from grader.batch.survey import Poll, polls_of, questions_among
from grader.course import locate
from grader.course.errors import UserError, shown_path
from grader.course.model import in_language
from grader.execution.workers import Workers
from grader.judge.verdict import Status
from grader.report.cohort.model import Cohort
from grader.words import Phrase, Words


class Means(NamedTuple):
    """What a run works with."""

    workers: Workers
    pool: Pool
    backend: Backend
    progress: Progress


class Ending(NamedTuple):
    summary: str
    problems: tuple[str, ...]
    """Why exercises could not be graded."""
    has_faults: bool
    """Whether the grader failed on some files."""
    has_open_grades: bool
    questions: Sequence[Poll]
    """The upload waits for these."""
    is_held: bool
    """Whether it waits for something else, which the summary names."""


def grade(order: Order, means: Means) -> Ending:
    """Whatever can be refused is refused before the folder is made or a file is graded."""
    refuse_unsafe(order.out, order.submissions)
    notices = Notices(Words(order.language))
    with _collected(order, notices) as found:
        upload = None
        if found.roster:
            chosen = columns.choose(found.roster, found.scope, order.wishes, notices)
            upload = Upload(found.roster, chosen, order.old_grades, notices)
        prepared = _prepared(order, found, means, notices)
        cohort = _cohort(order, found, prepared)
        has_total = not upload or any(not column.exercise for column in upload.columns)
        found.adjustments.require_fit(cohort, has_total)
        journal = Journal(order.out)
        if not order.forgets_options:
            require_marks(order.out, journal)
        order.out.mkdir(parents=True, exist_ok=True)
        with open_store(order.out) as store:
            _require_earlier_options(order, store)
            results, _, questions = _surveyed(order, found, prepared, store, means)
            for poll in questions:
                notices.add(Topic.ASK, line=poll.words)
            exercises, hand_ins, pool = found.scope.exercises, found.hand_ins, means.pool
            clusters = similar_clusters(exercises, prepared, hand_ins, results, pool)
            marker = Marker(cohort, prepared, results, journal, found.adjustments, notices)
            folder = Output(order.out, store, notices)
            publisher = Publisher(
                order, hand_ins, found.idle, marker, upload, notices, pool, folder
            )
            tally = publisher.publish(found.skipped, clusters)
            places = str(order.submissions.resolve()), str(order.course.root)
            last_run = LastRun(order.arguments, *places, journal.revision, order.sandbox)
            write_last_run(order.out, last_run)
    text = summary(tally, found.layout, results, clusters(), notices, upload, order.out)
    has_errors = any(grade.status is Status.ERROR for grade in tally.grades)
    has_faults, is_open = has_errors and results.has_faults, has_errors or notices.has(*UNPLACED)
    is_held = notices.has(*UNSETTLED)
    return Ending(text, _problems(prepared), has_faults, is_open, questions, is_held)


def survey(order: Order, means: Means) -> tuple[list[Poll], list[Poll], tuple[str, ...]]:
    """Grades, and writes nothing. Gives all polls, those that ask, and `Ending.problems`."""
    notices = Notices(Words(order.language))
    with _collected(order, notices) as found, tempfile.TemporaryDirectory() as scratch:
        prepared = _prepared(order, found, means, notices)
        with open_store(Path(scratch)) as store:
            _, polls, questions = _surveyed(order, found, prepared, store, means)
    return polls, questions, _problems(prepared)


@contextmanager
def _collected(order: Order, notices: Notices) -> Iterator[Collected]:
    # By number, so that a grade's column stays where it is when the sets are rearranged.
    by_number = locate.exercises(order.course)
    exercises = Exercises(by_number or locate.selection(order.course, None))  # It says why not.
    for fault in locate.misplaced(order.course):
        notices.add(Topic.MISPLACED, path=shown_path(fault.path))
    with tempfile.TemporaryFile() as spooled:
        yield collect(order, Intake(exercises, spooled, notices.words), notices)


def _prepared(order: Order, found: Collected, means: Means, notices: Notices) -> list[Prepared]:
    protected = (order.submissions, *order.own_paths)
    conditions = Conditions(order.language, order.seed, protected, order.sandbox)
    exercises = [found.scope.exercises.by_name[name] for name in found.scope.graded]
    prepared = list(prepare_all(exercises, conditions, means.workers, means.pool))
    means.workers.close()  # The judges have their own, so these would only take memory.
    for exercise in prepared:
        if exercise.to_renew:
            notices.add(Topic.RENEW, line=exercise.to_renew)
        if exercise.doubted:
            notices.add(Topic.SAMPLE_FAILS, exercise=exercise.name, count=len(exercise.doubted))
    return prepared


def _problems(prepared: Sequence[Prepared]) -> tuple[str, ...]:
    return tuple(
        f"{exercise.name}: {exercise.problem}" for exercise in prepared if exercise.problem
    )


def _cohort(order: Order, found: Collected, prepared: list[Prepared]) -> Cohort:
    scope = found.scope
    titles = (order.course.titles, scope.exercise_set.titles if scope.exercise_set else {})
    title = " · ".join(filter(None, (in_language(text, order.language) for text in titles)))
    maxima = {exercise.name: exercise.suite.max_score for exercise in prepared}
    return Cohort(title, order.language, maxima, scope.weights, scope.deadline)


def _require_earlier_options(order: Order, store: ResultStore) -> None:
    """Without its `--adjust`, a second run would undo the corrections of the first."""
    if left_out := store.options_left_out(order.grading_options, order.forgets_options):
        options = " ".join(f"{flag} {value}" for flag, value in left_out.items())
        raise UserError(Phrase("class.forgotten", options=options, folder=order.out))


def _surveyed(
    order: Order, found: Collected, prepared: list[Prepared], store: ResultStore, means: Means
) -> tuple[Results, list[Poll], list[Poll]]:
    """Grades the class. Gives its results, its polls, and those that need an answer."""
    results = Results(store, Words(order.language))
    results.complete(prepared, found.hand_ins, means.backend, means.progress)
    store.kept_questions(order.kept)
    polls, questions = [], []
    for exercise in prepared:
        polls += (own := list(polls_of(exercise, found.hand_ins, results)))
        questions += questions_among(own, exercise, store)
    if order.keeps_guesses:
        store.kept_questions(poll.key for poll in questions)
    return results, polls, [] if order.keeps_guesses else questions
