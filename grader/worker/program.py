"""A student's files: compiled, and run as under `python`."""

import __future__

import ast
import builtins
import gc
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from importlib import import_module
from types import CodeType, FrameType, ModuleType
from typing import Any

from grader.script.observations import Place
from grader.script.requests import Job, SyntaxProblem
from grader.script.steps import IMPORTED_MODULE, MAIN_MODULE, module_name
from grader.worker import hashing
from grader.worker.code_objects import codes_in, lines_of, names_in
from grader.worker.libraries import notebooks

Rewrite = Callable[[ast.Module], ast.Module]

_GENERATOR = 0x20
"""Among the flags of a code object."""


def parse(source: str | bytes, file: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source, file)


class Program:
    """A file that cannot be compiled is taken as empty. `rewrite` changes each tree first."""

    def __init__(self, job: Job, folder: str, rewrite: Rewrite | None) -> None:
        self.entry, self.sources, self.cells = job.entry, job.sources, dict(job.cells)
        self.namespace: dict[str, Any] = {}
        self.syntax: SyntaxProblem | None = None
        """Of the first file that cannot be compiled."""
        self.import_seconds = 0.0
        """The CPU time that went to importing libraries, as the watchdog has seen it."""
        self.typist: Callable[[], str | None] | None = None
        """A probe's way to type a run's next line, once the typed text has run out."""
        self.row: Place | None = None
        """While it is traced: what a turtle's mark is noted with, in place of its line."""
        self.imported: set[str] = set()
        """The names under which the program's own files have been imported."""
        self.modules = [module_name(file) for file, _ in job.modules if file in job.sources]
        """Those that the exercise asks for, as far as they are there."""
        self._folder, self._rewrites = folder, [rewrite] if rewrite else []
        self._files = {path: name for name in job.sources for path in (name, self.path_of(name))}
        self._trees: dict[str, ast.Module] = {}
        self._parts: dict[tuple[ast.stmt, ...], CodeType] = {}
        self._given_text = job.given
        self._compile_all()
        self._names = set().union(*map(names_in, self.codes.values()))
        has_classes = "__qualname__" in self._names
        if has_classes and any(map(hashing.may_hash, self._nodes())):
            self.rewrite_with(hashing.with_steady_hashes)
        self._homes = {name: module_name(file) for file, names in job.modules for name in names}
        self._module_names = {name.partition(".")[0] for name in self.modules}
        self._module_names.add(module_name(job.entry))
        self._found = notebooks.install_stand_ins() if self.cells else {}
        self._given_names: dict[str, Any] = {}
        names = (*job.sources, *(name for name, _ in job.files))
        self._own_modules = {module_name(name) for name in names if name.endswith(".py")}
        self._own_modules.discard(module_name(job.entry))
        self._hashes = hashing.SteadyHashes()
        setattr(builtins, hashing.HOOK, self._hashes.hook)

    def tree_of(self, file: str) -> ast.Module:
        if file not in self._trees:
            self._trees[file] = self._rewritten(self.sources[file], file)
        return self._trees[file]

    def rewrite_with(self, rewrite: Rewrite) -> None:
        """From the next loading on."""
        self._rewrites.append(rewrite)
        self._trees.clear()
        self._compile_all()

    def edit(self, file: str, source: str) -> None:
        """Raises SyntaxError. A search makes many edits, so the text is not rewritten."""
        self.codes[file] = self._compile(source, file)
        self.sources[file] = source
        self._trees.pop(file, None)
        self._parts.clear()

    def may_read_itself(self) -> bool:
        """Whether it asks where its file is, which must then be on disk."""
        if "__file__" in self._names or "inspect" in self._names:
            return True
        return "argv" in self._names and any(map(_is_own_name, self._nodes()))

    def path_of(self, file: str) -> str:
        return os.path.join(self._folder, *file.split("/"))

    def as_files(self) -> dict[str, bytes]:
        return {name: text.encode("utf-8", "replace") for name, text in self.sources.items()}

    def compile_part(self, file: str, *statements: ast.stmt) -> CodeType:
        if statements not in self._parts:
            flags = self.codes[file].co_flags & __future__.annotations.compiler_flag
            self._parts[statements] = self._compile(ast.Module([*statements], []), file, flags)
        return self._parts[statements]

    def look_up(self, name: str) -> Any:
        """What a step means by a name, in whichever file it belongs. Raises KeyError."""
        if home := self._homes.get(name):
            if home not in self.modules:
                raise KeyError(name)
            return vars(import_module(home))[name]
        if name in self.namespace:
            return self.namespace[name]
        module = name.rpartition(".")[0]
        if module in self.modules:
            return vars(import_module(module))[name.rpartition(".")[2]]
        if name in self._module_names and len(self._module_names) > 1:
            return import_module(name)
        raise KeyError(name)

    def prepare(self, module: ModuleType, file: str) -> None:
        """Give a module what it finds defined before its first line."""
        namespace = vars(module)
        namespace.update(self._found, __file__=self.path_of(file), __builtins__=self._builtins)
        if self._given and (file == self.entry or not self._given_names):
            exec(self._given, namespace)
            self._given_names = {key: namespace[key] for key in namespace if key[:2] != "__"}
        namespace.update(self._given_names)

    def start_afresh(self, name: str) -> None:
        """A new, empty module for the entry point, and nothing left of an earlier one."""
        self.unload()
        self._hashes.restart()
        module = sys.modules[name] = sys.modules[IMPORTED_MODULE] = ModuleType(name)
        self.namespace = vars(module)
        self.prepare(module, self.entry)

    def unload(self) -> None:
        """For runs that share a worker. A program that leaves more behind gets a worker a run."""
        if not self.namespace:
            return
        self._drop_modules()
        self.namespace = {}
        if "logging" in sys.modules:
            for name in [name for name in sys.modules if name.partition(".")[0] == "logging"]:
                del sys.modules[name]
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.Context())

    def release(self, then: dict[str, Any]) -> None:
        """Let the objects of the last run go, as Python does at its end; go on with `then`."""
        if self._has_finalisers:
            self._drop_modules()
            self.namespace = then or {"__name__": IMPORTED_MODULE}
            gc.collect()

    def owns(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename in self._files

    def place_above(self, frame: FrameType | None) -> Place | None:
        """The student's line that is nearest to this frame on the stack."""
        while frame and not self.owns(frame):
            frame = frame.f_back
        return self._place(frame.f_code.co_filename, frame.f_lineno) if frame else None

    def place_of(self, error: BaseException) -> Place | None:
        own = [(file, line) for file, line in lines_of(error) if file in self._files]
        return self._place(*own[-1]) if own else None

    def _place(self, file: str, line: int | None) -> Place | None:
        file = self._files[file]
        return Place(line, "" if file == self.entry else file) if line else None

    def loop_around(self, places: Iterable[Place | None]) -> Place | None:
        """The start of the loop that holds these lines of one file: the same on every run."""
        known = sorted(filter(None, places))
        if not known:
            return None
        file = known[0].file
        around = [
            node
            for node in ast.walk(self.tree_of(file or self.entry))
            if isinstance(node, ast.While | ast.For | ast.FunctionDef)
            and node.lineno <= known[0].line
            and known[-1].line <= (node.end_lineno or node.lineno)
        ]
        for kind, choose in ((ast.While, max), (ast.For, min), (ast.FunctionDef, max)):
            if starts := [node.lineno for node in around if isinstance(node, kind)]:
                return Place(choose(starts), file)
        return known[0]

    @cached_property
    def _builtins(self) -> ModuleType:
        """A program that may change them gets a copy, since the worker needs the real ones."""
        if self._names.isdisjoint(("builtins", "__builtins__")):
            return builtins
        own = sys.modules["builtins"] = ModuleType("builtins")
        vars(own).update(vars(builtins))
        return own

    @cached_property
    def _has_finalisers(self) -> bool:
        if "__del__" in self._names:
            return True
        parts = (part for code in self.codes.values() for part in codes_in(code))
        yields = any(part.co_flags & _GENERATOR and part.co_name.isidentifier() for part in parts)
        return yields and any(getattr(node, "finalbody", None) for node in self._nodes())

    def _drop_modules(self) -> None:
        for name in {IMPORTED_MODULE, *self._own_modules, *self.imported}:
            sys.modules.pop(name, None)
        sys.modules[MAIN_MODULE] = ModuleType(MAIN_MODULE)  # Libraries count on there being one.

    def _nodes(self) -> Iterator[ast.AST]:
        return (node for file in self.sources for node in ast.walk(self.tree_of(file)))

    def _compile_all(self) -> None:
        self.codes = {file: self._code_of(file, text) for file, text in self.sources.items()}
        self._given = self._code_of("<given>", self._given_text) if self._given_text else None

    def _code_of(self, file: str, source: str) -> CodeType:
        try:
            return self._compile(self._rewritten(source, file) if self._rewrites else source, file)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError) as error:
            problem = SyntaxProblem.of(error, "" if file == self.entry else file)
            self.syntax = self.syntax or problem
        if file in self.sources:
            self.sources[file] = ""
        return self._compile("", file)

    def _rewritten(self, source: str, file: str) -> ast.Module:
        tree = parse(source, file)
        for rewrite in self._rewrites:
            tree = ast.fix_missing_locations(rewrite(tree))
        return tree

    def _compile(self, source: str | ast.Module, file: str, flags: int = 0) -> CodeType:
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if file in self.cells else 0
        # Python takes a text nested three times as deep as a tree, such as a thousand `elif`s.
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit if isinstance(source, str) else 4 * limit)
        try:
            with warnings.catch_warnings(action="ignore"):
                code: CodeType = compile(source, file, "exec", flags, dont_inherit=True)
        finally:
            sys.setrecursionlimit(limit)
        return code


def _is_own_name(node: ast.AST) -> bool:
    """Whether this is `sys.argv[0]`."""
    match node:
        case ast.Subscript(ast.Name("argv") | ast.Attribute(attr="argv"), ast.Constant(0)):
            return True
    return False
