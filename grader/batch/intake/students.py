"""Groups a download's files by student, and gives each student a name that no other has."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from grader.batch.intake.files import File, Person, Platform
from grader.batch.intake.site_files import student_in
from grader.course.visible import clipped, visible

_MAX_NAME = 120


class Student(NamedTuple):
    label: str
    """Unique in the class, and safe to show."""
    people: tuple[Person, ...]
    """What the download and then the roster call them. Moodle numbers anew for each assignment."""
    files: tuple[File, ...] = ()
    row: int | None = None
    """On the roster."""
    group: str = ""
    """Where the work is a group's."""

    @property
    def id(self) -> str:
        return visible(self.people[0].id, keep="")

    @property
    def full_name(self) -> str:
        return label_of(self.people[-1].name)

    @property
    def distinct_name(self) -> str:
        """For one who has a namesake: with a user name or a number."""
        own = (mark for person in self.people[::-1] for mark in (*person.logins, person.id) if mark)
        if mark := next(own, None if self.full_name in self.label else self.label):
            return f"{self.full_name} ({label_of(mark)})"
        return self.label


def label_of(name: str) -> str:
    return clipped(visible(name.replace("\xa0", " "), keep=""), _MAX_NAME)


def by_student(files: list[File]) -> list[Student]:
    """As far as the download tells: without a roster, a group's folder is one student."""
    files, namesakes = _under_typed_names(files), _moodle_namesakes(files)
    owned: dict[tuple[Platform | None, str, str], list[File]] = defaultdict(list)
    for file in files:
        owner = file.owner
        is_renumbered = owner.platform is Platform.MOODLE and owner.name not in namesakes
        key = (owner.name, "") if is_renumbered or not owner.id else ("", owner.id)
        owned[owner.platform, *key].append(file)
    owners = [tuple(dict.fromkeys(file.owner for file in group)) for group in owned.values()]
    counts = Counter(label_of(people[0].name) for people in owners)
    taken: set[str] = set()
    students = []
    for people, own in zip(owners, owned.values(), strict=True):
        label, group = label_of(people[0].name), label_of(people[0].group)
        if counts[label] > 1 and people[0].id:
            label += f" ({label_of(people[0].id)})"
        students.append(Student(unique(label, taken), people, tuple(own), group=group))
    return students


def unique(label: str, taken: set[str], key: Callable[[str], str] = str) -> str:
    """With a number, if its `key` is taken. Also adds that to `taken`."""
    free, number = label, 1
    while key(free) in taken:
        number += 1
        free = f"{label} ({number})"
    taken.add(key(free))
    return free


def _under_typed_names(files: list[File]) -> list[File]:
    """For the zips of a site that no platform has named."""
    zips = defaultdict(list)
    for file in files:
        if not file.owner.platform and "-" in file.owner.name:
            zips[file.owner].append(file)
    typed = {owner: Person(student_in(owner.name, members)) for owner, members in zips.items()}
    return [
        file.amended(owner=typed[file.owner]) if file.owner in typed else file for file in files
    ]


def _moodle_namesakes(files: list[File]) -> set[str]:
    """The names that two people in one download share."""
    numbers: dict[tuple[tuple[str, ...], str], set[str]] = defaultdict(set)
    for file in files:
        if file.owner.platform is Platform.MOODLE:
            at = next(n for n, part in enumerate(file.location) if "_assignsubmission_" in part)
            numbers[file.location[:at], file.owner.name].add(file.owner.id)
    return {name for (_, name), found in numbers.items() if len(found) > 1}
