"""Which exercises a run grades, with what weights and by what deadline."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.batch.errors import StopError
from grader.batch.intake import matching
from grader.batch.intake.companions import companions
from grader.batch.intake.deadlines import Deadline
from grader.batch.intake.download import unpacked
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.files import Receipt
from grader.batch.intake.students import Student
from grader.batch.notices import Notices, Topic
from grader.course import locate
from grader.course.model import Course
from grader.course.sets import ExerciseSet, Term
from grader.course.work.submission import as_python


class Scope(NamedTuple):
    exercises: Exercises
    """All of the course."""
    weights: dict[str, float]
    """Those that are graded, in order."""
    term: Term
    exercise_set: ExerciseSet | None = None
    deadline: datetime | None = None

    @property
    def graded(self) -> list[str]:
        return list(self.weights)

    @property
    def common_deadline(self) -> Deadline:
        return Deadline(self.deadline, (self.exercise_set or self.term).late, self.term.timezone)


def of_set(course: Course, chosen: ExerciseSet, asked: Sequence[str]) -> dict[str, float]:
    """The weights of its exercises, or of those among them that are asked for."""
    weights = locate.weights_of(course, chosen)
    if outside := [name for name in asked if name not in weights]:
        raise StopError("not-in-set", exercise=outside[0], name=chosen.name)
    return {name: weight for name, weight in weights.items() if name in (asked or weights)}


def question_sets(
    course: Course, graded: Sequence[str], asked: bool, undated: Sequence[Receipt], notices: Notices
) -> None:
    """For a run without a set: a deadline or a weight must not go unused in silence.

    `undated` is the work that this run has no deadline for.
    """
    sets = [
        unused
        for unused in course.term.sets
        if unused.changes_grades and not locate.weights_of(course, unused).keys().isdisjoint(graded)
    ]
    if sets and not asked:
        raise StopError("which-set", options=", ".join(f"--set {unused.name}" for unused in sets))
    for unused in sets:
        deadline = Deadline(unused.deadline, unused.late, course.term.timezone)
        if unused.deadline and (late := next(filter(deadline.lateness, undated), None)):
            raise StopError("unused-deadline", student=late.owner.name, name=unused.name)
        notices.add(Topic.SET_UNUSED, name=unused.name)


def handed_in(students: Iterable[Student], exercises: Exercises, for_gradebook: bool) -> list[str]:
    """Raises StopError if few worked on one of them: it would raise everyone's maximum."""
    begun: Counter[str] = Counter()
    unsure: set[str] = set()
    stated: set[str] = set()  # The download itself names these.
    for student in students:
        files, picks, _ = matching.choose(unpacked(student.files), exercises, exercises.by_name)
        for name, (file, _, rivals, *_) in picks.items():
            if len(rivals) == 1:
                unsure.add(name)
                continue
            work = {"": file.peek()}
            if exercises.modules[name]:
                beside = companions(file, files, exercises, name)
                work |= {path: module.peek() for path, module in beside.items()}
            begun[name] += bool(rivals) or is_begun(work, name, exercises)
            if file.receipt.titles or exercises.by_name[name].course.is_imported:
                stated.add(name)
    found = [name for name in exercises.by_name if name in (begun or unsure)]
    most = max(begun.values(), default=0)
    rare = [
        name for name in found if name not in stated and _is_rare(begun[name], most, for_gradebook)
    ]
    if rare:
        counts = ", ".join(f"{name}: {begun[name]}" for name in found)
        options = as_options((name for name in found if name not in rare), exercises)
        raise StopError("which-exercises", counts=counts, options=options)
    return found


def as_options(names: Iterable[str], exercises: Exercises) -> str:
    return " ".join(f"--exercise {exercises.by_name[name].handle}" for name in names)


def is_begun(work: dict[str, bytes], name: str, exercises: Exercises) -> bool:
    """Whether these files, by their path from the entry point, are more than was handed out."""
    modules = (data for path, data in work.items() if as_python(path) in exercises.modules[name])
    return not (exercises.is_stub(name, work[""]) and all(map(matching.is_blank, modules)))


def _is_rare(students: int, most: int, for_gradebook: bool) -> bool:
    """`most` is the number of students who began the commonest exercise."""
    is_alone = students == 1 and most > 1
    return 2 * students < most or (for_gradebook and is_alone)
