"""Makes cases of a declaration: Hypothesis draws the inputs, and the reference answers."""

import random
from collections.abc import Callable, Iterable
from typing import Any

from hypothesis.errors import UnsatisfiedAssumption

from grader.course.declarations import Declaration, fault_in
from grader.course.errors import CourseError
from grader.course.model import MAIN, Case, Form
from grader.course.visible import clipped
from grader.judge import drawing, scripts
from grader.judge.annotations import with_strategies
from grader.judge.observation import Observation, Step, read_frame
from grader.judge.proxy import Conversation, Interrupted, ProgramError
from grader.judge.runner import WorkerError
from grader.recorder.reference import Reference
from grader.worker import wire

_SEEDS = 1 << 24
_FEW = 4
_ATTEMPTS_PER_CASE = 8


class Generator:
    """Each method raises CourseError for a mistake in the declaration or the reference."""

    def __init__(self, declaration: Declaration, path: str, reference: Reference) -> None:
        self._path, self._reference = path, reference
        self._procedures = reference.outline.procedures()
        try:
            self._declaration = with_strategies(declaration, reference.outline)
        except ValueError as error:
            problem = f"give {declaration.target} a strategy for each parameter: {error}"
            raise CourseError(path, declaration.line, problem) from error
        self.target = declaration.target

    def record(self, seed: int) -> tuple[Case, ...]:
        """The cases, smallest first."""
        if self._reference.may_draw:
            cases = self._record(seed, seeded=True)
            if any(b'"draws":' in case.expected for case in cases):
                return cases
        return self._record(seed, seeded=False)

    def more(self, known: tuple[Case, ...], seed: int, count: int) -> tuple[Case, ...]:
        """Up to `count` cases that are not among the known ones."""
        seeded = any(b'["seed",' in case.script for case in known[:1])
        found = {case.script: case for case in known}
        self._draw(found, count, seed, seeded)
        return self._answered(list(found.values())[len(known) :])

    def _record(self, seed: int, seeded: bool) -> tuple[Case, ...]:
        declaration = self._declaration
        found: dict[bytes, Case] = {}
        for number, arguments in enumerate(declaration.always):
            self._note(found, drawing.Drawn(arguments, {}, number if seeded else None), None)
        if declaration.strategies or declaration.arguments is not None or not found:
            self._draw(found, declaration.cases, seed, seeded)
        if not found:
            raise self._fault("no case could be drawn")
        return self._answered(found.values())

    def _draw(self, found: dict[bytes, Case], count: int, seed: int, seeded: bool) -> None:
        """In short runs while those bring new cases. A long one then finds the last rare few."""
        wanted, chance = len(found) + count, random.Random(seed)
        while (before := len(found)) < wanted:
            self._run(found, wanted, chance.randrange(_SEEDS), seeded, drawing.SHORT_RUN)
            if len(found) - before < _FEW:
                break
        if len(found) < wanted:
            self._run(found, wanted, chance.randrange(_SEEDS), seeded, count * _ATTEMPTS_PER_CASE)

    def _run(
        self, found: dict[bytes, Case], wanted: int, seed: int, seeded: bool, examples: int
    ) -> None:
        mistakes: list[CourseError] = []

        def collect(drawn: drawing.Drawn) -> None:
            try:
                self._note(found, drawn, seed)
            except CourseError as error:
                # Not for Hypothesis to shrink: a reference that loops would do so on each try.
                mistakes.append(error)
            if mistakes or len(found) >= wanted:
                raise drawing.Enough

        strategy = drawing.inputs(self._declaration, seeded)
        self._as_the_authors(drawing.search, strategy, collect, seed, examples)
        if mistakes:
            raise mistakes[0]

    def _as_the_authors(self, work: Callable[..., None], *arguments: Any) -> None:
        try:
            work(*arguments)
        except (CourseError, WorkerError):
            raise
        except Exception as error:
            raise fault_in(self._path, error, self._declaration.line) from error

    def _note(self, found: dict[bytes, Case], drawn: drawing.Drawn, seed: int | None) -> None:
        declaration = self._declaration
        files: object = drawn.files
        if not isinstance(files, dict) or not all(
            type(one) is str for one in (*files, *files.values())
        ):
            raise self._fault(f"`files` must draw {{name: text}}, not {clipped(repr(files), 60)}")
        given = b""
        if declaration.form is not Form.SCENARIO:
            given = wire.dumps(wire.encode(list(drawn.arguments)))
            if b'{"object":' in given:
                raise self._fault(f"{_shown(drawn)} is no plain data; use `scenario` for objects")
        talk = Conversation(self._reference.runner, self._procedures)
        try:
            steps = drawing.script_for(declaration, drawn, talk)
        except Interrupted:
            self._reference.refuse_ending(talk.steps, talk.observed)
            raise self._reference.fault("exits", talk.steps) from None
        except ProgramError:
            if (seen := talk.observed[-1]).raised and seen.raised.line is None:
                step = scripts.source(talk.steps[-1])
                raise self._fault(
                    f"the reference cannot do {step}: {seen.raised.message}"
                ) from None
            raise self._reference.raised(talk.steps, seen) from None
        except (UnsatisfiedAssumption, WorkerError):
            raise
        except Exception as error:
            at = f" (with the reference, on {_shown(drawn)})"
            raise fault_in(self._path, error, declaration.line, at) from error
        if len(steps) == len(drawn.opening):
            return
        self.target = self.target or _target_of(steps[len(drawn.opening)])
        script = scripts.frame(steps)
        found.setdefault(script, Case(script, b"", given * (declaration.form is Form.LAW), seed))

    def _answered(self, unanswered: Iterable[Case]) -> tuple[Case, ...]:
        cases = smallest_first(unanswered)
        frames = [case.script for case in cases]
        if not frames:
            return ()
        assert self.target
        replies = self._reference.repeatable_answers(frames, self.target)
        for script, reply in zip(frames, replies, strict=True):
            if b'"raised":' in reply or b'"object":' in reply or b'"exit":' in reply:
                self._inspect(script, reply)
        return tuple(
            one._replace(expected=reply) for one, reply in zip(cases, replies, strict=True)
        )

    def _inspect(self, script: bytes, reply: bytes) -> None:
        declaration, steps = self._declaration, wire.loads(script)
        for end, seen in enumerate(read_frame(reply), 1):
            if seen.raised:
                named = not set(declaration.raises).isdisjoint(seen.raised.kinds)
                caught = declaration.function and seen.raised.kinds[0] != "NameError"
                if not caught and not (named and seen.raised.line):
                    raise self._unwanted(steps[:end], seen)
            if seen.exit and steps[end - 1][0] != "run":
                raise self._reference.fault("exits", steps[:end], seen.exit[1])
            if isinstance(seen.value, wire.Opaque) and " object>" in seen.value.text:
                raise self._fault(f"{seen.value} cannot be compared; use `scenario` for objects")

    def _unwanted(self, steps: list[Step], seen: Observation) -> CourseError:
        assert seen.raised
        if seen.raised.line is None and seen.raised.kinds[0] == "TypeError":
            return self._fault(f"the drawn arguments do not fit: {seen.raised.message}")
        if seen.ran_out_of_input:
            typed = steps[-1][1] if steps[-1][0] == "run" else ""
            return self._fault(f"the reference asks for more input than was drawn: {typed!r}")
        advice = "; narrow the strategy, or name the exception in `raises`"
        declared = self._path != self._reference.path
        return self._reference.raised(steps, seen, advice * bool(declared and seen.raised.line))

    def _fault(self, problem: str) -> CourseError:
        return CourseError(self._path, self._declaration.line, problem)


def smallest_first(cases: Iterable[Case]) -> tuple[Case, ...]:
    return tuple(sorted(cases, key=lambda case: (len(case.script), case.script)))


def _shown(drawn: drawing.Drawn) -> str:
    return clipped(", ".join(map(repr, drawn.arguments)), 200)


def _target_of(step: Any) -> str:
    if step[0] == "run":
        return MAIN
    return scripts.source(step).partition("(")[0].split()[-1].partition(".")[0]
