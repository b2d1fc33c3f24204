"""An exercise for Dodona's turtle judge: a model solution that draws, a canvas and some input."""

from pathlib import Path
from typing import Any, NamedTuple

from grader.course.decoding import read_text
from grader.course.dodona import repository
from grader.course.dodona.checks import checks_of
from grader.course.dodona.errors import invalid
from grader.course.model import Check
from grader.script.expectations import Comparison, Exits, Expectation
from grader.script.steps import Run
from grader.script.values.figures import MAX_DRAWN_LENGTH

_INPUT = "input.txt"
_RECORDED = "recorded"
"""A handout sets this option: its recording has the drawing, in place of the model solution."""


class TurtleTask(NamedTuple):
    run: Run
    width: float
    height: float
    is_compared: bool
    """Without a model solution, any drawing will do."""

    def checks(self) -> list[Check]:
        """None where there is a drawing to compare with: that has to be recorded."""
        ends_well = Expectation(self.run, Comparison(exits=Exits.STATUS))
        return [] if self.is_compared else checks_of(1, "", [[ends_well]])

    def for_a_handout(self, settings: dict[str, Any]) -> tuple[dict[str, Any], dict[str, bytes]]:
        """The settings and the files of a copy without the model solution."""
        own = {"handler": repository.TURTLE, "input_file": _INPUT, _RECORDED: self.is_compared}
        files = {f"evaluation/{_INPUT}": self.run.typed.encode()}
        return settings | {"evaluation": settings.get("evaluation", {}) | own}, files


def task_of(folder: Path) -> TurtleTask | None:
    """None for an exercise of another judge. Raises ValueError or TypeError."""
    settings = repository.config(folder)
    if not repository.is_turtle(folder, settings):
        return None
    options = settings.get("evaluation", {})
    typed = folder / "evaluation" / str(options.get("input_file", _INPUT))
    sizes = float(options.get("canvas_width", 400)), float(options.get("canvas_height", 250))
    if not all(1 <= size <= MAX_DRAWN_LENGTH for size in sizes):
        raise invalid("canvas")
    return TurtleTask(
        Run(read_text(typed) if typed.is_file() else ""),
        *sizes,
        bool(repository.turtle_solution(folder, settings) or options.get(_RECORDED)),
    )
