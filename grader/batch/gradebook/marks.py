"""From a student's results to their grade: the marks, then lateness, then `--adjust`."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import timedelta

from grader.batch.gradebook.adjustments import WHOLE, Adjustments
from grader.batch.grading.judging import as_judged
from grader.batch.grading.results import Results
from grader.batch.grading.suites import Prepared
from grader.batch.intake.files import Person
from grader.batch.intake.hand_ins import Attempt, HandIn, shown
from grader.batch.intake.students import Student
from grader.batch.marked.journal import Journal
from grader.batch.marked.records import MARK
from grader.batch.marked.scoring import Opinion, doubt_about, marked_score, opinions_on, rows_of
from grader.batch.notices import Notices, Topic
from grader.course.model import Kind, tidy
from grader.course.sets import ALL_POINTS
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.report.cohort.model import Adjustment, Cohort, Feedback, Grade, Mark, listings_of


class Marker:
    def __init__(
        self,
        cohort: Cohort,
        exercises: Sequence[Prepared],
        results: Results,
        journal: Journal,
        adjustments: Adjustments,
        notices: Notices,
    ) -> None:
        self.cohort, self.exercises, self.results = cohort, exercises, results
        self._journal, self._adjustments = journal, adjustments
        self._notices, self._words = notices, notices.words
        self._unmarked: Counter[str] = Counter()

    def feedback(self, hand_in: HandIn) -> Feedback:
        """Notes the marks that are in doubt."""
        student = hand_in.student.label
        automatic = [self._automatic(hand_in, exercise) for exercise in self.exercises]
        # The notes go where something is missing, or else on the first exercise.
        noted = [mark for mark in automatic if mark.status is Status.MISSING] or automatic[:1]
        marks = []
        for mark in automatic:
            mark = _remarked(mark, after=hand_in.notes) if mark in noted else mark
            own = self._adjustments.of(student, mark.result.exercise)
            mark = mark._replace(result=mark.result._replace(student=student))
            marks.append(_scored(mark, (*self._marked(student, mark), *own)))
        return self._totalled(hand_in.student, marks, self._adjustments.of(student, WHOLE))

    def for_group(self, own: Feedback, members: Sequence[str]) -> Feedback:
        """All members get this one file, so it holds nothing that is for one of them alone."""

        def shared(rows: Sequence[Adjustment], exercise: str) -> tuple[Adjustment, ...]:
            for member in members:
                given = self._adjustments.of(member, exercise)
                for opinion in opinions_on(self._journal, exercise, member):
                    given += rows_of(opinion.assessment, self._journal, self._words)
                rows = [row for row in rows if row in given]
            return tuple(rows)

        marks = [
            _scored(mark, shared(mark.adjustments, mark.result.exercise)) for mark in own.marks
        ]
        group = Student(own.grade.group, (Person(own.grade.group),))
        feedback = self._totalled(group, marks, shared(own.adjustments, WHOLE))
        is_same = (feedback.grade.total, feedback.grade.scores) == (
            own.grade.total,
            own.grade.scores,
        )
        return feedback._replace(scaled=own.scaled if is_same else ())

    def note_other_marks(self, students: Collection[str]) -> None:
        """When all have their feedback: the marks that are for nobody, and the work without any."""
        for _, exercise, student in self._journal.subjects(MARK):
            if _are_plain(opinions_on(self._journal, exercise, student)):
                continue
            if exercise not in self.cohort.exercises:
                self._notices.add(Topic.OTHER_MARKS, exercise=exercise)
            elif student not in students:
                self._note_doubt("stray", student, exercise)
        for exercise, count in (+self._unmarked).items():
            self._notices.add(Topic.UNMARKED, exercise=exercise, count=count)

    def _automatic(self, hand_in: HandIn, exercise: Prepared) -> Mark:
        """For the attempt that counts, with its lateness."""
        attempts = hand_in.attempts.get(exercise.name, ())
        tried = ((attempt, self._attempt_mark(attempt, exercise)) for attempt in attempts)
        if marks := [mark for attempt, mark in tried if not (attempt.is_guess and _is_miss(mark))]:
            # While one of them is not checked, nobody knows which is the better.
            return max(marks, key=lambda mark: (mark.score is None, mark.score or 0))
        if exercise.problem:
            result, public = self.results.of(exercise, None)
            return Mark(result, None, result.status, public=public)
        status, key = Status.MISSING, "work.nothing-usable" if hand_in.notes else "work.nothing"
        message = self._words(key)
        if exercise.name in hand_in.held:
            status, message = Status.ERROR, hand_in.held[exercise.name]
        return Mark(exercise.without_result(status, message), None, status)

    def _attempt_mark(self, attempt: Attempt, exercise: Prepared) -> Mark:
        result, public = self.results.of(exercise, attempt.file)
        lost = (check.name for check in result.checks if check.status is not Status.PASSED)
        # Where the sample solution fails too, the check may be at fault, and not the student.
        if result.status is Status.FAILED and not exercise.doubted.isdisjoint(lost):
            doubt = exercise.without_result(Status.ERROR, self._words("work.sample-fails"))
            result, public = doubt._replace(file=result.file), None
        listings = listings_of(as_judged(exercise.suite, attempt.file.read()))
        mark = Mark(result, None, result.status, shown(attempt.file.path), listings, attempt.late)
        mark = mark._replace(public=public, digest=attempt.file.digest.hex())
        return _scored(_remarked(mark, before=attempt.remarks), ())

    def _marked(self, student: str, mark: Mark) -> tuple[Adjustment, ...]:
        """What `grader mark` gave. Work that is in doubt has no grade, so that no side is taken."""
        journal, exercise = self._journal, mark.result.exercise
        opinions = opinions_on(journal, exercise, student)
        doubt = doubt_about(opinions, mark.digest, mark.result, journal)
        is_overruled = self._adjustments.has_score(student, exercise)
        if _are_plain(opinions):
            if journal.revision and (doubt or not opinions) and not is_overruled:
                self._unmarked[exercise] += mark.status is Status.FAILED
            return ()
        if is_overruled:
            self._notices.add(Topic.OVERRULED, student=student, exercise=exercise)
        if not doubt:
            return rows_of(opinions[0].assessment, journal, self._words)
        if is_overruled:
            return ()
        items = map(journal.items, opinions[0].assessment.items)
        disputed = next((sides[0].words for sides in items if len(sides) > 1), "")
        sides = ", ".join(self._side(opinion, mark) for opinion in opinions)
        self._note_doubt(doubt, student, exercise, sides=sides, words=disputed)
        return (Adjustment(is_marked=True, doubt=self._words("mark.undecided")),)

    def _side(self, opinion: Opinion, mark: Mark) -> str:
        rows = rows_of(opinion.assessment, self._journal, self._words)
        score = _scored(mark, rows).before_lateness
        return self._words("mark.doubt.side", by=opinion.by, score="-" if score is None else score)

    def _note_doubt(self, kind: str, student: str, exercise: str, **details: str) -> None:
        line = self._words(f"mark.doubt.{kind}", student=student, exercise=exercise, **details)
        self._notices.add(
            Topic.DOUBT, line=line, student=student, folder=self._journal.folder.parent
        )

    def _totalled(
        self, student: Student, marks: Sequence[Mark], whole: tuple[Adjustment, ...]
    ) -> Feedback:
        statuses, scores = {mark.status for mark in marks}, tuple(mark.score for mark in marks)
        status = marks[0].status if len(statuses) == 1 else Status.FAILED
        total = self.cohort.total(scores) if statuses != {Status.MISSING} else None
        if Status.ERROR in statuses:
            total, status = None, Status.ERROR
        total, status = _applied(total, status, self.cohort.max_score, whole)
        results = {mark.result.status for mark in marks}
        has_automatic = Status.ERROR not in results and results != {Status.MISSING}
        lateness = [mark.late for mark in marks if mark.late]
        grade = Grade(
            student.label,
            student.id,
            scores,
            status,
            total,
            self.cohort.total(mark.automatic for mark in marks) if has_automatic else None,
            max(lateness, key=lambda late: late.by or timedelta(), default=None),
            bool(whole) or any(mark.adjustments for mark in marks),
            student.full_name,
            student.group,
        )
        return Feedback(grade, tuple(marks), whole)


def _are_plain(opinions: Sequence[Opinion]) -> bool:
    return all(opinion.assessment.is_plain for opinion in opinions)


def _is_miss(mark: Mark) -> bool:
    """Whether it passes no check of what it does. Any program may keep to a rule."""
    passed = (check for check in mark.result.checks if check.status is Status.PASSED)
    return mark.score is not None and all(check.kind == Kind.RULE for check in passed)


def _remarked(mark: Mark, before: Sequence[str] = (), after: Sequence[str] = ()) -> Mark:
    def with_remarks(result: Result) -> Result:
        return result._replace(remarks=(*before, *result.remarks, *after))

    public = mark.public and with_remarks(mark.public)
    return mark._replace(result=with_remarks(mark.result), public=public)


def _scored(mark: Mark, rows: tuple[Adjustment, ...]) -> Mark:
    """From its automatic result, whatever score it has now."""
    result, most = mark.result, mark.result.max_score
    score, status = mark.automatic, result.status
    if (given := marked_score(result, [row for row in rows if row.is_marked])) is not None:
        score, status = given, _status_for(given, most)
    if any(row.doubt for row in rows):
        score, status = None, Status.ERROR
    elif score is not None and mark.late and mark.late.percent:
        score = tidy(round(score * (1 - mark.late.percent / 100), 2))
        status = Status.FAILED if mark.late.percent == ALL_POINTS else status
    score, status = _applied(score, status, most, [row for row in rows if not row.is_marked])
    return mark._replace(score=score, status=status, adjustments=rows, marked=given)


def _status_for(score: float, most: float) -> Status:
    return Status.PASSED if score >= most else Status.FAILED


def _applied(
    score: float | None, status: Status, most: float, adjustments: Sequence[Adjustment]
) -> tuple[float | None, Status]:
    """A score of the instructor's settles an `error`; extra points do not."""
    for given in (row.score for row in adjustments if row.score is not None):
        score, status = tidy(given), _status_for(given, most)
    extra = sum(row.extra or 0 for row in adjustments)
    if not extra or status is Status.ERROR:
        return score, status
    # A bonus on work that passed, and that was late, does not make it fail.
    has_passed = status is Status.PASSED and extra > 0
    score = tidy(max(0, (score or 0) + extra))
    return score, status if has_passed else _status_for(score, most)
