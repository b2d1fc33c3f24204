"""What is sent to a judge, here or on a cluster, and what comes back."""

import hashlib
import json
import pickle
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass

from grader.course.model import SourceFile, Suite
from grader.feedback.result import Result, to_json
from grader.judge.verdict import Status
from grader.version import VERSION


@dataclass(frozen=True)
class Terms:
    """All that decides a result, apart from the file."""

    suite: Suite
    language: str
    protected: tuple[str, ...]
    must_confine: bool


@dataclass(frozen=True)
class Brief:
    """Terms that are packed once for a whole class."""

    fingerprint: bytes
    packed: bytes

    @classmethod
    def of(cls, terms: Terms) -> "Brief":
        suite = terms.suite._replace(
            declarations=_anywhere(terms.suite.declarations),
            hidden_declarations=_anywhere(terms.suite.hidden_declarations),
        )
        # Not the pickle: its bytes depend on which equal strings happen to be one object.
        deciding = ascii((VERSION, suite, terms.language, terms.must_confine))
        return cls(hashlib.sha256(deciding.encode()).digest(), pickle.dumps(terms))

    def key_for(self, name: str, digest: bytes) -> bytes:
        """Under which the result for a file with this name and digest is stored."""
        return hashlib.sha256(self.fingerprint + digest + name.encode()).digest()


@dataclass(frozen=True, slots=True)
class Job:
    key: bytes
    brief: Brief
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Answer:
    key: bytes
    result: str = ""
    """As JSON. Empty if the judge was lost."""
    fault: str = ""
    """Set for each `error`, which the next run tries again."""


Backend = Callable[[Iterable[Job]], Generator[Answer, None, None]]
"""Grades jobs in any order, and takes no more of them than it is about to need."""


def answer_for(key: bytes, result: Result) -> Answer:
    fault = (result.message or "error") if result.status is Status.ERROR else ""
    return Answer(key, json.dumps(to_json(result)), fault)


def _anywhere(source: SourceFile | None) -> SourceFile | None:
    """Moving the course changes no result."""
    return source and source._replace(path="")
