"""Finds people by number, user name or name. Where two could be meant, it gives both."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from grader.batch.gradebook import headers
from grader.batch.intake.filenames import composed
from grader.batch.intake.files import Person, Platform
from grader.report.folding import key_of, words_of

_LEAST_DIGITS = 4  # Of a student's number; a group or an exercise has fewer.

_Keys = Callable[[Person], Iterable[str]]


class Way(NamedTuple):
    """One way to recognise someone: a key that is sought must be among those listed."""

    listed: _Keys
    sought: _Keys


def _number(person: Person) -> list[str]:
    return [f"{person.platform} {person.id}"] if person.id else []


def _logins(person: Person) -> list[str]:
    logins = [login.casefold() for login in person.logins]
    # A spreadsheet drops the zeros in front of a number.
    return [form.lstrip("0") for login in logins for form in (login, login.partition("@")[0])]


def _logins_in_name(person: Person) -> list[str]:
    """A folder may be named `r0123456`, or `Lotte Maes r0123456`."""
    words = person.name.replace("_", " ").replace("(", " ").replace(")", " ").split()
    numbers = [word for word in words if sum(map(str.isdecimal, word)) >= _LEAST_DIGITS]
    return [
        *_logins(Person("", logins=(*person.logins, *numbers))),
        person.name.casefold().lstrip("0"),
    ]


def spellings(person: Person) -> set[str]:
    """Surname first or last; and as Canvas writes it, which may drop accented letters."""
    plain = composed(person.name).encode("ascii", "ignore").decode()
    return {
        "".join(words[at:] + words[:at])
        for words in (words_of(person.name), words_of(plain))
        for at in range(len(words))
    }


def endings(person: Person) -> list[str]:
    """A cloned repository is named `assignment-username`."""
    is_clone = person.platform in (None, Platform.CLASSROOM_50) and " " not in person.name
    parts = person.name.casefold().split("-") if is_clone else []
    return ["-".join(parts[at:]) for at in range(1, len(parts))]


BY_NUMBER = Way(_number, _number)
BY_LOGIN = Way(_logins, _logins_in_name)
BY_NAME = Way(spellings, lambda person: [key_of(person.name)])
WAYS = (BY_NUMBER, BY_LOGIN, BY_NAME, Way(_logins, endings))
"""The surest first."""


class Directory:
    def __init__(self, people: Iterable[tuple[int, Person]]) -> None:
        """Each stands at a position, and one position may have several of them."""
        self._index: dict[tuple[Way, str], list[tuple[int, Person]]] = defaultdict(list)
        for position, person in people:
            for way in WAYS:
                for key in filter(None, way.listed(person)):
                    self._index[way, key].append((position, person))

    def find(self, people: Iterable[Person], way: Way) -> set[int]:
        return {
            position
            for person in people
            for key in way.sought(person)
            for position, listed in self._index.get((way, key), ())
            if _may_be(person, listed, way)
        }

    def fitting(self, *people: Person, ways: Iterable[Way] = WAYS) -> set[int]:
        """By the first way that finds anyone."""
        return next(filter(None, (self.find(people, way) for way in ways)), set())


def _may_be(sought: Person, listed: Person, way: Way) -> bool:
    if sought.platform is listed.platform is Platform.CANVAS:
        # Canvas's numbers last, so a namesake with another number is another person.
        return sought.id == listed.id or not sought.id.isdecimal()
    if way is BY_NUMBER and sought.platform is Platform.MOODLE:
        return _is_participant(sought, listed)
    return True


def _is_participant(folder: Person, listed: Person) -> bool:
    """A group's folder carries the group's number, which some participant may have too."""
    if key_of(folder.name) in headers.BLIND or spellings(folder) & spellings(listed):
        return True
    words = set(words_of(listed.name))
    is_nameless = listed.name in listed.logins or bool(words.intersection(headers.BLIND))
    return not listed.group and (is_nameless or bool(words.intersection(words_of(folder.name))))
