"""The terminal, or the pipe that stands in for it."""

import io
import os
import sys

from grader.course.visible import visible
from grader.report.style import Style

if sys.platform == "win32":
    import ctypes


def prepare_streams() -> None:
    """No character can make printing fail, whatever the encoding."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def style() -> Style:
    on_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    colour = on_terminal and not os.environ.get("NO_COLOR") and _understands_escapes()
    return Style(colour, symbols=(sys.stdout.encoding or "").lower().startswith("utf"))


def complain(problem: str) -> None:
    """On one line, in which nothing can act on the terminal."""
    print(f"grader: {visible(problem, keep='')}", file=sys.stderr)


def _understands_escapes() -> bool:
    if sys.platform != "win32":
        return True
    else:
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        standard_output, virtual_terminal = -11, 4
        console = kernel.GetStdHandle(standard_output)
        return bool(
            kernel.GetConsoleMode(console, ctypes.byref(mode))
            and kernel.SetConsoleMode(console, mode.value | virtual_terminal)
        )
