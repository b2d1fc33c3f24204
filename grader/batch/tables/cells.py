"""What a cell says: a number with a point or a comma, or a time in English or Dutch."""

import re
import warnings
from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any

from grader.batch.errors import StopError

_PLAIN = re.compile(r"[-+]?(?:\d{1,12}(?:[.,]\d*)?|[.,]\d+)(?:[Ee][-+]?\d\d?)?")
_GROUPED = re.compile(r"([-+]?\d{1,3}([., '’])\d{3}(?:\2\d{3}){0,2})(?:(?!\2)[.,](\d+))?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")

_MAX_LENGTH = 100
_YEARS = range(1991, 2200)
_DUTCH_DAYS = "ma maandag,di dinsdag,wo woensdag,do donderdag,vr vrijdag,za zaterdag,zo zondag"
_DUTCH_MONTHS = "januari,februari,maart mrt maa,,mei,juni,juli,augustus,,oktober okt,,"
# What a text leaves out comes from the default, so two defaults show what that is.
_DEFAULTS = datetime(2001, 1, 1, 0, 0), datetime(2005, 3, 3, 1, 0)


def read_number(cell: str) -> float:
    """Raises StopError for what is no number, and for `1.234`, which may be either of two."""
    text = re.sub(r"^[−–]", "-", " ".join(cell.split()))
    text = re.sub(r"^([-+]) ", r"\1", text)
    if _EITHER.fullmatch(text):
        raise StopError("two-numbers", text=cell)
    if _PLAIN.fullmatch(text):
        return float(text.replace(",", "."))
    if found := _GROUPED.fullmatch(text):
        return float(f"{found[1].replace(found[2], '')}.{found[3] or 0}")
    raise StopError("no-number", text=cell)


def read_time(text: str, not_before: datetime | None = None) -> datetime:
    """Raises StopError unless there is one reading, or only one from `not_before` on."""
    found = readings(text)
    if len(found) > 1 and not_before:
        found = [time for time in found if time.date() >= not_before.date()] or found
    if len(found) > 1:
        raise StopError("two-times", text=text, first=found[0], other=found[1])
    if not found:
        raise StopError("no-time", text=text)
    return found[0]


def only_reading(text: str) -> datetime | None:
    found = readings(text)
    return found[0] if len(found) == 1 else None


def readings(text: str) -> list[datetime]:
    """Day first, then month first if that differs. A bare day stands for its last minute."""
    # `23.59`, `23u59` and `23:59u` become `23:59`.
    text = re.sub(r"(?<=\s)(\d\d?)[.uh](\d\d)(?=\s*(?:[ap]m|uur|u)?$)", r"\1:\2", text, flags=re.I)
    text = re.sub(r"(?<=:\d\d) ?u$", "", " ".join(text.split()))
    # dateutil reads `GMT+2` the POSIX way, as two hours behind.
    text = re.sub(r"\b(?:GMT|UTC)(?=[-+]\d)", "", text)
    if len(text) > _MAX_LENGTH:
        return []
    year_first = re.search(r"\b\d{4}[-/.]\d|\b\d{8}", text)
    orders = (False,) if year_first else (True, False)
    found = (_parsed(text, day_first) for day_first in orders)
    return list(dict.fromkeys(filter(None, found)))


def _parsed(text: str, day_first: bool) -> datetime | None:
    try:
        # dateutil only warns about a time zone that it does not know.
        with warnings.catch_warnings(action="error"):
            time, other = (
                _parse()(text, default=default, dayfirst=day_first) for default in _DEFAULTS
            )
        time.utcoffset()  # It raises for an offset of a day or more.
    except (ValueError, OverflowError, Warning):
        return None
    has_date, has_time = time.date() == other.date(), time.hour == other.hour
    if not has_date or time.year not in _YEARS:
        return None
    return time if has_time else time.replace(hour=23, minute=59)


@cache
def _parse() -> Callable[..., datetime]:
    from dateutil.parser import parser, parserinfo  # Slow to import, and many runs read no date.

    def with_dutch(english: list[Any], dutch: str) -> list[Any]:
        return [
            (*names, *more.split()) for names, more in zip(english, dutch.split(","), strict=True)
        ]

    class Bilingual(parserinfo):
        JUMP = [*parserinfo.JUMP, "om", "uur"]  # noqa: RUF012
        WEEKDAYS = with_dutch(parserinfo.WEEKDAYS, _DUTCH_DAYS)
        MONTHS = with_dutch(parserinfo.MONTHS, _DUTCH_MONTHS)

    return parser(Bilingual()).parse
