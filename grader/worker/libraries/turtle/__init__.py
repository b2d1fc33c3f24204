"""The `turtle` that programs import. It needs no Tk and no screen, and notes what is drawn.

This folder is the only one of the grader that a worker may read, so that only a program that
draws has to load it. It can import nothing from outside but what every worker has loaded.
"""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from grader.script.observations import Place
from grader.worker.libraries.turtle.canvas import Canvas
from grader.worker.libraries.turtle.names import names_for
from grader.worker.libraries.turtle.screen import Screen


class Turtles:
    """All that a worker has of `turtle`. The arguments are those of a `Canvas`."""

    def __init__(self, place: Callable[[], Place | None], overflow: Callable[[], NoReturn]) -> None:
        self._canvas = Canvas(place, overflow)
        self._screen = Screen(self._canvas)
        self._loaded: dict[str, Any] | None = None
        """The screen as it was when the program's functions had been loaded."""
        self._has_run = False

    def restart(self) -> None:
        """As in a new Python."""
        sys.modules.pop("turtle", None)
        self._screen, self._loaded = Screen(self._canvas), None

    def fill(self, module: ModuleType) -> None:
        names = names_for(self._screen)
        vars(module).update(names, __all__=list(names), _screen=self._screen, _Screen=Screen)

    def note_set_up(self) -> None:
        """Before each statement that is loaded: until a turtle draws, it is only being set up."""
        for turtle in self._screen._turtles:
            if not turtle._items:
                turtle._at_rest = turtle._pen, turtle._shape

    def forget(self) -> None:
        """For the next script: an empty canvas, and each turtle at home as it was set up.

        What the main program chose for it stays, but counts as if it had not been chosen.
        """
        screen, self._has_run = self._screen, False
        if self._loaded is None:
            self.note_set_up()
            self._loaded = dict(vars(screen), _background=screen._background._replace(is_set=False))
        vars(screen).update(self._loaded, _turtles=list(self._loaded["_turtles"]))
        for turtle in screen._turtles:
            turtle.reset()
            pen, turtle._shape = turtle._at_rest
            line, fill = (ink._replace(is_set=False) for ink in (pen.pencolor, pen.fillcolor))
            turtle._pen = pen._replace(pencolor=line, fillcolor=fill, sets_size=False)
            turtle._sets_shape = False
        self._canvas.clear()

    def finish(self) -> None:
        """The program has reached its end, where its window would wait for events."""
        self._has_run = True
        self._screen._run_events()

    def drawing(self) -> list[object]:
        """As a `Drawing` is encoded. Nothing for a program that has not imported `turtle`."""
        marks, ground = self._canvas.marks(), self._screen._background
        pose = [] if marks or self._has_run else self._pose()
        fields = [marks, ground.colour, int(ground.is_set), self._screen._events(), pose]
        return [{"drawing": fields}] if marks or "turtle" in sys.modules else []

    def _pose(self) -> list[float]:
        """A function that draws nothing may be there to move a turtle."""
        poses = ((*turtle.position(), turtle.heading()) for turtle in self._screen._turtles)
        return [round(float(part), 1) for part in next(filter(any, poses), ())]
