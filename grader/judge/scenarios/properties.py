"""Lets an author's property decide about a program."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from grader.course import loading
from grader.course.declarations import Declaration
from grader.course.errors import CourseError
from grader.course.model import LANGUAGES, Check, SourceFile, Suite
from grader.execution.errors import WorkerError
from grader.execution.runner import Runner
from grader.judge.compare import ending_failure
from grader.judge.failure import Failure, Mismatch
from grader.judge.scenarios.conversation import Conversation, Interrupted, ProgramError
from grader.judge.scenarios.dialogue import OutOfTurnError
from grader.judge.scenarios.proxy import converse
from grader.script import wire
from grader.script.case import Case
from grader.script.expectations import Standard
from grader.script.observations import Observation
from grader.script.steps import Run, Seed, Step, Today, Write
from grader.script.values import is_plain, kind_of
from grader.words import Phrase


def declaration_of(suite: Suite, check: Check) -> tuple[SourceFile, Declaration]:
    source = suite.hidden_declarations if check.hidden else suite.declarations
    if source is None or check.declaration is None:
        raise CourseError(suite.exercise, None, Phrase("declared.missing", check=check.name))
    return source, loading.load(source).checks[check.declaration]


class Property:
    """Its methods raise CourseError where the author's function itself breaks down."""

    def __init__(self, suite: Suite, check: Check) -> None:
        self._check = check
        self._source, self.declaration = declaration_of(suite, check)

    def first_failure(
        self, runner: Runner, differing: Iterable[tuple[Case, Failure | None]]
    ) -> Failure | None:
        """Each case comes with how the program's answers differ from the recorded ones."""
        for case, found in differing:
            if failure := self._decide(runner, case, found):
                runner.retire()
                return failure._replace(case=case)
        return None

    def test(
        self,
        runner: Runner,
        opening: Sequence[Step],
        arguments: Sequence[object],
        recorded: Sequence[Observation] = (),
    ) -> Failure | None:
        """Run it on these values. `recorded` is what the reference showed for them."""
        standard = self._check.standard or Standard()
        talk = Conversation(runner, self._check.request, standard)
        assert self.declaration.function
        try:
            converse(talk, self.declaration.function, opening, arguments)
        except (Interrupted, ProgramError):
            nothing = standard.expectation(talk.steps[-1], Observation())
            ending = ending_failure(nothing, talk.observed[-1])
            return Failure(
                ending.mismatch if ending else Mismatch.PROPERTY, talk.steps, (), talk.observed
            )
        except OutOfTurnError as error:
            return Failure(error.mismatch, talk.steps, (), talk.observed)
        except AssertionError as error:
            failure = Failure(Mismatch.PROPERTY, talk.steps, (), talk.observed)
            match error.args:
                case [dict(words)] if words and words.keys() <= set(LANGUAGES):
                    return failure._replace(words={key: str(item) for key, item in words.items()})
            return failure._replace(note=str(error))
        except WorkerError:
            raise
        except Exception as error:
            if type(error).__name__ == "UnsatisfiedAssumption":
                return None
            # The property came through with the reference's answers. If these have another shape
            # it is they that broke it; if not, the property is at fault.
            observed = list(map(_outward_form, talk.steps, talk.observed))
            wanted = list(map(_outward_form, talk.steps, recorded))
            if recorded and observed != wanted[: len(observed)]:
                return Failure(Mismatch.PROPERTY, talk.steps, (), talk.observed)
            raise loading.fault_in(self._source.path, error, self.declaration.line) from error
        return None

    def _decide(self, runner: Runner, case: Case, found: Failure | None) -> Failure | None:
        wrong_type = found if found and found.mismatch is Mismatch.TYPE else None
        # An object in place of a plain answer could claim to equal anything.
        if wrong_type and not is_plain(wrong_type.observed[-1].value):
            if is_plain(wrong_type.expected[-1].value):
                return wrong_type
        opening = list(takewhile(lambda step: isinstance(step, Seed | Today | Write), case.steps))
        failure = self.test(runner, opening, wire.loads(case.given), case.shown)
        if wrong_type and failure and failure.mismatch is Mismatch.PROPERTY:
            if not (failure.note or failure.words):
                return wrong_type  # It says more than that a bare `assert` failed.
        return failure


def _outward_form(step: Step, seen: Observation) -> object:
    return seen.screen if isinstance(step, Run) else _structure(seen.value)


def _structure(value: object) -> object:
    """Its types, lengths and keys, without its content."""
    if isinstance(value, dict):
        return {key: _structure(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return kind_of(value), list(map(_structure, value))
    return kind_of(value), len(value) if isinstance(value, str | set | frozenset) else None
