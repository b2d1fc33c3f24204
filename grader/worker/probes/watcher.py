"""What a probe is, and the two that need not follow the program as it runs."""

import time
from collections.abc import Sequence

from grader.script.values.objects import described
from grader.worker.program import Program


class Watcher:
    """It lasts for a request, and is started and stopped around each step."""

    def __init__(self, program: Program, subjects: Sequence[str]) -> None:
        self._program, self._subjects = program, subjects

    def start(self) -> None:
        pass

    def stop(self, value: object) -> object:
        """What it found, as JSON data, or None. `value` is the step's answer."""
        raise NotImplementedError


class Seconds(Watcher):
    """The CPU time of the step, without what importing libraries took."""

    _began = 0.0

    def start(self) -> None:
        self._began = self._now()

    def stop(self, value: object) -> object:
        return self._now() - self._began

    def _now(self) -> float:
        return time.process_time() - self._program.import_seconds


class PromptText(Watcher):
    """The answer as Python's prompt shows it."""

    def stop(self, value: object) -> object:
        return None if value is None else described(value).text
