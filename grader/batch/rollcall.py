"""Finds each student of the download on the roster. Where two could be meant, neither is."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from grader.batch.filed import Owner
from grader.batch.names import composed, key_of, words_of
from grader.batch.platforms import CANVAS
from grader.batch.roster import Roster
from grader.batch.students import Student

_Keys = Callable[[Owner], Iterable[str]]


def match(students: Sequence[Student], roster: Roster) -> dict[int, str]:
    """The label of the student for each row that has one: by number, else login, else name."""
    rows: dict[int, str] = {}
    steps: tuple[tuple[_Keys, _Keys], ...] = (
        (_number, _number),
        (_logins, _own_logins),
        (_spellings, lambda owner: [key_of(owner.name)]),
        (_logins, _endings),
    )
    for of_row, of_student in steps:
        index: dict[str, set[int]] = defaultdict(set)
        for row, person in roster.people.items():
            if row not in rows:
                for key in filter(None, of_row(person)):
                    index[key].add(row)
        claims: dict[int, list[str]] = defaultdict(list)
        placed = set(rows.values())
        for student in (one for one in students if one.label not in placed):
            found = {
                row
                for owner in student.owners
                for key in of_student(owner)
                for row in index.get(key, ())
                if not _differ(owner, roster.people[row])
            }
            if len(found) == 1:
                claims[found.pop()].append(student.label)
        rows |= {row: labels[0] for row, labels in claims.items() if len(labels) == 1}
    return rows


def _differ(one: Owner, other: Owner) -> bool:
    """Canvas's numbers last, so a namesake with another number is another person."""
    return one.platform == other.platform == CANVAS and one.id.isdecimal() and one.id != other.id


def _number(owner: Owner) -> list[str]:
    return [f"{owner.platform} {owner.id}"] if owner.id else []


def _logins(owner: Owner) -> list[str]:
    logins = [login.casefold() for login in owner.logins]
    # A spreadsheet drops the zeros in front of a number.
    return [one.lstrip("0") for login in logins for one in (login, login.partition("@")[0])]


def _own_logins(owner: Owner) -> list[str]:
    """A folder may be named `r0123456`, or `Lotte Maes r0123456`."""
    words = owner.name.replace("_", " ").replace("(", " ").replace(")", " ").split()
    numbers = [word for word in words if sum(map(str.isdecimal, word)) >= 4]
    return _logins(Owner("", logins=(*owner.logins, *numbers))) + [
        owner.name.casefold().lstrip("0")
    ]


def _spellings(person: Owner) -> set[str]:
    """Surname first or last; and as Canvas writes it, which may drop accented letters."""
    plain = composed(person.name).encode("ascii", "ignore").decode()
    return {
        "".join(words[at:] + words[:at])
        for words in (words_of(person.name), words_of(plain))
        for at in range(len(words))
    }


def _endings(owner: Owner) -> list[str]:
    """A cloned repository is named `assignment-username`."""
    parts = [] if owner.platform or " " in owner.name else owner.name.casefold().split("-")
    return ["-".join(parts[at:]) for at in range(1, len(parts))]
