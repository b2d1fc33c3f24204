"""Puts the download, the roster and the adjustments together: who handed in what, and when."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.batch.errors import StopError
from grader.batch.gradebook.adjustments import Adjustments
from grader.batch.gradebook.directory import Directory
from grader.batch.gradebook.identities import identify
from grader.batch.gradebook.roster import Roster, read_roster
from grader.batch.gradebook.worksheet import Worksheet
from grader.batch.intake import scope as scopes
from grader.batch.intake.deadlines import Deadline
from grader.batch.intake.download import open_download
from grader.batch.intake.filenames import is_document
from grader.batch.intake.files import Platform, Reason, Receipt
from grader.batch.intake.hand_ins import HandIn, Intake, first_few, shown
from grader.batch.intake.layouts.recognition import Download, recognise
from grader.batch.intake.scope import Scope
from grader.batch.intake.students import Student, by_student
from grader.batch.notices import Notices, Topic
from grader.batch.request import Order
from grader.report.cohort.model import UnusedFile
from grader.report.folding import sort_key

_LEAST_FOR_A_CLASS = 3


class Collected(NamedTuple):
    layout: str
    scope: Scope
    roster: Roster | None
    adjustments: Adjustments
    hand_ins: list[HandIn]
    """In the order of the students' names. Those who are only on the roster have one too."""
    skipped: list[UnusedFile]
    idle: list[str]
    """The exercises that nobody has begun, where a notice says so."""


def collect(order: Order, intake: Intake, notices: Notices) -> Collected:
    """Raises StopError for each doubt that could give a wrong grade."""
    roster = read_roster(order.roster) if order.roster else None
    teams = read_roster(order.groups) if order.groups else None
    listed = roster or teams
    with open_download(order.submissions, order.own_paths) as entries:
        download = recognise(entries, intake.exercises, order.pattern)
        students, strays = _owners(download, order, listed, intake, notices)
        owners = len(students)
        if listed:
            students = identify(students, listed, teams, notices)
        # Moodle numbers anew for each assignment, so these grades would go to another one.
        if roster and 2 * notices.count(Topic.OTHER_NUMBER) > owners and not order.wishes.column:
            raise StopError("other-worksheet", path=roster.path)
        students.sort(key=lambda student: sort_key(student.label))
        scope = _scope(order, students, intake, notices)
        adjustments = Adjustments(order.adjust, students, scope, notices)
        common = scope.common_deadline._replace(untimed_days=order.days_late)
        has_worksheet = roster and roster.platform is Platform.MOODLE and scope.deadline
        worksheet = Worksheet(roster, common) if roster and has_worksheet else None
        hand_ins, untimed = [], dict[str, Receipt]()
        for student in map(worksheet.timed, students) if worksheet else students:
            own = worksheet.deadline(student.row) if worksheet else common
            deadlines = {
                name: adjustments.deadline(student.label, name, own) for name in scope.graded
            }
            hand_ins.append(intake.take(student, deadlines))
            # A row that cannot be read may be the one that settles this, so it is named first.
            if (not roster or student.row is not None) and not adjustments.faults:
                untimed |= _untimed(hand_ins[-1], deadlines, adjustments, intake)
    idle = _idle_exercises(order, scope, hand_ins, intake, notices)
    has_times = any(file.receipt.time for hand_in in hand_ins for file in hand_in.student.files)
    if untimed and order.days_late is None:
        raise _without_times(untimed)
    if scope.deadline and not has_times:
        scope = scope._replace(deadline=None)
        if Platform.CANVAS in download.platforms:
            notices.add(Topic.CANVAS_TIMES)
    for student in (hand_in.student for hand_in in hand_ins):
        if student.files and not any(file.receipt.reply_prefix for file in student.files):
            notices.add(Topic.NO_REPLY, student=student.label)
    # The files that cost a student everything come first.
    by_need = sorted(hand_ins, key=lambda hand_in: hand_in.has_work)
    skipped = [file for hand_in in by_need for file in hand_in.skipped] + strays
    for file in (file for file in skipped if not file.routine):
        owner = f" ({file.student})" if file.student not in file.path else ""
        notices.add(Topic.FILES, path=file.path, owner=owner, reason=file.reason)
    name = intake.words(f"layout.{download.layout}", platforms=", ".join(download.platforms))
    return Collected(name, scope, roster, adjustments, hand_ins, skipped, idle)


def _owners(
    download: Download, order: Order, roster: Roster | None, intake: Intake, notices: Notices
) -> tuple[list[Student], list[UnusedFile]]:
    """Those whose work the download holds, and the files that are nobody's."""
    owners, strays = [], download.strays
    directory = Directory(roster.people.items() if roster else ())
    for owner in by_student(download.files):
        places = {file.receipt.reply_prefix for file in owner.files}
        if download.layout == "by-student" and len(places) > 1:
            notices.add(Topic.COPIES, student=owner.label, count=len(places))
        if not download.platforms or owner.people[0].platform:
            owners.append(owner)
            continue
        # Among a platform's own names: a late file that the instructor added, or a stray.
        is_added = order.submissions.is_dir() and not intake.exercises.called(owner.label)
        if directory.fitting(*owner.people) if roster else is_added:
            owners.append(owner)
            notices.add(Topic.LOOSE, path=shown(owner.files[0].entry.path), student=owner.label)
        else:
            strays += [file.entry for file in owner.files]
    skipped = [
        intake.skipped(entry, entry.refusal or Reason.NO_STUDENT)
        for entry in strays
        if entry.location[-1] or entry.refusal
    ]
    if not owners:
        notable = [f" ({file.path}: {file.reason})" for file in skipped if not file.routine]
        raise StopError("no-submissions", path=order.submissions, example="".join(notable[:1]))
    return owners, skipped


def _scope(order: Order, students: list[Student], intake: Intake, notices: Notices) -> Scope:
    course, chosen, exercises = order.course, order.exercise_set, intake.exercises
    if chosen:
        weights = scopes.of_set(course, chosen, order.exercises)
        return Scope(exercises, weights, course.term, chosen, order.deadline or chosen.deadline)
    graded = [name for name in exercises.by_name if name in order.exercises]
    graded = graded or scopes.handed_in(students, exercises, bool(order.roster))
    if not graded:
        raise StopError("no-fit", path=order.submissions)
    receipts = (
        [] if order.deadline else [file.receipt for student in students for file in student.files]
    )
    scopes.question_sets(course, graded, bool(order.exercises), receipts, notices)
    return Scope(exercises, dict.fromkeys(graded, 1), course.term, None, order.deadline)


def _untimed(
    hand_in: HandIn, deadlines: Mapping[str, Deadline], adjustments: Adjustments, intake: Intake
) -> dict[str, Receipt]:
    """By student, work that may be late. Raises StopError where only a time zone is missing."""
    label, found = hand_in.student.label, {}
    for exercise, attempts in hand_in.attempts.items():
        deadline, later = deadlines[exercise], hand_in.too_late.get(exercise)
        receipts = [attempt.receipt for attempt in attempts] + ([later] if later else [])
        doubted = [
            receipt
            for receipt in receipts
            if deadline.lacks_zone(receipt) or deadline.lacks_time(receipt)
        ]
        if not doubted or adjustments.has_score(label, exercise):
            continue
        # An untouched stub earns nothing, whenever it came.
        if len(receipts) > 1 or attempts[0].is_guess or _has_begun(hand_in, exercise, intake):
            if doubted[0].time:
                raise StopError("no-timezone", student=label, time=doubted[0].time)
            found[label] = doubted[0]
    return found


def _without_times(untimed: dict[str, Receipt]) -> StopError:
    students, platforms = (
        first_few(list(untimed)),
        {receipt.owner.platform for receipt in untimed.values()},
    )
    if Platform.CANVAS in platforms:  # This work is known to be late.
        return StopError("canvas-late", students=students)
    if platforms == {Platform.MOODLE}:
        return StopError("moodle-times", students=students)
    return StopError("no-times", students=students)


def _idle_exercises(
    order: Order, scope: Scope, hand_ins: Sequence[HandIn], intake: Intake, notices: Notices
) -> list[str]:
    """An exercise without work from anyone lowers every grade, and may be in another download."""
    other = intake.words(f"reason.{Reason.OTHER_EXERCISE}")
    left_out = [
        file.path for hand_in in hand_ins for file in hand_in.skipped if file.reason == other
    ]
    workers = sum(bool(hand_in.has_work or hand_in.held) for hand_in in hand_ins)
    # This set's results would be replaced by empty ones.
    if scope.exercise_set and left_out and not workers:
        name = scope.exercise_set.name
        raise StopError("other-set", path=order.submissions, name=name, example=left_out[0])
    idle = [
        name
        for name in scope.graded
        if not any(_has_begun(hand_in, name, intake) for hand_in in hand_ins)
    ]
    others = [name for name in scope.graded if name not in idle]
    is_unasked = scope.exercise_set and not order.exercises and workers >= _LEAST_FOR_A_CLASS
    if idle and others and is_unasked and order.roster:
        without, kept = (
            scopes.as_options(names, scope.exercises) for names in (others, scope.graded)
        )
        raise StopError("nobody", exercises=", ".join(idle), without=without, kept=kept)
    for name in idle:
        if left_out:
            notices.add(Topic.OTHER_WORK, exercise=name, count=len(left_out), example=left_out[0])
        elif len(scope.graded) > 1:
            notices.add(Topic.NOBODY, exercise=name)
    return idle if notices.has(Topic.OTHER_WORK, Topic.NOBODY) else []


def _has_begun(hand_in: HandIn, exercise: str, intake: Intake) -> bool:
    """A PDF is work too, and so are files that wait for the instructor."""
    return exercise in hand_in.held or any(
        is_document(file.name) or scopes.is_begun(file.read(), exercise, intake.exercises)
        for file, *_ in hand_in.sure_attempts(exercise)
    )
