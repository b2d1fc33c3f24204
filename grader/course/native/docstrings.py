"""The docstrings of an exercise's stubs that hold examples."""

import ast
import contextlib
from collections.abc import Iterable
from typing import NamedTuple

from grader.course import fingerprints
from grader.course.decoding import read_bytes
from grader.course.model import Docstring, Exercise
from grader.course.native.references import stub_paths
from grader.course.work.project import tree_of
from grader.course.work.submission import read_submission
from grader.script.observations import Place

_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


class Documented(NamedTuple):
    docstrings: tuple[Docstring, ...]
    code: str
    """A fingerprint of all else. While that stays, the stubs are not yet a student's work."""


def read_docstrings(exercise: Exercise, modules: Iterable[str]) -> Documented:
    docstrings, code = [], []
    for path in stub_paths(exercise, modules):
        data = read_bytes(path) if path.is_file() else b""
        stub = read_submission({exercise.filename: data}, exercise.filename)
        tree = tree_of(stub.source)
        for node in ast.walk(tree):
            if isinstance(node, _DOCUMENTED) and (text := ast.get_docstring(node, False)):
                docstring = node.body.pop(0)  # So that it is no part of `code`.
                found = stub.locate(Place(docstring.lineno))
                if ">>>" in text and found:
                    file = path.relative_to(exercise.folder).as_posix()
                    docstrings.append(Docstring(file, found.line, text))
        with contextlib.suppress(RecursionError, ValueError):  # Not all that parses can be written.
            code.append(ast.unparse(tree))
    without_spaces = "".join("".join(code).split())
    return Documented(tuple(sorted(docstrings)), fingerprints.of_text(without_spaces))


def were_edited(exercise: Exercise, modules: Iterable[str], stored: Documented) -> bool:
    """Whether the author has changed the examples, and nothing else."""
    now = read_docstrings(exercise, modules)
    new, old = ([docstring.text for docstring in side.docstrings] for side in (now, stored))
    return now.code == stored.code and new != old
