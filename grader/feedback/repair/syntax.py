"""Makes a file compile: with a few small edits, or without the parts that are unfinished.

Each text that it gives has as many lines as the one that it got.
"""

import keyword
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

_MOST_EDITS, _FOLLOWED, _KEPT, _MOST_CHARACTERS = 6, 8, 4, 3_000_000
_MOST_PARTS, _LONGEST_LINE = 4, 300
_END = r"(?=\s*(?:#[^'\"]*)?$)"
_KEYWORDS = "|".join(word for word in keyword.kwlist if word.islower())
# The likeliest first. Each is tried at every place in the line where it fits.
_SLIPS = (
    (rf"(?<=\S);?{_END}", ":"),
    (r"\belse\s+if\b|\belseif\b|\belse\b(?=\s*[^\s:])", "elif"),
    (r"\belif\b(?=\s*:)", "else"),
    (r"\belse\b.*:", "else:"),
    (r"(?<![=!<>])=(?!=)", "=="),
    ("===", "=="),
    ("=<", "<="),
    ("=>", ">="),
    (r"=!|<>|=/=", "!="),
    (r"\s*&&\s*", " and "),
    (r"\s*\|\|\s*", " or "),
    (r"!(?!=)", "not "),
    (r"(\w)\s*([+-])\2", r"\1 \2= 1"),
    (rf"\bprint +(.*?){_END}", r"print(\1)"),
    (r"\bdef(?:ine)?\s+(\w+)\s*:", r"def \1():"),
    *((rf"(?<=\S)(?=\s*:?{_END})", sign) for sign in (")", "]", "}", '"', "'", '")', "')", "))")),
    (r"(?<=[\w'\")\]])(?=[\s,)\]}])", ")"),
    (r"(?<=[\w'\")\]])(?=[\s,)\]}])", "]"),
    (r"[()\[\]{},:;.]", ""),
    (r"[\]}]", ")"),
    (r"[)}]", "]"),
    (r"(?<=[\w'\")\]])(?=\s+[\w'\"(\[])", ","),
    (r"(?<=\d)(?=[A-Za-z(])", " * "),
    (r"(?<=[\w)])\s*[:÷]\s*(?=[\w(])", " / "),
    ("'", '"'),
    ('"', "'"),
)
_PASTED = str.maketrans("‘’´“”„\xa0\u202f\u2007−–×", "'''\"\"\"   --*", "\u200b\ufeff")


class _Error(NamedTuple):
    line: int
    column: int
    message: str = ""

    @property
    def is_lexical(self) -> bool:
        """Python reports such an error before any in the lines above it."""
        return bool(
            re.search("unmatched|does not match|unterminated|invalid (c|n|d)", self.message)
        )

    def is_beyond(self, other: "_Error") -> bool:
        if other.is_lexical and not self.is_lexical:
            return True
        is_further = self.line == other.line and self.column >= other.column and self != other
        return self.line > other.line or (is_further and not self.is_lexical)


class Part(NamedTuple):
    """A function, or a statement at the top level."""

    first: int
    last: int
    name: str
    """Empty for what is no function or class."""


def mended(source: str) -> list[str]:
    """The likeliest first. Empty where a few edits are not enough."""
    if not (error := _first_error(source)):
        return [source]
    best, left = [(source, error)], _MOST_CHARACTERS // len(source)
    for _ in range(_MOST_EDITS):
        further: dict[str, _Error] = {}
        done: list[str] = []
        for text, error in best:
            for candidate in filter(text.__ne__, _candidates(text, error.line)):
                if (left := left - 1) < 0:
                    return done[:_KEPT]
                if not (later := _first_error(candidate)):
                    done += [candidate] * (candidate not in done)
                elif later.is_beyond(error):
                    further.setdefault(candidate, later)
        if done:
            return done[:_KEPT]
        best = sorted(further.items(), key=lambda item: -item[1].line)[:_FOLLOWED]
    return []


def broken_parts(source: str) -> list[Part]:
    """Those that have to go for the rest to compile. Empty where that takes too many."""
    parts: list[Part] = []
    while error := _first_error(source):
        lines = source.split("\n")
        # An empty block shows only at what follows it.
        around = (_part_at(lines, at) for at in (error.line, _line_above(lines, error.line)))
        tried = [(part, _first_error(without(source, part))) for part in around]
        part = next((part for part, later in tried if not later or later.line > part.last), None)
        if len(parts) == _MOST_PARTS:
            return []
        parts.append(part or tried[0][0])
        source = without(source, parts[-1])
    return parts


def without(source: str, part: Part) -> str:
    lines = source.split("\n")
    lines[part.first - 1 : part.last] = [""] * (part.last - part.first + 1)
    return "\n".join(lines)


def _first_error(source: str) -> _Error | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            compile(source, "", "exec", dont_inherit=True)
        except SyntaxError as error:
            line = min(error.lineno or 1, source.count("\n") + 1)
            return _Error(line, error.offset or 0, error.msg)
        except (ValueError, RecursionError, MemoryError, OverflowError):
            return _Error(1, 0)
    return None


def _candidates(source: str, line: int) -> Iterator[str]:
    yield from (source.translate(_PASTED), source.expandtabs(4), source.expandtabs(8))
    lines = source.split("\n")
    for at in dict.fromkeys((line, _line_above(lines, line))):
        for other in _other_lines(lines, at) if len(lines[at - 1]) <= _LONGEST_LINE else ():
            yield "\n".join([*lines[: at - 1], other, *lines[at:]])


def _other_lines(lines: list[str], at: int) -> Iterator[str]:
    line = lines[at - 1]
    yield re.sub(rf"(?i)\b(?:{_KEYWORDS})\b", lambda word: word[0].lower(), line, count=1)
    for slip, right in _SLIPS:
        for found in re.finditer(slip, line):
            yield line[: found.start()] + found.expand(right) + line[found.end() :]
    depths = {_depth(other) for other in lines if other.strip()}
    depths.add(_depth(lines[_line_above(lines, at) - 1]) + 4)
    for depth in sorted(depths, key=lambda depth: (abs(depth - _depth(line)), -depth)):
        yield " " * depth + line.lstrip()


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _has_code(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _line_above(lines: list[str], line: int) -> int:
    return next((at for at in range(line - 1, 0, -1) if _has_code(lines[at - 1])), line)


def _part_at(lines: list[str], line: int) -> Part:
    """The innermost function around the line, or else its statement at the top level."""
    first, depth = line, _depth(lines[line - 1]) + 1 if _has_code(lines[line - 1]) else len(lines)
    for first in range(line, 0, -1):
        if _has_code(text := lines[first - 1]) and _depth(text) < depth:
            if not (depth := _depth(text)) or re.match(r"\s*def\b", text):
                break
    after = (at for at in range(line, len(lines)) if _has_code(lines[at]))
    last = next((at for at in after if _depth(lines[at]) <= depth), len(lines))
    name = re.match(r"\s*(?:def|class)\s+(\w+)", lines[first - 1])
    return Part(first, max(_line_above(lines, last + 1), line), name[1] if name else "")
