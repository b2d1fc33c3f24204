"""A gradebook as Moodle, Canvas, Brightspace or Blackboard exports it, or a plain class list."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader.batch.errors import StopError
from grader.batch.gradebook import headers
from grader.batch.intake.files import Person, Platform
from grader.batch.tables.table import Spreadsheet, open_table
from grader.report.folding import key_of

_NO_PEOPLE = (*headers.POINTS_POSSIBLE, "total", "totaal", "average", "gemiddelde")


class Roster(NamedTuple):
    path: Path
    platform: Platform | None
    """None for a plain class list."""
    table: Spreadsheet
    records: list[dict[str, str]]
    people: dict[int, Person]
    """By row. Canvas has rows that are no students."""

    def cell(self, row: int, keys: Iterable[str]) -> str:
        """The first that is not empty, under any of these headers."""
        return _first(self.records[row], keys)


def read_roster(path: Path) -> Roster:
    table = open_table(path, headers.OF_PEOPLE)
    if table is None:
        raise StopError("no-roster", path=path)
    platform, records = _platform(table), table.records()
    found = (_person(record, platform) for record in records)
    people = {row: person for row, person in enumerate(found) if person}
    if not people:
        raise StopError("empty-roster", path=path)
    return Roster(path, platform, table, records, people)


def _platform(table: Spreadsheet) -> Platform | None:
    keys = set(table.keys)
    if keys.intersection(headers.PARTICIPANT):
        return Platform.MOODLE
    has_assignments = any(map(headers.CANVAS_COLUMN.fullmatch, table.header))
    of_canvas = has_assignments or keys & {"section", "sectie", "sisloginid"}
    if of_canvas and (keys >= {"student", "id"} or keys >= {"lastname", "firstname", "id"}):
        return Platform.CANVAS
    if keys & {*headers.END_OF_LINE, "orgdefinedid"} or any("pointsgrade" in key for key in keys):
        return Platform.BRIGHTSPACE
    if any(map(headers.BLACKBOARD_COLUMN.fullmatch, table.header)):
        return Platform.BLACKBOARD
    return None


def _person(cells: dict[str, str], platform: Platform | None) -> Person | None:
    """None for a row that is no student."""
    logins = tuple(filter(None, (_identifier(cells.get(key, "")) for key in headers.LOGINS)))
    name, number = _name(cells), ""
    if platform is Platform.MOODLE:
        number = "".join(re.findall(r"\d+$", _first(cells, headers.PARTICIPANT)))
    elif platform is Platform.CANVAS:
        number = _identifier(cells["id"])
    elif cells.get(headers.CANVAS_ID):
        platform, number = Platform.CANVAS, _identifier(cells[headers.CANVAS_ID])
    elif cells.get("id"):
        logins += (_identifier(cells["id"]),)
    is_numbered = platform in (Platform.MOODLE, Platform.CANVAS)
    if key_of(name) in _NO_PEOPLE or (is_numbered and not (number or logins)):
        return None
    name = name or next(iter(logins), "") or _first(cells, headers.PARTICIPANT) or number
    return Person(name, platform, number, logins, _first(cells, headers.GROUP)) if name else None


def _name(cells: dict[str, str]) -> str:
    given, full = _first(cells, headers.FIRST_NAME), _first(cells, headers.FULL_NAME)
    # In a Dutch list, `Naam` beside `Voornaam` is the surname.
    is_surname = given and not set(given.split()) <= set(full.split())
    if surname := _first(cells, headers.LAST_NAME) or (full if is_surname else ""):
        return " ".join(filter(None, (given, cells.get("tussenvoegsel"), surname)))
    return full or given


def _first(cells: dict[str, str], keys: Iterable[str]) -> str:
    return next(filter(None, map(cells.get, keys)), "")


def _identifier(cell: str) -> str:
    """Without the `#` that Brightspace puts before it, or a spreadsheet's `.0` after it."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell.lstrip("#'"))
