"""Recognises a download's layout, and gives each entry its owner.

`at` is the depth in an entry's location at which students' names are looked for, and a *top* is a
file or folder at that depth.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grader.batch.intake.download import open_zip
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.filenames import is_code, stem_of, suffix_of
from grader.batch.intake.files import Entry, File, Person, Platform, Reason, Receipt, RefusedError
from grader.batch.intake.layouts import classroom50, dodona, gradescope, platforms
from grader.batch.intake.layouts.pattern import by_pattern
from grader.batch.intake.site_files import student_in
from grader.batch.intake.unpacking import ARCHIVES, MAX_UNPACKED_BYTES
from grader.course.filenames import FOLDERS
from grader.report.folding import words_of

_MAX_WRAPPERS = 8
_UNMISTAKABLE = (Platform.MOODLE, Platform.BLACKBOARD, Platform.BRIGHTSPACE)
_ATTEMPT = re.compile(r"(?:attempt|poging|versie|version)[ _-]*(\d+)", re.IGNORECASE)
_DATE = re.compile(r"_20\d\d_\d\d?_\d\d?(?!\d)")
_EXPORTS = {
    Platform.DODONA: dodona.by_info,
    Platform.GRADESCOPE: gradescope.by_metadata,
    Platform.CLASSROOM_50: classroom50.by_clone,
}

_Tops = dict[str, list[Entry]]


class Download(NamedTuple):
    layout: str
    """The key of its wording."""
    contents: Sequence[File | Entry]
    platforms: tuple[Platform, ...] = ()

    @property
    def files(self) -> list[File]:
        return [item for item in self.contents if isinstance(item, File)]

    @property
    def strays(self) -> list[Entry]:
        """What is nobody's."""
        return [item for item in self.contents if isinstance(item, Entry)]


def recognise(entries: list[Entry], exercises: Exercises, pattern: str | None = None) -> Download:
    """Looks through the folders and zips that only wrap the class."""
    if pattern:
        return Download("pattern", by_pattern(entries, pattern))
    strays = [entry for entry in entries if entry.refusal is Reason.OUTSIDE]
    entries = [entry for entry in entries if entry.refusal is not Reason.OUTSIDE]
    for at in range(_MAX_WRAPPERS + 1):
        tops = _tops(entries, at)
        if found := _known(entries, at, tops, exercises) or _downloads(entries, at, exercises):
            return found._replace(contents=[*found.contents, *strays])
        inside = _unwrapped(tops, at, exercises) if at < _MAX_WRAPPERS else None
        if inside is None:
            break
        wrapper = inside[0].location[at]
        strays += [entry for entry in entries if entry.location[at] != wrapper]
        entries = inside
    return Download("by-student", [*(_plain(entry, at, exercises) for entry in entries), *strays])


def _tops(entries: list[Entry], at: int) -> _Tops:
    """The entries by their name at this depth, without the loose files that are nobody's work."""
    tops: _Tops = defaultdict(list)
    for entry in entries:
        if _owner(entry, at) or _is_platforms(entry, at):
            tops[entry.location[at]].append(entry)
    return tops


def _known(entries: list[Entry], at: int, tops: _Tops, exercises: Exercises) -> Download | None:
    """A platform's download, or one with a folder for each exercise."""
    for platform, read_all in _EXPORTS.items():
        if owned := read_all(entries, at):
            for position, own in enumerate(owned):
                if isinstance(own, Entry) and len(own.location) == at + 1:  # The instructor's.
                    owned[position] = _plain(own, at, exercises)
            return Download("platform", owned, (platform,))
    for platform, read in platforms.READERS.items():
        if platform is Platform.CANVAS and _only_looks_like_canvas(tops, at):
            continue
        depths = {top: _depth(own, at, read) for top, own in tops.items()}
        fitting = sum(depth is not None for depth in depths.values())
        # A majority decides, so that no student's choice of names can change the layout.
        is_half = fitting > 0 and 2 * fitting == len(tops)
        if 2 * fitting > len(tops) or (is_half and platform in _UNMISTAKABLE):
            named, others = [], []
            for entry in entries:
                depth = depths.get(entry.location[at]) or at
                if file := _platform_file(entry, depth, read):
                    named.append(file)
                else:
                    others.append(_plain(entry, depth, exercises))
            return Download("platform", [*platforms.settle(platform, named), *others], (platform,))
    owned = dodona.by_exercise(entries, at, exercises)
    is_class = owned and not _is_one_student(tops, at, exercises)
    return Download("by-exercise", owned) if owned and is_class else None


def _only_looks_like_canvas(tops: _Tops, at: int) -> bool:
    """As one folder or dated zip around a class may, such as `week_2026_10_05`."""
    wrappers = [top for top, own in tops.items() if own[0].location[at + 1 :] or _DATE.search(top)]
    return len(tops) == len(wrappers) == 1


def _depth(own: list[Entry], at: int, read: platforms.ReadName) -> int | None:
    """Where the platform's names are: here, or one deeper in a folder with a whole download."""
    if read(own[0], at):
        return at
    if len(own) < 2 or any(len(entry.location) == at + 1 for entry in own):
        return None
    inside = (_platform_file(entry, at + 1, read) for entry in own)
    return at + 1 if len({file.owner for file in inside if file}) > 1 else None


def _platform_file(entry: Entry, at: int, read: platforms.ReadName) -> File | None:
    is_clutter = entry.refusal is Reason.CLUTTER and not any(entry.location[at + 1 :])
    return None if is_clutter else read(entry, at)


def _downloads(entries: list[Entry], at: int, exercises: Exercises) -> Download | None:
    """For several zips that are each a platform's download."""
    zips = [entry for entry in entries if _owner(entry, at)]
    if len(zips) < 2 or not all(_is_zip(entry, at) for entry in zips):
        return None
    found: set[Platform] = set()
    contents = [_plain(entry, at, exercises) for entry in entries if not _owner(entry, at)]
    for archive in zips:
        inside = _opened(archive)
        download = _known(inside, at + 1, _tops(inside, at + 1), exercises)
        if not download or not download.platforms:
            return None
        found.update(download.platforms)
        contents += download.contents
    return Download("platform", contents, tuple(sorted(found)))


def _unwrapped(tops: _Tops, at: int, exercises: Exercises) -> list[Entry] | None:
    """What the only folder or zip holds, unless that is one student's work."""
    if len(tops) != 1:
        return None
    (inside,) = tops.values()
    if len(inside) == 1 and _is_zip(inside[0], at):
        inside = _opened(inside[0])
    if not inside or any(len(entry.location) <= at + 1 for entry in inside):
        return None
    below = _tops(inside, at + 1)
    only = [entry for own in below.values() for entry in own]
    lone_file = len(only) == 1 and len(only[0].location) == at + 2 and not _is_zip(only[0], at + 1)
    if lone_file and _is_platforms(only[0], at + 1):
        return inside
    if not below or lone_file or _is_one_student(below, at + 1, exercises):
        return None
    return inside


def _is_one_student(tops: _Tops, at: int, exercises: Exercises) -> bool:
    """Whether these are a student's own files and folders, and no students."""

    def is_work(name: str, own: list[Entry]) -> bool:
        if name in FOLDERS or _ATTEMPT.fullmatch(name):
            return True
        if len(own[0].location) == at + 1:
            words = words_of(stem_of(name))
            uncopied = "".join(words[:-1] if words and words[-1].isdecimal() else words)
            numbered = len(words) == 2 and exercises.numbered_in(stem_of(name))
            return bool(exercises.called(stem_of(name), uncopied) or numbered)
        inner = (stem_of(entry.location[at + 1]) for entry in own)
        return bool(exercises.called(name)) and any(map(exercises.called, inner))

    # A folder that holds only clutter, such as an environment, says nothing either way.
    votes = [
        is_work(name, own)
        for name, own in tops.items()
        if any(entry.refusal is not Reason.CLUTTER for entry in own)
    ]
    return bool(votes) and 2 * sum(votes) >= len(votes)


def _is_platforms(entry: Entry, at: int) -> bool:
    return any(_platform_file(entry, at, read) for read in platforms.READERS.values())


def _is_zip(entry: Entry, at: int) -> bool:
    return len(entry.location) == at + 1 and suffix_of(entry.location[at]) == ".zip"


def _opened(archive: Entry) -> list[Entry]:
    try:
        return open_zip(archive, MAX_UNPACKED_BYTES)
    except RefusedError:
        return []  # It is then taken for one student's, and refused with its reason.


def _owner(entry: Entry, at: int) -> str | None:
    """Whose it is by its top alone: a folder, or a file of a kind that students hand in."""
    name, *below = entry.location[at:]
    if not name or entry.refusal is Reason.OUTSIDE:
        return None
    if entry.refusal is Reason.CLUTTER and not any(below):
        return None
    if below:
        return name
    return stem_of(name) if is_code(name) or suffix_of(name) in ARCHIVES else None


def _plain(entry: Entry, at: int, exercises: Exercises) -> File | Entry:
    """With its owner as in a folder or a file for each student."""
    name, below = _owner(entry, at), entry.location[at + 1 :]
    if name is None:
        return entry.refused(Reason.CLUTTER) if entry.location[at:] == ("index.html",) else entry
    person = Person(student_in(name, exercises))
    if not below:
        return File(entry, Receipt(person, f"{name}_"), entry.location[-1:], False)
    receipt, number = Receipt(person, f"{name}/"), stem_of(below[-1])
    # In Dodona's export by student, `exercise/4711.py` is submission 4711.
    if number.isdecimal() and exercises.called(*below[-2:-1]):
        receipt = receipt._replace(titles=below[-2:-1], attempt=(int(number),))
        return File(entry, receipt, below, named_by_student=False)
    attempt = [int(found[1]) for part in below[:-1] if (found := _ATTEMPT.fullmatch(part))]
    return File(entry, receipt._replace(attempt=tuple(attempt)), below)
