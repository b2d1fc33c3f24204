"""Tells from the name of a folder or a file that it is a group's, and who is in that group."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from grader.batch.gradebook.directory import BY_LOGIN, BY_NAME, BY_NUMBER, Directory, endings
from grader.batch.intake.files import Person
from grader.report.folding import key_of, words_of

# From the surest to the least: a comma may also follow a surname, and `_` a first name.
_BETWEEN_MEMBERS = (r"[&+;]| en | and ", r"[&+;,]| en | and | - ", r"[&+;,_]", r"[&+;,_\s-]")
_GROUP_WORD = re.compile(r"^(?:group|groep|team)(?=[\W_\d])", re.IGNORECASE)


class Groups:
    def __init__(self, people: Mapping[int, Person], directory: Directory) -> None:
        self.members: dict[str, list[int]] = defaultdict(list)
        """The rows of each group, by its name."""
        self._people, self._directory = people, directory
        self._by_key: dict[str, set[str]] = defaultdict(set)
        for row, person in people.items():
            if key_of(person.group):
                self.members[person.group].append(row)
                # Canvas may drop accented letters.
                for name in (person.group, person.group.encode("ascii", "ignore").decode()):
                    self._by_key[key_of(name)].add(person.group)
        self._by_key.pop("", None)

    def named(self, owner: Person) -> set[str]:
        """The groups that this may be; none if it is one student's own name."""
        if self._directory.fitting(owner, ways=(BY_LOGIN, BY_NAME)):
            return set()
        for name in _group_names(owner):
            if found := self._by_key.get(key_of(name)):
                return {group for group in found if group.replace("_", " ") == name} or found
        number = _group_number(owner.name) if _GROUP_WORD.match(owner.name) else None
        return {name for name in self.members if number and _group_number(name) == number}

    def rivals(self, owner: Person) -> tuple[list[int], list[str]]:
        """The rows and the groups that a bare number fits, if it fits both."""
        number = _number_in(owner.name)
        if number is None or self._directory.find([owner], BY_NUMBER):
            return [], []
        rows = self._directory.find([owner], BY_LOGIN)
        if owner.platform is None:
            rows |= {row for row, person in self._people.items() if _number_in(person.id) == number}
        groups = [
            name
            for name, members in self.members.items()
            if _group_number(name) == number and set(members) != rows
        ]
        return (sorted(rows), groups) if rows and groups else ([], [])

    def spelled_out(self, owner: Person) -> list[int]:
        """The rows of those in a name such as `Ada Appel & Bas Banaan`, if each part is someone."""
        if self._directory.fitting(owner, ways=(BY_NAME,)):
            return []
        for between in _BETWEEN_MEMBERS:
            parts = [part.strip() for part in re.split(between, owner.name) if key_of(part)]
            found = [self._directory.fitting(Person(part)) for part in parts]
            rows = sorted(set().union(*found))
            if len(parts) > 1 and len(rows) == len(parts) and all(len(rows) == 1 for rows in found):
                return rows
        return []


def _number_in(name: str) -> str | None:
    """Without the zeros in front. None for a name that is more than one number."""
    words = words_of(name)
    return words[0].lstrip("0") if len(words) == 1 and words[0].isdecimal() else None


def _group_number(name: str) -> str | None:
    return _number_in(_GROUP_WORD.sub("", name))


def _group_names(owner: Person) -> Iterator[str]:
    yield from (owner.name, *owner.logins)
    yield from owner.name.split(" - ")  # Brightspace adds the member who handed it in.
    yield _GROUP_WORD.sub("", owner.name)
    yield from (end for end in endings(owner) if len(end) > 2 and not end.isdecimal())
