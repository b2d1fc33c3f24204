"""Rewrites a reference so that it computes a little differently, as a right program might.

An answer that changes under this hangs on something that no statement specifies. Each family puts
calls of a hook into the syntax tree, and one disturbance at a time answers its own.
"""

import ast
from collections.abc import Callable
from typing import Any

from grader.worker.probes.disturbances.base import HOOK, Disturber
from grader.worker.probes.disturbances.noise import AllNoise, NoFloats, Noise, NoiseInExamples
from grader.worker.probes.disturbances.surroundings import Clock, MarkedWords, SetOrder

__all__ = ["DISTURBERS", "HOOK", "Switch"]

DISTURBERS: dict[str, type[Disturber]] = {
    "noise": Noise,
    "noise in examples": NoiseInExamples,
    "all noise": AllNoise,
    "no floats": NoFloats,
    "clock": Clock,
    "set order": SetOrder,
    "wording": MarkedWords,
}


class Switch:
    """Lets one worker take each disturbance in turn, since importing a library anew is slow."""

    def __init__(self, kind: str, variant: int) -> None:
        # Noise comes last: it hides the names of the functions that it wraps.
        self._families = {kind.family: kind() for kind in (SetOrder, MarkedWords, Noise)}
        self._chosen = Disturber()
        self._choose(kind, variant)

    def visit(self, tree: ast.Module) -> ast.Module:
        for disturber in self._families.values():
            tree = disturber.visit(tree)
        return tree

    def hook(self, family: str | None, *arguments: Any) -> Any:
        """Without a family, the arguments name the next disturbance."""
        return self._hooks[family](*arguments)

    def _choose(self, kind: str, variant: int) -> int:
        """Gives the number of moves of the last one."""
        last, self._chosen = self._chosen, DISTURBERS[kind](variant)
        self._hooks: dict[str | None, Callable[..., Any]] = {
            **{family: disturber.undisturbed for family, disturber in self._families.items()},
            self._chosen.family: self._chosen.hook,
            None: self._choose,
        }
        return last.moves
