"""Asks a teacher's own check, in a worker: many of them read or run the student's code."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from grader import worker
from grader.course.dodona.rules import Oracle, UnsupportedError
from grader.course.errors import UserError
from grader.course.model import Suite
from grader.judge import scripts
from grader.judge.observation import Step, read_frame
from grader.judge.runner import Mode, Runner
from grader.judge.workers import Workers


class Opinion(NamedTuple):
    accepted: bool
    words: str = ""
    expected: str = ""


class BrokenCheckError(UserError):
    """The check raised, or was stopped."""


class Oracles:
    """The worker's folder is laid out as Dodona's container is."""

    def __init__(self, suite: Suite, source: str, workers: Workers) -> None:
        files = (
            ("judge/run", b""),
            ("submission/source", source.encode("utf-8", "replace")),
            ("workdir/submission.py", source.encode("utf-8", "replace")),
            *((f"resources/{name}", content) for name, content in suite.resources),
            *((f"workdir/{name}", content) for name, content in suite.files),
        )
        self._suite = suite._replace(filename="<custom check>", files=files, given="")
        self._workers = workers
        self._runner: Runner | None = None

    def close(self) -> None:
        if self._runner:
            self._runner.retire()

    def ask(
        self,
        oracle: Oracle,
        expected: object,
        actual: object,
        more: object,
        files: Mapping[str, str],
    ) -> Opinion:
        """Raises BrokenCheckError, or UnsupportedError."""
        if self._runner is None:
            harness = Path(worker.__file__).with_name("oracles.py").read_text(encoding="utf-8")
            self._runner = Runner(self._workers, self._suite, harness)
        arguments = [oracle.source, oracle.call, list(oracle.arguments), expected, actual, more]
        steps: list[Step] = [
            *(["write", f"workdir/{name}", text] for name, text in files.items()),
            ["call", oracle.style, arguments],
        ]
        seen = read_frame(self._runner.run_one(scripts.frame(steps), Mode.LOAD), len(steps))[-1]
        match seen.value:
            case [bool(accepted), str(words), str(shown)] if not seen.forbidden:
                return Opinion(accepted, words, shown)
        if seen.forbidden:
            action = f"{seen.forbidden.action} {seen.forbidden.subject}".strip()
            raise UnsupportedError(f"a custom check that leaves its confinement ({action})")
        if seen.raised and seen.raised.kinds[0] == "NotImplementedError":
            raise UnsupportedError(seen.raised.message)
        ending = (
            f"{seen.raised.kinds[0]}: {seen.raised.message}" if seen.raised else "it was stopped"
        )
        raise BrokenCheckError(f"the custom check {oracle.call:.60} broke down: {ending}")
