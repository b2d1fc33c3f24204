"""A day as its readers write it, with the month by name."""

from grader.words import Phrase


def day_in_words(moment: str) -> Phrase:
    """Of a day in ISO form, which may have a time."""
    day, _, time = moment.partition("T")
    year, month, number = map(int, day.split("-"))
    words = Phrase("clock.day", day=number, month=Phrase(f"clock.month.{month}"), year=year)
    return Phrase("clock.timed", day=words, time=time) if time else words
