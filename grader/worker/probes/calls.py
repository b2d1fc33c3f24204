"""Probes that watch which functions are called, by whatever alias or road."""

import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from grader.script.steps import module_name
from grader.worker.probes.watcher import Watcher


class _Profiler(Watcher):
    """Gives what `_notice` has found."""

    _install: Callable[[Any], None] = staticmethod(sys.setprofile)
    _found: Any = None

    def start(self) -> None:
        self._found = None
        self._install(self._notice)

    def stop(self, value: object) -> object:
        self._install(None)
        return self._found

    def _notice(self, frame: FrameType, event: str, argument: Any) -> Any:
        raise NotImplementedError


class Calls(_Profiler):
    """True if the program calls the function with the one name. A step's own call is none."""

    def _notice(self, frame: FrameType, event: str, argument: Any) -> None:
        name = self._subjects[0]
        if event == "call":
            code, function = frame.f_code, self._program.namespace.get(name)
            called = name in (code.co_name, code.co_qualname)
            called |= code is getattr(function, "__code__", None)
            called = called and bool(self._program.place_above(frame.f_back))
        else:
            called = event == "c_call" and argument.__name__ == name and self._program.owns(frame)
        if called:
            self._found = True


class Recursion(_Profiler):
    """The line from which a function of the program's is called again: any, or one named."""

    def _notice(self, frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        if event != "call" or self._found or not self._program.owns(frame):
            return
        if self._subjects and not any(self._is_named(code, name) for name in self._subjects):
            return
        caller = frame.f_back
        while caller and caller.f_code is not code:
            caller = caller.f_back
        self._found = self._program.place_above(caller)

    def _is_named(self, code: CodeType, name: str) -> bool:
        function = self._program.namespace.get(name)
        is_it = code is getattr(function, "__code__", None) and code.co_name == "<lambda>"
        return is_it or code.co_name == name.rpartition(".")[2]


class Reaches(_Profiler):
    """True if one of these lines runs. Each is `LINE:FILE`, with no name for the entry point."""

    _install = staticmethod(sys.settrace)

    def _notice(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self._found or not self._program.owns(frame):
            return None
        place = self._program.place_above(frame)
        if event == "line" and place and f"{place.line}:{place.file}" in self._subjects:
            self._found = True
        return self._notice


class Entered(_Profiler):
    """The functions and classes of the program's that are called from outside it, the last last."""

    _install = staticmethod(sys.settrace)
    _MOST_CALLS = 2000

    def start(self) -> None:
        super().start()
        self._found, self._calls = [], 0

    def _notice(self, frame: FrameType, event: str, argument: Any) -> None:
        if not (self._program.owns(frame) and (place := self._program.place_above(frame))):
            return
        self._calls += 1
        if self._calls > self._MOST_CALLS:
            sys.settrace(None)
        if not self._program.place_above(frame.f_back):
            name = frame.f_code.co_qualname.partition(".")[0]
            name = f"{module_name(place.file)}.{name}" if place.file else name
            self._found = [*(other for other in self._found if other != name), name]


class Uses(_Profiler):
    """The first of these built-ins and modules that the student's own code calls, and where."""

    def _notice(self, frame: FrameType, event: str, argument: Any) -> None:
        caller: FrameType | None = frame
        if event == "call":
            module, name = frame.f_globals.get("__name__"), frame.f_code.co_name
            caller = frame.f_back
        elif event == "c_call":
            module, name = getattr(argument, "__module__", None), argument.__name__
        else:
            return
        if self._found or not caller or not self._is_students(caller):
            return
        package = str(module).partition(".")[0].lstrip("_")
        used = (name,) if package == "builtins" else (package, f"{package}.{name}")
        for subject in used:
            if subject in self._subjects:
                self._found = [subject, self._program.place_above(caller)]

    def _is_students(self, frame: FrameType) -> bool:
        """Also where it is text that the student's code evaluates."""
        evaluated = frame.f_code.co_filename == "<string>" and frame.f_back is not None
        return self._program.owns(frame.f_back if evaluated and frame.f_back else frame)
