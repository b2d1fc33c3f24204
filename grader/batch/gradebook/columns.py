"""Which columns of a roster these grades belong in, and what a full score becomes there."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.batch.errors import StopError
from grader.batch.gradebook import headers
from grader.batch.gradebook.roster import Roster
from grader.batch.intake.files import Platform
from grader.batch.intake.scope import Scope
from grader.batch.notices import Notices, Topic
from grader.batch.tables.cells import read_number
from grader.batch.tables.table import trimmed
from grader.report.folding import key_of

_NUMBER = r"\d+(?:[.,]\d+)*"
_WITH_MAXIMUM = re.compile(
    rf"(.+?)\s*[(\[]?\s*(?:/|\bop\b|\bout of|\bmax\.?)\s*({_NUMBER})\s*[)\]]?"
)
_PHP_SPACES = " \t\r\n\0\v"

Scale = tuple[tuple[float, str], ...]
"""The lowest percentage for each label, from low to high."""


class Wishes(NamedTuple):
    """What the instructor has settled on the command line."""

    column: str | None = None
    out_of: float | None = None
    scale: str | None = None


class Column(NamedTuple):
    position: int | None
    """None for a column that is to be added."""
    title: str
    stated: tuple[str, ...] = ()
    """The cells that say what its maximum is."""
    maximum: float | None = None
    scale: Scale = ()
    exercise: str | None = None
    """None for the total of all exercises."""


def choose(roster: Roster, scope: Scope, wishes: Wishes, notices: Notices) -> list[Column]:
    """Each with its maximum or its scale, unless it is new or on a plain class list."""
    chosen = _chosen(roster, scope, wishes.column)
    if roster.platform is Platform.MOODLE and (labels := _scale_cell(roster)):
        return [column._replace(scale=_scale(labels, wishes.scale)) for column in chosen]
    if wishes.scale:
        raise StopError("no-scale", path=roster.path)
    return [column._replace(maximum=_maximum(column, roster, wishes, notices)) for column in chosen]


def _grade_columns(roster: Roster) -> Iterator[Column]:
    header = roster.table.header
    is_numbered = any(map(headers.CANVAS_COLUMN.fullmatch, header))
    possible = _points_possible(roster)
    for position, (cell, key) in enumerate(zip(header, roster.table.keys, strict=True)):
        if roster.platform is Platform.CANVAS:
            found = headers.CANVAS_COLUMN.fullmatch(cell)
            is_own = key in (*headers.CANVAS_OWN, *headers.GROUP) or is_numbered
            if found or not (is_own or headers.CANVAS_TOTAL.search(cell)):
                yield Column(position, found[1] if found else cell, (trimmed(possible[position]),))
        elif roster.platform is Platform.BRIGHTSPACE:
            if found := headers.BRIGHTSPACE_COLUMN.fullmatch(cell):
                stated = re.findall(rf"Max\w*:\s*({_NUMBER})", found[2] or "", re.IGNORECASE)
                yield Column(position, found[1], tuple(stated))
        elif roster.platform is Platform.BLACKBOARD:
            found = headers.BLACKBOARD_COLUMN.fullmatch(cell)
            if found and key_of(found[1]) not in headers.TOTALS:
                yield Column(position, found[1], tuple(re.findall(_NUMBER, found[2] or "")[:1]))
        elif (
            key_of(found[1] if (found := _WITH_MAXIMUM.fullmatch(cell)) else cell) in headers.GRADE
        ):
            yield _plain_column(roster, position)


def _chosen(roster: Roster, scope: Scope, named: str | None) -> list[Column]:
    """The one that is named, else the set's, else one for each exercise, else the only one."""
    columns = list(_grade_columns(roster))
    titles = ", ".join(column.title for column in columns)
    if named is not None:
        found = _named(roster, columns, named)
        if len(found) == 1:
            return found
        if columns:
            raise StopError("no-such-column", path=roster.path, name=named, titles=titles)
    graded_set = scope.exercise_set
    of_set = [
        column for column in columns if graded_set and scope.term.find(column.title) == graded_set
    ]
    if len(of_set) == 1:
        return of_set
    if own := _one_for_each(columns, scope):
        return own
    if len(columns) == 1 and not _is_for_other_work(columns[0].title, scope):
        return columns
    if columns:
        raise StopError("which-column", path=roster.path, titles=titles)
    if roster.platform in (Platform.MOODLE, Platform.BLACKBOARD):
        raise StopError("no-column", path=roster.path)
    single = scope.graded[0] if len(scope.graded) == 1 else "Total"
    title = named or (graded_set.title if graded_set else single)
    is_brightspace = roster.platform is Platform.BRIGHTSPACE
    return [Column(None, f"{title} Points Grade" if is_brightspace else title)]


def _named(roster: Roster, columns: list[Column], name: str) -> list[Column]:
    known = {column.position: column for column in columns}
    exact = [
        known.get(position) or _plain_column(roster, position)
        for position, cell in enumerate(roster.table.header)
        if cell == name
    ]
    return exact or [column for column in columns if key_of(column.title) == key_of(name)]


def _one_for_each(columns: list[Column], scope: Scope) -> list[Column]:
    """Empty unless each exercise has exactly one column."""
    # In a course with sets, `Opdracht 2` may as well be the second set.
    find = scope.exercises.mentioned_in if scope.exercise_set else scope.exercises.meant_by
    singles = [column for column in columns if not scope.exercises.listed_in(column.title)]
    own = [[column for column in singles if find(column.title) == {name}] for name in scope.graded]
    if not all(len(found) == 1 for found in own):
        return []
    return [
        column._replace(exercise=name) for name, (column,) in zip(scope.graded, own, strict=True)
    ]


def _is_for_other_work(title: str, scope: Scope) -> bool:
    if scope.exercise_set and scope.term.find(title) not in (None, scope.exercise_set):
        return True
    if items := scope.exercises.listed_in(title):
        return not all(items) or set().union(*items) != set(scope.graded)
    mentioned = set() if key_of(title) in headers.GRADE else scope.exercises.mentioned_in(title)
    return bool(mentioned) and mentioned != set(scope.graded)


def _maximum(column: Column, roster: Roster, wishes: Wishes, notices: Notices) -> float | None:
    """It is never guessed."""
    try:
        stated = _one_number(column.stated)
    except StopError as error:
        if wishes.out_of:
            return wishes.out_of
        raise StopError("unclear-maximum", column=column.title, problem=error) from error
    if wishes.out_of and stated and wishes.out_of != stated:
        if wishes.out_of > stated:
            raise StopError("above-maximum", column=column.title, stated=stated)
        notices.add(Topic.OTHER_MAXIMUM, column=column.title, stated=stated, own=wishes.out_of)
    if roster.platform and not (stated or wishes.out_of):
        if column.position is not None:
            raise StopError("no-maximum", path=roster.path, column=column.title)
        notices.add(Topic.NEW_COLUMN, column=column.title, platform=roster.platform)
    return wishes.out_of or stated


def _one_number(cells: Iterable[str]) -> float | None:
    """None if they are empty."""
    numbers = sorted({read_number(cell) for cell in cells if cell})
    if numbers[1:] or any(number <= 0 for number in numbers):
        raise StopError("maxima", found=", ".join(f"{number:g}" for number in numbers))
    return numbers[0] if numbers else None


def _plain_column(roster: Roster, position: int) -> Column:
    """Its maximum is in its title, or in a column of its own."""
    if found := _WITH_MAXIMUM.fullmatch(title := roster.table.header[position]):
        return Column(position, title, (found[2],))
    return Column(position, title, tuple({roster.cell(n, headers.MAXIMUM) for n in roster.people}))


def _scale(cell: str, option: str | None) -> Scale:
    """`cell` has Moodle's labels, one on each line, and `option` is as in `Fail=0,Pass=50`."""
    # The worksheet has the spaces that the teacher typed, and the import compares without them.
    labels = [line.strip(_PHP_SPACES) for line in cell.split("\n") if line.strip()]
    example = ",".join(f"{label}={100 * n // len(labels)}" for n, label in enumerate(labels))
    steps = []
    for part in option.split(",") if option else ():
        name, _, percent = part.rpartition("=")
        found = [label for label in labels if label.strip() == name.strip()]
        found = found or [label for label in labels if key_of(label) == key_of(name)]
        if len(found) != 1 or not re.fullmatch(r"\d+(\.\d+)?%?", percent.strip()):
            raise StopError("bad-scale", part=part, example=example)
        steps.append((float(percent.strip(" %")), found[0]))
    if not steps:
        raise StopError("needs-scale", example=example)
    steps.sort()
    percents = [percent for percent, _ in steps]
    if percents[0] != 0 or percents[-1] > 100 or len(set(percents)) < len(percents):
        raise StopError("bad-scale", part=option, example=example)
    return tuple(steps)


def _scale_cell(roster: Roster) -> str:
    """Moodle's labels, one on each line; empty where it grades in points."""
    positions = [n for n, key in enumerate(roster.table.keys) if key in headers.SCALE]
    cells = (roster.table.rows[row][n] for row in roster.people for n in positions)
    return next(filter(str.strip, cells), "")


def _points_possible(roster: Roster) -> list[str]:
    """Canvas's row of maxima."""
    for number, row in enumerate(roster.table.rows):
        if number not in roster.people and set(map(key_of, row)) & set(headers.POINTS_POSSIBLE):
            return row
    return [""] * len(roster.table.header)
