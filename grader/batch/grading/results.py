"""Grades what has no stored result yet, and gives out each attempt's result."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from grader.batch.grading.jobs import Backend, Delivery, Graded, PackedSuite, Parcel, Traits
from grader.batch.grading.store import ResultStore
from grader.batch.grading.suites import Prepared
from grader.batch.intake.hand_ins import HandIn, shown
from grader.batch.intake.spool import Spooled
from grader.course.visible import visible
from grader.feedback.result import Result
from grader.judge.verdict import Status
from grader.words import Words

Progress = Callable[[Iterable[Graded], int], Iterable[Graded]]
"""Passes on that many, and may show how far they are."""


class _Wanted(NamedTuple):
    """A file without a result. Its `original` is the key of one with the same bytes."""

    key: bytes
    suite: PackedSuite
    file: Spooled
    original: bytes | None


class Results:
    def __init__(self, store: ResultStore, words: Words) -> None:
        self.graded = self.stored = 0
        """How many files this run graded, and how many had a result already."""
        self._store, self._words = store, words
        self._faults: dict[bytes, Graded] = {}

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
        wanted = [file for exercise in exercises for file in self._wanted(exercise, hand_ins)]
        if not wanted:
            return
        with closing(self._all_graded(wanted, backend)) as every:
            for graded in progress(every, len(wanted)):
                if graded.fault:
                    self._faults[graded.key] = graded
                else:
                    self._store.add(graded)

    def of(self, exercise: Prepared, file: Spooled | None) -> tuple[Result, Result | None]:
        """The result, and the one that its student's words come from if that is another.

        Only an exercise with a `problem` has a result without a file.
        """
        problem, name = exercise.problem, shown(file.name) if file else None
        result = None
        if exercise.packed and file:
            graded = self._graded(exercise.packed, file)
            if not graded.fault:
                return graded.result, graded.public
            problem = visible(self._words.show(graded.fault), keep="")
            # A check with an error has its own words for it.
            if graded.result_text and any(check.message for check in graded.result.checks):
                result = graded.result
        # What went wrong may quote a hidden check or the reference.
        plain = exercise.without_result(Status.ERROR, self._words("class.fault"))
        plain = plain._replace(file=name)
        return result or plain._replace(message=self._words("work.fault", problem=problem)), plain

    def traits(
        self, exercise: Prepared, hand_ins: Sequence[HandIn]
    ) -> Iterator[tuple[str, Spooled, Traits]]:
        """Of each last attempt, with its author. A group's file comes once, under its name."""
        seen = set()
        for hand_in in hand_ins:
            student = hand_in.student
            for attempt in hand_in.sure_attempts(exercise.name)[-1:]:
                if exercise.packed and (file := attempt.file).location not in seen:
                    seen.add(file.location)
                    yield student.group or student.label, file, self.traits_of(exercise, file)

    def traits_of(self, exercise: Prepared, file: Spooled) -> Traits:
        return self._graded(exercise.packed, file).traits if exercise.packed else Traits()

    def _graded(self, suite: PackedSuite, file: Spooled) -> Graded:
        key = suite.key_for(shown(file.name), file.digest)
        return self._faults.get(key) or self._store.get(key)

    def _wanted(self, exercise: Prepared, hand_ins: Sequence[HandIn]) -> list[_Wanted]:
        """The copies come last, when their originals have been graded."""
        if not (suite := exercise.packed):
            return []
        attempts = (own for hand_in in hand_ins for own in hand_in.attempts.get(exercise.name, ()))
        # The members of a group share their files.
        files = {(own.file.location, own.file.digest): own.file for own in attempts}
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
        return sorted(wanted.values(), key=lambda file: file.original is not None)

    def _all_graded(self, wanted: list[_Wanted], backend: Backend) -> Generator[Graded, None, None]:
        copied: deque[Graded] = deque()

        def deliveries() -> Iterator[Delivery]:
            for key, suite, file, original in wanted:
                if original and (copy := self._copy_of(original, key, shown(file.name))):
                    copied.append(copy)
                else:
                    yield suite, Parcel(key, shown(file.name), file.read())

        with closing(backend(deliveries())) as every:
            for graded in every:
                yield graded
                while copied:
                    yield copied.popleft()
        yield from copied

    def _copy_of(self, original: bytes, key: bytes, name: str) -> Graded | None:
        """A program never sees its own name, and only the words about a failure have it."""
        graded = self._store.get(original)
        if not graded.result_text or (result := graded.result).status is not Status.PASSED:
            return None
        return Graded.of(key, result._replace(file=name), graded.public, graded.traits)
