"""A gradebook as Moodle, Canvas, Brightspace or Blackboard exports it, or a plain class list."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.batch.filed import Owner
from grader.batch.names import key_of
from grader.batch.platforms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from grader.batch.tables import MAX_BYTES, Table, TableError, read_table
from grader.course.errors import UserError

# Headers as `key_of` gives them, in English and in Dutch.
_PARTICIPANT = ("identifier", "identificatie")
_FULL_NAME = ("fullname", "volledigenaam", "student", "studentname", "name", "naam", "leerling")
_FIRST_NAME = ("firstname", "voornaam", "givenname")
_LAST_NAME = ("lastname", "surname", "achternaam", "familienaam", "familyname")
_LOGINS = (
    *("username", "gebruikersnaam", "login", "sisloginid", "sisuserid", "orgdefinedid"),
    *("email", "emailaddress", "emailadres", "idnumber", "idnummer", "studentid"),
    *("studentnumber", "studentnummer", "studentennummer", "githubusername"),
)
_KNOWN = frozenset((*_PARTICIPANT, *_FULL_NAME, *_FIRST_NAME, *_LAST_NAME, *_LOGINS, "id"))
END_OF_LINE = ("endoflineindicator", "eindederegelindicator", "regeleindeindicator")
CANVAS_COLUMN = re.compile(r"(.+?)\s*\(\d+\)")
BLACKBOARD_COLUMN = re.compile(r"(.*?)\s*(?:\[([^\[\]]*)\])?\s*\|\s*\d+")
POINTS_POSSIBLE = ("pointspossible", "mogelijkepunten", "puntenmogelijk", "aantalmogelijkepunten")
_NO_PEOPLE = (*POINTS_POSSIBLE, "total", "totaal", "average", "gemiddelde")


@dataclass(frozen=True)
class Roster:
    path: Path
    platform: str
    """Empty for a plain class list."""
    table: Table
    people: dict[int, Owner]
    """By row. Canvas has rows that are no students."""


def read_roster(path: Path) -> Roster:
    try:
        with path.open("rb") as file:
            table = read_table(file.read(MAX_BYTES + 1), _KNOWN)
    except TableError as error:
        raise UserError(f"{path} {error}") from error
    if table is None:
        raise UserError(f"{path} has no header with a name, user name or e-mail column")
    platform = _platform([key_of(cell) for cell in table.header], table.header)
    people = {
        number: person
        for number, record in enumerate(table.records())
        if (person := _person(record, platform))
    }
    if not people:
        raise UserError(f"{path} lists no students")
    return Roster(path, platform, table, people)


def _platform(keys: list[str], header: list[str]) -> str:
    if any(key in _PARTICIPANT for key in keys):
        return MOODLE
    of_canvas = {"section", "sectie", "sisloginid"} & set(keys)
    if {"student", "id"} <= set(keys) and (of_canvas or any(map(CANVAS_COLUMN.fullmatch, header))):
        return CANVAS
    if any(key in END_OF_LINE or key == "orgdefinedid" or "pointsgrade" in key for key in keys):
        return BRIGHTSPACE
    if any(map(BLACKBOARD_COLUMN.fullmatch, header)):
        return BLACKBOARD
    return ""


def _person(cells: dict[str, str], platform: str) -> Owner | None:
    def first(headers: Iterable[str]) -> str:
        return next(filter(None, map(cells.get, headers)), "")

    logins = tuple(filter(None, (_identifier(cells.get(key, "")) for key in _LOGINS)))
    # In a Dutch list, `Naam` beside `Voornaam` is the surname.
    given, full = first(_FIRST_NAME), first(_FULL_NAME)
    surname = first(_LAST_NAME) or (full if given and given not in full.split() else "")
    name = " ".join(filter(None, (given, cells.get("tussenvoegsel"), surname))) if surname else full
    number = ""
    if platform == MOODLE:
        number = "".join(re.findall(r"\d+$", first(_PARTICIPANT)))
    elif platform == CANVAS:
        number = _identifier(cells["id"])
    elif cells.get("id"):
        logins += (_identifier(cells["id"]),)
    if key_of(name) in _NO_PEOPLE or (platform in (MOODLE, CANVAS) and not (number or logins)):
        return None
    name = name or given or next(iter(logins), "") or first(_PARTICIPANT) or number
    return Owner(name, platform, number, logins) if name else None


def _identifier(cell: str) -> str:
    """Without the `#` that Brightspace puts before it, or a spreadsheet's `.0` after it."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell.lstrip("#"))
