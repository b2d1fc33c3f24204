"""Colours and marks. Every mark is also told apart without its colour."""

from typing import NamedTuple

from grader.judge.verdict import Status

_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33"}
_MARKS = {
    Status.PASSED: ("✓", "+", "green"),
    Status.FAILED: ("✗", "x", "red"),
    Status.SKIPPED: ("-", "-", "dim"),
    Status.MISSING: ("-", "-", "dim"),
    Status.ERROR: ("!", "!", "yellow"),
}


class Style(NamedTuple):
    colour: bool = False
    symbols: bool = True
    """Whether the reader can show characters beyond cp1252."""

    def paint(self, text: str, look: str) -> str:
        return f"\x1b[{_CODES[look]}m{text}\x1b[0m" if self.colour else text

    def mark(self, status: Status) -> str:
        symbol, plain, look = _MARKS[status]
        return self.paint(symbol if self.symbols else plain, look)
