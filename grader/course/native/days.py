"""The day that a fence states, as in `console today=2026-09-01`."""

import re
from datetime import datetime
from pathlib import Path

from grader.course.errors import CourseError
from grader.course.native.markdown import Fence
from grader.words import Phrase, say
from grader.words.days import day_in_words

_STATED = (
    r"""(?i)\btoday ?= ?["']?(\d{4})-(\d\d?)-(\d\d?)"""
    r"(?:[T ](\d\d?):(\d\d)(?::(\d\d))?)?(?![\w:+-])"
)
_MEANT = r"(?i)\btoday\b|\b(vandaag|date|datum|day|dag|now) ?="
_OPENING = r"(?m)^([ \t>]*)(?:```|~~~).*"


def day_of(fence: Fence, path: Path | str) -> str | None:
    """As a `Today` step takes it. Raises CourseError for one that cannot be read."""
    words = " ".join(fence.words)
    if not (moment := _moment_in(words)) and re.search(_MEANT, words):
        raise CourseError(path, fence.line - 1, Phrase("clock.misspelled", fence=fence.language))
    return moment


def with_days(markdown: str, language: str) -> str:
    """With a line above each such fence, since no reader sees the words after its name."""

    def announced(opening: re.Match[str]) -> str:
        if not (moment := _moment_in(opening[0])):
            return opening[0]
        words, margin = say(language, "clock.shown", moment=day_in_words(moment)), opening[1]
        return f"{margin}\n{margin}{words}\n{opening[0]}"

    return re.sub(_OPENING, announced, markdown)


def _moment_in(words: str) -> str | None:
    if not (found := re.search(_STATED, words)):
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in found.groups())
    try:
        moment = datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
    precision = "seconds" if second else "minutes"
    return moment.isoformat(timespec=precision) if found[4] else moment.date().isoformat()
