"""Finds the data files of an exercise: those that its statement or its code names."""

import ast
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from grader.course.filenames import RECORDING
from grader.course.native.references import files_in
from grader.course.work.submission import NOTEBOOK

_NO_DATA = ("README*.md", RECORDING, "*.py", f"*{NOTEBOOK}")
_PICTURE = r"!\[[^\]]*\]\([^)]*\)|<img\b[^>]*>"
_FOR_READERS = (".pdf", ".doc", ".docx", ".odt", ".ppt", ".pptx", ".mp4")


def data_files(folder: Path, statement: str, code: Iterable[ast.AST]) -> list[str]:
    """Below `folder`. A picture or a document that only the statement shows is no data."""
    prose = unquote(re.sub(_PICTURE, "", statement))
    nodes = [node for tree in code for node in ast.walk(tree)]
    texts = {text for node in nodes if (text := _text_of(node))} - set(map(_written_by, nodes))
    words = "\n".join((prose, *texts))
    return [
        name
        for name in files_in(folder)
        if not any(fnmatchcase(name, pattern) for pattern in _NO_DATA)
        if any(_leads_to(text, name, words) for text in texts)
        or (_is_named(name, prose) and not name.lower().endswith(_FOR_READERS))
    ]


def _text_of(node: ast.AST) -> str | None:
    match node:
        case ast.Constant(str(text)):
            return text.replace("\\", "/")
    return None


def _written_by(node: ast.AST) -> str | None:
    """What an earlier run of the reference has left in the folder is an answer."""
    match node:
        case ast.Call(ast.Name("open"), [name, ast.Constant(str(mode)), *_]) if "w" in mode:
            return _text_of(name)
    return None


def _is_named(name: str, text: str) -> bool:
    return bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", text))


def _leads_to(text: str, name: str, words: str) -> bool:
    """Whether a string of the code names the file or its folder, or completes one of `words`."""
    path = PurePosixPath(name)
    if _is_named(path.name, text) or PurePosixPath(text) in path.parents[:-1]:
        return True
    if not (path.suffix and text.endswith(path.suffix)):
        return False
    start = path.name.removesuffix(text)
    return fnmatchcase(name, text) or (start != path.name and _is_named(start, words))
