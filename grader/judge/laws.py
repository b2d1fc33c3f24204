"""Lets an author's law decide about a program."""

from collections.abc import Sequence
from itertools import takewhile

from grader.course import declarations
from grader.course.declarations import Declaration
from grader.course.errors import CourseError
from grader.course.model import Case, Check, SourceFile, Suite
from grader.judge.compare import Failure, Mismatch, compare_step
from grader.judge.observation import Observation, Step, read_frame
from grader.judge.proxy import Conversation, Interrupted, ProgramError
from grader.judge.runner import Runner, WorkerError
from grader.judge.values import kind_of
from grader.worker import wire


def declaration_of(suite: Suite, check: Check) -> tuple[SourceFile, Declaration]:
    source = suite.hidden_declarations if check.hidden else suite.declarations
    if source is None or check.declaration is None:
        raise CourseError(suite.exercise, None, f"nothing declares the check {check.name}")
    return source, declarations.load(source).checks[check.declaration]


class Law:
    def __init__(self, suite: Suite, check: Check) -> None:
        self._check = check
        self._source, self.declaration = declaration_of(suite, check)

    def decide(self, runner: Runner, case: Case, found: Failure | None) -> Failure | None:
        """`found` says how the program's answers differ from the recorded ones."""
        if found and found.mismatch is Mismatch.TYPE:
            # An object in place of a plain answer could claim to equal anything.
            if isinstance(found.observed[-1].value, wire.Opaque):
                return found
        steps = wire.loads(case.script)
        opening = list(takewhile(lambda step: step[0] in ("seed", "write"), steps))
        failure = self.test(runner, opening, wire.loads(case.arguments), read_frame(case.expected))
        if failure and found and failure.mismatch is Mismatch.LAW:
            return found if found.mismatch is Mismatch.TYPE else failure
        return failure

    def test(
        self,
        runner: Runner,
        opening: Sequence[Step],
        arguments: Sequence[object],
        recorded: Sequence[Observation] = (),
    ) -> Failure | None:
        """Raises CourseError where the law itself breaks down."""
        talk = Conversation(runner)
        assert self.declaration.function
        try:
            talk.hold(self.declaration.function, opening, arguments)
        except (Interrupted, ProgramError):
            nothing = [Observation()] * len(talk.steps)
            how = self._check.comparison
            mismatch = compare_step(talk.steps[-1], nothing[-1], talk.observed[-1], how)
            return Failure(mismatch or Mismatch.LAW, talk.steps, (), talk.observed)
        except AssertionError as error:
            return Failure(Mismatch.LAW, talk.steps, (), talk.observed, str(error))
        except WorkerError:
            raise
        except Exception as error:
            if type(error).__name__ == "UnsatisfiedAssumption":
                return None
            # The law came through with the reference's answers. If these have another shape it
            # is they that broke it; if not, the law is at fault.
            shapes = [[_shape(one.value) for one in run] for run in (talk.observed, recorded)]
            if recorded and shapes[0] != shapes[1][: len(shapes[0])]:
                return Failure(Mismatch.LAW, talk.steps, (), talk.observed)
            raise declarations.fault_in(self._source.path, error, self.declaration.line) from error
        return None


def _shape(value: object) -> object:
    if isinstance(value, dict):
        return {key: _shape(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return kind_of(value), list(map(_shape, value))
    return kind_of(value), len(value) if isinstance(value, str | set | frozenset) else None
