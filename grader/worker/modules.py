"""Lets a program's files import each other. None of them is on disk."""

import ast
import contextlib
import sys
from collections.abc import Callable, Collection
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any, NoReturn

from grader.script.steps import IMPORTED_MODULE, module_name
from grader.worker.libraries.notebooks import execute
from grader.worker.program import Program, parse


class Missing(type):
    """Of what a test file gets when it imports a name that the program lacks."""

    def __call__(cls, *_: object, **__: object) -> NoReturn:
        raise NameError(f"name {cls.__name__!r} is not defined")


class Modules:
    """A finder and loader. `load` runs a file in a namespace without its main program."""

    def __init__(self, program: Program, load: Callable[[str, dict[str, Any]], None]) -> None:
        self.as_under_python = True
        """If not, an import leaves out the file's main program."""
        self.entry_is_a_module = False
        """Whether the entry point is there only to be imported by its name, as tests do."""
        self.test_files: Collection[str] = ()
        """The paths of those that are being collected: a missing name must not stop that."""
        self._program, self._load = program, load
        self._own_name = module_name(program.entry)
        # In front: the judge has left out the files that would hide a library.
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == self._own_name and self._hides_library(name):
            return None
        # A package goes before a module of the same name, and sorts after it.
        files = {module_name(file): file for file in sorted(self._program.codes)}
        if name in files and not files[name].endswith("/__init__.py"):
            return ModuleSpec(name, self, origin=files[name])  # type: ignore[arg-type]
        folder = name.replace(".", "/") + "/"
        is_folder = any(file.startswith(folder) for file in files.values())
        # `%run part1.2.py` imports that file as if `part1` were a package.
        is_stem = any(module.startswith(f"{name}.") for module in files)
        if is_folder or (is_stem and not self._hides_library(name)):
            return ModuleSpec(name, self, origin=f"{folder}__init__.py", is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return sys.modules[IMPORTED_MODULE] if self._is_loaded(spec.origin) else None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        program, file = self._program, str(module.__spec__.origin)
        program.imported.add(module.__spec__.name)
        if self._is_loaded(file) or file not in program.codes:
            return
        program.prepare(module, file)
        if self.entry_is_a_module:
            vars(module)["__getattr__"] = partial(self._missing, module.__name__)
        if self.as_under_python:
            execute(program.codes[file], vars(module))
        else:
            self._load(file, vars(module))

    def load_those_named_in(self, tests: dict[str, bytes]) -> None:
        """A test that imports a function in its own body must not get a main program's output."""
        names: set[str] = set()
        for content in (content for file, content in tests.items() if file.endswith(".py")):
            with contextlib.suppress(SyntaxError, ValueError):  # pytest says so where it matters.
                nodes = ast.walk(parse(content, "<test>"))
                names |= {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
        for name in sorted(filter(None, names)):
            if self.find_spec(name):
                import_module(name)

    def get_code(self, name: str) -> CodeType:
        """For `runpy`."""
        spec = self.find_spec(name)
        return self._program.codes[str(spec and spec.origin)]

    def _missing(self, module: str, name: str) -> Missing:
        is_for_test = sys._getframe(1).f_code.co_filename in self.test_files
        if not is_for_test or name.startswith("__") or self.find_spec(f"{module}.{name}"):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return Missing(name, (Exception,), {"__module__": module})

    def _is_loaded(self, file: str | None) -> bool:
        """Whether this is the entry point, whose definitions must not be made a second time."""
        return file == self._program.entry and not (self.as_under_python or self.entry_is_a_module)

    def _hides_library(self, name: str) -> bool:
        """An exercise may be called after the library that it is about."""
        if name in sys.stdlib_module_names:
            return True
        return not self.entry_is_a_module and bool(PathFinder.find_spec(name, sys.path[1:]))
