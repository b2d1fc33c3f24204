"""Puts new files in a folder: all of them or none, and never over what is there."""

import contextlib
from collections.abc import Mapping
from pathlib import Path

from grader.course.errors import UserError, shown_path


def write_new(root: Path, files: Mapping[str, bytes], extras: Mapping[str, bytes]) -> list[str]:
    """Returns the `extras` that were left out because the folder has its own version of them.

    Another version of one of the `files` is refused before anything is written.
    """
    for name, content in files.items():
        if obstacle := _in_the_way(root / name, content):
            raise UserError(f"{shown_path(obstacle)} exists already; nothing was written")
    kept = [name for name, content in extras.items() if _in_the_way(root / name, content)]
    made: list[Path] = []
    try:
        for name, content in {**extras, **files}.items():
            if name not in kept and not (root / name).exists():
                _create(root / name, content, made)
    except BaseException:
        for path in reversed(made):
            with contextlib.suppress(OSError):
                (path.rmdir if path.is_dir() else path.unlink)()
        raise
    return kept


def _in_the_way(path: Path, content: bytes) -> Path | None:
    if path.is_file():
        # Git may have changed the line ends since this file was written.
        same = path.read_bytes().replace(b"\r\n", b"\n") == content.replace(b"\r\n", b"\n")
        return None if same else path
    if path.exists() or path.is_symlink():
        return path
    nearest = next(folder for folder in path.parents if folder.exists() or folder.is_symlink())
    return None if nearest.is_dir() else nearest


def _create(path: Path, content: bytes, made: list[Path]) -> None:
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir()
            made.append(folder)
    with path.open("xb") as file:
        made.append(path)
        file.write(content)
