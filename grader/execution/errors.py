"""The ways in which a worker is lost."""

from grader.script.observations import StopReason
from grader.words import Phrase, Words


class WorkerError(Exception):
    """The grader's fault or the machine's, and never the student's."""

    def __init__(self, problem: Phrase | str) -> None:
        super().__init__(problem)
        self.problem = problem

    def worded(self, language: str) -> str:
        return Words(language).show(self.problem)


class UnfitHostError(WorkerError):
    """The program may be right, and cannot run here."""

    def __init__(self, need: str, cause: Exception | None = None) -> None:
        is_known = need in ("threads", "integers", "recursion", "ctypes")
        kind = need if is_known else "package" if cause else "module"
        super().__init__(Phrase(f"worker.lacks.{kind}", module=need, problem=cause))


class StoppedError(Exception):
    """The program passed a limit or ended its process, and the worker could not say so itself."""

    def __init__(self, reason: StopReason) -> None:
        super().__init__(reason)
        self.reason = reason
