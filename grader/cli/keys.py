"""Reads an answer of one key from a terminal."""

import os
import sys


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def read_key(prompt: str, allowed: str) -> str:
    """One of these lower-case letters, or "" for Enter or the end of input."""
    print(prompt, end="", flush=True)
    while (key := _pressed().lower()) not in allowed:
        if key == "\x03":  # Windows passes Ctrl-C on as a key.
            raise KeyboardInterrupt
        if key in "\r\n\x04":
            key = ""
            break
    print(key)
    return key


def _pressed() -> str:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.getwch()
    else:
        import termios
        import tty

        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal)  # It drops what was typed before the question stood there.
            return os.read(terminal, 1).decode("latin-1")
        finally:
            termios.tcsetattr(terminal, termios.TCSANOW, before)
