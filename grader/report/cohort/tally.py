"""Counts a class as it passes: scores, pass rates, and the mistakes that students share."""

import zlib
from collections import Counter, defaultdict

from grader.feedback.result import CheckResult, Result
from grader.judge.verdict import Status
from grader.report.cohort.model import Cohort, Feedback, Grade, Mark

_BARS = 10


class Mistake:
    """Students are positions in `Tally.grades`."""

    def __init__(self, exercise: str, target: str, diagnosis: str, summary: str) -> None:
        self.exercise, self.target = exercise, target
        self.diagnosis, self.summary = diagnosis, summary
        self.students: dict[int, int | None] = {}
        """Each with the line at fault."""
        self.by_case: dict[str, list[int]] = defaultdict(list)

    @property
    def key(self) -> str:
        """For the report's address. It stays the same when the class is graded again."""
        cause = ascii((self.exercise, self.target, self.diagnosis, self.summary))
        return f"{zlib.crc32(cause.encode()):x}"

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
        self.graded = 0
        """How many have an automatic result, which the passes and the mistakes are of."""
        self._scores: Counter[float] = Counter()
        self._mistakes: dict[tuple[str, str, str], Mistake] = {}

    @property
    def mean(self) -> float | None:
        total = sum(score * count for score, count in self._scores.items())
        return total / self._scores.total() if self._scores else None

    def add(self, student: int, mark: Mark) -> None:
        """Statuses and scores are the final ones."""
        result = mark.result
        self.statuses[mark.status] += 1
        if mark.score is not None:
            self._scores[mark.score] += 1
        if mark.automatic is None:
            return
        self.graded += 1
        self.checks = self.checks or {check.name: check for check in result.checks}
        self.passes.update(check.name for check in result.checks if check.status is Status.PASSED)
        causes = {
            (cause.target, str(cause.diagnosis or ""), cause_in_common(cause, result)): cause
            for cause in reversed(result.causes)
        }
        for key, cause in causes.items():
            if key not in self._mistakes:
                self._mistakes[key] = Mistake(result.exercise, *key)
            self._mistakes[key].students[student] = cause.line
            self._mistakes[key].by_case[cause.case].append(student)

    def mistakes(self) -> list[Mistake]:
        return sorted(
            self._mistakes.values(), key=lambda mistake: (-len(mistake.students), mistake.summary)
        )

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

    def add(self, feedback: Feedback) -> None:
        for mark in feedback.marks:
            self.exercises[mark.result.exercise].add(len(self.grades), mark)
        self.grades.append(feedback.grade)

    def top_mistakes(self) -> list[Mistake]:
        every = (mistake for tally in self.exercises.values() for mistake in tally.mistakes())
        return sorted(every, key=lambda mistake: -len(mistake.students))


def cause_in_common(cause: CheckResult, result: Result) -> str:
    """Its summary without the name of the student's file, which is no part of the cause."""
    file = result.file or ""
    return cause.summary.replace(file, "…") if "." in file else cause.summary
