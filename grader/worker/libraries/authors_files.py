"""Imports an author's test files from memory, so that a program finds no text of theirs on disk."""

import ast
import contextlib
import os
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType
from typing import Any

from grader.worker.libraries import comparisons
from grader.worker.scratch import canonical


class AuthorsFiles:
    """A finder and loader. It has `assert` explain itself, and has comparisons watched."""

    def __init__(self, folder: str, files: Iterable[str]) -> None:
        paths = {name: os.path.join(folder, name) for name in files if name.endswith(".py")}
        self._files = {name: _taken_from(path) for name, path in paths.items()}
        self._names = {canonical(path): name for name, path in paths.items()}
        self._stems = {part for name in paths for part in name.removesuffix(".py").split("/")}
        self._modules: set[str] = set()
        self.loaded: dict[str, str] = {}
        """The name of each file that has been imported, by the path that its code carries."""
        self.comparisons = comparisons.Comparisons(self._modules)
        sys.meta_path.insert(0, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        is_candidate = (
            name.rpartition(".")[2] in self._stems and name not in sys.builtin_module_names
        )
        spec = PathFinder.find_spec(name, path) if is_candidate else None
        if not (spec and spec.origin and canonical(spec.origin) in self._names):
            return None
        spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's usual module will do."""

    def exec_module(self, module: ModuleType) -> None:
        from _pytest.assertion.rewrite import rewrite_asserts  # Only tests need pytest.

        path = str(module.__file__)
        name = self.loaded[path] = self._names[canonical(path)]
        self._modules.add(module.__name__)
        tree = ast.parse(self._files[name], path)
        rewrite_asserts(tree, self._files[name], path)
        comparisons.Rewriter().visit(tree)
        vars(module).update(self.comparisons.hooks)
        exec(compile(tree, path, "exec", dont_inherit=True), vars(module))


def _taken_from(path: str) -> bytes:
    """The file stays, empty, since pytest looks for tests in files."""
    with open(path, "r+b") as file:
        text = file.read()
        file.truncate(0)
    return text


@contextlib.contextmanager
def lines_run(paths: Container[str], until: Container[int] = ()) -> Iterator[set[tuple[str, int]]]:
    """Collects each line of these files that runs meanwhile, up to the first among `until`."""
    found: set[tuple[str, int]] = set()
    before = other = sys.gettrace()

    def notice(frame: FrameType, event: str, _: object) -> Any:
        nonlocal other
        if other and event == "call":  # A probe that watches calls goes on, until it has enough.
            other(frame, "call", None)
            if sys.gettrace() is not notice:
                other = None
                sys.settrace(notice)
        if frame.f_code.co_filename not in paths:
            return None
        if event == "line":
            found.add((frame.f_code.co_filename, frame.f_lineno))
            if frame.f_lineno in until:
                sys.settrace(None)
        return notice

    sys.settrace(notice)
    try:
        yield found
    finally:
        sys.settrace(before)
