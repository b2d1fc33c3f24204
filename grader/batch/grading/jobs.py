"""What is sent to a judge, here or on a cluster, and what comes back."""

import hashlib
import json
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from grader.batch.pool import Pool, PoolError
from grader.feedback.result import Result, from_json, to_json
from grader.judge.verdict import Status
from grader.words import Phrase

Work = dict[str, bytes]
"""The files of one program, by their path. The entry point has none."""

RIGHT, NO_ANSWER = ".", "!"
"""Among the signs in `Traits.answers`. A letter stands for one wrong answer."""
UNNAMED = "entry-5f0c93d7.py"
"""What a judge calls each entry point, so that files with the same bytes share one result."""


class PackedSuite(NamedTuple):
    """An exercise as it travels to a judge, packed once for a whole class."""

    exercise: str
    fingerprint: bytes
    task: bytes
    reference: Work | None
    """A program that passes here, and so must on every machine that grades."""

    def key_for(self, digest: bytes) -> bytes:
        """Under which the result for the files with this digest is stored."""
        return hashlib.sha256(self.fingerprint + digest).digest()


class Parcel(NamedTuple):
    """One program to be graded."""

    key: bytes
    work: Work


class Traits(NamedTuple):
    """What is needed of a graded file to weigh it against its class."""

    features: Sequence[int] = ()
    wrong_answers: Sequence[tuple[int, str]] = ()
    """Each as a feature, with the input that it was given for."""
    tried: Mapping[str, str | None] = {}
    """For each drawn check and each guess that this file has a say in, what it fails on, if any:
    the input for a check, and the position of the case for a guess."""
    build: int = 0
    """How a file that passes is built; or the cause and build of what `answers` does not show."""
    answers: Mapping[str, str] = {}
    """For each target that fails, a sign for each of its `compared_cases`."""
    repeating: Sequence[str] = ()
    """The targets that only repeat the examples."""


class Graded(NamedTuple):
    """In JSON, as it is stored."""

    key: bytes
    result_text: str = ""
    """Empty if the judge was lost."""
    public_text: str = ""
    """The result of the public checks on their own, where the student's words come from that."""
    traits_text: str = "[]"
    fault: Phrase | str = ""
    """Set for each `error`, which is never stored."""
    is_unfit: bool = False
    """Whether that is because the sandbox cannot run this file."""

    @classmethod
    def of(cls, key: bytes, result: Result, public: Result | None, traits: Traits) -> "Graded":
        fault = ""
        for part in filter(None, (result, public)):
            errors = [check.message for check in part.checks if check.status is Status.ERROR]
            if not fault and (part.status is Status.ERROR or errors):
                fault = next(filter(None, (part.message, *errors)), str(Status.ERROR))
                result = result._replace(status=Status.ERROR, message=fault)
        public_text = json.dumps(to_json(public)) if public else ""
        return cls(key, json.dumps(to_json(result)), public_text, json.dumps(traits), fault)

    def named(self, name: str) -> "Graded":
        """With this name for the file that was graded as `UNNAMED`."""
        texts = (self.result_text, self.public_text)
        result_text, public_text = (text.replace(UNNAMED, json.dumps(name)[1:-1]) for text in texts)
        return self._replace(result_text=result_text, public_text=public_text)

    @property
    def result(self) -> Result:
        return from_json(json.loads(self.result_text))

    @property
    def public(self) -> Result | None:
        return from_json(json.loads(self.public_text)) if self.public_text else None

    @property
    def traits(self) -> Traits:
        return Traits(*json.loads(self.traits_text))


Delivery = tuple[PackedSuite, Parcel]
Backend = Callable[[Iterable[Delivery]], Generator[Graded, None, None]]
"""Grades in any order, and takes no more than it is about to need."""


def grade_in(pool: Pool, delivery: Delivery) -> Graded:
    suite, parcel = delivery
    try:
        graded: Graded = pool.call(suite.task, parcel)
    except PoolError as error:
        return Graded(parcel.key, fault=error.args[0])
    return graded


def grade_here(pool: Pool, deliveries: Iterable[Delivery]) -> Generator[Graded, None, None]:
    yield from pool.as_done(partial(grade_in, pool), deliveries)
