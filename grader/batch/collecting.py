"""Puts the download, the roster and the adjustments together: who handed in what, and when."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.batch.errors import StopError
from grader.batch.gradebook.adjustments import Adjustments
from grader.batch.gradebook.directory import Directory
from grader.batch.gradebook.identities import identify
from grader.batch.gradebook.roster import Roster, read_roster
from grader.batch.intake import scope as scopes
from grader.batch.intake.deadlines import Deadline
from grader.batch.intake.download import open_download
from grader.batch.intake.filenames import is_document
from grader.batch.intake.files import File, Platform, Reason
from grader.batch.intake.hand_ins import HandIn, Intake, shown
from grader.batch.intake.layouts.recognition import Layout, recognise
from grader.batch.intake.matching import Program
from grader.batch.intake.scope import Scope
from grader.batch.intake.students import Student, by_student
from grader.batch.notices import Notices, Topic
from grader.batch.request import Request
from grader.report.cohort.model import Skipped
from grader.report.folding import sort_key

_WITHOUT_TIMES: dict[Platform | None, Topic] = {
    Platform.MOODLE: Topic.MOODLE_TIMES,
    Platform.CANVAS: Topic.CANVAS_TIMES,
}


@dataclass(frozen=True)
class Collected:
    layout: str
    scope: Scope
    roster: Roster | None
    adjustments: Adjustments
    hand_ins: list[HandIn]
    """In the order of the students' names. Those who are only on the roster have one too."""
    skipped: list[Skipped]


def collect(request: Request, intake: Intake, notices: Notices) -> Collected:
    roster = read_roster(request.roster) if request.roster else None
    teams = read_roster(request.groups) if request.groups else None
    listed = roster or teams
    with open_download(request.submissions, request.own_paths) as files:
        layout = recognise(files, intake.exercises, request.pattern)
        students, strays = _owners(layout, request, listed, intake, notices)
        if listed:
            students = identify(students, listed, teams, notices)
        students.sort(key=lambda student: sort_key(student.label))
        scope = _scope(request, students, intake, notices)
        if roster and scope.deadline:
            students = [_with_worksheet_times(student, roster) for student in students]
        adjustments = Adjustments(request.adjust, students, scope, notices)
        hand_ins = [intake.take(one, _deadlines(one, scope, adjustments)) for one in students]
    _question_work(request, scope, hand_ins, intake, notices)
    deadline = Deadline(scope.deadline, timezone=scope.term.timezone)
    if scope.deadline and not _has_times(hand_ins, deadline, notices):
        scope = replace(scope, deadline=None)
    # The files that cost a student everything come first.
    skipped = [file for one in sorted(hand_ins, key=_has_work) for file in one.skipped] + strays
    for file in (one for one in skipped if not one.routine):
        owner = f" ({file.student})" if file.student not in file.path else ""
        notices.add(Topic.FILES, path=file.path, owner=owner, reason=file.reason)
    name = intake.words(f"layout.{layout.name}", platforms=", ".join(layout.platforms))
    return Collected(name, scope, roster, adjustments, hand_ins, skipped)


def _owners(
    layout: Layout, request: Request, roster: Roster | None, intake: Intake, notices: Notices
) -> tuple[list[Student], list[Skipped]]:
    """Those whose work the download holds, and the files that are nobody's."""
    owners, strays = [], [file for file in layout.files if not file.owner]
    directory = Directory(roster.people.items() if roster else ())
    for owner in by_student(layout.files):
        if not layout.platforms or owner.people[0].platform:
            owners.append(owner)
            continue
        # Among a platform's own names: a late file that the instructor added, or a stray.
        is_added = request.submissions.is_dir() and not intake.exercises.called(owner.label)
        if directory.fitting(*owner.people) if roster else is_added:
            owners.append(owner)
            notices.add(Topic.LOOSE, path=shown(owner.files[0].path), student=owner.label)
        else:
            strays += owner.files
    skipped = [
        intake.skipped(file, file.refusal or Reason.NO_STUDENT)
        for file in strays
        if file.name or file.refusal
    ]
    if not owners:
        notable = [f" ({one.path}: {one.reason})" for one in skipped if not one.routine]
        raise StopError("no-submissions", path=request.submissions, example="".join(notable[:1]))
    return owners, skipped


def _scope(request: Request, students: list[Student], intake: Intake, notices: Notices) -> Scope:
    course, chosen, exercises = request.course, request.exercise_set, intake.exercises
    if chosen:
        weights = scopes.of_set(course, chosen, request.exercises)
        return Scope(exercises, weights, course.term, chosen, request.deadline or chosen.deadline)
    graded = [name for name in exercises.by_name if name in request.exercises]
    graded = graded or scopes.handed_in(students, exercises, bool(request.roster), notices)
    if not graded:
        raise StopError("no-fit", path=request.submissions)
    scopes.question_sets(course, graded, bool(request.exercises), notices)
    return Scope(exercises, dict.fromkeys(graded, 1), course.term, None, request.deadline)


def _with_worksheet_times(student: Student, roster: Roster) -> Student:
    """The times in Moodle's zip are those of the download: only its worksheet has the real ones."""
    if roster.platform is not Platform.MOODLE or student.row is None:
        return student
    number, time = roster.people[student.row].id, roster.handed_in(student.row)

    def timed(file: File) -> File:
        if not (file.owner and file.owner.platform is Platform.MOODLE):
            return file
        return replace(file, time=time) if student.group or file.owner.id == number else file

    files = tuple(map(timed, student.files))
    return replace(student, files=files, extension=roster.extension(student.row))


def _deadlines(student: Student, scope: Scope, adjustments: Adjustments) -> dict[str, Deadline]:
    rule = scope.exercise_set.late if scope.exercise_set else scope.term.late
    common = Deadline(scope.deadline, rule, scope.term.timezone)
    common = common.extended_to(student.extension)
    return {
        name: common.extended_to(adjustments.extension(student.label, name))
        for name in scope.graded
    }


def _question_work(
    request: Request, scope: Scope, hand_ins: Sequence[HandIn], intake: Intake, notices: Notices
) -> None:
    """Notes each exercise that has no work from anyone: this may be another week's download."""
    other = intake.words(f"reason.{Reason.OTHER_EXERCISE}")
    left_out = [file.path for one in hand_ins for file in one.skipped if file.reason == other]
    # This set's results would be replaced by empty ones.
    if scope.exercise_set and left_out and not any(one.attempts or one.held for one in hand_ins):
        name = scope.exercise_set.name
        raise StopError("other-set", path=request.submissions, name=name, example=left_out[0])
    for name in scope.graded:
        if any(_has_begun(one, name, intake) for one in hand_ins):
            continue
        if left_out:
            notices.add(Topic.OTHER_WORK, exercise=name, count=len(left_out), example=left_out[0])
        elif len(scope.graded) > 1:
            notices.add(Topic.NOBODY, exercise=name)


def _has_begun(hand_in: HandIn, exercise: str, intake: Intake) -> bool:
    """A PDF is work too, and so are files that wait for the instructor."""
    for file in (attempt.file for attempt in hand_in.attempts.get(exercise, ())):
        program = Program(file, dict(file.companions))
        if is_document(file.name) or scopes.is_begun(program, exercise, intake.exercises):
            return True
    return exercise in hand_in.held


def _has_times(hand_ins: Sequence[HandIn], deadline: Deadline, notices: Notices) -> bool:
    """Whether the deadline could be applied. Notes for whom it could not."""
    files = [
        (one.student.label, attempt.file)
        for one in hand_ins
        for attempts in one.attempts.values()
        for attempt in attempts
    ]
    untimed = [(student, file) for student, file in files if not file.time]
    if len(untimed) == len(files):
        for owner in filter(None, (file.owner for _, file in files)):
            notices.add(_WITHOUT_TIMES.get(owner.platform, Topic.NO_TIMES))
        return False
    for student, _ in untimed:
        notices.add(Topic.NO_TIME, student=student)
    for file in [file for _, file in files if deadline.assumes_zone(file)][:1]:
        notices.add(Topic.NO_TIMEZONE, time=file.time, deadline=deadline.moment)
    return True


def _has_work(hand_in: HandIn) -> bool:
    return bool(hand_in.attempts)
