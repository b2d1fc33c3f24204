"""The one folder that student code may write in, with the exercise's files in place."""

import builtins
import contextlib
import io
import os
import stat
from typing import Any
from weakref import ref

LIBRARIES = ".libraries"
"""The folder in which libraries keep their caches. No program is judged on those."""
MAX_FILE = 16 << 20
_MAX_TOTAL = 64 << 20
_MAX_ENTRIES = 1000
_MAX_REPORTED = 1 << 20


def inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def canonical(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))


def empty(folder: str) -> None:
    """Remove all that is in a folder, however deep and whatever its modes."""
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                _unlink(entry)
                continue
            # Hoisting in place of recursion: no depth or path length can defeat it.
            os.chmod(entry.path, 0o700)
            for child in list(os.scandir(entry.path)):
                if child.is_dir(follow_symlinks=False):
                    os.chmod(child.path, 0o700)
                os.rename(child.path, os.path.join(folder, os.urandom(8).hex()))
            os.rmdir(entry.path)


def _unlink(entry: os.DirEntry[str]) -> None:
    try:
        os.unlink(entry.path)
    except PermissionError:
        if entry.is_symlink():
            raise
        os.chmod(entry.path, stat.S_IWRITE)  # Windows keeps a file that is read-only.
        os.unlink(entry.path)


def is_overfull(folder: str, given: dict[str, bytes]) -> bool:
    """Whether the folder holds more than its quota on top of the exercise's own files."""
    size, count, folders = -sum(map(len, given.values())), -len(given), [folder]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    size += entry.stat(follow_symlinks=False).st_size
                    count += 1
                    if size > _MAX_TOTAL or count > _MAX_ENTRIES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:
            return True  # A folder that cannot be measured could hold anything.
    return False


class Scratch:
    """The folder from the worker's side. The guard tells it what student code writes."""

    def __init__(self, folder: str, files: dict[str, bytes]) -> None:
        self.folder = folder
        self.written: set[str] = set()
        self.dirty = bool(files)
        self._files = files
        self._open: list[ref[Any]] = []
        self._real_open = io.open
        builtins.open = io.open = self._remembering_open

    def reset(self) -> None:
        """Put the folder back as the exercise gives it."""
        for file in self._still_open():
            file.close()
        os.chdir(self.folder)
        with contextlib.suppress(PermissionError):  # Windows keeps a file that is still open.
            empty(self.folder)
        for name, content in self._files.items():
            self.put(name, content)
        self.written.clear()
        self.dirty = False

    def add(self, files: dict[str, bytes]) -> None:
        """From the next reset on, the exercise gives these too."""
        self._files, self.dirty = self._files | files, True

    def put(self, name: str, content: bytes) -> None:
        path = os.path.join(self.folder, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with self._real_open(path, "wb") as file:
            file.write(content)
        self.written.discard(os.path.normpath(path))

    def is_overfull(self) -> bool:
        return is_overfull(self.folder, self._files)

    def take_written(self) -> list[tuple[str, str | None]]:
        """The name and text of each file written since the last call; None where it is too long."""
        for file in self._still_open():
            with contextlib.suppress(OSError):
                file.flush()  # As Python does at exit for a file that was never closed.
        found, room = [], _MAX_REPORTED
        for path in sorted(self.written):
            if os.path.isfile(path) and not path.startswith(os.path.join(self.folder, LIBRARIES)):
                with self._real_open(path, encoding="utf-8", errors="surrogateescape") as file:
                    text = file.read(room + 1)
                name = os.path.relpath(path, self.folder).replace(os.sep, "/")
                fits = len(text) <= room
                found.append((name, text if fits else None))
                room -= len(text) if fits else 0
        self.written.clear()
        return found

    def _remembering_open(self, *args: Any, **options: Any) -> Any:
        file = self._real_open(*args, **options)
        self._open = [*(held for held in self._open if held() is not None), ref(file)]
        return file

    def _still_open(self) -> list[Any]:
        files = [held() for held in self._open]
        return [file for file in files if file is not None and not _closed(file)]


def _closed(file: Any) -> bool:
    try:
        return bool(file.closed)
    except ValueError:  # Detached from its buffer.
        return True
