"""Which columns of a roster take grades, and which of them these grades belong in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.batch.exercises import Exercises
from grader.batch.names import key_of
from grader.batch.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from grader.batch.roster import BLACKBOARD_COLUMN, CANVAS_COLUMN, POINTS_POSSIBLE, Roster
from grader.course.errors import UserError

_GRADE = ("grade", "cijfer", "beoordeling", "score", "punten", "points")
_MAXIMUM = ("maximumgrade", "maximumcijfer", "maximalebeoordeling", "maximumbeoordeling")
_CANVAS_OWN = (
    "student",
    "id",
    "sisuserid",
    "sisloginid",
    "integrationid",
    "rootaccount",
    "section",
)
_CANVAS_TOTAL = re.compile(r"(current|final|override) (score|points|grade|status)|^notes$", re.I)
_BRIGHTSPACE_COLUMN = re.compile(r"(.+?) (?:Points Grade|Puntencijfer)\s*(?:<(.*)>)?", re.I)
_TOTALS = ("total", "weightedtotal", "totaal", "gewogentotaal")
_NUMBER = r"\d+(?:[.,]\d+)*"


@dataclass(frozen=True)
class Column:
    position: int | None
    """None for a column that is to be added."""
    title: str
    maximum: float | None = None
    exercise: str | None = None
    """None for the total of all exercises."""


def choose(
    roster: Roster, exercises: Exercises, graded: Sequence[str], named: str | None
) -> list[Column]:
    """The one that is named, else one for each exercise, else the only one."""
    columns = list(_columns(roster))
    titles = ", ".join(column.title for column in columns)
    if named is not None:
        header = roster.table.header
        known = {column.position: column for column in columns}
        found = [one for one in columns if key_of(one.title) == key_of(named)]
        exact = [known.get(n, Column(n, cell)) for n, cell in enumerate(header) if cell == named]
        if len(found := exact or found) == 1:
            return found
        if columns:
            raise UserError(f"{roster.path} has no single column {named!r}; it has: {titles}")
    own = [[one for one in columns if exercises.meant_by(one.title) == {name}] for name in graded]
    if all(len(found) == 1 for found in own):
        return [
            Column(found.position, found.title, found.maximum, name)
            for name, (found,) in zip(graded, own, strict=True)
        ]
    # The only column will not do if it is named after another exercise.
    if len(columns) == 1 and exercises.mentioned_in(columns[0].title) <= set(graded):
        return columns
    if columns:
        raise UserError(f"say with --column which column of {roster.path} to fill in: {titles}")
    if roster.platform in (MOODLE, BLACKBOARD):
        raise UserError(f"{roster.path} has no column for grades; name it with --column")
    title = named or (graded[0] if len(graded) == 1 else "Total")
    return [Column(None, f"{title} Points Grade" if roster.platform == BRIGHTSPACE else title)]


def _columns(roster: Roster) -> Iterator[Column]:
    header, rows = roster.table.header, roster.table.rows
    keys = [key_of(cell) for cell in header]
    others = (row for number, row in enumerate(rows) if number not in roster.people)
    stating = (row for row in others if any(key_of(cell) in POINTS_POSSIBLE for cell in row))
    possible = next(stating, [""] * len(header))
    numbered = any(map(CANVAS_COLUMN.fullmatch, header))
    for position, (cell, key) in enumerate(zip(header, keys, strict=True)):
        if roster.platform == CANVAS:
            found = CANVAS_COLUMN.fullmatch(cell)
            if found or not (numbered or key in _CANVAS_OWN or _CANVAS_TOTAL.search(cell)):
                yield Column(position, found[1] if found else cell, _number(possible[position]))
        elif roster.platform == BRIGHTSPACE:
            if found := _BRIGHTSPACE_COLUMN.fullmatch(cell):
                most = re.search(rf"Max\w*:\s*({_NUMBER})", found[2] or "", re.IGNORECASE)
                yield Column(position, found[1], _number(most[1] if most else ""))
        elif roster.platform == BLACKBOARD:
            if (found := BLACKBOARD_COLUMN.fullmatch(cell)) and key_of(found[1]) not in _TOTALS:
                yield Column(position, found[1], _number(found[2] or ""))
        elif key in _GRADE:
            maxima = [row[n] for row in rows for n, one in enumerate(keys) if one in _MAXIMUM]
            yield Column(position, cell, next(filter(None, map(_number, maxima)), None))


def _number(text: str) -> float | None:
    """The first number in the text. Its last point or comma is the decimal mark."""
    if not (found := re.search(rf"({_NUMBER})([Ee][-+]?\d\d?\b)?", text)):
        return None
    *whole, last = re.split(r"[.,]", found[1][:30])
    return float((f"{''.join(whole)}.{last}" if whole else last) + (found[2] or "")) or None
