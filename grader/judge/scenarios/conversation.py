"""One run of an author's scenario or property: steps that are taken one by one, and noted."""

import ast
import builtins
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from grader.execution.runner import Runner
from grader.judge.outline import Outline
from grader.script.effects import effects_of
from grader.script.expectations import Standard
from grader.script.observations import Observation, Raised
from grader.script.requests import Request, Start
from grader.script.steps import Evaluate, Execute, Run, Step, Type, source_of
from grader.script.values import Described, Unknown, View, is_plain, kind_of, parts_of
from grader.words import Phrase


class Interrupted(BaseException):
    """The program hung, exited or was stopped: nothing that an author's function should catch."""


class ProgramError(Exception):
    """Base of the exceptions that stand for one raised in the worker."""

    kinds: tuple[str, ...] = ()
    """The names of its class there, and of that one's bases."""


class Held(NamedTuple):
    """An object that stays in the worker, under a name."""

    name: str
    value: object
    """As far as it crossed the border when it was made."""
    at: int
    """The position of the step that gave it."""
    is_answer: bool
    """False for one that a class was asked to make, or that has a name already."""


class Conversation:
    """`procedures` names the functions and methods whose value does not count."""

    def __init__(
        self,
        runner: Runner,
        request: Request,
        standard: Standard,
        procedures: Collection[str] = (),
    ) -> None:
        self.steps: list[Step] = []
        self.observed: list[Observation] = []
        self.standard, self.procedures = standard, procedures
        self._runner, self._request = runner, request
        self.is_waiting = False
        """Whether the program stands at a question of a dialogue."""
        self.left_waiting = False
        """Whether it did when the author's function returned."""
        self._start = request.start
        self._kept: list[Held] = []
        self._listed: set[int] = set()
        """The positions of the steps whose answer the author took `list(...)` of."""
        self._held: set[int] = set()
        """And of those whose plain answer is kept in a variable, for the objects in it."""

    @property
    def variables(self) -> list[str]:
        return [kept.name for kept in self._kept]

    def is_variable(self, name: str) -> bool:
        """Whether the program, or the code that it is given, assigns to this name."""
        job = self._runner.job
        return any(name in _assigned(source) for source in (*job.sources.values(), job.given))

    def view_of(self, value: object) -> View | None:
        return next(
            (view for view in self._request.views or () if view.kind == kind_of(value)), None
        )

    def take(self, step: Step) -> Observation:
        """Add a step to the script, and run it. Raises what the program raised."""
        self.note(step)
        return self.settle(self.aside(step))

    def note(self, step: Step) -> None:
        """Add a step to the script. `settle` says what it shows."""
        self.hang_up()
        self.steps.append(step)
        self.observed.append(Observation())

    def settle(self, seen: Observation) -> Observation:
        """Raises what the program raised."""
        step, self.observed[-1] = self.steps[-1], seen
        if seen.stopped or seen.forbidden or (seen.exit and not isinstance(step, Run)):
            raise Interrupted
        if seen.raised:
            raise _local_exception(seen.raised)
        return seen

    def aside(self, step: Step) -> Observation:
        """Take a step that is no part of the script."""
        if not isinstance(step, Type):
            self.hang_up()
        (seen,) = self._runner.observe([step], self._request)
        self._request = self._request._replace(start=self._start if seen.stopped else Start.RESUME)
        return seen

    def hang_up(self) -> None:
        """End the input of a program that waits for it."""
        if self.is_waiting:
            self.is_waiting = False
            self.aside(Type(None))

    def note_listed(self, value: object) -> None:
        """Where an author takes `list(...)` of an answer, any iterable will do for that."""
        if isinstance(value, list | tuple | range):
            self._listed |= {at for at, seen in enumerate(self.observed) if seen.value is value}

    def answer(self, step: Step) -> object | Held:
        """Take a step. An answer that is no plain data stays in the worker, under a new name."""
        value = self.take(step).value
        if is_plain(value):
            return value
        kind = kind_of(value)
        stem = kind.lower() if kind.isidentifier() else "object"
        name = next(f"{stem}{n}" for n in count(1) if f"{stem}{n}" not in self.variables)
        self.aside(Execute(f"{name} = _"))
        callee = next((callee.name for callee in effects_of(step).calls), None)
        if callee == "iter" or (isinstance(value, Described) and self._acts(name)):
            value = Unknown(kind, repr(value))  # Only what it does counts, not what it is made of.
        is_answer = callee != kind and not self._has_another_name(name)
        self._kept.append(kept := Held(name, value, len(self.steps) - 1, is_answer))
        self.steps[-1] = Execute(f"{name} = {source_of(step)}")
        self.observed[-1] = self.observed[-1]._replace(value=None)
        return kept

    def holder_of_last(self) -> Callable[[], str]:
        """For a plain answer with objects in it. The function gives its name, once one is used."""
        at, value = len(self.steps) - 1, self.observed[-1].value
        name = f"items{at + 1}"
        self.aside(Execute(f"{name} = _"))

        @cache
        def hold() -> str:
            source = source_of(self.steps[at])
            if self._is_specified(value):
                self.steps[at] = Evaluate(source, name)
            else:
                self.steps[at] = Execute(f"{name} = {source}")
                self.take(Evaluate(f"len({name})"))
            self._held.add(at)
            return name

        return hold

    def scenario_script(self) -> list[Step]:
        """The steps, such that each object is compared as far as the statement specifies it.

        An answer is compared as it is given. Where the statement does not show its class, that is
        left to the steps that use it, if there are any. An object that was made or changed, and
        not looked at since, is compared at the end.
        """
        if self.left_waiting:
            raise TypeError(Phrase("declared.dialogue"))
        steps = list(self.steps)
        for at in self._listed - self._held:
            steps[at] = Evaluate(f"list({source_of(steps[at])})")
        effects = list(map(effects_of, steps))
        for name, value, at, is_answer in self._kept:
            uses = [on for on, effect in enumerate(effects) if on > at and name in effect.reads]
            specified = self._is_specified(value)
            compared = is_answer and (specified or not uses)
            if compared:
                steps[at] = Evaluate(source_of(self.steps[at]).removeprefix(f"{name} = "), name)
            last = steps[uses[-1]] if uses else steps[at]
            gives_answer = any(kept.is_answer and kept.at in uses[-1:] for kept in self._kept)
            if specified and isinstance(last, Execute) and not gives_answer:
                steps.append(Evaluate(name))
        return steps

    def _has_another_name(self, name: str) -> bool:
        others = ", ".join(self.variables)
        return bool(others and self.aside(Evaluate(f"id({name}) in map(id, [{others}])")).value)

    def _acts(self, name: str) -> bool:
        """Whether it is an iterator or a function."""
        is_function = f"callable({name}) and not isinstance({name}, type)"
        return self.aside(Evaluate(f"hasattr({name}, '__next__') or {is_function}")).value is True

    def _is_specified(self, value: object) -> bool:
        views = (self.view_of(part) for part in parts_of(value))
        has_unknown = any(isinstance(part, Unknown) for part in parts_of(value))
        return not has_unknown and all(view.stated for view in views if view)


@lru_cache(8)
def _assigned(source: str) -> set[str]:
    nodes = ast.walk(Outline(source).tree)
    return {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}


def _local_exception(raised: Raised) -> Exception:
    """An exception of the same name, which `except ValueError` catches if it was one."""
    fields = {"kinds": raised.kinds}
    bases = [getattr(builtins, kind, None) for kind in raised.kinds]
    for base in bases:
        if isinstance(base, type) and issubclass(base, Exception) and base is not Exception:
            try:
                return type(raised.kind, (ProgramError, base), fields)(raised.message)  # type: ignore[no-any-return]
            except (TypeError, ValueError):
                continue
    named: type[Exception] = type(raised.kind, (ProgramError,), fields)
    return named(raised.message)
