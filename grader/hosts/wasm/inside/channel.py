"""An interpreter's two ways out. `web/worker/python.ts` holds their other ends."""

from os import _exit as exit_process  # A session replaces `_exit` and `write`.
from os import write
from typing import NoReturn

_FRAMES, _QUESTIONS = 3, 4


class Channel:
    """Frames, to and from `Outside`."""

    def __init__(self) -> None:
        self._requests = open(_FRAMES, "rb", closefd=False)

    def send(self, frame: bytes) -> None:
        try:
            write(_FRAMES, frame + b"\n")
        except OSError:  # Student code has closed it.
            self.halt()

    def receive(self) -> bytes:
        try:
            return self._requests.readline() or self.halt()
        except (OSError, ValueError):
            self.halt()

    def halt(self) -> NoReturn:
        exit_process(0)


def ask(question: str, subject: object = "") -> int:
    """The answer comes as the count of bytes that were written."""
    try:
        return write(_QUESTIONS, f"{question} {subject}".encode(errors="replace"))
    except OSError:
        exit_process(0)
