"""Dates and times, as objects or as text. Each is one value, near those of the examples."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from grader.recorder.inputs.space.chance import Chance
from grader.recorder.inputs.space.guesses import Reading, ValueShape

_DATES = [sign.join(parts) for parts in (("%Y", "%m", "%d"), ("%d", "%m", "%Y")) for sign in "-/."]
_DATES += ["%Y-%m", "%m/%Y", "%m-%Y"]
_MONTH_FIRST = ["%m/%d/%Y", "%m-%d-%Y"]
_TIMES = ["%H:%M", "%H:%M:%S", "%Hu%M", "%I:%M %p", "%I:%M%p", "%I:%M:%S %p", "%I:%M:%S%p"]
_YEARS_BEFORE = 3
_EARLIEST_YEAR = 1000


class Moments(ValueShape):
    """`pattern` is that of `strftime`, for texts."""

    def __init__(self, seen: Sequence[Any], reading: Reading, pattern: str = "") -> None:
        self._pattern, self._like = pattern, seen[0]
        unpadded = [text for text in seen if pattern and self.read(text).strftime(pattern) != text]
        self._padding = r"(?<![\d:u])0(?=\d)" if unpadded else "(?!)"
        moments = list(map(self.read, seen))
        years = sorted(moment.year for moment in moments)
        is_one_year = years[0] == years[-1] and years[0] in reading.prose.numbers
        first = years[0] if is_one_year else max(years[0] - _YEARS_BEFORE, _EARLIEST_YEAR)
        self._years = first, max(first, years[-1])
        self._centuries = [1900, 2000, 2100] if 400 in reading.landmarks.numbers else []
        self._has_seconds = any(moment.second for moment in moments) or "%S" in pattern

    @classmethod
    def of_texts(cls, seen: Sequence[str], reading: Reading) -> "Moments | None":
        prose = reading.prose
        dates = _MONTH_FIRST + _DATES if prose.has(r"\bmm.dd.y") else _DATES + _MONTH_FIRST
        dates += ["%m/%y", "%m-%y", "%m/%Y", "%m-%Y"] * prose.has(r"\bmm.(yy|jj)")
        pattern = moment_pattern(seen, dates)
        return cls(seen, reading, pattern) if pattern else None

    def read(self, value: Any) -> datetime:
        if self._pattern:
            return datetime.strptime(value, self._pattern)
        if type(value) is time:
            return datetime.combine(date(2000, 1, 1), value)
        return value if type(value) is datetime else datetime.combine(value, time())

    def fits(self, text: str) -> bool:
        return _is_moment(text, self._pattern)

    def draw(self, chance: Chance) -> Any:
        """The ends of months, of hours and of days come up often, as does an earlier day again."""
        year, month = chance.between(*self._years), chance.pick((3, 1, chance.between(1, 12)))
        year = chance.pick(self._centuries) if self._centuries and chance.one_in(4) else year
        month = month if chance.one_in(3) else chance.between(1, 12)
        days = chance.pick((0, -1, -1, -2)) if chance.one_in(3) else chance.between(0, 27)
        hour = chance.pick((0, 11, 12, 23)) if chance.one_in(3) else chance.below(24)
        minute, second = _sixtieth(chance), _sixtieth(chance) * self._has_seconds
        earlier = [value for value in chance.earlier if type(value) is datetime]
        if earlier and chance.one_in(2):
            like = chance.pick(earlier)
            year = like.year if chance.one_in(3) and self._has_year(like) else year
            month, hour = like.month, like.hour
            if chance.one_in(2):
                days, minute = like.day - 1 + chance.pick((0, 0, 1, -1)), like.minute
        moment = datetime(year, month, 1, hour, minute, second)
        moment = moment + timedelta(days) if self._has_year(moment + timedelta(days)) else moment
        chance.earlier.append(moment)
        return self._written(moment)

    def _has_year(self, moment: datetime) -> bool:
        return self._years[0] <= moment.year <= self._years[1] or moment.year in self._centuries

    def _written(self, moment: datetime) -> Any:
        if self._pattern:
            return re.sub(self._padding, "", moment.strftime(self._pattern))
        forms = {date: moment.date(), time: moment.time(), datetime: moment}
        return forms[type(self._like)]


def moment_pattern(texts: Sequence[str], dates: Sequence[str] = (*_DATES, *_MONTH_FIRST)) -> str:
    """The first that all of them have, or else nothing."""
    patterns = (*dates, *_TIMES, *(f"{day} %H:%M" for day in dates))
    return next(
        (pattern for pattern in patterns if all(_is_moment(text, pattern) for text in texts)), ""
    )


def _is_moment(text: str, pattern: str) -> bool:
    """A score such as 3:1 is no time."""
    try:
        moment = datetime.strptime(text, pattern)
    except ValueError:
        return False
    return "%M" not in pattern or moment.strftime("%M") in text


def _sixtieth(chance: Chance) -> int:
    return chance.pick((0, 59, 30, 5)) if chance.one_in(3) else chance.below(60)
