"""Reads single keys from a terminal, without Enter."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator

if sys.platform == "win32":
    import msvcrt
else:
    import select
    import termios
    import tty


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def read_key(prompt: str, allowed: str) -> str:
    """One of these lower-case letters, or "" for Enter or the end of input."""
    with keyboard(waits=True) as pressed:
        print(prompt, end="", flush=True)
        while (key := pressed().lower()) not in allowed:
            if key == "\x03":  # Windows passes Ctrl-C on as a key.
                raise KeyboardInterrupt
            if key in "\r\n\x04":
                key = ""
                break
    print(key)
    return key


@contextlib.contextmanager
def keyboard(waits: bool) -> Iterator[Callable[[], str]]:
    """Gives a function for the next key, or "" for none. What was typed before is dropped."""
    if not can_ask():
        yield lambda: ""
    elif sys.platform == "win32":
        yield lambda: msvcrt.getwch() if waits or msvcrt.kbhit() else ""
    else:
        terminal = sys.stdin.fileno()

        def pressed() -> str:
            ready, _, _ = select.select([terminal], [], [], None if waits else 0)
            # An arrow sends several characters at once, and the last is a letter.
            return os.read(terminal, 64).decode("latin-1")[:1] if ready else ""

        usual = termios.tcgetattr(terminal)
        tty.setcbreak(terminal)
        try:
            yield pressed
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, usual)
