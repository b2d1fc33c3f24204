"""Grades what has no stored result yet, and gives out each attempt's result."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing

from grader.batch.grading.jobs import Backend, Graded, PackedSuite, Parcel, Traits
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


class Results:
    def __init__(self, store: ResultStore, words: Words) -> None:
        self.graded = self.stored = 0
        """How many files this run graded, and how many had a result already."""
        self._store, self._words = store, words
        self._faults: dict[bytes, Graded] = {}

    @property
    def has_faults(self) -> bool:
        """Whether a second run may get further."""
        return any(not graded.is_unfit for graded in self._faults.values())

    def complete(
        self,
        exercises: Sequence[Prepared],
        hand_ins: Sequence[HandIn],
        backend: Backend,
        progress: Progress,
    ) -> None:
        """Exercise by exercise, so that a judge seldom changes suites."""
        wanted = dict(pair for exercise in exercises for pair in self._wanted(exercise, hand_ins))
        if not wanted:
            return
        parcels = ((suite, Parcel(key, file.read())) for key, (suite, file) in wanted.items())
        with closing(backend(parcels)) as every:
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
        result, key = None, "work.fault"
        if exercise.packed and file:
            graded = self.graded_of(exercise, file).named(shown(file.name))
            if not graded.fault:
                return graded.result, graded.public
            problem = visible(self._words.show(graded.fault), keep="")
            if graded.is_unfit:
                key = "sandbox.waits"
            # A check with an error has its own words for it.
            if graded.result_text and any(check.message for check in graded.result.checks):
                result = graded.result
        # What went wrong may quote a hidden check or the reference.
        plain = exercise.without_result(Status.ERROR, self._words("class.fault"))
        plain = plain._replace(file=name)
        return result or plain._replace(message=self._words(key, problem=problem)), plain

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
                    yield (
                        student.group or student.label,
                        file,
                        self.graded_of(exercise, file).traits,
                    )

    def graded_of(self, exercise: Prepared, file: Spooled) -> Graded:
        key = exercise.packed.key_for(file.digest) if exercise.packed else b""
        return self._faults.get(key) or self._store.get(key)

    def _wanted(
        self, exercise: Prepared, hand_ins: Sequence[HandIn]
    ) -> Iterator[tuple[bytes, tuple[PackedSuite, Spooled]]]:
        """Each file without a result, under its key."""
        if not (suite := exercise.packed):
            return
        attempts = (
            attempt for hand_in in hand_ins for attempt in hand_in.attempts.get(exercise.name, ())
        )
        # The members of a group share their files.
        for file in {
            (attempt.file.location, attempt.file.digest): attempt.file for attempt in attempts
        }.values():
            if self._store.has(key := suite.key_for(file.digest)):
                self.stored += 1
            else:
                self.graded += 1
                yield key, (suite, file)
