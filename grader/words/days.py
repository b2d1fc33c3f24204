"""A day as its readers write it, with the weekday and the month by name."""

from datetime import date

from grader.words import Phrase


def day_in_words(moment: str) -> Phrase:
    """Of a day in ISO form, which may have a time."""
    day, _, time = moment.partition("T")
    year, month, number = map(int, day.split("-"))
    weekday = Phrase(f"clock.weekday.{date(year, month, number).isoweekday()}")
    words = Phrase(
        "clock.day", weekday=weekday, day=number, month=Phrase(f"clock.month.{month}"), year=year
    )
    return Phrase("clock.timed", day=words, time=time) if time else words
