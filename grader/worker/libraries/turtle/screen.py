"""The window, which is never shown. Dialogs, keys and clicks take their input as typed lines."""

import contextlib
import heapq
import re
import sys
from collections.abc import Callable
from typing import Any

from grader.worker.libraries.turtle.canvas import Canvas, Ink
from grader.worker.libraries.turtle.colours import colour_of
from grader.worker.libraries.turtle.shapes import Shape, TurtleGraphicsError, standard_shapes

_MONITOR = (1280, 1024)
_WORLD_SIZE, _MOST_OBLONG = 600, 3
_MAX_TIMERS = 1000
_CLICK = re.compile(r"click +(-?\d+(?:\.\d+)?),? +(-?\d+(?:\.\d+)?)")

_Handler = Callable[..., object]


class _TkCanvas:
    """In place of Tk's own canvas: whatever is asked of it does nothing."""

    def __getattr__(self, name: str) -> "_TkCanvas":
        return self

    def __call__(self, *_: object, **__: object) -> "_TkCanvas":
        return self


class Screen:
    """Its public methods are those that `turtle` documents. The rest is for this package."""

    def __init__(self, canvas: Canvas) -> None:
        self.cv = self._root = _TkCanvas()
        self._canvas, self._shapes, self._mode = canvas, standard_shapes(), "standard"
        self._window, self._size, self._picture = (640, 768), (400, 300), "nopic"
        self._is_listening = False
        self._timers: list[tuple[float, int, _Handler]] = []
        self._now, self._timers_set = 0.0, 0
        canvas.scale = (1, 1)
        self.clear()

    def clear(self) -> None:
        self._canvas.clear()
        self._background = Ink("#ffffff", given="white")
        self._colormode: float = 1.0
        self._delay, self._tracer = 10, 1
        self._turtles: list[Any] = []
        """Their painters."""
        self._unnamed: Any = None
        """The turtle that the module's functions move."""
        self._on_press: dict[str | None, _Handler | None] = {}
        self._on_release: dict[str | None, _Handler | None] = {}
        self._on_click: list[_Handler] = []

    def reset(self) -> None:
        for turtle in self._turtles:
            turtle.handle.reset()

    clearscreen, resetscreen = clear, reset

    def bgcolor(self, *args: Any) -> Any:
        if not args:
            return self._background.given
        ink = self._ink(args)
        self._background = ink._replace(colour=ink.colour or "#ffffff")
        return None

    def colormode(self, cmode: float | None = None) -> float | None:
        if cmode in (1, 255):
            self._colormode = 255 if cmode == 255 else 1.0
        return self._colormode if cmode is None else None

    def mode(self, mode: str | None = None) -> str | None:
        if mode is None:
            return self._mode
        if mode.lower() not in ("standard", "logo", "world"):
            raise TurtleGraphicsError(f"No turtle-graphics-mode {mode}")
        self._mode = mode.lower()
        self._canvas.scale = self._canvas.scale if self._mode == "world" else (1, 1)
        self.reset()
        return None

    def setworldcoordinates(self, llx: float, lly: float, urx: float, ury: float) -> None:
        """The size of the window does not count, so it has no part in the scale."""
        if self._mode != "world":
            self.mode("world")
        width, height = urx - llx, ury - lly
        across, up = _WORLD_SIZE / width, _WORLD_SIZE / height
        if 1 / _MOST_OBLONG <= abs(width / height) <= _MOST_OBLONG:
            both = min(abs(across), abs(up))
            across, up = both if width > 0 else -both, both if height > 0 else -both
        self._canvas.scale = across, up

    def setup(
        self, width: Any = 0.5, height: Any = 0.75, startx: Any = None, starty: Any = None
    ) -> None:
        across, up = (
            int(size * whole if isinstance(size, float) and size <= 1 else size)
            for size, whole in zip((width, height), _MONITOR, strict=True)
        )
        self._window = across, up

    def screensize(self, canvwidth: Any = None, canvheight: Any = None, bg: Any = None) -> Any:
        if canvwidth is canvheight is bg is None:
            return self._size
        self._size = canvwidth or self._size[0], canvheight or self._size[1]
        return self.bgcolor(bg) if bg else None

    def window_width(self) -> int:
        return self._window[0]

    def window_height(self) -> int:
        return self._window[1]

    def bgpic(self, picname: str | None = None) -> str | None:
        self._picture = picname or self._picture
        return None if picname else self._picture

    def delay(self, delay: int | None = None) -> int | None:
        self._delay = self._delay if delay is None else int(delay)
        return self._delay if delay is None else None

    def tracer(self, n: int | None = None, delay: int | None = None) -> int | None:
        if n is None:
            return self._tracer
        self._tracer = int(n)
        self.delay(delay)
        return None

    def no_animation(self) -> contextlib.nullcontext[None]:
        return contextlib.nullcontext()

    def update(self) -> None:
        """Nothing waits to be shown, and no window has to be kept open."""

    mainloop = exitonclick = bye = update

    def title(self, titlestring: object) -> None:
        pass

    def save(self, filename: object, *, overwrite: bool = False) -> None:
        pass

    def getcanvas(self) -> _TkCanvas:
        return self.cv

    def turtles(self) -> list[Any]:
        return [turtle.handle for turtle in self._turtles]

    def getshapes(self) -> list[str]:
        return sorted(self._shapes)

    def register_shape(self, name: str, shape: Any = None) -> None:
        if not isinstance(shape, Shape):
            shape = Shape("polygon", shape) if isinstance(shape, tuple | list) else Shape("image")
        self._shapes[name] = shape

    addshape = register_shape

    def textinput(self, title: object, prompt: object) -> str:
        return input(f"{str(prompt).rstrip()} ")

    def numinput(
        self,
        title: object,
        prompt: object,
        default: Any = None,
        minval: Any = None,
        maxval: Any = None,
    ) -> float:
        """Like the dialog, it asks until it gets a number in range."""
        while True:
            with contextlib.suppress(ValueError):
                number = float(self.textinput(title, prompt) or str(default))
                if (minval is None or number >= minval) and (maxval is None or number <= maxval):
                    return number

    def listen(self, xdummy: object = None, ydummy: object = None) -> None:
        self._is_listening = True

    def onkeypress(self, fun: _Handler | None, key: str | None = None) -> None:
        self._on_press[key] = fun

    def onkey(self, fun: _Handler | None, key: str) -> None:
        self._on_release[key] = fun

    onkeyrelease = onkey

    def onclick(self, fun: _Handler | None, btn: int = 1, add: object = None) -> None:
        if btn == 1:
            self._on_click = [*(self._on_click if add else ()), fun] if fun else []

    onscreenclick = onclick

    def ontimer(self, fun: _Handler, t: float = 0) -> None:
        self._timers_set += 1
        heapq.heappush(self._timers, (self._now + t, self._timers_set, fun))

    def _as_traced(self) -> dict[str, object]:
        return {}

    def _events(self) -> list[str]:
        """The keys that it answers to, and "click"."""
        bound = (*self._on_press.items(), *self._on_release.items()) if self._is_listening else ()
        keys = sorted({str(key or "space") for key, handler in bound if handler})
        return keys + ["click"] * bool(self._on_click)

    def _run_events(self) -> None:
        """Each line of the input that is left is a key, or a click. Timers run before each."""
        left = _MAX_TIMERS
        while True:
            while self._timers and left:
                left -= 1
                self._now, _, handler = heapq.heappop(self._timers)
                if handler is not None:
                    handler()
            if not (self._events() and (line := sys.stdin.readline())):
                return
            self._take(line.strip())

    def _take(self, event: str) -> None:
        if click := _CLICK.fullmatch(event):
            for clicked in self._on_click:
                clicked(float(click[1]), float(click[2]))
        elif self._is_listening:
            pressed = self._on_press.get(event) or self._on_press.get(None)
            for handler in filter(None, (pressed, self._on_release.get(event))):
                handler()

    def _ink(self, args: Any) -> Ink:
        """Of a name, or of three numbers, alone or in a tuple."""
        given = args[0] if len(args) == 1 else args
        if isinstance(given, str):
            if (colour := colour_of(given)) is None:
                raise TurtleGraphicsError(f"bad color string: {given}")
        else:
            try:
                red, green, blue = given
            except (TypeError, ValueError):
                raise TurtleGraphicsError(f"bad color arguments: {given}") from None
            parts = [
                part if self._colormode == 255 else round(255.0 * part)
                for part in (red, green, blue)
            ]
            if not all(0 <= part <= 255 for part in parts):
                raise TurtleGraphicsError(f"bad color sequence: {given}")
            if not all(hasattr(part, "__index__") for part in parts):
                raise TypeError("a color takes whole numbers from 0 to 255, not float")
            given = colour = "#" + "".join(f"{part:02x}" for part in parts)
        if given.startswith("#"):
            given = tuple(part * self._colormode / 255 for part in bytes.fromhex(colour[1:]))
        return Ink(colour, True, given)
