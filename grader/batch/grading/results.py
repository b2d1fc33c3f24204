"""Grades what has no stored result yet, and gives out each attempt's result."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from grader.batch.grading.jobs import Answer, Backend, Job
from grader.batch.grading.store import Store
from grader.batch.grading.suites import PackedSuite, Prepared
from grader.batch.intake.files import File
from grader.batch.intake.hand_ins import HandIn, shown
from grader.batch.intake.spool import work_of
from grader.course.visible import visible
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.words import Words

Progress = Callable[[Iterable[Answer], int], Iterable[Answer]]
"""Passes on that many answers, and may show how far they are."""


@dataclass(frozen=True, slots=True)
class _Wanted:
    """A file without a result. Its `original` is the key of one with the same bytes."""

    key: bytes
    suite: PackedSuite
    file: File
    original: bytes | None


class Results:
    def __init__(self, store: Store, words: Words) -> None:
        self.graded = self.stored = 0
        """How many files this run graded, and how many had a result already."""
        self._store, self._words = store, words
        self._faults: dict[bytes, Answer] = {}

    @property
    def has_faults(self) -> bool:
        return bool(self._faults)

    def complete(
        self,
        exercises: Sequence[Prepared],
        hand_ins: Sequence[HandIn],
        backend: Backend,
        progress: Progress,
    ) -> None:
        """Exercise by exercise, so that a judge seldom changes suites."""
        wanted = [one for exercise in exercises for one in self._wanted(exercise, hand_ins)]
        if not wanted:
            return
        with closing(self._answers(wanted, backend)) as answers:
            for answer in progress(answers, len(wanted)):
                if answer.fault:
                    self._faults[answer.key] = answer
                else:
                    self._store.add(answer)

    def of(self, exercise: Prepared, file: File) -> Result:
        problem = exercise.problem
        if exercise.packed:
            key = exercise.packed.key_for(shown(file.name), file.digest)
            answer = self._faults.get(key) or self._store.answer(key)
            result = answer.result if answer.text else None
            # A check with an error has its own words for it.
            if result and (not answer.fault or any(check.message for check in result.checks)):
                return result
            problem = visible(answer.fault, keep="")
        message = self._words("work.fault", problem=problem)
        return exercise.without_result(Status.ERROR, message)._replace(file=shown(file.name))

    def _wanted(self, exercise: Prepared, hand_ins: Sequence[HandIn]) -> list[_Wanted]:
        """The copies come last, when their originals have been graded."""
        if not (suite := exercise.packed):
            return []
        attempts = (one for own in hand_ins for one in own.attempts.get(exercise.name, ()))
        # The members of a group share their files.
        files = {(one.file.location, one.file.digest): one.file for one in attempts}
        wanted: dict[bytes, _Wanted] = {}
        originals: dict[bytes, bytes] = {}
        for file in files.values():
            key = suite.key_for(shown(file.name), file.digest)
            if self._store.has(key):
                self.stored += 1
            else:
                self.graded += 1
                wanted.setdefault(key, _Wanted(key, suite, file, originals.get(file.digest)))
            originals.setdefault(file.digest, key)
        return sorted(wanted.values(), key=lambda one: one.original is not None)

    def _answers(self, wanted: list[_Wanted], backend: Backend) -> Generator[Answer, None, None]:
        copied: deque[Answer] = deque()

        def jobs() -> Iterator[Job]:
            for one in wanted:
                if answer := self._copied(one):
                    copied.append(answer)
                else:
                    yield Job(one.key, one.suite, shown(one.file.name), work_of(one.file))

        with closing(backend(jobs())) as answers:
            for answer in answers:
                yield answer
                while copied:
                    yield copied.popleft()
        yield from copied

    def _copied(self, copy: _Wanted) -> Answer | None:
        """A program never sees its own name, and only the words about a failure have it."""
        if not copy.original or not self._store.has(copy.original):
            return None
        result = self._store.answer(copy.original).result
        if result.status is not Status.PASSED:
            return None
        return Answer.of(copy.key, result._replace(file=shown(copy.file.name)))
