"""A student's file, run whole or for its definitions only."""

from __future__ import annotations
import __future__

import ast
import builtins
import contextlib
import os
import sys
from functools import cached_property
from types import ModuleType

from grader.worker.console import MainProgramReached

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from types import CodeType
    from typing import Any

MODULE_NAME = "submission"
_PLAIN = (" ", "\t", "#", "def ", "import ", "from ")
_NAMED = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_DEFINITIONS = (*_NAMED, ast.Import, ast.ImportFrom)


class Program:
    """Raises SyntaxError where Python would."""

    def __init__(self, source: str, filename: str, given: str, folder: str) -> None:
        self.filename = filename
        self._path = os.path.join(folder, filename)
        self._source = source
        self._code = compile(source, filename, "exec", dont_inherit=True)
        self._only_functions = ";" not in source and all(
            line.startswith(_PLAIN) for line in source.split("\n") if line
        )
        self._given = compile(given, "<given>", "exec", dont_inherit=True) if given else None
        self._statements: dict[int, CodeType] = {}
        self.namespace: dict[str, Any] = {}

    @cached_property
    def _tree(self) -> ast.Module:
        return ast.parse(self._source, self.filename)

    def run(self, name: str) -> None:
        """Run the whole file as the module `name`."""
        self._fresh_module(name)
        exec(self._code, self.namespace)

    def load(
        self,
        skipped: Collection[int],
        begin: Callable[[int], None],
        failed: Callable[[BaseException], None],
    ) -> None:
        """Run the file statement by statement, so that a main program costs no function its life.

        `skipped` holds the statements that took an earlier worker down with them.
        """
        if self._only_functions and not skipped:
            # With no main program there is nothing to take apart, which would take longer.
            begin(0)
            try:
                self.run(MODULE_NAME)
            except BaseException:
                self._only_functions = False
            else:
                return
        self._fresh_module(MODULE_NAME)
        in_main_program = False
        for index, statement in enumerate(self._tree.body):
            in_main_program |= index in skipped
            if index in skipped or (in_main_program and not self._functions_may_need(statement)):
                continue
            before = None if isinstance(statement, _DEFINITIONS) else dict(self.namespace)
            begin(index)
            try:
                exec(self._compiled(index), self.namespace)
            except (MainProgramReached, SystemExit):
                in_main_program = True
            except BaseException as error:
                if not in_main_program or before is None:
                    failed(error)
            if before is not None:
                self._restore_functions(before)
            if isinstance(statement, ast.If) and "'__main__'" in ast.dump(statement.test):
                self._take_constants(statement.body)

    def loop_around(self, lines: set[int]) -> int | None:
        """The first line of the loop that holds these lines: the same answer on every run."""
        if not lines:
            return None
        around = [
            node
            for node in ast.walk(self._tree)
            if isinstance(node, ast.While | ast.For | ast.FunctionDef)
            and node.lineno <= min(lines)
            and max(lines) <= (node.end_lineno or node.lineno)
        ]
        for kind, choose in ((ast.While, max), (ast.For, min), (ast.FunctionDef, max)):
            if starts := [node.lineno for node in around if isinstance(node, kind)]:
                return choose(starts)
        return min(lines)

    def _fresh_module(self, name: str) -> None:
        module = sys.modules[name] = sys.modules[MODULE_NAME] = ModuleType(name)
        module.__file__ = self._path
        self.namespace = vars(module)
        self.namespace["__builtins__"] = builtins
        if self._given:
            exec(self._given, self.namespace)

    def _compiled(self, index: int) -> CodeType:
        if len(self._tree.body) == 1:
            return self._code
        if index not in self._statements:
            alone = ast.Module([self._tree.body[index]], [])
            flags = self._code.co_flags & __future__.annotations.compiler_flag
            self._statements[index] = compile(alone, self.filename, "exec", flags, True)
        return self._statements[index]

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
            and not callable(self.namespace.get(node.id))
        }
        return bool(filled) and not filled.isdisjoint(_globals_read(self._code))

    def _take_constants(self, guarded: list[ast.stmt]) -> None:
        """An import or a constant under the `__main__` guard is there when the file is run."""
        for statement in guarded:
            calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
            if isinstance(statement, ast.Import | ast.ImportFrom | ast.Assign) and not calls:
                found = dict(self.namespace)
                with contextlib.suppress(Exception):
                    exec(compile(ast.Module([statement], []), self.filename, "exec"), found)
                for name in found.keys() - self.namespace.keys() - vars(builtins).keys():
                    self.namespace[name] = found[name]

    def _restore_functions(self, before: dict[str, Any]) -> None:
        """Undo `histogram = histogram(stenen)` and `list = []` in a main program."""
        for name, value in list(self.namespace.items()):
            if callable(value) or name.startswith("__"):
                continue
            if callable(before.get(name)):
                self.namespace[name] = before[name]
            elif name not in before and hasattr(builtins, name) and self._is_called(name):
                del self.namespace[name]

    def _is_called(self, name: str) -> bool:
        return any(
            isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == name
            for definition in self._tree.body
            if isinstance(definition, _NAMED)
            for node in ast.walk(definition)
        )


def _globals_read(code: CodeType) -> set[str]:
    names: set[str] = set()
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            names |= {*constant.co_names, *_globals_read(constant)}
    return names
