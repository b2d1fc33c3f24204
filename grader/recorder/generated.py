"""Makes cases of a declaration: Hypothesis draws the inputs, and the reference answers."""

import random
from collections.abc import Iterable
from itertools import takewhile

from hypothesis.errors import UnsatisfiedAssumption

from grader.course.declarations import Declaration
from grader.course.errors import CourseError
from grader.course.loading import fault_in
from grader.course.model import MAIN, Check, Form
from grader.course.visible import clipped
from grader.execution.errors import WorkerError
from grader.judge.scenarios.conversation import Conversation, Interrupted, ProgramError
from grader.recorder.reference import Reference
from grader.script import wire
from grader.script.case import Case
from grader.script.effects import effects_of
from grader.script.expectations import Standard
from grader.script.observations import Observation
from grader.script.steps import Run, Seed, Step, source_of
from grader.script.values import is_plain, kind_of, parts_of
from grader.script.values.stand_ins import Array, Table
from grader.search import drawing
from grader.search.annotations import with_strategies
from grader.words import Phrase

_SEEDS = 1 << 24
_FUNCTIONS = ("function", "builtin_function_or_method", "method_descriptor", "type")
_FEW_NEW_CASES = 4
_ATTEMPTS_PER_CASE = 8
_DAYS_FOR_A_CASE = 20


class Generator:
    """Each method raises CourseError for a mistake in the declaration or the reference."""

    def __init__(
        self, declaration: Declaration, path: str, reference: Reference, standard: Standard
    ) -> None:
        self._path, self._reference, self._standard = path, reference, standard
        self._procedures = reference.outline.procedures()
        self._declaration = declaration
        try:
            self._declaration = with_strategies(declaration, reference.outline)
        except ValueError as error:
            target, problem = declaration.target, error.args[0]
            raise self._fault("declared.strategies", target=target, problem=problem) from error
        self.target = declaration.target
        self.request = reference.request(declaration.target or MAIN, declaration.form)
        self._day = reference.day_for(self.target)

    def record(self, seed: int) -> tuple[Case, ...]:
        """The cases, smallest first."""
        if self._reference.may_draw:
            cases = self._record(seed, seeded=True)
            if any(seen.draws for case in cases for seen in case.shown):
                return cases
        return self._record(seed, seeded=False)

    def more(self, check: Check, seed: int, count: int) -> tuple[Case, ...]:
        """Up to `count` cases that this check has not."""
        known, self.request = check.cases, check.request
        seeded = any(isinstance(step, Seed) for case in known[:1] for step in case.steps)
        found = {case.script: case for case in known}
        self._draw(found, count, seed, seeded)
        return self._answered(list(found.values())[len(known) :])

    def _record(self, seed: int, seeded: bool) -> tuple[Case, ...]:
        declaration = self._declaration
        found: dict[bytes, Case] = {}
        for number, arguments in enumerate(declaration.always):
            drawn = drawing.Drawn(arguments, {}, number if seeded else None)
            for seed_of_day in range(_DAYS_FOR_A_CASE if self._day else 1):
                self._note(found, drawn.dated(self._day, seed_of_day) if self._day else drawn, None)
        if declaration.strategies or declaration.arguments is not None or not found:
            self._draw(found, self._reference.cases_for(declaration), seed, seeded)
        if not found:
            raise self._fault("declared.no-case")
        return self._answered(found.values())

    def _draw(self, found: dict[bytes, Case], count: int, seed: int, seeded: bool) -> None:
        """In short runs while those bring new cases. A long one then finds the last rare few."""
        wanted, chance = len(found) + count, random.Random(seed)
        while (before := len(found)) < wanted:
            self._run(found, wanted, chance.randrange(_SEEDS), seeded, drawing.SHORT_RUN)
            if len(found) - before < _FEW_NEW_CASES:
                break
        if len(found) < wanted:
            self._run(found, wanted, chance.randrange(_SEEDS), seeded, count * _ATTEMPTS_PER_CASE)

    def _run(
        self, found: dict[bytes, Case], wanted: int, seed: int, seeded: bool, examples: int
    ) -> None:
        """One run of Hypothesis, which adds to `found` until that has `wanted` cases."""
        problems: list[CourseError | WorkerError] = []

        def collect(drawn: drawing.Drawn) -> None:
            try:
                self._note(found, drawn, seed)
            except (CourseError, WorkerError) as error:
                # Not for Hypothesis to shrink: a reference that loops would do so on each try.
                problems.append(error)
            if problems or len(found) >= wanted:
                raise drawing.Enough

        strategy = drawing.inputs(self._declaration, seeded, self._day)
        try:
            drawing.search(strategy, collect, seed, examples)
        except Exception as error:
            raise fault_in(self._path, error, self._declaration.line) from error
        if problems:
            raise problems[0]

    def _note(self, found: dict[bytes, Case], drawn: drawing.Drawn, seed: int | None) -> None:
        given = self._given(drawn)
        steps = self._steps(drawn)
        if len(steps) > len(drawn.opening):
            self.target = self.target or _target_of(steps[len(drawn.opening) :], self._reference)
            script = wire.write_script(steps)
            found.setdefault(script, Case(script, b"", self._standard, given, seed))

    def _given(self, drawn: drawing.Drawn) -> bytes:
        """What a property keeps of its values. A scenario's never cross the border as they are."""
        files: object = drawn.files
        if not (isinstance(files, dict) and {*map(type, (*files, *files.values()))} <= {str}):
            raise self._fault("declared.files", value=clipped(repr(files), 60))
        if self._declaration.form is Form.SCENARIO:
            return b""
        given = wire.write_value(list(drawn.arguments))
        values = wire.loads(given)
        if not self._declaration.function:
            holds_function = any(kind_of(part) in _FUNCTIONS for part in parts_of(values))
            if holds_function or any(map(callable, drawn.arguments)):
                return b""
            # An array or a table is made anew for the program, if it is an argument by itself.
            values = [value for value in values if not isinstance(value, Array | Table)]
        if not all(map(is_plain, parts_of(values))):
            raise self._fault("declared.not-plain", values=_shown(drawn))
        return given if self._declaration.form is Form.PROPERTY else b""

    def _steps(self, drawn: drawing.Drawn) -> list[Step]:
        reference = self._reference
        talk = Conversation(reference.runner, self.request, self._standard, self._procedures)
        try:
            return drawing.script_for(self._declaration, drawn, talk)
        except Interrupted:
            reference.refuse_ending(talk.steps, talk.observed)
            raise reference.fault(Phrase("reference.exits"), talk.steps) from None
        except ProgramError:
            if (seen := talk.observed[-1]).raised and not seen.raised.place:
                step, message = source_of(talk.steps[-1]), seen.raised.message
                raise self._fault("declared.cannot", step=step, message=message) from None
            raise reference.raised(talk.steps, seen) from None
        except (UnsatisfiedAssumption, WorkerError):
            raise
        except Exception as error:
            at = Phrase("declared.with-reference", values=_shown(drawn))
            raise fault_in(self._path, error, self._declaration.line, at) from error

    def _answered(self, unanswered: Iterable[Case]) -> tuple[Case, ...]:
        cases = smallest_first(unanswered)
        if not cases:
            return ()
        replies = self._reference.repeatable_answers([case.script for case in cases], self.request)
        pairs = zip(cases, replies, strict=True)
        answered = tuple(case._replace(answers=reply) for case, reply in pairs)
        for case in answered:
            self._require_wanted_endings(case)
        return answered

    def _require_wanted_endings(self, case: Case) -> None:
        """The reference may raise only what the author names, or what their function catches."""
        declaration = self._declaration
        for end, seen in enumerate(case.shown, 1):
            if seen.raised:
                named = not set(declaration.raises).isdisjoint(seen.raised.kinds)
                caught = declaration.function and seen.raised.kind != "NameError"
                if not caught and not (named and seen.raised.place):
                    raise self._unwanted(case.steps[:end], seen)
            if seen.exit and not isinstance(case.steps[end - 1], Run):
                problem = Phrase("reference.exits")
                raise self._reference.fault(problem, case.steps[:end], seen.exit.place)

    def _unwanted(self, steps: list[Step], seen: Observation) -> CourseError:
        assert seen.raised
        if not seen.raised.place and seen.raised.kind == "TypeError":
            return self._fault("declared.arguments", message=seen.raised.message)
        if seen.ran_out_of_input:
            typed = steps[-1].typed if isinstance(steps[-1], Run) else ""
            return self._fault("declared.more-input", typed=repr(typed))
        advice = Phrase("reference.advice.strategy")
        return self._reference.raised(steps, seen, advice if seen.raised.place else "")

    def _fault(self, key: str, **values: object) -> CourseError:
        return CourseError(self._path, self._declaration.line, Phrase(key, **values))


def smallest_first(cases: Iterable[Case]) -> tuple[Case, ...]:
    return tuple(sorted(cases, key=lambda case: (len(case.script), case.script)))


def _shown(drawn: drawing.Drawn) -> str:
    return clipped(", ".join(map(repr, drawn.arguments)), 200)


def _target_of(steps: list[Step], reference: Reference) -> str:
    """The first thing of the program's that a conversation names."""
    outline, paths = reference.outline, []
    for effects in map(effects_of, takewhile(lambda step: not isinstance(step, Run), steps)):
        paths += [".".join(filter(None, (callee.owner, callee.name))) for callee in effects.calls]
        paths += effects.in_order
    parts = [path.split(".") for path in paths]
    starts = (".".join(path[:end]) for path in parts for end in range(1, len(path) + 1))
    known = outline.names()
    found = next((name for name in map(outline.name_of, starts) if name in known), None)
    return found or next((path[0] for path in parts), MAIN)
