"""Lists what a folder or a zip holds. Nothing is unpacked to disk, and no link is followed."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from grader.batch.errors import StopError
from grader.batch.intake import filenames
from grader.batch.intake.files import ZIP_FAULTS, Address, Entry, File, Reason, RefusedError

STORE = ".grader-store.sqlite"
"""A folder that holds this is an earlier run's output."""
MANIFEST = ".grader-hand-in.json"
"""A folder that holds this is what one student handed in on a site."""
MAX_UNPACKED_BYTES, MAX_FILES, MAX_NESTING = 256 << 20, 20_000, 3
"""For each student."""
_MAX_DEPTH, _MAX_NAME, _MAX_MEMBERS = 40, 1000, 200_000
_CLUTTER = frozenset(
    (
        *("__MACOSX", "__pycache__", "site-packages", "node_modules", "$RECYCLE.BIN"),
        *("Thumbs.db", "desktop.ini"),
    )
)
# What marks a folder as an environment of venv or conda, and what else those put in it.
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_ENVIRONMENT = frozenset(
    (
        *_ENVIRONMENT_MARKS,
        *("bin", "scripts", "lib", "lib64", "libs", "library", "dlls", "include", "share"),
        *("etc", "man", "ssl", "cachedir.tag"),
    )
)
_LOCKED = (Reason.ENCRYPTED, Reason.OTHER_ARCHIVE)
_JUNCTION = 0xA0000003  # Windows's link to a folder. Only there does `stat` name it.
# From the zip format: two flags of a member, an extra field, and the start of a member's record.
_ENCRYPTED, _UTF8 = 0x1, 0x800
_UNICODE_PATH = b"up"
_DIRECTORY_RECORD = b"PK\x01\x02"


@contextmanager
def open_download(path: Path, left_out: Collection[Path]) -> Iterator[list[Entry]]:
    """The files can be read while this is open. `left_out` are the instructor's own paths."""
    if path.is_dir():
        own = {str(place.resolve()) for place in left_out}
        owner = (path.resolve().name,) if (path / MANIFEST).is_file() else ()
        yield _without_environments(list(_walk(str(path.resolve()), owner, own)))
        return
    if not path.is_file():
        raise StopError("no-download", path=path)
    try:
        archive = zipfile.ZipFile(path)
    except ZIP_FAULTS as error:
        if path.suffix.lower() == ".zip":
            raise StopError("damaged-download", path=path) from error
        raise StopError("other-download", path=path) from error
    with archive:
        if MANIFEST in archive.namelist():
            yield [Entry((path.name,), path.stat().st_size, partial(_open_file, str(path)))]
            return
        entries = _listed(archive, ())
        refusals = {entry.refusal for entry in entries if entry.location[-1]} - {Reason.CLUTTER}
        if refusals and refusals.issubset(_LOCKED):
            raise StopError("locked-download", path=path)
        yield entries


def open_zip(file: Entry, most_bytes: int) -> list[Entry]:
    """What a zip among the files holds, below its own path. Raises RefusedError."""
    if file.size > most_bytes:
        raise RefusedError(Reason.TOO_LARGE)
    data = file.read(most_bytes)
    # Counted before `zipfile` makes an object of each.
    if data.count(_DIRECTORY_RECORD) > _MAX_MEMBERS:
        raise RefusedError(Reason.TOO_MANY)
    try:
        return _listed(zipfile.ZipFile(io.BytesIO(data)), file.location)
    except (*ZIP_FAULTS, OSError) as error:
        raise RefusedError(Reason.DAMAGED) from error


def unpacked(files: Sequence[File]) -> list[File]:
    """One student's, with each zip replaced by what it holds or marked with why it is refused."""
    bytes_left, files_left = MAX_UNPACKED_BYTES, MAX_FILES

    def taken(files: Sequence[File], nesting: int) -> list[File]:
        nonlocal bytes_left, files_left
        # Only the start of a large file is ever read.
        size = sum(min(file.entry.size, filenames.most_bytes(file.name)) for file in files)
        if size > bytes_left or len(files) > files_left:
            raise RefusedError(Reason.TOO_LARGE if size > bytes_left else Reason.TOO_MANY)
        bytes_left, files_left = bytes_left - size, files_left - len(files)
        return [inner for file in files for inner in opened(file, nesting)]

    def opened(file: File, nesting: int) -> list[File]:
        nonlocal bytes_left
        suffix, below = filenames.suffix_of(file.name), len(file.location)
        if file.entry.refusal or suffix not in filenames.ARCHIVES:
            return [file]
        if suffix != ".zip" or nesting == MAX_NESTING:
            return [file.refused(Reason.TOO_DEEP if suffix == ".zip" else Reason.OTHER_ARCHIVE)]
        most = bytes_left
        bytes_left -= file.entry.size if file.entry.size <= most else 0
        try:
            inside = open_zip(file.entry, most)
            members = [
                File(entry, file.receipt, file.parts + entry.location[below:]) for entry in inside
            ]
            return taken(members, nesting + 1) or [file]
        except RefusedError as error:
            return [file.refused(error.reason)]

    try:
        return taken(files, 0)
    except RefusedError as error:
        return [file.refused(error.reason) for file in files]


def _is_clutter(name: str) -> bool:
    # Someone with one name may have "." for the other, and a group can be called ".NET".
    is_someones = name.startswith(". ") or ("_assignsubmission_" in name and name[:2] != "._")
    is_hidden = name.startswith((".", "~$")) and not is_someones and name != MANIFEST
    return is_hidden or name in _CLUTTER


def _without_environments(entries: list[Entry]) -> list[Entry]:
    """With one entry for each environment; or for each part of it, where work lies among those."""
    homes = {
        entry.location[: depth + (name == "venv")]
        for entry in entries
        for depth, name in enumerate(entry.location)
        if name in _ENVIRONMENT_MARKS or name == "venv"
    }
    kept, parts, lived_in = [], {}, set()
    for entry in entries if homes else ():
        path = entry.location
        above = [path[:depth] for depth in range(len(path)) if path[:depth] in homes]
        for home in above:
            if (name := path[len(home)]).lower() in _ENVIRONMENT or _is_clutter(name):
                parts[(*home, name, "")[: len(path)]] = home
                break
        else:
            kept.append(entry)
            lived_in.update(above)
    skipped = {part if home in lived_in else (*home, "") for part, home in parts.items()}
    clutter = [Entry(location, refusal=Reason.CLUTTER) for location in sorted(skipped)]
    return kept + clutter if homes else entries


def _walk(folder: str, above: Address, left_out: set[str]) -> Iterator[Entry]:
    try:
        with os.scandir(folder) as listing:
            found = sorted(listing, key=lambda item: item.name)
    except OSError:
        if not above:
            raise
        yield Entry((*above, ""), refusal=Reason.UNREADABLE)
        return
    if above and not found:
        yield Entry((*above, ""))
    if above and any(item.name == STORE for item in found):
        yield Entry((*above, ""), refusal=Reason.CLUTTER)
        return
    for item in found:
        if item.path in left_out:
            continue
        parts = (*above, filenames.from_bytes(os.fsencode(item.name)))
        try:
            status = item.stat(follow_symlinks=False)
        except OSError:
            yield Entry(parts, refusal=Reason.UNREADABLE)
            continue
        is_folder = stat.S_ISDIR(status.st_mode)
        is_junction = is_folder and getattr(status, "st_reparse_tag", 0) == _JUNCTION
        if _is_clutter(item.name):
            yield Entry((*parts, "") if is_folder else parts, refusal=Reason.CLUTTER)
        elif item.is_symlink() or is_junction:
            yield Entry((*parts, "") if os.path.isdir(item) else parts, refusal=Reason.LINK)
        elif is_folder and len(parts) > _MAX_DEPTH:
            yield Entry((*parts, ""), refusal=Reason.TOO_DEEP)
        elif is_folder:
            yield from _walk(item.path, parts, left_out)
        elif stat.S_ISREG(status.st_mode):
            yield Entry(parts, status.st_size, partial(_open_file, item.path))
        else:
            yield Entry(parts, refusal=Reason.SPECIAL)


def _open_file(path: str) -> IO[bytes]:
    return open(path, "rb")


def _listed(archive: zipfile.ZipFile, above: Address) -> list[Entry]:
    """Its files, and those of its folders that hold nothing."""
    files: list[Entry] = []
    folders: dict[Address, Entry] = {}
    for info in archive.infolist():
        file = _member(archive, info)
        if file.location[-1]:
            files.append(file)
        elif len(file.location) > 1:
            folders[file.location] = file
    for file in (*files, *folders.values()):
        names = file.location if file.location[-1] else file.location[:-1]
        for depth in range(1, min(len(names), _MAX_DEPTH)):
            folders.pop((*names[:depth], ""), None)
    files = sorted((*files, *folders.values()), key=lambda file: file.location)
    return [file._replace(location=above + file.location) for file in _without_environments(files)]


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    name = _name_of(info).replace("\\", "/")
    parts = tuple(part[:_MAX_NAME] for part in name.split("/") if part not in ("", "."))
    if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
        return Entry((name,), refusal=Reason.OUTSIDE)
    if name.endswith("/") or not parts:
        parts += ("",)
    for depth, part in enumerate(parts, 1):
        if _is_clutter(part):
            is_folder = depth < len(parts)
            return Entry((*parts[:depth], "") if is_folder else parts, refusal=Reason.CLUTTER)
        if depth > _MAX_DEPTH:
            return Entry((*parts[:depth], ""), refusal=Reason.TOO_DEEP)
    if stat.S_ISLNK(info.external_attr >> 16):
        return Entry(parts, refusal=Reason.LINK)
    if info.flag_bits & _ENCRYPTED:
        return Entry(parts, refusal=Reason.ENCRYPTED)
    # `zipfile` unpacks bzip2 and LZMA without a bound: a few bytes could fill the memory.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Entry(parts, refusal=Reason.OTHER_ARCHIVE)
    return Entry(parts, info.file_size, partial(archive.open, info))


def _name_of(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _UTF8:
        return filenames.composed(info.orig_filename)
    # Each extra field has a tag and a size of 2 bytes. This one's name follows 5 more bytes.
    extra = info.extra
    while len(extra) >= 4:
        end = 4 + int.from_bytes(extra[2:4], "little")
        if extra.startswith(_UNICODE_PATH) and end > 9:
            return filenames.from_bytes(extra[9:end])
        extra = extra[end:]
    return filenames.from_bytes(info.orig_filename.encode("cp437"))
