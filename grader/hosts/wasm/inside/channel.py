"""An interpreter's two ways out. `web/worker/python.ts` holds their other ends."""

from os import _exit as exit_process  # A session replaces `_exit` and `write`.
from os import write

FRAMES, _QUESTIONS = 3, 4


def ask(question: str, subject: object = "") -> int:
    """The answer comes as the count of bytes that were written."""
    try:
        return write(_QUESTIONS, f"{question} {subject}".encode(errors="replace"))
    except OSError:
        exit_process(0)
