"""How late an upload came, and what that costs."""

import math
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

from grader.batch.intake.files import Platform, Receipt
from grader.course.sets import ALL_POINTS, LateRule
from grader.report.cohort.model import Lateness

MAX_DAYS_LATE = 10_000
_FARTHEST_ZONES = (timezone(timedelta(hours=-12)), timezone(timedelta(hours=14)))


class Deadline(NamedTuple):
    """One student's, for one exercise."""

    moment: datetime | None = None
    rule: LateRule = LateRule()
    zone: tzinfo | None = None
    extended: bool = False
    days_late: int | None = None
    """The instructor's word on this student, which overrules the download."""
    untimed_days: int | None = None
    """The instructor's word on all work that lacks a time."""

    def extended_to(self, moment: datetime | None) -> "Deadline":
        """An extension never brings a deadline forward, and makes none where there is none."""
        if not moment or self.is_after(moment):
            return self
        return self._replace(moment=moment if self.moment else None, extended=True)

    def is_after(self, moment: datetime) -> bool:
        return bool(self.moment) and self.delay(moment) < timedelta()

    def lateness(self, receipt: Receipt) -> Lateness | None:
        """None for work that is in time."""
        if self.days_late is not None:
            return self._charged(timedelta(self.days_late))
        if self.moment and receipt.time:
            # All of the minute 23:59 is in time for 23:59.
            second = receipt.time.second if self.moment.second else 0
            return self._charged(self.delay(receipt.time.replace(second=second, microsecond=0)))
        if self.untimed_days and self.lacks_time(receipt):
            return self._charged(timedelta(self.untimed_days))
        return Lateness(None) if receipt.marked_late and not self.extended else None

    def cost(self, receipt: Receipt) -> float:
        """In percent."""
        late = self.lateness(receipt)
        return late.percent if late else 0

    def lacks_time(self, receipt: Receipt) -> bool:
        """Whether the late rule may cost this work points, and nothing says when it came."""
        is_free = not self.rule.percent_per_day and self.rule.max_days is None
        if receipt.time or self.extended or self.days_late is not None or is_free:
            return False
        if receipt.owner.platform is Platform.CANVAS:
            return receipt.marked_late and (bool(self.moment) or self.rule != LateRule())
        return bool(self.moment) and not self.is_after(datetime.now(UTC).astimezone())

    def lacks_zone(self, receipt: Receipt) -> bool:
        """Whether the cost hangs on the deadline's time zone, which nothing names."""
        if not (self.moment and receipt.time and receipt.time.tzinfo):
            return False
        west, east = (self._replace(zone=zone).cost(receipt) for zone in _FARTHEST_ZONES)
        return not (self.zone or self.moment.tzinfo) and west != east

    def delay(self, time: datetime) -> timedelta:
        """Where only one of the two has a zone and the course names none, both clocks agree."""
        assert self.moment
        if time.tzinfo and self.moment.tzinfo and not self.zone:
            return time - self.moment
        return self._on_the_clock(time) - self._on_the_clock(self.moment)

    def _charged(self, delay: timedelta) -> Lateness | None:
        if delay <= timedelta(minutes=self.rule.grace_minutes):
            return None
        days = math.ceil(delay / timedelta(days=1))
        if self.rule.max_days is not None and days > self.rule.max_days:
            return Lateness(delay, ALL_POINTS)
        return Lateness(delay, min(ALL_POINTS, days * self.rule.percent_per_day))

    def _on_the_clock(self, moment: datetime) -> datetime:
        if moment.tzinfo and self.zone:
            moment = moment.astimezone(self.zone)
        return moment.replace(tzinfo=None)
