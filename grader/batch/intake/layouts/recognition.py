"""Recognises a download's layout, and gives each file its owner.

`at` is the depth in a file's location at which students' names are looked for, and a *top* is a
file or folder at that depth.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from grader.batch.intake.download import open_zip
from grader.batch.intake.exercises import Exercises
from grader.batch.intake.filenames import stem_of, suffix_of
from grader.batch.intake.files import File, Person, Platform, Reason, RefusedError
from grader.batch.intake.layouts import dodona, gradescope, platforms
from grader.batch.intake.layouts.pattern import by_pattern
from grader.batch.intake.unpacking import OTHER_ARCHIVES
from grader.course.filenames import FOLDERS
from grader.report.folding import words_of

_MAX_DOWNLOAD_BYTES, _MAX_DOWNLOAD_FILES, _MAX_WRAPPERS = 256 << 20, 200_000, 8
_HANDED_IN = (".py", ".pyw", ".ipynb", ".zip", *OTHER_ARCHIVES)
_UNMISTAKABLE = (Platform.MOODLE, Platform.BLACKBOARD, Platform.BRIGHTSPACE)
_ATTEMPT = re.compile(r"(?:attempt|poging|versie|version)[ _-]*(\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    name: str
    """The key of its wording."""
    files: list[File]
    platforms: tuple[Platform, ...] = ()


def recognise(files: list[File], exercises: Exercises, pattern: str | None = None) -> Layout:
    """Looks through the folders and zips that only wrap the class."""
    if pattern:
        return Layout("pattern", by_pattern(files, pattern))
    strays = [one for one in files if one.refusal is Reason.OUTSIDE]
    files = [one for one in files if one.refusal is not Reason.OUTSIDE]
    for at in range(_MAX_WRAPPERS + 1):
        tops = _tops(files, at)
        if layout := _known(files, at, tops, exercises) or _downloads(files, at, exercises):
            return replace(layout, files=layout.files + strays)
        inside = _unwrapped(tops, at, exercises) if at < _MAX_WRAPPERS else None
        if inside is None:
            break
        wrapper = inside[0].location[at]
        strays += [one for one in files if one.location[at] != wrapper]
        files = inside
    return Layout("by-student", [_by_student(file, at, exercises) for file in files] + strays)


def _tops(files: list[File], at: int) -> dict[str, list[File]]:
    """The files by their name at this depth, without the loose files that are nobody's work."""
    tops: dict[str, list[File]] = defaultdict(list)
    for file in files:
        if _owner(file, at) or _is_platforms(file, at):
            tops[file.location[at]].append(file)
    return tops


def _known(
    files: list[File], at: int, tops: dict[str, list[File]], exercises: Exercises
) -> Layout | None:
    """The layout of a platform's download, or that with a folder for each exercise."""
    if owned := dodona.by_info(files, at):
        return Layout("platform", owned, (Platform.DODONA,))
    if owned := gradescope.by_metadata(files, at):
        return Layout("platform", owned, (Platform.GRADESCOPE,))
    for platform, read in platforms.READERS.items():
        depths = {top: _depth(own, at, read) for top, own in tops.items()}
        fitting = sum(depth is not None for depth in depths.values())
        # A majority decides, so that no student's choice of names can change the layout.
        is_half = fitting > 0 and 2 * fitting == len(tops)
        if 2 * fitting > len(tops) or (is_half and platform in _UNMISTAKABLE):
            return _of_platform(platform, files, at, depths)
    if not _is_one_student(tops, at, exercises):
        if owned := dodona.by_exercise(files, at, exercises):
            return Layout("by-exercise", owned)
    return None


def _of_platform(
    platform: Platform, files: list[File], at: int, depths: dict[str, int | None]
) -> Layout:
    """`depths` says for each top where the platform's names are."""
    found, others = [], []
    for file in files:
        depth = depths.get(file.location[at]) or at
        if known := _platform_file(file, depth, platforms.READERS[platform]):
            found.append(known)
        else:
            others.append(_plain(file, depth))
    return Layout("platform", platforms.settle(platform, found) + others, (platform,))


def _depth(own: list[File], at: int, read: platforms.Reader) -> int | None:
    """Where the platform's names are: here, or one deeper in a folder with a whole download."""
    if read(own[0], at):
        return at
    if len(own) < 2 or any(len(file.location) == at + 1 for file in own):
        return None
    inside = (_platform_file(file, at + 1, read) for file in own)
    owners = {known.owner for known in inside if known}
    return at + 1 if len(owners) > 1 else None


def _platform_file(file: File, at: int, read: platforms.Reader) -> File | None:
    is_clutter = file.refusal is Reason.CLUTTER and not any(file.location[at + 1 :])
    return None if is_clutter else read(file, at)


def _downloads(files: list[File], at: int, exercises: Exercises) -> Layout | None:
    """For several zips that are each a platform's download."""
    zips = [file for file in files if _owner(file, at)]
    if len(zips) < 2 or not all(_is_zip(file, at) for file in zips):
        return None
    found: set[Platform] = set()
    owned = [_plain(file, at) for file in files if not _owner(file, at)]
    for file in zips:
        inside = _opened(file)
        layout = _known(inside, at + 1, _tops(inside, at + 1), exercises)
        if not layout or not layout.platforms:
            return None
        found.update(layout.platforms)
        owned += layout.files
    return Layout("platform", owned, tuple(sorted(found)))


def _unwrapped(tops: dict[str, list[File]], at: int, exercises: Exercises) -> list[File] | None:
    """What the only folder or zip holds, unless that is one student's work."""
    if len(tops) != 1:
        return None
    (inside,) = tops.values()
    if len(inside) == 1 and _is_zip(inside[0], at):
        inside = _opened(inside[0])
    if not inside or any(len(file.location) <= at + 1 for file in inside):
        return None
    below = _tops(inside, at + 1)
    only = [file for own in below.values() for file in own]
    lone_file = len(only) == 1 and len(only[0].location) == at + 2 and not _is_zip(only[0], at + 1)
    if lone_file and _is_platforms(only[0], at + 1):
        return inside
    if not below or lone_file or _is_one_student(below, at + 1, exercises):
        return None
    return inside


def _is_one_student(tops: dict[str, list[File]], at: int, exercises: Exercises) -> bool:
    """Whether these are a student's own files and folders, and no students."""

    def is_work(name: str, own: list[File]) -> bool:
        if name in FOLDERS or _ATTEMPT.fullmatch(name):
            return True
        if len(own[0].location) == at + 1:
            words = words_of(stem_of(name))
            uncopied = "".join(words[:-1] if words and words[-1].isdecimal() else words)
            numbered = len(words) == 2 and exercises.numbered_in(stem_of(name))
            return bool(exercises.called(stem_of(name), uncopied) or numbered)
        inner = (stem_of(file.location[at + 1]) for file in own)
        return bool(exercises.called(name)) and any(map(exercises.called, inner))

    return bool(tops) and 2 * sum(is_work(name, own) for name, own in tops.items()) >= len(tops)


def _is_platforms(file: File, at: int) -> bool:
    return any(_platform_file(file, at, read) for read in platforms.READERS.values())


def _is_zip(file: File, at: int) -> bool:
    return len(file.location) == at + 1 and suffix_of(file.location[at]) == ".zip"


def _opened(file: File) -> list[File]:
    try:
        return open_zip(file, _MAX_DOWNLOAD_BYTES, _MAX_DOWNLOAD_FILES)
    except RefusedError:
        return []  # It is then taken for one student's, and refused with its reason.


def _owner(file: File, at: int) -> str | None:
    """Whose it is by its top alone: a folder, or a file of a kind that students hand in."""
    name, *below = file.location[at:]
    if not name or file.refusal is Reason.OUTSIDE:
        return None
    if file.refusal is Reason.CLUTTER and not any(below):
        return None
    if below:
        return name
    return stem_of(name) if name.lower().endswith((*_HANDED_IN, ".py.txt")) else None


def _plain(file: File, at: int) -> File:
    """With its owner as in a folder or a file for each student."""
    name, below = _owner(file, at), file.location[at + 1 :]
    if name is None:
        return file.refused(Reason.CLUTTER) if file.location[at:] == ("index.html",) else file
    file = replace(file, owner=Person(name), reply_prefix=f"{name}/" if below else f"{name}_")
    if not below:
        return replace(file, parts=file.location[-1:], named_by_student=False)
    attempt = [found[1] for part in below[:-1] if (found := _ATTEMPT.fullmatch(part))]
    return replace(file, parts=below, attempt=tuple(map(int, attempt)))


def _by_student(file: File, at: int, exercises: Exercises) -> File:
    """As `_plain`, and in Dodona's export by student `exercise/4711.py` is submission 4711."""
    file = _plain(file, at)
    number = stem_of(file.name)
    if file.owner and number.isdecimal() and exercises.called(*file.parts[-2:-1]):
        titles = file.parts[-2:-1]
        return replace(file, attempt=(int(number),), titles=titles, named_by_student=False)
    return file
