"""Counts a class as it passes: scores, pass rates, and the mistakes that students share."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status
from grader.report.cohort import Cohort, Grade

_BARS = 10


@dataclass(frozen=True, slots=True)
class Mistake:
    """Students are positions in `Tally.grades`."""

    target: str
    diagnosis: str
    summary: str
    students: list[int] = field(default_factory=list)
    by_case: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    def cases(self) -> list[tuple[str, list[int]]]:
        """Each smallest failing input with its students, the most common first."""
        found = ((case, students) for case, students in self.by_case.items() if case)
        return sorted(found, key=lambda pair: (-len(pair[1]), len(pair[0]), pair[0]))


class ExerciseTally:
    def __init__(self, max_score: float) -> None:
        self.max_score = max_score
        self.statuses: Counter[Status] = Counter()
        self.checks: dict[str, CheckResult] = {}
        self.passes: Counter[str] = Counter()
        self._scores: Counter[float] = Counter()
        self._mistakes: dict[tuple[str, str, str], Mistake] = {}

    @property
    def graded(self) -> int:
        return self._scores.total()

    @property
    def mean(self) -> float | None:
        total = sum(score * count for score, count in self._scores.items())
        return total / self.graded if self.graded else None

    def add(self, student: int, result: Result) -> None:
        self.statuses[result.status] += 1
        if result.status not in (Status.PASSED, Status.FAILED):
            return
        self._scores[result.score] += 1
        self.checks = self.checks or {check.name: check for check in result.checks}
        self.passes.update(one.name for one in result.checks if one.status is Status.PASSED)
        # The name of a student's file is no part of the cause.
        file = result.file or ""
        causes = {
            (one.target, one.diagnosis or "", _without(file, one.summary)): one.case
            for one in reversed(result.causes)
        }
        for key, case in causes.items():
            if key not in self._mistakes:
                self._mistakes[key] = Mistake(*key)
            self._mistakes[key].students.append(student)
            self._mistakes[key].by_case[case].append(student)

    def mistakes(self) -> list[Mistake]:
        return sorted(self._mistakes.values(), key=lambda one: (-len(one.students), one.summary))

    def distribution(self) -> list[tuple[float, int]]:
        """The lowest score of each bar, and its students. Full marks have a bar of their own."""
        most = self.max_score
        bars = int(most) if most == int(most) and most <= 2 * _BARS else _BARS
        counts = [0] * (bars + 1)
        for score, count in self._scores.items():
            counts[min(bars, int(score * bars / most + 1e-9)) if most else 0] += count
        return [(most * bar / (bars or 1), count) for bar, count in enumerate(counts)]


class Tally:
    def __init__(self, cohort: Cohort) -> None:
        self.cohort = cohort
        self.exercises = {name: ExerciseTally(most) for name, most in cohort.exercises.items()}
        self.grades: list[Grade] = []
        self.errors: list[str] = []
        self.files = 0

    def add(self, grade: Grade, results: Sequence[Result]) -> None:
        for result in results:
            self.exercises[result.exercise].add(len(self.grades), result)
            self.files += result.file is not None
            if result.status is Status.ERROR:
                self.errors.append(f"{grade.student}, {result.exercise}: {result.message}")
        self.grades.append(grade)


def _without(file: str, summary: str) -> str:
    return summary.replace(file, "…") if "." in file else summary
