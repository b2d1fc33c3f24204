"""Finds the files that make one program: those that are asked for, and what they import."""

import ast
import contextlib
import os
import re
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path

from grader.course.errors import UserError, shown_path
from grader.course.filenames import CHECKS, HIDDEN, SOLUTIONS
from grader.course.model import Exercise, Suite
from grader.course.work.submission import (
    MAX_FILES,
    MAX_NOTEBOOK_BYTES,
    NOTEBOOK,
    UnreadableError,
    as_notebook,
    as_python,
    read_python,
    read_submission,
)
from grader.words import Phrase

Find = Callable[[str], bytes | None]
"""Gives the owner's file at this path from the entry point's folder, if there is one."""

_BY_NAME = ("import_module", "__import__", "run_file")
"""The calls that name a module. The last is what `%run` becomes."""


def gather(first: Mapping[str, bytes], modules: Iterable[str], find: Find) -> dict[str, bytes]:
    """`first`, the `modules`, and all that these import. It stops once there are too many."""
    files = dict(first)
    pending = [*modules, *(path for name in first for path in imported_by(name, first[name]))]
    tried = set(map(as_python, first))
    while pending and len(files) <= MAX_FILES:
        if (wanted := pending.pop(0)) in tried:
            continue
        tried.add(wanted)
        for name in (wanted, as_notebook(wanted)):
            if (data := find(name)) is not None:
                files[name] = data
                pending += imported_by(name, data)
                break
    return files


def imported_by(file: str, data: bytes) -> list[str]:
    """The paths of the files that its imports could mean."""
    try:
        found = read_python(file, data)[0]
    except UnreadableError:
        return []
    paths = []
    for name, python in found.items():
        for parts in _imports(python.source, name.split("/")[:-1]):
            for end in range(1, len(parts) + 1):
                stem = "/".join(parts[:end])
                paths += [f"{stem}/__init__.py", f"{stem}.py"]
    return paths


def read_work(
    suite: Suite, exercise: Exercise, path: Path | None = None
) -> tuple[dict[str, bytes], Path]:
    """The program in a file or folder, by default the exercise's own, and its entry point.

    Raises UserError.
    """
    course = exercise.course
    path = path or (exercise.stub if course.is_imported else exercise.folder)
    entry = _entry_at(suite, path, guess=path != exercise.folder)
    secret = exercise.reference.parent if course.is_imported else course.root / SOLUTIONS
    closed = None if entry.resolve().is_relative_to(secret.resolve()) else secret.resolve()
    find = finder(entry.parent, not_the_students(suite), closed)
    return gather({suite.filename: _read(entry)}, suite.module_files, find), entry


def not_the_students(suite: Suite) -> set[str]:
    """The course's own copy of these counts."""
    return {CHECKS, HIDDEN, *(name for name, _ in (*suite.files, *suite.test_files))}


def finder(folder: Path, excluded: Collection[str] = (), closed: Path | None = None) -> Find:
    """It gives nothing from below `closed`."""

    def find(name: str) -> bytes | None:
        path = folder / name
        if name in excluded or not os.path.isfile(path):
            return None
        return None if closed and path.resolve().is_relative_to(closed) else _read(path)

    return find


def _entry_at(suite: Suite, path: Path, guess: bool) -> Path:
    for module in suite.module_files if os.path.isfile(path) else ():
        if as_python(path.absolute().as_posix()).endswith(f"/{module}"):
            return _entry_in(suite, path.absolute().parents[module.count("/")], guess)
    return _entry_in(suite, path, guess) if os.path.isdir(path) else path


def _entry_in(suite: Suite, folder: Path, guess: bool) -> Path:
    """A notebook counts beside a stub that is untouched. The `guess` is the only other file."""
    script, notebook = folder / suite.filename, folder / as_notebook(suite.filename)
    if os.path.isfile(notebook) and (not os.path.isfile(script) or _is_untouched(suite, script)):
        return notebook
    if os.path.isfile(script):
        return script
    taken = {*not_the_students(suite), *suite.module_files}
    others = [
        path
        for path in folder.glob("[!.]*")
        if path.suffix.lower() in (".py", NOTEBOOK) and as_python(path.name) not in taken
    ]
    if len(others) != 1 or not guess:
        raise UserError(Phrase("error.no-such-file", path=shown_path(script)))
    return others[0]


def _is_untouched(suite: Suite, script: Path) -> bool:
    work = read_submission({suite.filename: _read(script)}, suite.filename)
    return not work.source.strip() or work.digest in suite.stub_digest.split()


def _read(path: Path) -> bytes:
    if not os.path.exists(path):
        raise UserError(Phrase("error.no-such-file", path=shown_path(path)))
    try:
        with path.open("rb") as file:
            return file.read(MAX_NOTEBOOK_BYTES + 1)
    except OSError as error:
        raise UserError(Phrase("error.unreadable", path=path, problem=error.strerror)) from error


def tree_of(source: str) -> ast.Module:
    """Empty for a file that cannot be parsed, and so will not be run either."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    return ast.Module([], [])


def _imports(source: str, package: list[str]) -> Iterator[list[str]]:
    """The parts of each dotted name."""
    for node in ast.walk(tree_of(source)):
        match node:
            case ast.Import(names):
                yield from (alias.name.split(".") for alias in names)
            case ast.ImportFrom(module, names, level) if level <= len(package):
                base = package[: len(package) - level + 1] if level else []
                base += module.split(".") if module else []
                yield from (base if alias.name == "*" else [*base, alias.name] for alias in names)
            case ast.Call(ast.Name(road) | ast.Attribute(_, road), [ast.Constant(str(name)), *_]):
                if road in _BY_NAME and re.fullmatch(r"[\w -]+(\.[\w -]+)*", name):
                    yield name.split(".")
                    yield [name]  # `%run` can name a file such as `task1.2.py`.
            case ast.Assign([ast.Name("__all__")], ast.List(items) | ast.Tuple(items)) if package:
                texts = (item.value for item in items if isinstance(item, ast.Constant))
                yield from ([*package, text] for text in map(str, texts) if text.isidentifier())
