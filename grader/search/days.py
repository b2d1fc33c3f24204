"""Draws the day of a case: the days on which programs go wrong come up often."""

import calendar
import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from typing import Any

from grader.script.steps import Step, Today

Below = Callable[[int], int]
"""Draws a whole number from 0 up to this one."""

YEARS_LATER = 7
"""So that two leap years are among them."""


def first_stated(steps: Iterable[Step]) -> date | None:
    """The earliest day among these steps. It has a time if any of them has."""
    moments = sorted(step.moment for step in steps if isinstance(step, Today))
    if any("T" in moment for moment in moments):
        return datetime.fromisoformat(moments[0])
    return date.fromisoformat(moments[0]) if moments else None


def step_for(day: date) -> Today:
    return Today(day.isoformat())


def drawn_day(stated: date, below: Below) -> date:
    """In the stated year or a later one, so that what lay in the past stays there."""
    years = range(stated.year, stated.year + YEARS_LATER + 1)
    year, month = years[below(len(years))], 1 + below(12)
    match below(8):
        case 0:
            year = next(filter(calendar.isleap, years), year)
            day = date(year, 2, 28) + timedelta(below(3))
        case 1:
            day = date(year, 3, 1) - timedelta(below(2))
        case 2:
            day = date(year, 12, 31) if below(2) else date(year, 1, 1) + timedelta(below(3))
        case 3:
            day = date(year, month, calendar.monthrange(year, month)[1]) + timedelta(below(2))
        case _:
            day = date(year, month, 1 + below(28))
    day = max(day, date(stated.year, stated.month, stated.day))
    if not isinstance(stated, datetime):
        return day
    minute = (0, 59, 30, below(60))[below(4)]
    return datetime.combine(day, time(below(24), minute, below(60) if stated.second else 0))


def near_input(day: date, values: object, below: Below) -> date:
    """In its own year: on a day that the input names, such as a birthday, or next to it."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,9}", repr(values))]
    pairs = [pair for neighbours in pairwise(numbers) for pair in (neighbours, neighbours[::-1])]
    named = [(month, number) for month, number in pairs if 0 < month <= 12 and 0 < number <= 31]
    if not named:
        return day
    month, number = named[below(len(named))]
    first: Any = day.replace(month=month, day=1)
    near: date = first + timedelta(number - 1 + (0, 0, 1, -1)[below(4)])
    return near if near.year == day.year else day
