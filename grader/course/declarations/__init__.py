"""What a `checks.py` declares. Its author does that through `exercise.Exercise`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from grader.course.model import Form, Text

CASES = 300
"""How many are drawn for a check, unless its author says otherwise."""


class Declaration(NamedTuple):
    form: Form
    line: int
    target: str | None
    points: float
    title: Text
    tolerance: float | None = None
    ordered: bool | None = None
    text: str | None = None
    names: tuple[str, ...] = ()
    function: Callable[..., object] | None = None
    strategies: tuple[Any, ...] = ()
    arguments: Any = None
    files: Any = None
    always: tuple[tuple[object, ...], ...] = ()
    cases: int | None = None
    raises: tuple[str, ...] = ()
    keeps_arguments: bool | None = None
    inputs: tuple[Callable[..., object], ...] = ()


class MistakeDeclaration(NamedTuple):
    line: int
    target: str
    hint: Text
    diagnosis: str | None
    example: str | None


class AssumptionDeclaration(NamedTuple):
    line: int
    target: str
    condition: Callable[..., object] | None
    dropped: tuple[str, ...]


class Declarations(NamedTuple):
    """All that one `Exercise` was told."""

    tolerance: float = 1e-9
    ordered: bool = False
    files: tuple[str, ...] = ()
    given: str | None = None
    stub_points: float = 0
    line: int = 1
    free: tuple[str, ...] = ()
    checks: tuple[Declaration, ...] = ()
    hints: tuple[Text, ...] = ()
    mistakes: tuple[MistakeDeclaration, ...] = ()
    assumptions: tuple[AssumptionDeclaration, ...] = ()
