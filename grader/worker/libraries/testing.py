"""Runs an author's test files under real pytest, one test for each step."""

import contextlib
import io
import math
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.util import find_spec
from itertools import chain
from typing import Any

from grader.script.observations import Place
from grader.script.steps import Collect, Test
from grader.worker.code_objects import lines_of, names_in
from grader.worker.libraries.authors_files import AuthorsFiles, lines_run
from grader.worker.modules import Missing

_OPTIONS = (
    *("-c", os.devnull, "--rootdir=.", "--confcutdir=.", "--basetemp=.pytest"),
    *("--capture=no", "--assert=plain", "--tb=native", "--color=no"),
    "--continue-on-collection-errors",
    *("-p", "no:cacheprovider", "-p", "no:faulthandler", "-p", "no:stepwise"),
    *("-o", "markers=points(n): what this test is worth"),
)
_ADVICE_ON_OPTIONS = re.compile(r"(?m)^\s*(Use -v to get .*|.*use '-vv' to show.*)$\n?")
_MARKS = ("number", "tags", "visibility", "leaderboard_column")
"""Gradescope's decorators leave these on a test, each between `__` and `__`."""


class Skipped(Exception):
    """Stands for every way in which pytest passes a test over."""


class TestRun:
    """One session of pytest, to which this is a plugin.

    `timed` is called as each piece of work begins that counts as the program's time.
    """

    def __init__(self, files: AuthorsFiles, timed: Callable[[], None]) -> None:
        self.failed_at: Place | None = None
        """The line of the test's own file at which the last test failed."""
        self.part = ""
        """The subtest in which it did."""
        self.is_interrupted = False
        """Whether it ended pytest itself, which then cannot go on."""
        self._files, self._timed = files, timed
        self._items: dict[tuple[str, str, int], Any] = {}
        self._errors: dict[str, BaseException] = {}
        self._plan: list[Any] = []
        self._raised: BaseException | None = None
        self._failure: BaseException | None = None

    def collect(self, steps: Sequence[Collect | Test]) -> None:
        """The tests among these steps can then be taken, in their order."""
        named = (step.files if isinstance(step, Collect) else [step.file] for step in steps)
        try:
            session = started_session(self, dict.fromkeys(chain(*named)))
            session.config.hook.pytest_collection(session=session)
        except BaseException as error:  # Of a `conftest.py`, or a file that ends pytest.
            cause = getattr(error, "cause", error)
            self._errors[""] = ImportError(f"{type(cause).__name__}: {cause}")
            return
        # A parametrised test goes by its position: its id may show a value of the program's.
        counts = Counter[tuple[str, str]]()
        for item in session.items:
            file, _, name = item.nodeid.partition("::")
            key = file, name.partition("[")[0]
            self._items[*key, counts[key]] = item
            counts[key] += 1
        keys = (step[:3] for step in steps if isinstance(step, Test))
        self._plan = [self._items[key] for key in keys if key in self._items]

    def listing(self) -> list[list[object]]:
        """For each test: its file, name, variant, title, points, line, names and decorators."""
        for error in self._errors.values():
            raise self._noted(error)
        found: list[list[object]] = []
        for key, item in self._items.items():
            function = getattr(item, "function", None)
            words = (getattr(function, "__doc__", None) or "").strip().partition("\n")[0]
            variant = item.name.removeprefix(getattr(item, "originalname", item.name))
            title = f"{words} {variant}".strip() if words else item.name
            marker = item.get_closest_marker("points")
            points = [*marker.args, None][0] if marker else getattr(function, "__weight__", 1)
            path, index, _ = item.reportinfo()  # A decorator may have put its own function there.
            line = index + 1 if index and path == item.path else 1
            found.append(
                [*key, title, points, line, sorted(_names_in(function)), _marks_of(function)]
            )
        return found

    def take(self, test: Test) -> list[object] | None:
        """Raises what made the test fail. While recording, gives its lines and its matchers."""
        self.failed_at, self.part, self._failure = None, "", None
        if (item := self._items.get(test[:3])) is None:
            unknown = Skipped(f"{test.name} was not collected")
            raise self._noted(self._errors.get(test.file) or self._errors.get("") or unknown)
        self._plan.remove(item)
        files, is_recorded = self._files.loaded, test.matchers is None
        self._files.comparisons.begin(test.matchers)
        self.is_interrupted = True
        with lines_run(files) if is_recorded else contextlib.nullcontext(()) as lines:
            item.ihook.pytest_runtest_protocol(item=item, nextitem=next(iter(self._plan), None))
        self.is_interrupted = False
        function = getattr(item, "function", None)
        failure = self._files.comparisons.objection or self._failure or _lacking_credit(function)
        if failure:
            words = getattr(function, "__hide_errors__", None)
            raise AssertionError(words) if words and not is_recorded else self._noted(failure)
        ran = sorted([files[path], line] for path, line in lines)
        return [ran, sorted(self._files.comparisons.met)] if is_recorded else None

    def pytest_collectstart(self) -> None:
        self._timed()

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if call.when == "collect":
            error = call.excinfo.value
            if type(error).__name__ == "CollectError":
                error = error.__cause__ or error
            self._errors.setdefault(node.nodeid.partition("::")[0], error)

    def pytest_runtest_setup(self, item: Any) -> None:
        """A test that names what the program lacks fails, even one that expects any error."""
        function = getattr(item, "function", None)
        namespace = getattr(function, "__globals__", {})
        for name in sorted(_names_in(function)):
            if isinstance(missing := namespace.get(name), Missing):
                missing()

    def pytest_runtest_makereport(self, call: Any) -> None:
        self._raised = call.excinfo and call.excinfo.value

    def pytest_runtest_logreport(self, report: Any) -> None:
        context = getattr(report, "context", None)
        if report.passed or self._failure or (report.skipped and context):
            return
        if report.skipped:
            self._failure = Skipped(getattr(report, "wasxfail", "") or str(self._raised or ""))
        else:
            self._failure = self._raised or AssertionError(str(report.longrepr))
        if context:
            values = (f"{name}={value}" for name, value in context.kwargs.items())
            self.part = ", ".join(map(str, filter(None, (context.msg, *values))))

    def _noted(self, error: BaseException) -> BaseException:
        for file, line in lines_of(error):
            if name := self._files.loaded.get(file):
                self.failed_at = Place(line, name)
        if isinstance(error, AssertionError) and len(error.args) == 1:
            with contextlib.suppress(TypeError):
                error.args = (without_advice(error.args[0]),)
        return error


def started_session(plugin: object, files: Iterable[str] = ()) -> Any:
    """One of pytest, which reads no settings, and of other plugins only pytest-mock."""
    import pytest  # Only tests need it.

    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = [*_OPTIONS, *(("-p", "pytest_mock") if find_spec("pytest_mock") else ())]
    with contextlib.redirect_stdout(io.StringIO()):  # pytest's own report goes there for good.
        config = pytest.Config.fromdictargs({}, [*options, *(f"./{file}" for file in files)])
        config.pluginmanager.register(plugin)
        session = pytest.Session.from_config(config)
        config._do_configure()
        config.hook.pytest_sessionstart(session=session)
    return session


def without_advice(message: str) -> str:
    """pytest's, on options that a student cannot give."""
    return _ADVICE_ON_OPTIONS.sub("", message)


def steady_hypothesis(module: Any) -> None:
    """A test that draws its inputs draws the same on every run, and has no clock of its own."""
    slow = [module.HealthCheck.too_slow]
    options = {"derandomize": True, "database": None, "deadline": None}
    module.settings.register_profile("grader", suppress_health_check=slow, **options)
    module.settings.load_profile("grader")


def _layers(function: Any) -> Iterator[Any]:
    """The function, and each that a decorator has wrapped in it."""
    yield function
    if hasattr(function, "__wrapped__"):
        yield from _layers(function.__wrapped__)


def _names_in(function: Any) -> set[str]:
    *_, inner = _layers(function)
    return names_in(inner.__code__) if hasattr(inner, "__code__") else set()


def _marks_of(function: Any) -> dict[str, str]:
    """`@partial_credit` leaves no mark of its own, but passes `set_score`."""
    marks = {name: getattr(function, f"__{name}__", None) for name in _MARKS}
    marks["tags"] = ", ".join(map(str, marks["tags"] or ()))
    for layer in _layers(function):
        code = getattr(layer, "__code__", None)
        if code and "set_score" in (*code.co_varnames, *code.co_freevars):
            marks["partial_credit"] = True
    return {name: str(value) for name, value in marks.items() if value}


def _lacking_credit(function: Any) -> AssertionError | None:
    """On Gradescope a test that sets a lower score has failed, though it raises nothing."""
    score, weight = getattr(function, "__score__", math.inf), getattr(function, "__weight__", 0)
    return AssertionError(f"{score} / {weight}") if score < weight else None
