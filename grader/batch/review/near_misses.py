"""Works out near misses ahead of the teacher, and keeps them in the output folder."""

import json
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import LifoQueue

from grader.batch.grading.judging import Conditions
from grader.batch.grading.suites import prepare
from grader.batch.pool import Pool, PoolError, cores, packed_task
from grader.batch.review.mending import LineEdit, Mender, NearMiss
from grader.batch.review.shelf import Piece, Shelf
from grader.course import locate
from grader.course.errors import UserError
from grader.course.model import Course, tidy
from grader.execution.errors import WorkerError
from grader.execution.workers import Workers
from grader.judge.verdict import Status
from grader.pipeline import reference_of
from grader.words import Phrase, Words

KEPT = ".grader-near-misses.jsonl"
VERSION = 1
_THREADS = max(cores() - 1, 1)  # One core is left for the page.


class NearMisses:
    """Without a course it gives only those that were kept.

    Of `conditions`, the language and the seed are taken from the shelf.
    """

    def __init__(self, shelf: Shelf, course: Course | None, conditions: Conditions) -> None:
        self.problem: Phrase | None = None
        """Why some cannot be worked out here."""
        self._shelf, self._course, self._words = shelf, course, Words(shelf.cohort.language)
        self._conditions = conditions._replace(
            language=self._words.language,
            seed=shelf.seed,
            protected=tuple(map(Path.resolve, (*conditions.protected, shelf.folder))),
        )
        self._known: dict[str, tuple[NearMiss, ...] | None] = dict(_kept_in(shelf.folder / KEPT))
        """None for one that is yet to come."""
        self._not_begun: dict[str, Piece] = {}
        self._urgent: LifoQueue[str] = LifoQueue()
        self._tasks: dict[str, bytes | UserError] = {}
        self._pool, self._lock = Pool(), threading.Lock()
        for _ in range(_THREADS):
            threading.Thread(target=self._work, daemon=True).start()

    @property
    def left(self) -> int:
        return list(self._known.values()).count(None)

    def ahead(self, pieces: Iterable[Piece]) -> None:
        """These come next, in this order."""
        for piece in reversed([piece for piece in pieces if piece.status is Status.FAILED]):
            if (key := self._key(piece)) not in self._known:
                self._known[key], self._not_begun[key] = None, piece
            self._urgent.put(key)

    def of(self, piece: Piece) -> tuple[NearMiss, ...] | None:
        """In the order in which to offer them. None while they are being worked out."""
        if piece.status is not Status.FAILED:
            return ()
        if (found := self._known.get(self._key(piece))) is None:
            self.ahead([piece])
            return None
        return (*self._repeated_examples(piece), *found)

    def wait(self, pieces: Iterable[Piece]) -> None:
        """Until these are ready, with all that were asked for before."""
        self.ahead(pieces)
        self._urgent.join()

    def close(self) -> None:
        self._not_begun.clear()
        for _ in range(_THREADS):
            self._urgent.put("")
        self._pool.close()

    def _key(self, piece: Piece) -> str:
        return f"{self._shelf.exercises[piece.exercise].fingerprint} {piece.digest}"

    def _repeated_examples(self, piece: Piece) -> Iterator[NearMiss]:
        """It is the one kind that lowers a score, and `grade` has already seen it."""
        if piece.repeats_examples:
            targets, result = self._shelf.traits_of(piece).repeating, self._shelf.result(piece)
            score = tidy(sum(check.score for check in result.checks if check.target not in targets))
            points = self._words("own.points", score=score, most=result.max_score)
            words = self._words("review.examples", points=points)
            target = "" if targets[1:] else targets[0]
            yield NearMiss("examples", score, words, target, (), dict.fromkeys(targets, 0))

    def _work(self) -> None:
        while key := self._urgent.get():
            found: list[NearMiss] = []
            piece = self._not_begun.pop(key, None)
            try:
                found = self._found(piece) if piece else []
            except UserError as error:
                self.problem = Phrase("review.not-here", problem=error)
            except (PoolError, WorkerError) as error:
                self.problem = Phrase("review.not-here", problem=error.args[0])
            finally:
                if piece:
                    self._known[key] = tuple(found)
                self._urgent.task_done()

    def _found(self, piece: Piece) -> list[NearMiss]:
        with self._lock:
            if piece.exercise not in self._tasks:
                try:
                    self._tasks[piece.exercise] = self._packed(piece.exercise)
                except UserError as error:
                    self._tasks[piece.exercise] = error
        if isinstance(task := self._tasks[piece.exercise], UserError):
            raise task.with_traceback(None)
        score, found = self._pool.call(task, self._shelf.work(piece))
        if score != piece.automatic:
            raise UserError(Phrase("review.other-course", exercise=piece.exercise))
        # A line that is cut short spoils no other. In a read-only folder nothing is kept.
        line = json.dumps({"version": VERSION, "key": self._key(piece), "found": found})
        with self._lock, suppress(OSError), open(self._shelf.folder / KEPT, "a") as file:
            file.write(f"\n{line}")
        return list(found)

    def _packed(self, name: str) -> bytes:
        if not self._course:
            raise UserError(Phrase("review.no-course"))
        course, conditions = self._course, self._conditions
        exercise = next(
            (exercise for exercise in locate.exercises(course) if exercise.name == name), None
        )
        conditions = conditions._replace(protected=(*conditions.protected, course.root.resolve()))
        conditions = conditions._replace(sandbox=conditions.sandbox.settled())
        with Workers(conditions.protected) as workers:
            prepared = exercise and prepare(exercise, conditions, workers)
        most = self._shelf.cohort.exercises[name]
        if not (exercise and prepared) or prepared.suite.max_score != most:
            raise UserError(Phrase("review.other-course", exercise=name))
        return packed_task(
            Mender, prepared.suite, reference_of(exercise, prepared.suite), conditions
        )


def _kept_in(path: Path) -> Iterator[tuple[str, tuple[NearMiss, ...]]]:
    """What is damaged, or of another version, is worked out anew."""
    for line in path.read_bytes().splitlines() if path.is_file() else ():
        with suppress(ValueError, TypeError, LookupError):
            if (kept := json.loads(line))["version"] == VERSION:
                found = (NearMiss(*fields) for fields in kept["found"])
                with_edits = (
                    miss._replace(edits=tuple(map(LineEdit._make, miss.edits))) for miss in found
                )
                yield kept["key"], tuple(with_edits)
