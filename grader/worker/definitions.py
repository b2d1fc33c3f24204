"""Loads a program's functions and classes, so that its main program costs none of them its life."""

import ast
import builtins
import contextlib
from collections.abc import Callable, Collection
from importlib import import_module
from types import CodeType
from typing import Any, NamedTuple

from grader.script.steps import IMPORTED_MODULE, MAIN_MODULE
from grader.worker.code_objects import codes_in, only_defines_functions
from grader.worker.console import Console, MainProgramReached
from grader.worker.hooks import PREFIX, callee_name
from grader.worker.libraries.notebooks import execute
from grader.worker.program import Program

_NAMED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS, _ASSIGNMENTS = (ast.Import, ast.ImportFrom), (ast.Assign, ast.AnnAssign)
_DEFINITIONS = (*_NAMED, *_IMPORTS)
# Taking apart a longer file costs more time and memory than a student has.
_MAX_TAKEN_APART = 100_000


class LoadProgress(NamedTuple):
    """Statements are numbered through all files."""

    skipped: Collection[int] = ()
    """Those that took an earlier worker down with them."""
    begin: Callable[[int], None] = lambda _: None
    failed: Callable[[BaseException], None] = lambda _: None


class Definitions:
    def __init__(self, program: Program, console: Console) -> None:
        self._program, self._console = program, console
        self.progress = LoadProgress()
        self._statement = -1
        """The one that is running, if any."""

    def load(self) -> None:
        """The entry point afresh, and the other files that the exercise asks for."""
        program = self._program
        program.start_afresh(IMPORTED_MODULE)
        self.load_module(program.entry, program.namespace)
        for name in program.modules:
            with contextlib.suppress(ImportError):  # A step that needs it will miss it.
                import_module(name)

    def load_quickly(self) -> None:
        """In one go, where that reaches every function and class before the main program asks."""
        program = self._program
        program.start_afresh(IMPORTED_MODULE)
        with contextlib.suppress(MainProgramReached, Exception):
            execute(program.codes[program.entry], program.namespace)
        parts = (part for part in program.codes[program.entry].co_consts if type(part) is CodeType)
        names = (part.co_name for part in parts if part.co_name.isidentifier())
        if program.modules or not all(callable(program.namespace.get(name)) for name in names):
            self.load()

    def load_module(self, file: str, namespace: dict[str, Any]) -> None:
        importer, program = self._statement, self._program
        first = list(program.sources).index(file) * _MAX_TAKEN_APART
        is_long = len(program.sources[file]) > _MAX_TAKEN_APART
        goes_whole = is_long or only_defines_functions(program.codes[file])
        with self._console.importing():
            if not goes_whole or first in self.progress.skipped:
                self._load_statements(file, first, namespace)
            else:
                self._begin(first)
                try:
                    execute(program.codes[file], namespace)
                except (MainProgramReached, SystemExit):
                    pass
                except BaseException as error:
                    self.progress.failed(error)
        self._begin(importer)

    def _load_statements(self, file: str, first: int, namespace: dict[str, Any]) -> None:
        """One that asks for input begins the main program."""
        module, body = self._program.codes[file], self._program.tree_of(file).body
        in_main_program = False
        for index, statement in enumerate(body, first):
            if index in self.progress.skipped:
                in_main_program = True
                continue
            if in_main_program and not _functions_may_need(statement, module, namespace):
                continue
            before = None if isinstance(statement, _DEFINITIONS) else dict(namespace)
            self._begin(index)
            try:
                execute(self._program.compile_part(file, statement), namespace)
            except (MainProgramReached, SystemExit):
                in_main_program = True
            except BaseException as error:
                if not in_main_program or before is None:
                    self.progress.failed(error)
            if before is not None:
                self._restore_functions(namespace, before, body)
            if isinstance(statement, ast.If) and _names_main(statement.test):
                self._take_constants(statement.body, file, namespace)

    def _restore_functions(
        self, namespace: dict[str, Any], before: dict[str, Any], body: list[ast.stmt]
    ) -> None:
        """Undo `histogram = histogram(stenen)` and `list = []` in a main program.

        But `width = 100` stands, also after `from turtle import *`, unless a function calls it.
        """
        own = (namespace.get("__name__"), *self._program.imported)
        for name, value in list(namespace.items()):
            old = before.get(name, vars(builtins).get(name))
            if callable(value) or not callable(old) or name.startswith("__"):
                continue
            if getattr(old, "__module__", "") in own or _is_meant_as_function(name, body):
                if name in before:
                    namespace[name] = old
                else:
                    del namespace[name]

    def _take_constants(self, body: list[ast.stmt], file: str, namespace: dict[str, Any]) -> None:
        """An import or a constant under the `__main__` guard is there when the file is run."""
        for statement in body:
            calls = any(map(_is_call, ast.walk(statement)))
            if isinstance(statement, (*_IMPORTS, *_ASSIGNMENTS)) and not calls:
                found = dict(namespace)
                with contextlib.suppress(Exception):
                    execute(self._program.compile_part(file, statement), found)
                for name in found.keys() - namespace.keys() - vars(builtins).keys():
                    namespace[name] = found[name]

    def _begin(self, statement: int) -> None:
        self._statement = statement
        self.progress.begin(statement)


def _functions_may_need(statement: ast.stmt, module: CodeType, namespace: dict[str, Any]) -> bool:
    """Whether it defines or assigns, or may fill something that a function or class reads."""
    nodes = list(ast.walk(statement))
    defines = any(isinstance(node, _DEFINITIONS) for node in nodes)
    if defines or isinstance(statement, _ASSIGNMENTS):
        return True
    _, *parts = codes_in(module)
    read = {name for part in parts for name in part.co_names}
    named = read.intersection(node.id for node in nodes if isinstance(node, ast.Name))
    return any(not hasattr(builtins, name) and not callable(namespace.get(name)) for name in named)


def _is_meant_as_function(name: str, body: list[ast.stmt]) -> bool:
    """Whether the file defines or imports it by this name, or one of its functions calls it."""
    for statement in body:
        for node in ast.walk(statement):
            is_called = isinstance(node, ast.Call) and getattr(node.func, "id", "") == name
            if is_called and isinstance(statement, _NAMED):
                return True
            if isinstance(node, ast.alias) and (node.asname or node.name) == name:
                return True
    return False


def _names_main(test: ast.expr) -> bool:
    constants = (node.value for node in ast.walk(test) if isinstance(node, ast.Constant))
    return MAIN_MODULE in constants


def _is_call(node: ast.AST) -> bool:
    """One that the student wrote, and no rewriting."""
    return isinstance(node, ast.Call) and not callee_name(node).startswith(PREFIX)
