"""Notes what a program draws with matplotlib or turtle. Nothing is ever rendered or shown."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from grader.script.observations import StopReason
from grader.script.values.figures import SAVED, of_figure
from grader.worker.libraries.arrivals import Arrivals
from grader.worker.needs import Stop
from grader.worker.program import Program

if TYPE_CHECKING:
    from grader.worker.libraries.turtle import Turtles


def _nothing(*_: object, **__: object) -> None:
    pass


class Figures:
    def __init__(self, arrivals: Arrivals, program: Program, stop: Stop) -> None:
        self.is_on = True
        """If not, matplotlib works as it does without a screen, which is what tests expect."""
        self.open: dict[Any, object] = {}
        """Each figure of this script, with what it held when that was last reported."""
        self._cleared: list[object] = []
        self._shown: Any = None
        self.turtles: Turtles | None = None
        """From when a program first imports `turtle`."""
        self._program, self._stop = program, stop
        arrivals.stand_in("turtle", self._fill_turtle)
        arrivals.expect("matplotlib", lambda module: vars(module).update(use=_nothing))
        arrivals.expect("matplotlib.figure", self._watch_figures)
        arrivals.expect("matplotlib.pyplot", self._watch_pyplot)

    def take(self, encode: Callable[[object], object]) -> list[object]:
        """Those that were drawn or changed since the last call, in that order; and the canvas."""
        found, self._cleared = list(map(encode, self._cleared)), []
        for figure, reported in self.open.items():
            if (content := _content(figure)) and (encoded := encode(content)) != reported:
                self.open[figure] = encoded
                found.append(encoded)
        return found + self.turtles.drawing() if self.turtles and self.is_on else found

    def forget(self) -> None:
        if self.turtles:
            self.turtles.forget()
        self.open, self._cleared, self._shown = {}, [], None
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")

    def show(self) -> None:
        """As when the student has closed its windows: what follows is a new figure."""
        if self.is_on and "matplotlib.pyplot" in sys.modules:
            self._shown = _windows().get_active() or self._shown
            _windows().figs.clear()

    def reopen(self) -> None:
        """For a step that asks pyplot about the figure, which the program may have shown."""
        if self._shown and not _windows().figs:
            _windows().set_active(self._shown)

    def _fill_turtle(self, module: Any) -> None:
        self.turtles = self.turtles or _turtle_package().Turtles(
            lambda: self._program.row or self._program.place_above(sys._getframe()),
            lambda: self._stop(StopReason.DRAWING),
        )
        self.turtles.fill(module)

    def _watch_figures(self, module: Any) -> None:
        if not self.is_on:
            return
        kind = module.Figure
        clear, save = kind.clear, kind.savefig

        def note_and_clear(figure: Any, *arguments: Any, **options: Any) -> None:
            """A new figure is cleared too."""
            if self.open.get(figure, True) is None and (content := _content(figure)):
                self._cleared.append(content)
            clear(figure, *arguments, **options)
            self.open[figure] = None

        def save_in_name(figure: Any, fname: Any, **options: Any) -> None:
            if not isinstance(fname, str | os.PathLike):
                return save(figure, fname, **options)  # type: ignore[no-any-return]
            has_format = os.path.splitext(fname)[1] or options.get("format")
            with open(fname if has_format else f"{fname}.png", "w") as file:
                file.write(SAVED if _content(figure) else "")
            return None

        kind.clear, kind.savefig = note_and_clear, save_in_name
        kind.show = kind.tight_layout = _nothing
        sys.modules["matplotlib.backend_bases"].FigureCanvasBase.draw_idle = _nothing

    def _watch_pyplot(self, module: Any) -> None:
        def show(*_: object, block: bool | None = None) -> None:
            if block is not False and not module.isinteractive():
                self.show()

        vars(module).update(show=show, pause=_nothing, waitforbuttonpress=_nothing)


def _turtle_package() -> Any:
    """By its path, since a worker may not look in the folders above it."""
    from importlib.util import module_from_spec, spec_from_file_location  # Few programs draw.

    path = os.path.join(os.path.dirname(__file__), "turtle", "__init__.py")
    spec = spec_from_file_location(f"{__package__}.turtle", path)
    assert spec and spec.loader
    package = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def _content(figure: Any) -> object | None:
    described = of_figure(figure)
    return described if "axes" in described.attributes else None


def _windows() -> Any:
    return sys.modules["matplotlib._pylab_helpers"].Gcf
