"""Runs a student's tests on one version of a module after another. None of those is on disk."""

import ast
import builtins
import contextlib
import os
import sys
from collections.abc import Sequence
from functools import cached_property
from importlib.machinery import ModuleSpec
from itertools import pairwise
from types import CodeType, ModuleType
from typing import Any

from grader.script.steps import IMPORTED_MODULE, MAIN_MODULE, file_of
from grader.script.values.objects import without_addresses
from grader.worker.code_objects import lines_of
from grader.worker.hooks import PREFIX
from grader.worker.libraries import notebooks
from grader.worker.libraries.testing import started_session, without_advice
from grader.worker.probes.steps.meter import Meter
from grader.worker.probes.steps.rewriting import with_ticks
from grader.worker.probes.watcher import Watcher
from grader.worker.program import Program, parse

HOOK = "_grader_test_version"
"""A step calls it with the text of a version, and the most steps that this may take."""

_CODE = ("__code__", "f_code", "gi_code")
_MAX_MESSAGE = 1000


class FaultyVersions(Watcher):
    """Its subject is the module's name. It is for a worker of its own.

    It reports how many tests ran, the steps that the module took, and the first failure.
    """

    def __init__(self, program: Program, subjects: Sequence[str]) -> None:
        super().__init__(program, subjects)
        self._meter, self._version = Meter(program), _VersionLoader(subjects[0], program)
        self._tests = 0
        self._failure: BaseException | None = None
        self._example_line: int | None = None
        vars(builtins).update({HOOK: self._test, f"{PREFIX}tick": self._meter.tick})
        sys.addaudithook(self._refuse_code)

    def stop(self, value: object) -> object:
        error, self._failure = self._failure, None
        return [self._tests, self._meter.end().steps, None if error is None else self._told(error)]

    def _told(self, error: BaseException) -> list[object]:
        """Its class, message and place; whether the module raised it, or its text was missed."""
        path, last = self._version.path, ["", *(file for file, _ in lines_of(error))][-1]
        is_missed = isinstance(error, OSError) and os.path.abspath(error.filename or path) == path
        message = without_addresses(without_advice(str(error)))[:_MAX_MESSAGE]
        place = self._example_line or self._program.place_of(error)
        return [type(error).__name__, message, place, last == path, is_missed and last != path]

    def _test(self, source: str, most_steps: int) -> None:
        self._tests, self._example_line = 0, None
        self._program.start_afresh(IMPORTED_MODULE)
        self._version.put(source)
        statements, session = self._statements, self._pytest
        self._meter.begin(most_steps)
        try:
            self._execute(statements)
            self._run_doctests()
            self._tests += session.run(sys.modules[IMPORTED_MODULE])
            if not self._tests:  # Then the file is a program that asserts.
                self._program.start_afresh(MAIN_MODULE)
                self._version.forget()
                self._execute(statements)
        except BaseException as error:
            self._failure = error

    def _execute(self, statements: Sequence[CodeType]) -> None:
        for code in statements:
            with contextlib.suppress(SystemExit):  # As from `unittest.main()`.
                notebooks.execute(code, self._program.namespace)
            _without_shrinking()

    @cached_property
    def _statements(self) -> list[CodeType]:
        """With an `assert` that explains itself."""
        from _pytest.assertion.rewrite import rewrite_asserts  # Only tests need pytest.

        program = self._program
        source = program.sources[program.entry]
        rewrite_asserts(tree := parse(source, program.entry), source.encode(errors="replace"))
        return [program.compile_part(program.entry, statement) for statement in tree.body]

    @cached_property
    def _docstrings(self) -> list[tuple[str, int]]:
        nodes = ast.walk(self._program.tree_of(self._program.entry))
        texts = (node.value for node in nodes if isinstance(node, ast.Expr))
        return [
            (text.value, text.lineno)
            for text in texts
            if isinstance(text, ast.Constant) and isinstance(text.value, str)
        ]

    def _run_doctests(self) -> None:
        import doctest  # Slow to import, which is not held against the tests from here.

        for text, line in self._docstrings:
            names = dict(self._program.namespace)
            test = doctest.DocTestParser().get_doctest(text, names, "doctest", None, line)
            self._tests += len(test.examples)
            try:
                doctest.DebugRunner(verbose=False).run(test)
            except doctest.UnexpectedException as failed:
                self._example_line = line + failed.example.lineno
                raise failed.exc_info[1] from None
            except doctest.DocTestFailure as failed:
                self._example_line = line + failed.example.lineno
                got, want = (text.strip() or None for text in (failed.got, failed.example.want))
                raise AssertionError(f"{got} != {want}") from None

    @cached_property
    def _pytest(self) -> "_PytestSession":
        return _PytestSession()

    def _refuse_code(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Compiled code tells as much as the text."""
        if event == "object.__getattr__" and arguments[1] in _CODE:
            asker = sys._getframe(1).f_globals.get("__name__")
            if asker in (IMPORTED_MODULE, MAIN_MODULE, "dis") or asker in self._program.imported:
                raise OSError(f"{arguments[1]} cannot be read here")


def _without_shrinking() -> None:
    """Hypothesis would look for the smallest failure on each faulty version."""
    if module := sys.modules.get("hypothesis"):
        phases = (module.Phase.explicit, module.Phase.generate)
        module.settings.register_profile("grader", module.settings.default, phases=phases)
        module.settings.load_profile("grader")


class _PytestSession:
    """One of pytest for all versions, since starting it takes longer than most tests do."""

    def __init__(self) -> None:
        self._runs = self._passed = 0
        self._raised: list[BaseException] = []
        self._session = started_session(self)

    def run(self, module: ModuleType) -> int:
        """Gives the number of tests that passed. Raises what the first that fails has raised."""
        import pytest  # As above.

        self._runs, self._passed, self._raised = self._runs + 1, 0, []
        session, name = self._session, f"tests_{self._runs}.py"
        os.makedirs(session.config.option.basetemp, exist_ok=True)  # The folder has been emptied.
        node = pytest.Module.from_parent(session, path=session.path / name)
        node.obj = module
        try:
            for item, following in pairwise([*session.genitems(node), None]):
                if item and not self._raised:
                    item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        finally:
            session._setupstate.teardown_exact(None)
        if self._raised:
            raise self._raised[0]
        return self._passed

    def pytest_runtest_logreport(self, report: Any) -> None:
        self._passed += report.when == "call" and report.passed

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        lacking = getattr(report.longrepr, "errorstring", "").partition("\n")[0]  # A fixture.
        self._raised.append(AssertionError(lacking) if lacking else call.excinfo.value)


class _VersionLoader:
    """A finder and loader."""

    def __init__(self, name: str, program: Program) -> None:
        self._name, self.path = name, program.path_of(file_of(name))
        sys.meta_path.insert(0, self)

    def put(self, source: str) -> None:
        tree = ast.fix_missing_locations(with_ticks(parse(source, self.path)))
        self._code = compile(tree, self.path, "exec", dont_inherit=True)
        self.forget()

    def forget(self) -> None:
        sys.modules.pop(self._name, None)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, origin=self.path) if name == self._name else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's usual module will do."""

    def exec_module(self, module: ModuleType) -> None:
        # Tests that import `builtins` get a copy, and may put another `input` in that.
        vars(module).update(__file__=self.path, __builtins__=sys.modules["builtins"])
        exec(self._code, vars(module))

    def get_code(self, name: str) -> CodeType:
        """For `runpy`."""
        return self._code


WATCHER = FaultyVersions
