"""How Dodona's formats compare a step, and the building of cases that carry such rules."""

import ast
import builtins
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from grader.course.errors import UserError
from grader.course.model import MAIN, Case, Check, Comparison, Form, Kind
from grader.worker import wire


class UnsupportedError(UserError):
    def __init__(self, feature: str) -> None:
        super().__init__(feature)
        self.feature, self.where = feature, "the exercise"

    def __str__(self) -> str:
        return f"{self.where} uses {self.feature}, which this grader does not support"


class Whitespace(Enum):
    EXACT = auto()
    END = auto()
    """Whitespace at the very end does not count."""
    LINE_ENDS = auto()
    RUNS = auto()
    """A run of whitespace counts as one space."""
    IGNORED = auto()


class TextRule(NamedTuple):
    whitespace: Whitespace = Whitespace.EXACT
    case: bool = True
    line_order: bool = True
    field_order: bool = True
    separator: str | None = None
    by_line: bool = False
    number_gap: float | None = None
    """Numbers anywhere in the text match when they differ by less."""
    one_number: bool = False
    """A text that is one number is compared as a float, after rounding to `digits`."""
    digits: int | None = None


class Oracle(NamedTuple):
    """A teacher's own check. It decides about its channel in place of the usual comparison."""

    channel: str
    """"value", "out", "err", "file" or "raised"."""
    style: str
    """The function of `grader.worker.oracles` that calls it."""
    source: str
    call: str
    arguments: Sequence[object] = ()
    repeats: bool = False
    """The next step holds more answers to the same example."""


class Rule(NamedTuple):
    """A channel whose rule is None does not count."""

    value: Comparison | None = None
    out: TextRule | None = None
    err: TextRule | None = None
    file: TextRule = TextRule()
    prompts: bool = False
    """Whether prompts are part of the output."""
    exception: bool = True
    exit_code: int | None = None
    carries: bool = False
    """What this step prints counts for the next step."""
    imports: bool = False
    """The step only imports the file, for the calls after it."""
    oracles: tuple[Oracle, ...] = ()


class Expectation(NamedTuple):
    step: Sequence[Any]
    rule: Rule = Rule()
    shows: dict[str, object] = {}  # noqa: RUF012
    """As a worker would report it. An exception's class or message may be "", for any."""


def case_of(expectations: Sequence[Expectation]) -> Case:
    script = wire.dumps([list(one.step) for one in expectations])
    expected = wire.dumps([one.shows for one in expectations])
    return Case(script, expected, rules=tuple(one.rule for one in expectations))


def checks_of(tab: int, title: str, scripts: Iterable[Sequence[Expectation]]) -> list[Check]:
    """A tab's scripts as one check for each target, worth a point each."""
    by_target: dict[str, list[Case]] = {}
    for script in scripts:
        by_target.setdefault(_target(script), []).append(case_of(script))
    return [
        Check(
            f"tab{tab}" + (f".{number}" if len(by_target) > 1 else ""),
            Form.EXAMPLES,
            Kind.TRANSCRIPT if target == MAIN else Kind.EXAMPLE,
            target,
            1,
            {"": title} if title else {},
            tuple(cases),
        )
        for number, (target, cases) in enumerate(by_target.items(), 1)
    ]


def _target(script: Sequence[Expectation]) -> str:
    """The first thing of the student's that a script calls, or else the program."""
    own = {"random", "datetime", *vars(builtins)}
    for step, rule, _ in script:
        if step[0] == "run" and (rule.out or rule.oracles or step[1]):
            return MAIN
        try:
            nodes = list(ast.walk(ast.parse(step[1]))) if step[0] in ("eval", "exec") else []
        except (SyntaxError, ValueError):
            continue
        for node in nodes:
            match node:
                case ast.alias(name, alias):
                    own.add(alias or name)
                case ast.FunctionDef(name) | ast.ClassDef(name):
                    own.add(name)
        for node in nodes:
            match node:
                case ast.Call(ast.Attribute(ast.Name("submission"), name)):
                    return name
                case ast.Call(ast.Name(name)) if name not in own:
                    return name
    return MAIN
