"""Lists what a folder or a zip holds. Nothing is unpacked to disk, and no link is followed."""

import io
import os
import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from grader.batch import names, store
from grader.batch.words import Reason
from grader.course.errors import UserError

_MAX_DEPTH = 40
_MAX_NAME = 1000
_CLUTTER_FOLDERS = frozenset(
    ("__MACOSX", "__pycache__", "venv", "site-packages", "node_modules", "$RECYCLE.BIN")
)
_CLUTTER_FILES = frozenset(("Thumbs.db", "desktop.ini"))
_ZIP_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, OverflowError, RuntimeError, ValueError),
)
_ENCRYPTED, _UTF8 = 0x1, 0x800
_UNICODE_PATH = b"up"
_DIRECTORY_RECORD = b"PK\x01\x02"


class RefusedError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Entry:
    """A file, or a folder that is empty or was not entered. A folder's last part is ""."""

    parts: tuple[str, ...]
    size: int = 0
    opener: Callable[[], IO[bytes]] = io.BytesIO
    refusal: Reason | None = None

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    def read(self, most: int) -> bytes:
        """No more than `most` bytes, whatever size it claims. Raises RefusedError."""
        if self.refusal:
            raise RefusedError(self.refusal)
        try:
            with self.opener() as file:
                return file.read(min(most, self.size + 1))
        except _ZIP_FAULTS as error:
            raise RefusedError(Reason.DAMAGED) from error
        except OSError as error:
            raise RefusedError(Reason.UNREADABLE) from error


@contextmanager
def open_download(path: Path, left_out: Collection[Path]) -> Iterator[list[Entry]]:
    """The entries can be read while this is open. `left_out` are the instructor's own paths."""
    if path.is_dir():
        yield list(_walk(str(path.resolve()), (), {str(one.resolve()) for one in left_out}))
        return
    if not path.is_file():
        raise UserError(f"{path}: no such zip or folder")
    try:
        archive = zipfile.ZipFile(path)
    except _ZIP_FAULTS as error:
        if path.suffix.lower() == ".zip":
            raise UserError(f"{path} is damaged or incomplete; download it again") from error
        raise UserError(f"{path} is no zip or folder; put or unpack it in a folder") from error
    with archive:
        entries = _listed(archive, ())
        files = [one for one in entries if one.parts[-1] and one.refusal is not Reason.CLUTTER]
        if files and all(one.refusal in (Reason.ENCRYPTED, Reason.OTHER_ARCHIVE) for one in files):
            raise UserError(f"{path} has a password or an unusual compression; unpack it first")
        yield entries


def open_zip(entry: Entry, most_bytes: int, most_files: int) -> list[Entry]:
    """What a zip among the entries holds, below its own path. Raises RefusedError."""
    if entry.size > most_bytes:
        raise RefusedError(Reason.TOO_LARGE)
    data = entry.read(most_bytes)
    # Counted before `zipfile` makes an object of each.
    if data.count(_DIRECTORY_RECORD) > most_files:
        raise RefusedError(Reason.TOO_MANY)
    try:
        return _listed(zipfile.ZipFile(io.BytesIO(data)), entry.parts)
    except (*_ZIP_FAULTS, OSError) as error:
        raise RefusedError(Reason.DAMAGED) from error


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _CLUTTER_FOLDERS or name in _CLUTTER_FILES


def _walk(folder: str, above: tuple[str, ...], left_out: set[str]) -> Iterator[Entry]:
    try:
        with os.scandir(folder) as listing:
            found = sorted(listing, key=lambda one: one.name)
    except OSError:
        if not above:
            raise
        yield Entry((*above, ""), refusal=Reason.UNREADABLE)
        return
    if above and not found:
        yield Entry((*above, ""))
    if above and any(one.name == store.FILENAME for one in found):  # An earlier run's results.
        yield Entry((*above, ""), refusal=Reason.CLUTTER)
        return
    for one in found:
        if one.path in left_out:
            continue
        parts = (*above, names.from_bytes(os.fsencode(one.name)))
        try:
            status = one.stat(follow_symlinks=False)
        except OSError:
            yield Entry(parts, refusal=Reason.UNREADABLE)
            continue
        is_folder = stat.S_ISDIR(status.st_mode)
        is_junction = is_folder and getattr(status, "st_reparse_tag", 0) == 0xA0000003
        if _is_clutter(one.name):
            yield Entry((*parts, "") if is_folder else parts, refusal=Reason.CLUTTER)
        elif one.is_symlink() or is_junction:
            yield Entry((*parts, "") if os.path.isdir(one) else parts, refusal=Reason.LINK)
        elif is_folder and len(parts) > _MAX_DEPTH:
            yield Entry((*parts, ""), refusal=Reason.TOO_DEEP)
        elif is_folder:
            yield from _walk(one.path, parts, left_out)
        elif stat.S_ISREG(status.st_mode):
            yield Entry(parts, status.st_size, partial(_open_file, one.path))
        else:
            yield Entry(parts, refusal=Reason.SPECIAL)


def _open_file(path: str) -> IO[bytes]:
    return open(path, "rb")


def _listed(archive: zipfile.ZipFile, above: tuple[str, ...]) -> list[Entry]:
    entries: list[Entry] = []
    folders: dict[tuple[str, ...], Entry] = {}
    for info in archive.infolist():
        entry = _member(archive, info)
        if entry.parts[-1]:
            entries.append(entry)
        elif len(entry.parts) > 1:
            folders[entry.parts] = entry
    for entry in (*entries, *folders.values()):
        for depth in range(1, min(len(entry.parts) - (not entry.parts[-1]), _MAX_DEPTH)):
            folders.pop((*entry.parts[:depth], ""), None)
    entries = sorted((*entries, *folders.values()), key=lambda one: one.parts)
    return [replace(one, parts=above + one.parts) for one in entries] if above else entries


def _member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    name = _name_of(info).replace("\\", "/")
    parts = tuple(part[:_MAX_NAME] for part in name.split("/") if part not in ("", "."))
    if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
        return Entry((name,), refusal=Reason.OUTSIDE)
    if name.endswith("/") or not parts:
        parts += ("",)
    for depth, part in enumerate(parts, 1):
        if _is_clutter(part):
            return Entry(parts[:depth] + ("",) * (depth < len(parts)), refusal=Reason.CLUTTER)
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
        return names.composed(info.orig_filename)
    extra = info.extra
    while len(extra) >= 4:
        end = 4 + int.from_bytes(extra[2:4], "little")
        if extra.startswith(_UNICODE_PATH) and end > 9:
            return names.from_bytes(extra[9:end])
        extra = extra[end:]
    return names.from_bytes(info.orig_filename.encode("cp437"))
