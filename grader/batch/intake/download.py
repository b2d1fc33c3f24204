"""Lists what a folder or a zip holds. Nothing is unpacked to disk, and no link is followed."""

import io
import os
import re
import stat
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from grader.batch.errors import StopError
from grader.batch.intake import filenames
from grader.batch.intake.files import ZIP_FAULTS, File, Reason, RefusedError

STORE = ".grader-store.sqlite"
"""A folder that holds this is an earlier run's output."""
_MAX_DEPTH = 40
_MAX_NAME = 1000
_CLUTTER_FOLDERS = frozenset(
    ("__MACOSX", "__pycache__", "venv", "site-packages", "node_modules", "$RECYCLE.BIN")
)
_CLUTTER_FILES = frozenset(("Thumbs.db", "desktop.ini"))
_LOCKED = (Reason.ENCRYPTED, Reason.OTHER_ARCHIVE)
_JUNCTION = 0xA0000003  # Windows's link to a folder. Only there does `stat` name it.
# From the zip format: two flags of a member, an extra field, and the start of a member's record.
_ENCRYPTED, _UTF8 = 0x1, 0x800
_UNICODE_PATH = b"up"
_DIRECTORY_RECORD = b"PK\x01\x02"


@contextmanager
def open_download(path: Path, left_out: Collection[Path]) -> Iterator[list[File]]:
    """The files can be read while this is open. `left_out` are the instructor's own paths."""
    if path.is_dir():
        yield list(_walk(str(path.resolve()), (), {str(one.resolve()) for one in left_out}))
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
        files = _listed(archive, ())
        proper = [one for one in files if one.location[-1] and one.refusal is not Reason.CLUTTER]
        if proper and all(one.refusal in _LOCKED for one in proper):
            raise StopError("locked-download", path=path)
        yield files


def open_zip(file: File, most_bytes: int, most_files: int) -> list[File]:
    """What a zip among the files holds, below its own path. Raises RefusedError."""
    if file.size > most_bytes:
        raise RefusedError(Reason.TOO_LARGE)
    data = file.read(most_bytes)
    # Counted before `zipfile` makes an object of each.
    if data.count(_DIRECTORY_RECORD) > most_files:
        raise RefusedError(Reason.TOO_MANY)
    try:
        return _listed(zipfile.ZipFile(io.BytesIO(data)), file.location)
    except (*ZIP_FAULTS, OSError) as error:
        raise RefusedError(Reason.DAMAGED) from error


def _is_clutter(name: str) -> bool:
    # Someone with one name may have "." for the other, and a group can be called ".NET".
    is_someones = name.startswith(". ") or ("_assignsubmission_" in name and name[:2] != "._")
    is_hidden = name.startswith((".", "~$")) and not is_someones
    return is_hidden or name in _CLUTTER_FOLDERS or name in _CLUTTER_FILES


def _walk(folder: str, above: tuple[str, ...], left_out: set[str]) -> Iterator[File]:
    try:
        with os.scandir(folder) as listing:
            found = sorted(listing, key=lambda one: one.name)
    except OSError:
        if not above:
            raise
        yield File((*above, ""), refusal=Reason.UNREADABLE)
        return
    if above and not found:
        yield File((*above, ""))
    if above and any(one.name == STORE for one in found):
        yield File((*above, ""), refusal=Reason.CLUTTER)
        return
    for one in found:
        if one.path in left_out:
            continue
        parts = (*above, filenames.from_bytes(os.fsencode(one.name)))
        try:
            status = one.stat(follow_symlinks=False)
        except OSError:
            yield File(parts, refusal=Reason.UNREADABLE)
            continue
        is_folder = stat.S_ISDIR(status.st_mode)
        is_junction = is_folder and getattr(status, "st_reparse_tag", 0) == _JUNCTION
        if _is_clutter(one.name):
            yield File((*parts, "") if is_folder else parts, refusal=Reason.CLUTTER)
        elif one.is_symlink() or is_junction:
            yield File((*parts, "") if os.path.isdir(one) else parts, refusal=Reason.LINK)
        elif is_folder and len(parts) > _MAX_DEPTH:
            yield File((*parts, ""), refusal=Reason.TOO_DEEP)
        elif is_folder:
            yield from _walk(one.path, parts, left_out)
        elif stat.S_ISREG(status.st_mode):
            yield File(parts, status.st_size, partial(_open_file, one.path))
        else:
            yield File(parts, refusal=Reason.SPECIAL)


def _open_file(path: str) -> IO[bytes]:
    return open(path, "rb")


def _listed(archive: zipfile.ZipFile, above: tuple[str, ...]) -> list[File]:
    """Its files, and those of its folders that hold nothing."""
    files: list[File] = []
    folders: dict[tuple[str, ...], File] = {}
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
    files = sorted((*files, *folders.values()), key=lambda one: one.location)
    return [replace(one, location=above + one.location) for one in files] if above else files


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> File:
    name = _name_of(info).replace("\\", "/")
    parts = tuple(part[:_MAX_NAME] for part in name.split("/") if part not in ("", "."))
    if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
        return File((name,), refusal=Reason.OUTSIDE)
    if name.endswith("/") or not parts:
        parts += ("",)
    for depth, part in enumerate(parts, 1):
        if _is_clutter(part):
            is_folder = depth < len(parts)
            return File((*parts[:depth], "") if is_folder else parts, refusal=Reason.CLUTTER)
        if depth > _MAX_DEPTH:
            return File((*parts[:depth], ""), refusal=Reason.TOO_DEEP)
    if stat.S_ISLNK(info.external_attr >> 16):
        return File(parts, refusal=Reason.LINK)
    if info.flag_bits & _ENCRYPTED:
        return File(parts, refusal=Reason.ENCRYPTED)
    # `zipfile` unpacks bzip2 and LZMA without a bound: a few bytes could fill the memory.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return File(parts, refusal=Reason.OTHER_ARCHIVE)
    return File(parts, info.file_size, partial(archive.open, info))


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
