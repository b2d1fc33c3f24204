"""Reads a column's title that lists several exercises, as in `Opdracht 1 en 2` or `Oef 1-3`."""

import re

from grader.batch.intake.exercises import Exercises

_BETWEEN = re.compile(r"[,&+]|\b(?:en|and)\b")
_RANGE = re.compile(
    r"(?<!\d)(\d\d?)(?:[-–]| *(?:t/m|t\.?e\.?m\.?|tot en met|tot|to|through) *)(\d\d?)\b"
)
_PLURAL = re.compile(
    r"\b(?:oefeningen|opgaven|opdrachten|vragen|taken|(?:exercise|question|task)s)"
)
_NUMBER = re.compile(r" *(\d{1,4})(?!\d| *(?:%|punt|point|pt))")


def listed_in(title: str, exercises: Exercises) -> list[set[str]]:
    """What each item of the list means, which may be nothing. Empty for a title that is no list."""
    if exercises.called(title):
        return []
    text = _RANGE.sub(_spelled_out, _PLURAL.sub("exercise", title.casefold()))
    items: list[set[str]] = []
    for part in _BETWEEN.split(text):
        if items and (number := _NUMBER.match(part)):
            items.append(exercises.numbered(number[1]))
        elif found := exercises.meant_by(part):
            items.append(found)
    return items if any(item != items[0] for item in items) else []


def _spelled_out(ends: re.Match[str]) -> str:
    return ", ".join(map(str, range(int(ends[1]), int(ends[2]) + 1))) or ends[0]
