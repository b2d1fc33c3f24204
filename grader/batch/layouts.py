"""Recognises a download's layout, and files each entry under its student."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from grader.batch import dodona, platforms
from grader.batch.entries import Entry, RefusedError, open_zip
from grader.batch.exercises import Exercises
from grader.batch.filed import Filed, Owner
from grader.batch.names import stem_of, suffix_of, words_of
from grader.batch.unpacking import OTHER_ARCHIVES, refused
from grader.batch.words import Reason
from grader.course.locate import FOLDERS

_MAX_DOWNLOAD_BYTES, _MAX_DOWNLOAD_FILES, _MAX_WRAPPERS = 256 << 20, 200_000, 8
_HANDED_IN = (".py", ".pyw", ".ipynb", ".zip", *OTHER_ARCHIVES)
_ATTEMPT = re.compile(r"(?:attempt|poging|versie|version)[ _-]*(\d+)", re.IGNORECASE)
_PLAIN = "a folder or a file for each student"


@dataclass(frozen=True)
class Layout:
    name: str
    files: list[Filed]


def recognise(entries: list[Entry], exercises: Exercises) -> Layout:
    """Looks through the folders and zips that only wrap the class."""
    strays = [Filed(one, None, one.parts) for one in entries if one.refusal is Reason.OUTSIDE]
    entries = [one for one in entries if one.refusal is not Reason.OUTSIDE]
    for at in range(_MAX_WRAPPERS + 1):
        tops = _tops(entries, at)
        if layout := _known(entries, at, tops, exercises) or _downloads(entries, at, exercises):
            return Layout(layout.name, layout.files + strays)
        inside = _unwrapped(tops, at, exercises) if at < _MAX_WRAPPERS else None
        if inside is None:
            break
        wrapper = inside[0].parts[at]
        strays += [Filed(one, None, one.parts) for one in entries if one.parts[at] != wrapper]
        entries = inside
    return Layout(_PLAIN, [_own(entry, at, exercises) for entry in entries] + strays)


def _tops(entries: list[Entry], at: int) -> dict[str, list[Entry]]:
    """The entries by their name at this depth, without the loose files that are nobody's work."""
    tops: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if _owner(entry, at) or _is_platforms(entry, at):
            tops[entry.parts[at]].append(entry)
    return tops


def _known(
    entries: list[Entry], at: int, tops: dict[str, list[Entry]], exercises: Exercises
) -> Layout | None:
    if files := dodona.by_info(entries, at):
        return Layout(dodona.DODONA, files)
    for name, read in platforms.READERS.items():
        depths = {top: _depth(own, at, read) for top, own in tops.items()}
        # A majority decides, so that no student's choice of names can change the layout.
        if 2 * sum(depth is not None for depth in depths.values()) > len(tops):
            found, others = [], []
            for entry in entries:
                depth = depths.get(entry.parts[at]) or at
                if file := _platform_file(entry, depth, read):
                    found.append(file)
                else:
                    others.append(_plain(entry, depth))
            settled = platforms.settle_blackboard(found) if name == platforms.BLACKBOARD else found
            return Layout(name, settled + others)
    if not _is_one_student(tops, at, exercises):
        if files := dodona.by_exercise(entries, at, exercises):
            return Layout("a folder for each exercise", files)
    return None


def _depth(own: list[Entry], at: int, read: platforms.Reader) -> int | None:
    """Where the platform's names are: here, or one deeper in a folder with a whole download."""
    if read(own[0], at):
        return at
    if len(own) < 2 or any(len(entry.parts) == at + 1 for entry in own):
        return None
    inside = (_platform_file(entry, at + 1, read) for entry in own)
    owners = {file.owner for file in inside if file}
    return at + 1 if len(owners) > 1 else None


def _platform_file(entry: Entry, at: int, read: platforms.Reader) -> Filed | None:
    is_clutter = entry.refusal is Reason.CLUTTER and not any(entry.parts[at + 1 :])
    return None if is_clutter else read(entry, at)


def _downloads(entries: list[Entry], at: int, exercises: Exercises) -> Layout | None:
    """For several zips that are each a platform's download."""
    zips = [entry for entry in entries if _owner(entry, at)]
    if len(zips) < 2 or not all(_is_zip(entry, at) for entry in zips):
        return None
    names, files = set(), [_plain(entry, at) for entry in entries if not _owner(entry, at)]
    for entry in zips:
        inside = _opened(entry)
        layout = _known(inside, at + 1, _tops(inside, at + 1), exercises)
        if not layout or layout.name not in (*platforms.READERS, dodona.DODONA):
            return None
        names.add(layout.name)
        files += layout.files
    return Layout(" and ".join(sorted(names)), files)


def _unwrapped(tops: dict[str, list[Entry]], at: int, exercises: Exercises) -> list[Entry] | None:
    """What the only folder or zip holds, unless that is one student's work."""
    if len(tops) != 1:
        return None
    (inside,) = tops.values()
    if len(inside) == 1 and _is_zip(inside[0], at):
        inside = _opened(inside[0])
    if not inside or any(len(entry.parts) <= at + 1 for entry in inside):
        return None
    below = _tops(inside, at + 1)
    only = [entry for own in below.values() for entry in own]
    lone_file = len(only) == 1 and len(only[0].parts) == at + 2 and not _is_zip(only[0], at + 1)
    if lone_file and _is_platforms(only[0], at + 1):
        return inside
    if not below or lone_file or _is_one_student(below, at + 1, exercises):
        return None
    return inside


def _is_one_student(tops: dict[str, list[Entry]], at: int, exercises: Exercises) -> bool:
    """Whether these are a student's own files and folders, and no students."""

    def is_work(name: str, own: list[Entry]) -> bool:
        if name in FOLDERS or _ATTEMPT.fullmatch(name):
            return True
        if len(own[0].parts) == at + 1:
            words = words_of(stem_of(name))
            uncopied = "".join(words[:-1] if words and words[-1].isdecimal() else words)
            numbered = len(words) == 2 and exercises.numbered_in(stem_of(name))
            return bool(exercises.called(stem_of(name), uncopied) or numbered)
        inner = (stem_of(entry.parts[at + 1]) for entry in own)
        return bool(exercises.called(name)) and any(map(exercises.called, inner))

    return 2 * sum(is_work(name, own) for name, own in tops.items()) >= len(tops) > 0


def _is_platforms(entry: Entry, at: int) -> bool:
    return any(_platform_file(entry, at, read) for read in platforms.READERS.values())


def _is_zip(entry: Entry, at: int) -> bool:
    return len(entry.parts) == at + 1 and suffix_of(entry.parts[at]) == ".zip"


def _opened(entry: Entry) -> list[Entry]:
    try:
        return open_zip(entry, _MAX_DOWNLOAD_BYTES, _MAX_DOWNLOAD_FILES)
    except RefusedError:
        return []  # It is then taken for one student's, and refused with its reason.


def _owner(entry: Entry, at: int) -> str | None:
    name, *below = entry.parts[at:]
    if not name or entry.refusal is Reason.OUTSIDE:
        return None
    if entry.refusal is Reason.CLUTTER and not any(below):
        return None
    if below:
        return name
    return stem_of(name) if name.lower().endswith((*_HANDED_IN, ".py.txt")) else None


def _plain(entry: Entry, at: int) -> Filed:
    name, below = _owner(entry, at), entry.parts[at + 1 :]
    if name is None:
        file = Filed(entry, None, entry.parts)
        is_index = entry.parts[at:] == ("index.html",)
        return refused(file, Reason.CLUTTER) if is_index else file
    if not below:
        return Filed(entry, Owner(name), entry.parts[-1:], named_by_student=False)
    attempt = [found[1] for part in below[:-1] if (found := _ATTEMPT.fullmatch(part))]
    return Filed(entry, Owner(name), below, tuple(map(int, attempt)))


def _own(entry: Entry, at: int, exercises: Exercises) -> Filed:
    """As `_plain`, and in Dodona's export by student `exercise/4711.py` is submission 4711."""
    file = _plain(entry, at)
    number = stem_of(file.name)
    if file.owner and number.isdecimal() and exercises.called(*file.parts[-2:-1]):
        titles = file.parts[-2:-1]
        return replace(file, attempt=(int(number),), titles=titles, named_by_student=False)
    return file
