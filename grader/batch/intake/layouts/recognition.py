"""Recognises a download's layout, and gives each entry its owner.

`at` is the depth in an entry's location at which students' names are looked for, and a *top* is a
file or folder at that depth.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grader.batch.intake.download import MAX_UNPACKED_BYTES, open_zip
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.filenames import stem_of, suffix_of
from grader.batch.intake.files import Entry, File, Platform, Reason, RefusedError
from grader.batch.intake.layouts import exports, folders, platforms
from grader.course.filenames import FOLDERS
from grader.report.folding import words_of

_MAX_WRAPPERS = 8
_DATE = re.compile(r"_20\d\d_\d\d?_\d\d?(?!\d)")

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
        return Download("pattern", folders.by_pattern(entries, pattern))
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
    owned = [folders.by_student(entry, at, exercises) for entry in entries]
    return Download("by-student", [*owned, *strays])


def _tops(entries: list[Entry], at: int) -> _Tops:
    """The entries by their name at this depth, without the loose files that are nobody's work."""
    tops: _Tops = defaultdict(list)
    for entry in entries:
        if folders.owner_of(entry, at) or _is_platforms(entry, at):
            tops[entry.location[at]].append(entry)
    return tops


def _known(entries: list[Entry], at: int, tops: _Tops, exercises: Exercises) -> Download | None:
    """A platform's download, or one with a folder for each exercise."""
    for platform, read_all in exports.READERS.items():
        if owned := read_all(entries, at):
            for position, item in enumerate(owned):
                if isinstance(item, Entry) and len(item.location) == at + 1:  # The instructor's.
                    owned[position] = folders.by_student(item, at, exercises)
            return Download("platform", owned, (platform,))
    # As one folder or dated zip around a class may, such as `week_2026_10_05`.
    only_looks_like_canvas = len(tops) == 1 and any(
        inside[0].location[at + 1 :] or _DATE.search(top) for top, inside in tops.items()
    )
    for platform in platforms.NAMES:
        depths = {top: _depth(inside, at, platform) for top, inside in tops.items()}
        fitting = sum(depth is not None for depth in depths.values())
        # A majority decides, so that no student's choice of names can change the layout.
        # Half will do for names that are unmistakable, which Canvas's are not.
        if platform is Platform.CANVAS and (2 * fitting == len(tops) or only_looks_like_canvas):
            continue
        if fitting and 2 * fitting >= len(tops):
            named, others = [], []
            for entry in entries:
                depth = depths.get(entry.location[at]) or at
                if file := platforms.read(platform, entry, depth):
                    named.append(file)
                else:
                    others.append(folders.by_student(entry, depth, exercises))
            return Download("platform", [*platforms.settle(platform, named), *others], (platform,))
    owned = folders.by_exercise(entries, at, exercises)
    is_class = owned and not _is_one_student(tops, at, exercises)
    return Download("by-exercise", owned) if owned and is_class else None


def _depth(own: list[Entry], at: int, platform: Platform) -> int | None:
    """Where the platform's names are: here, or one deeper in a folder with a whole download."""
    if platforms.read(platform, own[0], at):
        return at
    if len(own) < 2 or any(len(entry.location) == at + 1 for entry in own):
        return None
    inside = (platforms.read(platform, entry, at + 1) for entry in own)
    return at + 1 if len({file.owner for file in inside if file}) > 1 else None


def _downloads(entries: list[Entry], at: int, exercises: Exercises) -> Download | None:
    """For several zips that are each a platform's download."""
    zips = [entry for entry in entries if folders.owner_of(entry, at)]
    if len(zips) < 2 or not all(_is_zip(entry, at) for entry in zips):
        return None
    found: set[Platform] = set()
    contents = [
        folders.by_student(entry, at, exercises)
        for entry in entries
        if not folders.owner_of(entry, at)
    ]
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
    only = [entry for inside in below.values() for entry in inside]
    lone_file = len(only) == 1 and len(only[0].location) == at + 2 and not _is_zip(only[0], at + 1)
    if lone_file and _is_platforms(only[0], at + 1):
        return inside
    if not below or lone_file or _is_one_student(below, at + 1, exercises):
        return None
    return inside


def _is_one_student(tops: _Tops, at: int, exercises: Exercises) -> bool:
    """Whether these are a student's own files and folders, and no students."""

    def is_work(name: str, own: list[Entry]) -> bool:
        if name in FOLDERS or folders.ATTEMPT.fullmatch(name):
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
        is_work(name, inside)
        for name, inside in tops.items()
        if any(entry.refusal is not Reason.CLUTTER for entry in inside)
    ]
    return bool(votes) and 2 * sum(votes) >= len(votes)


def _is_platforms(entry: Entry, at: int) -> bool:
    return any(platforms.read(platform, entry, at) for platform in platforms.NAMES)


def _is_zip(entry: Entry, at: int) -> bool:
    return len(entry.location) == at + 1 and suffix_of(entry.location[at]) == ".zip"


def _opened(archive: Entry) -> list[Entry]:
    try:
        return open_zip(archive, MAX_UNPACKED_BYTES)
    except RefusedError:
        return []  # It is then taken for one student's, and refused with its reason.
