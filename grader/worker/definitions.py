"""Loads a program's functions and classes, so that its main program costs none of them its life."""

import ast
import builtins
import contextlib
from collections.abc import Callable, Collection, Iterator
from importlib import import_module
from types import CodeType
from typing import Any, NamedTuple

from grader.script.steps import IMPORTED_MODULE, MAIN_MODULE
from grader.worker.code_objects import codes_in
from grader.worker.console import Console, MainProgramReached
from grader.worker.libraries.notebooks import execute
from grader.worker.program import Program

_NAMED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_DEFINITIONS = (*_NAMED, ast.Import, ast.ImportFrom)
# Taking apart a longer file costs more time and memory than a student has.
_MAX_TAKEN_APART = 100_000


class Progress(NamedTuple):
    """Statements are numbered through all files."""

    skipped: Collection[int] = ()
    """Those that took an earlier worker down with them."""
    begin: Callable[[int], None] = lambda _: None
    failed: Callable[[BaseException], None] = lambda _: None


class Definitions:
    def __init__(self, program: Program, console: Console) -> None:
        self._program, self._console = program, console
        self._files: dict[str, _File] = {}
        self._progress = Progress()
        self._statement = -1
        """The one that is running, if any."""

    @contextlib.contextmanager
    def reporting(self, progress: Progress) -> Iterator[None]:
        self._progress = progress
        try:
            yield
        finally:
            self._progress = Progress()

    def load(self) -> None:
        """The entry point afresh, and the other files that the exercise asks for."""
        program = self._program
        program.start_afresh(IMPORTED_MODULE)
        self.load_module(program.entry, program.namespace)
        for name in program.modules:
            with contextlib.suppress(ImportError):  # A step that needs it will miss it.
                import_module(name)

    def forget(self, file: str) -> None:
        """It has been edited."""
        self._files.pop(file, None)

    def load_quickly(self) -> None:
        """In one go, where that reaches every function and class before the main program asks."""
        program = self._program
        with contextlib.suppress(MainProgramReached, Exception):
            program.run(IMPORTED_MODULE)
        parts = (part for part in program.codes[program.entry].co_consts if type(part) is CodeType)
        names = (part.co_name for part in parts if part.co_name.isidentifier())
        if program.modules or not all(callable(program.namespace.get(name)) for name in names):
            self.load()

    def load_module(self, file: str, namespace: dict[str, Any]) -> None:
        if file not in self._files:
            self._files[file] = _File(self._program, file)
        importer = self._statement
        with self._console.importing():
            self._files[file].load(namespace, self._progress._replace(begin=self._begin))
        self._begin(importer)

    def _begin(self, statement: int) -> None:
        self._statement = statement
        self._progress.begin(statement)


class _File:
    def __init__(self, program: Program, name: str) -> None:
        self._program, self._name = program, name
        self._first = list(program.sources).index(name) * _MAX_TAKEN_APART
        self._statements: dict[int, CodeType] = {}

    def load(self, namespace: dict[str, Any], progress: Progress) -> None:
        """Run it statement by statement; one that asks for input begins the main program."""
        program, self._namespace = self._program, namespace
        skipped, begin, failed = progress
        if len(program.sources[self._name]) > _MAX_TAKEN_APART and self._first not in skipped:
            begin(self._first)
            try:
                execute(program.codes[self._name], namespace)
            except (MainProgramReached, SystemExit):
                pass
            except BaseException as error:
                failed(error)
            return
        in_main_program = False
        for index, statement in enumerate(program.tree_of(self._name).body, self._first):
            in_main_program |= index in skipped
            if index in skipped or (in_main_program and not self._functions_may_need(statement)):
                continue
            before = None if isinstance(statement, _DEFINITIONS) else dict(namespace)
            begin(index)
            try:
                if index not in self._statements:
                    self._statements[index] = program.compile_part([statement], self._name)
                execute(self._statements[index], namespace)
            except (MainProgramReached, SystemExit):
                in_main_program = True
            except BaseException as error:
                if not in_main_program or before is None:
                    failed(error)
            if before is not None:
                self._restore_functions(before)
            if isinstance(statement, ast.If) and _names_main(statement.test):
                self._take_constants(statement.body)

    def _functions_may_need(self, statement: ast.stmt) -> bool:
        if isinstance(statement, (*_DEFINITIONS, ast.Assign, ast.AnnAssign)):
            return True
        nodes = list(ast.walk(statement))
        if any(isinstance(node, _DEFINITIONS) for node in nodes):
            return True
        filled = {
            node.id
            for node in nodes
            if isinstance(node, ast.Name)
            and not hasattr(builtins, node.id)
            and not callable(self._namespace.get(node.id))
        }
        return bool(filled) and not filled.isdisjoint(
            _globals_read(self._program.codes[self._name])
        )

    def _take_constants(self, guarded: list[ast.stmt]) -> None:
        """An import or a constant under the `__main__` guard is there when the file is run."""
        namespace = self._namespace
        for statement in guarded:
            calls = any(_is_call(node) for node in ast.walk(statement))
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.Assign) and not calls:
                found = dict(namespace)
                with contextlib.suppress(Exception):
                    execute(self._program.compile_part([statement], self._name), found)
                for name in found.keys() - namespace.keys() - vars(builtins).keys():
                    namespace[name] = found[name]

    def _restore_functions(self, before: dict[str, Any]) -> None:
        """Undo `histogram = histogram(stenen)` and `list = []` in a main program."""
        namespace = self._namespace
        for name, value in list(namespace.items()):
            if callable(value) or name.startswith("__"):
                continue
            if callable(before.get(name)):
                namespace[name] = before[name]
            elif name not in before and hasattr(builtins, name) and self._is_called(name):
                del namespace[name]

    def _is_called(self, name: str) -> bool:
        return any(
            isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == name
            for definition in self._program.tree_of(self._name).body
            if isinstance(definition, _NAMED)
            for node in ast.walk(definition)
        )


def _names_main(test: ast.expr) -> bool:
    constants = (node.value for node in ast.walk(test) if isinstance(node, ast.Constant))
    return MAIN_MODULE in constants


def _is_call(node: ast.AST) -> bool:
    """One that the student wrote, and no rewriting."""
    return isinstance(node, ast.Call) and not getattr(node.func, "id", "").startswith("_grader_")


def _globals_read(module: CodeType) -> set[str]:
    """By its functions and classes."""
    _, *parts = codes_in(module)
    return {name for part in parts for name in part.co_names}
