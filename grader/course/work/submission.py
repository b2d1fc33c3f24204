"""A student's work as source text, however it was saved: files, and an entry point among them."""

import os
import re
import sys
from collections.abc import Collection, Iterator, Mapping
from importlib.machinery import PathFinder
from types import MappingProxyType
from typing import NamedTuple

from grader.course import fingerprints
from grader.course.decoding import UTF_8, decode
from grader.course.work.notebook import Cell, PythonFile, UnreadableError, is_notebook, python_in
from grader.script.observations import Place
from grader.script.requests import SyntaxProblem

MAX_FILES = 100
MAX_BYTES = 1 << 20
"""Of code in one file."""
MAX_TOTAL_BYTES = 2 << 20
MAX_NOTEBOOK_BYTES = 20 << 20
"""A notebook holds its pictures too."""
NOTEBOOK = ".ipynb"
_SIGNATURES = (
    (b"PK\x03\x04", "word"),
    (b"\xd0\xcf\x11\xe0", "word"),
    (b"%PDF", "pdf"),
    (b"{\\rtf", "rtf"),
    (b"\x89PNG", "image"),
    (b"\xff\xd8\xff", "image"),
)


class Notebook(NamedTuple):
    """Where a source came from that was not saved as Python."""

    file: str
    cells: tuple[Cell, ...]

    def listings(self) -> list[tuple[int | None, str]]:
        """The number and text of each part that an editor shows. A `.py` file is one part."""
        if self.cells[0].number:
            return [(cell.number, "\n".join(cell.lines)) for cell in self.cells]
        lines: list[str] = []
        for cell in self.cells:
            lines += [*[""] * (cell.first - 1 - len(lines)), *cell.lines]
        return [(None, "\n".join(lines))]


class Location(NamedTuple):
    """A place as the student's editor shows it."""

    file: str
    """Empty for the entry point."""
    cell: int | None
    line: int
    text: str


class Submission(NamedTuple):
    sources: dict[str, str]
    """The text of each file, by the name that it has as Python."""
    entry: str
    unreadable: str | None = None
    """What a file is instead of Python."""
    encoding: str = UTF_8
    """Another one, if any file was read in that."""
    notebooks: Mapping[str, Notebook] = MappingProxyType({})
    unreadable_file: str = ""
    """Empty for the entry point, and for the work as a whole."""
    shadowing: tuple[str, ...] = ()
    """Files that are left out, since a library has their name."""

    @classmethod
    def of(cls, entry: str, source: str) -> "Submission":
        return cls({entry: source}, entry)

    @property
    def source(self) -> str:
        """Of the entry point."""
        return self.sources[self.entry]

    @property
    def digest(self) -> str:
        others = sorted(self.sources.keys() - {self.entry})
        texts = (self.sources[name].rstrip() for name in (self.entry, *others))
        return fingerprints.of_text("\n".join(texts))

    def locate(self, place: Place) -> Location | None:
        """None where there is no such line."""
        name = place.file or self.entry
        if notebook := self.notebooks.get(name):
            file = "" if notebook.file == self.entry else notebook.file
            for cell in reversed(notebook.cells):
                if cell.start <= place.line:
                    # Jupyter exports a cell with a magic as one line.
                    at = min(place.line - cell.start, "\n".join(cell.lines).rstrip().count("\n"))
                    return Location(file, cell.number, cell.first + at, cell.lines[at])
            return None
        texts = self.sources.get(name, "").split("\n")
        if 0 < place.line <= len(texts):
            return Location(place.file, None, place.line, texts[place.line - 1])
        return None

    def broken_cells(self) -> Iterator[tuple[Cell, SyntaxProblem]]:
        """Those that are left out: Python cannot read them, or they stand under a `magic`."""
        for name, notebook in self.notebooks.items():
            for cell in notebook.cells:
                if cell.problem and cell.problem.place:
                    place = Place(cell.problem.place.line, "" if name == self.entry else name)
                    yield cell, cell.problem._replace(place=place)


def read_submission(
    files: Mapping[str, bytes], entry: str, modules: Collection[str] = ()
) -> Submission:
    """A notebook is known by its content. `modules` are the other files that the exercise asks."""
    if len(files) > MAX_FILES:
        return Submission({entry: ""}, entry, "many")
    asked = {_top_name(name) for name in modules}
    others = (name for name in files if name != entry and _top_name(name) not in asked)
    shadowing = tuple(name for name in others if is_library(_top_name(name)))
    sources: dict[str, str] = {}
    notebooks: dict[str, Notebook] = {}
    encoding = UTF_8
    for file in (name for name in dict.fromkeys((entry, *files)) if name not in shadowing):
        try:
            found, read_in = read_python(file, files[file])
        except UnreadableError as error:
            culprit = "" if file == entry else file
            return Submission({entry: ""}, entry, str(error), unreadable_file=culprit)
        encoding = encoding if read_in == UTF_8 else read_in
        for name, (source, cells) in found.items():
            # Running a `%%writefile` cell would replace the file of that name.
            replaces = name != as_python(file) and name != entry
            if not is_library(_top_name(name)) if replaces else name not in sources:
                sources[name] = source
                notebooks |= {name: Notebook(file, cells)} if cells else {}
        if len(sources) > MAX_FILES:
            return Submission({entry: ""}, entry, "many")
        if sum(map(len, sources.values())) > MAX_TOTAL_BYTES:
            return Submission({entry: ""}, entry, "large-together")
    return Submission(sources, entry, None, encoding, notebooks, shadowing=shadowing)


def read_python(file: str, data: bytes) -> tuple[dict[str, PythonFile], str]:
    """The Python in one file, and the encoding that it was read in. Raises UnreadableError."""
    if what := _other_format(data):
        raise UnreadableError(what)
    text, encoding = decode(data)
    if not is_notebook(text) and (what := _other_text(text)):
        raise UnreadableError(what)
    return python_in(text, as_python(file), MAX_BYTES), encoding


def as_python(file: str) -> str:
    return file.removesuffix(NOTEBOOK) + ".py" if file.endswith(NOTEBOOK) else file


def as_notebook(file: str) -> str:
    return file.removesuffix(".py") + NOTEBOOK


def is_library(module: str) -> bool:
    """Whether Python has it, or it is installed."""
    folders = [path for path in sys.path if os.path.basename(path).endswith("-packages")]
    if module in sys.stdlib_module_names:
        return True
    found = PathFinder.find_spec(module, folders)
    return bool(found and found.origin)


def _top_name(file: str) -> str:
    return as_python(file).removesuffix(".py").partition("/")[0]


def _other_format(data: bytes) -> str | None:
    for signature, what in _SIGNATURES:
        if data.startswith(signature):
            is_archive = signature.startswith(b"PK") and not re.search(rb"word/|mimetype", data)
            return "zip" if is_archive else what
    if len(data) <= MAX_BYTES:
        return None
    if not re.match(rb'[^\w{]*\{[\s\0]*"', data[:200]):
        return "large"
    return "large-notebook" if len(data) > MAX_NOTEBOOK_BYTES else None


def _other_text(text: str) -> str | None:
    start = text[:2000].lstrip().lower()
    # Any bytes can be read as UTF-16, but code always has a character from ASCII.
    if "\0" in text or (len(start) > 20 and min(start) > "\x7f"):
        return "binary"
    if len(text) > MAX_BYTES:
        return "large"
    return "html" if start.startswith(("<!doctype html", "<html")) else None
