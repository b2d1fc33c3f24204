"""The classes and functions that a program finds in `turtle`."""

from collections.abc import Callable
from typing import Any

from grader.worker.libraries.turtle import shapes
from grader.worker.libraries.turtle.painter import Painter
from grader.worker.libraries.turtle.screen import Screen

_TYPES = (shapes.Shape, shapes.Vec2D, shapes.Terminator, shapes.TurtleGraphicsError)
_METHODS = [name for name in dir(Painter) if name[0] != "_"]


class Handle:
    """What a program holds of a turtle. It passes each call on to a painter.

    So a subclass may have its own `left`, `position` or `_angle`, and the rest still works.
    """

    screen: Screen

    def __init__(
        self,
        canvas: object = None,
        shape: str = "classic",
        undobuffersize: int = 1000,
        visible: bool = True,
    ) -> None:
        screen = canvas if isinstance(canvas, Screen) else self.screen
        self._painter = Painter(self, screen, shape, undobuffersize, visible)

    def _as_traced(self) -> dict[str, object]:
        """What a trace shows of it, without running any method of a student's subclass."""
        own = {name: value for name, value in vars(self).items() if name[0] != "_"}
        return (self._painter._pose() if "_painter" in vars(self) else {}) | own


def names_for(screen: Screen) -> dict[str, object]:
    """Classes of their own for each import, so that no run can change those of the next."""

    def as_method(name: str) -> Callable[..., object]:
        def method(self: Handle, *arguments: object, **options: object) -> object:
            return getattr(self._painter, name)(*arguments, **options)

        method.__name__ = method.__qualname__ = name
        return method

    def for_the_unnamed(name: str) -> Callable[..., object]:
        def function(*arguments: object, **options: object) -> object:
            screen._unnamed = screen._unnamed or Turtle()
            return getattr(screen._unnamed, name)(*arguments, **options)

        function.__name__ = function.__qualname__ = name
        return function

    def the_screen(*_: object, **__: object) -> Screen:
        return screen

    methods = {name: as_method(name) for name in _METHODS}
    raw: Any = type("RawTurtle", (Handle,), methods | {"screen": screen, "__module__": "turtle"})

    class Turtle(raw):  # type: ignore[misc]
        __module__, __qualname__ = "turtle", "Turtle"

        def __init__(
            self, shape: str = "classic", undobuffersize: int = 1000, visible: bool = True
        ):
            super().__init__(screen, shape, undobuffersize, visible)

    return {
        **{name: getattr(screen, name) for name in dir(Screen) if name[0] != "_"},
        **{name: for_the_unnamed(name) for name in _METHODS},
        **{kind.__name__: kind for kind in _TYPES},
        **{"Turtle": Turtle, "Pen": Turtle, "RawTurtle": raw, "RawPen": raw},
        **dict.fromkeys(("Screen", "TurtleScreen", "ScrolledCanvas"), the_screen),
        "done": screen.mainloop,
    }
