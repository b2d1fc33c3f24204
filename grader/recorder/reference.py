"""The reference in a worker, held to being a usable source of answers."""

from collections.abc import Sequence

from grader.course.errors import CourseError
from grader.course.model import MAIN, SourceFile, Suite
from grader.course.visible import clipped
from grader.judge import scripts
from grader.judge.observation import TIMEOUTS, Observation, Step, read_frame
from grader.judge.outline import Outline
from grader.judge.replay import mode_for
from grader.judge.runner import Runner
from grader.judge.workers import Workers
from grader.worker import wire

NOT_DETERMINISTIC = "is not deterministic: it answers in two ways"
_STOPS = {
    **dict.fromkeys(TIMEOUTS, "does not finish in time"),
    "slow": "is too slow for this many cases",
    "memory": "runs out of memory",
    "output": "prints too much",
    "input": "keeps asking for input",
    "disk": "writes too much",
}


class Reference:
    def __init__(self, workers: Workers, suite: Suite, source: SourceFile) -> None:
        self.path = source.path
        self.runner = Runner(workers, suite, source.text)
        if syntax := self.runner.syntax:
            self.runner.retire()
            raise CourseError(self.path, syntax.line, f"{syntax.kind}: {syntax.message}")
        self.outline = Outline(source.text)
        self.may_draw = self.outline.imports("random") or Outline(suite.given).imports("random")

    def __enter__(self) -> "Reference":
        return self

    def __exit__(self, *_: object) -> None:
        self.runner.retire()

    def answers(self, frames: Sequence[bytes], target: str) -> list[bytes]:
        """A reply for each script. Raises CourseError for one that stops or is refused."""
        replies = list(self.runner.run(frames, mode_for(target)))
        for frame, reply in zip(frames, replies, strict=False):
            if b'"stopped":' in reply or b'"forbidden":' in reply:
                self.refuse_ending(wire.loads(frame), read_frame(reply))
        return replies

    def repeatable_answers(self, frames: Sequence[bytes], target: str) -> list[bytes]:
        """Also asks in reverse, in a new worker: no answer may hang on time or an earlier call."""
        replies = self.answers(frames, target)
        self.runner.retire()
        again = self.answers(frames[::-1], target)[::-1]
        for frame, first, second in zip(frames, replies, again, strict=True):
            if first != second:
                raise self.fault(NOT_DETERMINISTIC, wire.loads(frame), self.line_of(target))
        return replies

    def refuse_ending(self, steps: Sequence[Step], observed: Sequence[Observation]) -> None:
        """Raises CourseError if a step was stopped or did something forbidden."""
        for end, seen in enumerate(observed, 1):
            if seen.forbidden:
                action, subject, line = seen.forbidden
                problem = f"does what no solution may ({action} {subject})".replace(" )", ")")
                raise self.fault(problem, steps[:end], line)
            if seen.stopped:
                problem = _STOPS.get(seen.stopped.reason, "ends its process")
                raise self.fault(problem, steps[:end], seen.stopped.line)

    def refuse_failed_load(self) -> None:
        """Raises CourseError if a top-level statement, such as an import, went wrong."""
        for seen in self.runner.load_problems:
            if seen.raised:
                raise self.raised((), seen)

    def raised(self, steps: Sequence[Step], seen: Observation, advice: str = "") -> CourseError:
        assert seen.raised
        kinds, message, line = seen.raised
        if steps and (line is None or kinds[0] == "NameError"):
            self.refuse_failed_load()
        if kinds[0] == "FileNotFoundError":
            advice = "; a data file must be named in checks.py, as Exercise(files=[...])"
        error = self.fault(f"raises {kinds[0]} ({clipped(message, 120)})", steps, line)
        return CourseError(error.path, error.line, error.problem + advice)

    def fault(self, problem: str, steps: Sequence[Step], line: int | None = None) -> CourseError:
        shown = "; ".join(
            f"the input {step[1]!r}" if step[0] == "run" else scripts.source(step) for step in steps
        )
        on = f" on {clipped(shown, 300)}" if shown else ""
        if line is None and steps:
            line = self.line_of(steps[-1][1] if steps[-1][0] == "call" else MAIN)
        return CourseError(self.path, line, f"the reference {problem}{on}")

    def line_of(self, target: str) -> int:
        if definition := self.outline.definitions.get(target):
            return definition.lineno
        return next((node.lineno for node in self.outline.main_program()), 1)
