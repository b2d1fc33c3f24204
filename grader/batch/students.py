"""Groups a download's files by student, and gives each student a name that no other has."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from grader.batch.filed import Filed, Owner
from grader.batch.platforms import MOODLE
from grader.course.visible import clipped, visible

_MAX_NAME = 120


@dataclass(frozen=True, slots=True)
class Student:
    label: str
    """Unique in the class, and safe to show."""
    owners: tuple[Owner, ...]
    """More than one where Moodle numbers the same person anew for each assignment."""

    @property
    def id(self) -> str:
        return visible(self.owners[0].id, keep="") if self.owners else ""


def label_of(name: str) -> str:
    return clipped(visible(name.replace("\xa0", " "), keep=""), _MAX_NAME)


def by_student(files: list[Filed]) -> list[tuple[Student, list[Filed]]]:
    namesakes = _moodle_namesakes(files)
    groups: dict[tuple[str, str, str], list[Filed]] = defaultdict(list)
    for file in files:
        if owner := file.owner:
            by_name = not owner.id or (owner.platform == MOODLE and owner.name not in namesakes)
            key = (owner.name, "") if by_name else ("", owner.id)
            groups[owner.platform, *key].append(file)
    owners = [tuple({one.owner: 0 for one in own if one.owner}) for own in groups.values()]
    counts = Counter(label_of(own[0].name) for own in owners)
    taken: set[str] = set()
    students = []
    for own in owners:
        label = label_of(own[0].name)
        if counts[label] > 1 and own[0].id:
            label += f" ({label_of(own[0].id)})"
        students.append(Student(unique(label, taken), own))
    return list(zip(students, groups.values(), strict=True))


def unique(label: str, taken: set[str]) -> str:
    """Also adds it to `taken`."""
    free, number = label, 1
    while free in taken:
        number += 1
        free = f"{label} ({number})"
    taken.add(free)
    return free


def _moodle_namesakes(files: list[Filed]) -> set[str]:
    """The names that two people in one download share."""
    numbers: dict[tuple[tuple[str, ...], str], set[str]] = defaultdict(set)
    for file in files:
        if file.owner and file.owner.platform == MOODLE:
            parts = file.entry.parts
            at = next(n for n, part in enumerate(parts) if "_assignsubmission_" in part)
            numbers[parts[:at], file.owner.name].add(file.owner.id)
    return {name for (_, name), found in numbers.items() if len(found) > 1}
