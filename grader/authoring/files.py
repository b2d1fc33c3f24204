"""The files of a course or a handout, held in memory until all of them can be written."""

from pathlib import Path

Files = dict[str, bytes]
"""Content by path: relative, with forward slashes."""


def files_below(root: Path, folder: Path) -> Files:
    """By their path from `root`; without caches and hidden files."""
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not is_clutter(path.relative_to(folder))
    }


def is_clutter(path: Path) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in path.parts)
