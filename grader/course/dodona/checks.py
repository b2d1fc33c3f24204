"""Makes checks of the scripts that a Dodona test file spells out."""

import builtins
from collections.abc import Iterable, Sequence

from grader.course.model import MAIN, Check, Form, Kind
from grader.script.case import Case
from grader.script.effects import effects_of, is_of_the_program
from grader.script.expectations import Exits, Expectation
from grader.script.requests import Request, Start
from grader.script.steps import Run


def checks_of(tab: int, title: str, scripts: Iterable[Sequence[Expectation]]) -> list[Check]:
    """A tab's scripts as one check for each target, worth a point each."""
    by_target: dict[str, list[Sequence[Expectation]]] = {}
    for script in scripts:
        by_target.setdefault(_target(script), []).append(script)
    return [
        Check(
            f"tab{tab}" + (f".{number}" if len(by_target) > 1 else ""),
            Form.EXAMPLES,
            Kind.TRANSCRIPT if target == MAIN else Kind.EXAMPLE,
            target,
            1,
            {"": title} if title else {},
            tuple(Case.spelled_out(_with_endings(script)) for script in cases),
            _request(cases[0]),
        )
        for number, (target, cases) in enumerate(by_target.items(), 1)
    ]


def _request(script: Sequence[Expectation]) -> Request:
    """A test file writes an object as its `repr`, so there are no views."""
    runs_itself = any(isinstance(step, Run) for step, *_ in script)
    return Request(Start.NOTHING if runs_itself else Start.DEFINITIONS, views=None)


def _with_endings(script: Sequence[Expectation]) -> list[Expectation]:
    """A program ends, and may exit, unless later steps need what it defined."""
    finished = []
    for at, (step, how, shows) in enumerate(script):
        if isinstance(step, Run):
            ends = not how.imports and all(isinstance(later, Run) for later, *_ in script[at + 1 :])
            step = step._replace(ends=ends)
            how = how._replace(exits=Exits.FREE) if ends and how.exits is Exits.AS_SHOWN else how
        finished.append(Expectation(step, how, shows))
    return finished


def _target(script: Sequence[Expectation]) -> str:
    """The first thing of the student's that a script calls, or else the program."""
    own = {"random", "datetime", *vars(builtins)}
    for step, how, _ in script:
        if isinstance(step, Run) and (how.out or how.oracles or step.typed):
            return MAIN
        effects = effects_of(step)
        own |= effects.imports
        for callee in effects.calls:
            if is_of_the_program(callee) or (callee.owner is None and callee.name not in own):
                return callee.name
    return MAIN
