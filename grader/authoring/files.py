"""The files of a course or a copy of it, held in memory until all of them can be written."""

import contextlib
import io
import stat
import zipfile
from collections.abc import Collection, Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.course.errors import UserError, shown_path
from grader.words import Phrase

Files = dict[str, bytes]
"""Content by path: relative, with forward slashes."""

TEMPLATES = Path(__file__).parent / "templates"
_UNIX = 3


def filled(template: str, /, **values: object) -> bytes:
    """Nothing is escaped: the templates are Markdown, YAML and scripts, never a web page."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    return environment.get_template(f"{template}.jinja").render(values).encode()


def repository_files(kind: str, sets: Iterable[str] = ()) -> Files:
    """What makes a folder a repository with CI. `kind` is "course" or "student".

    A course's CI publishes these `sets` as a site.
    """
    published = " ".join(f"--set {name}" for name in sets)
    return {
        ".github/workflows/grader.yml": filled("github.yml", kind=kind, published=published),
        ".gitlab-ci.yml": filled("gitlab.yml", kind=kind, published=published),
        ".gitignore": filled("gitignore"),
    }


def files_below(root: Path, folder: Path) -> Files:
    """By their path from `root`; without caches and hidden files."""
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not is_clutter(path.relative_to(folder))
    }


def is_clutter(path: Path) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in path.parts)


def zipped(files: Files, executable: Collection[str] = ()) -> bytes:
    """The same, byte for byte, each time."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write_new(root: Path, files: Files, optional: Collection[str] = ()) -> list[str]:
    """Writes all or nothing, and never over what is there.

    Returns the `optional` files of which the folder has its own version. That of another file
    raises UserError.
    """
    kept = []
    for name, content in files.items():
        if obstacle := _in_the_way(root / name, content):
            if name not in optional:
                raise exists_already(obstacle)
            kept.append(name)
    made: list[Path] = []
    try:
        for name, content in files.items():
            if name not in kept and not (root / name).exists():
                _create(root / name, content, made)
    except BaseException:
        for path in reversed(made):
            with contextlib.suppress(OSError):
                (path.rmdir if path.is_dir() else path.unlink)()
        raise
    return kept


def exists_already(path: Path) -> UserError:
    return UserError(Phrase("scaffold.exists", path=shown_path(path)))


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
