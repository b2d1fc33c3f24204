"""How late a file came, and what that costs."""

import math
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo

from grader.batch.intake.files import File
from grader.course.sets import ALL_POINTS, LateRule
from grader.report.cohort.model import Lateness


@dataclass(frozen=True, slots=True)
class Deadline:
    moment: datetime | None = None
    rule: LateRule = LateRule()  # noqa: RUF009
    timezone: tzinfo | None = None
    extended: bool = False

    def extended_to(self, moment: datetime | None) -> "Deadline":
        """An extension never brings a deadline forward, and makes none where there is none."""
        if not moment or self.is_after(moment):
            return self
        return replace(self, moment=moment if self.moment else None, extended=True)

    def is_after(self, moment: datetime) -> bool:
        return bool(self.moment) and self._delay(moment) < timedelta()

    def lateness(self, file: File) -> Lateness | None:
        """None for work that is in time, or has no time."""
        if not (self.moment and file.time):
            # A platform's mark is about its own due date, and says nothing of how long ago it was.
            return Lateness(None) if file.marked_late and not self.extended else None
        # All of the minute 23:59 is in time for 23:59.
        second = file.time.second if self.moment.second else 0
        delay = self._delay(file.time.replace(second=second, microsecond=0))
        if delay <= timedelta(minutes=self.rule.grace_minutes):
            return None
        days = math.ceil(delay / timedelta(days=1))
        if self.rule.max_days is not None and days > self.rule.max_days:
            return Lateness(delay, ALL_POINTS)
        return Lateness(delay, min(ALL_POINTS, days * self.rule.percent_per_day))

    def _delay(self, time: datetime) -> timedelta:
        """Where only one of the two has a zone and the course names none, both clocks agree."""
        assert self.moment
        if time.tzinfo and self.moment.tzinfo and not self.timezone:
            return time - self.moment
        return self._on_the_clock(time) - self._on_the_clock(self.moment)

    def assumes_zone(self, file: File) -> bool:
        """Whether only one of the two times has a zone, and the course names none."""
        if not (self.moment and file.time) or self.timezone:
            return False
        return bool(file.time.tzinfo) != bool(self.moment.tzinfo)

    def _on_the_clock(self, moment: datetime) -> datetime:
        if moment.tzinfo and self.timezone:
            moment = moment.astimezone(self.timezone)
        return moment.replace(tzinfo=None)
