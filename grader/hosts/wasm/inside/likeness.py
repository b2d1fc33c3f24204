"""Makes a program run as it does natively, and ends it where it needs what WebAssembly lacks."""

import re
import sys
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any

from grader.hosts.wasm.inside.channel import ask
from grader.worker.libraries.arrivals import Arrivals

PACKAGES = "/lib/site-packages"
_LACKING, _MOUNTED = 1, 2
_NEEDS = (
    (RuntimeError, re.compile("can't start new thread"), "threads"),
    (OverflowError, re.compile("C ssize_t|C long|index-sized|out of bounds for int32"), "integers"),
    (ValueError, re.compile("<= sys.maxsize"), "integers"),
    (RecursionError, re.compile("^Stack overflow"), "recursion"),
)


def adopt_native_ways() -> None:
    for name in [name for name in sys.modules if name.startswith("_pyodide")]:
        del sys.modules[name]
    # With these a pool or a process gets as far as natively, where the guard names it.
    sys.modules["_multiprocessing"] = ModuleType("_multiprocessing")
    sys.__class__ = _System
    arrivals = Arrivals()
    arrivals.expect("subprocess", lambda module: setattr(module, "_can_fork_exec", True))
    arrivals.expect("asyncio.selector_events", _without_sockets)
    sys.meta_path.append(_LibraryFinder())


def watch_for_lacks() -> None:
    """Also where the program catches the error: what it does then says nothing of its worth."""
    monitoring = vars(sys)["monitoring"]
    monitoring.use_tool_id(4, "grader")
    monitoring.register_callback(4, monitoring.events.RAISE, _notice)
    monitoring.set_events(4, monitoring.events.RAISE)


def _notice(code: CodeType, offset: int, error: BaseException) -> None:
    if type(error) is ModuleNotFoundError and hasattr(error, "is_lacking") and _is_programs(code):
        ask("lacks", error.name)
    for kind, words, need in _NEEDS:
        if type(error) is kind and _is_programs(code) and words.search(str(error)):
            ask("lacks", need)


def _is_programs(code: CodeType) -> bool:
    """A library copes with much of what is lacking."""
    return not code.co_filename.startswith(("/lib/", "/app/", "<frozen "))


class _System(ModuleType):
    @property
    def maxsize(self) -> int:
        """Programs use it as a number above all others, and libraries as the size of an address."""
        return 2**63 - 1 if _is_programs(sys._getframe(1).f_code) else 2**31 - 1


class _LibraryFinder:
    """The last finder. It has the host bring a library when that is first imported."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        answer = 0 if path else ask("library", name)
        if answer == _LACKING:
            error = ModuleNotFoundError(f"No module named {name!r}", name=name)
            vars(error)["is_lacking"] = True
            raise error
        if answer != _MOUNTED:
            return None
        invalidate_caches()
        return PathFinder.find_spec(name)


def _without_sockets(module: Any) -> None:
    """A loop has a pair of sockets only for other threads and signals to wake it."""
    loop = module.BaseSelectorEventLoop
    loop._make_self_pipe = loop._close_self_pipe = loop._write_to_self = lambda self: None
