"""Runs scripts of steps against one program, and reports what each step showed.

A step is one of:

    ["call", name, arguments]       call a function of the program
    ["eval", source]                evaluate an expression, or run statements
    ["exec", source]                the same, where the value does not count
    ["seed", number]                seed the `random` module
    ["run", typed, argv, name]      run the whole file as the module `name`
    ["write", filename, text]       put a file in the working folder
"""

from __future__ import annotations

import errno
import os
import random
import sys
from itertools import islice

from grader.worker import wire
from grader.worker.console import Console
from grader.worker.draws import Draws
from grader.worker.guard import Guard
from grader.worker.policy import Policy
from grader.worker.program import MODULE_NAME, Program
from grader.worker.scratch import Scratch
from grader.worker.watchdog import Watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import Any, NoReturn

_MAX_YIELDED = 1000
_MAX_MESSAGE = 2000
_COMMON = frozenset((int, bool, float, str, list, tuple, dict))
_LITERALS = {"Decimal": "decimal", "Fraction": "fractions", "datetime": "datetime"}


class _Scope(dict[str, object]):
    """The variables of one script, in front of those of the program."""

    def __init__(self, program: Program) -> None:
        super().__init__(random=random, __name__="__script__")
        self._program = program
        self.last: object = None

    def __missing__(self, name: str) -> object:
        if name == "_":
            return self.last
        if name == MODULE_NAME:
            return sys.modules[name]
        if name in _LITERALS and name not in self._program.namespace:
            module = __import__(_LITERALS[name])
            return module if name == "datetime" else getattr(module, name)
        return self._program.namespace[name]


class Session:
    def __init__(
        self,
        job: dict[str, Any],
        program: Program,
        folder: str,
        policy: Policy,
        send: Callable[[bytes], None],
    ) -> None:
        self._program, self._send = program, send
        self._reserve = bytes(2 << 20)  # Given up when memory runs out, to be able to say so.
        self._exit = os._exit
        self._seen: list[dict[str, object]] = []
        self._scope = _Scope(program)
        self._codes: dict[tuple[str, str], CodeType] = {}
        self._console = Console(job["output"], self._stop)
        self._scratch = Scratch(folder, dict(job["files"]))
        self._draws = Draws()
        self._guard = Guard(policy, self._scratch, program.filename)
        self._watchdog = Watchdog(job["seconds"], job["memory"], program.filename, self._stop)
        os._exit = lambda status: self._stop("exit")
        self._console.connect("")

    def begin_check(self) -> None:
        self._watchdog.begin_check()
        self._draws.seed(0)

    def load(self, skipped: list[int]) -> None:
        """Reply with the number of each statement as it begins, then with what went wrong."""
        problems: list[dict[str, object]] = []

        def begin(index: int) -> None:
            self._watchdog.step += 1
            self._send(b"%d" % index)

        self._seen = []
        if self._scratch.dirty:
            self._scratch.reset()
        self._console.connect(None)
        self._watchdog.running = True
        self._program.load(skipped, begin, lambda error: problems.append(self._describe(error)))
        self._watchdog.running = False
        self._console.flush()
        self._collect({})
        self._console.connect("")
        self._send(wire.dumps(problems[:10]))

    def run(self, script: list[Any], pristine: list[Any], resume: bool, watched: str) -> None:
        """Reply with an observation for each step. `pristine` is an untouched copy of `script`."""
        console, watchdog, scratch = self._console, self._watchdog, self._scratch
        if not resume:
            if scratch.dirty:
                scratch.reset()
            if len(self._scope) > 2:
                self._scope = _Scope(self._program)
        self._seen = []
        observations = self._seen
        watchdog.step += 1
        for step in script:
            seen: dict[str, object] = {}
            watchdog.running = True
            try:
                if watched:
                    self._watch_for(watched, seen)
                self._perform(step, pristine[len(observations)], seen)
            except SystemExit as stop:
                code = stop.code or 0
                seen["exit"] = [code if type(code) is int else 1, self._line_of(stop)]
                if not isinstance(code, int):
                    seen["err"] = f"{code}\n"
            except BaseException as error:
                seen.update(self._describe(error))
            if watched:
                sys.setprofile(None)
            if sys.stdout is not console.stdout:
                console.flush()
            watchdog.running = False
            if console.used or self._draws.runs or scratch.dirty or self._guard.attempt:
                self._collect(seen)
            observations.append(seen)
        frame = wire.dumps(observations)
        if len(frame) > wire.MAX_FRAME:
            self._seen = []
            self._stop("output")
        self._send(frame)

    def _perform(self, step: list[Any], original: list[Any], seen: dict[str, object]) -> None:
        action = step[0]
        value = None
        if action == "call":
            namespace = self._program.namespace
            if step[1] not in namespace:
                raise NameError(f"name {step[1]!r} is not defined")
            value = namespace[step[1]](*step[2])
            if type(value) not in _COMMON and hasattr(type(value), "__next__"):
                value = wire.Yielded(islice(value, _MAX_YIELDED))
            if step[2] != original[2]:
                seen["changed"] = wire.encode(step[2])
        elif action in ("eval", "exec"):
            value = eval(self._compiled(action, step[1]), self._scope)
        elif action == "seed":
            self._draws.seed(step[1])
        elif action == "write":
            self._scratch.put(step[1], step[2].encode("utf-8", "surrogateescape"))
        else:
            self._console.connect(step[1])
            sys.argv = [self._program.filename, *step[2]]
            self._program.run(step[3])
        if value is not None:
            self._scope.last = value
            seen["value"] = wire.encode(value)

    def _compiled(self, mode: str, source: str) -> CodeType:
        if (mode, source) not in self._codes:
            try:
                code = compile(source, "<script>", mode)
            except SyntaxError:
                code = compile(source, "<script>", "exec")
            self._codes[mode, source] = code
        return self._codes[mode, source]

    def _watch_for(self, name: str, seen: dict[str, object]) -> None:
        """Note in `seen` whether the function `name` is called, by whatever alias."""

        def profile(frame: FrameType, event: str, argument: Any) -> None:
            if event == "call":
                code = frame.f_code
                function = self._program.namespace.get(name)
                called = name in (code.co_name, code.co_qualname)
                called |= code is getattr(function, "__code__", None)
            else:
                called = event == "c_call" and argument.__name__ == name
                called &= frame.f_code.co_filename == self._program.filename
            if called:
                seen["called"] = True

        sys.setprofile(profile)

    def _collect(self, seen: dict[str, object]) -> None:
        self._console.report(seen)
        if self._draws.runs:
            seen["draws"], self._draws.runs = self._draws.runs, []
        if self._scratch.written:
            if self._scratch.overfull():
                self._stop("disk")
            if files := self._scratch.take_written():
                seen["files"] = files
        if self._guard.attempt:
            seen["forbidden"], self._guard.attempt = self._guard.attempt, None

    def _describe(self, error: BaseException) -> dict[str, object]:
        if isinstance(error, MemoryError):
            self._reserve = b""
            self._stop("memory", self._program.loop_around({self._line_of(error) or 0}) or None)
        line = self._line_of(error)
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            self._stop("disk", line)
        if isinstance(error, PermissionError) and error.errno and not self._guard.attempt:
            self._guard.attempt = ["system", str(error.filename or ""), line]
        try:
            message = str(error)[:_MAX_MESSAGE].replace(self._scratch.folder + os.sep, "")
        except Exception:
            message = ""
        kinds = [kind.__name__ for kind in type(error).__mro__[:-1]]
        return {"raised": [kinds, wire.without_addresses(message), line]}

    def _line_of(self, error: BaseException) -> int | None:
        line, trace = None, error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == self._program.filename:
                line = trace.tb_lineno
            trace = trace.tb_next
        return line

    def _stop(self, reason: str, line: int | None = None) -> NoReturn:
        """End this worker at once, so that no `except:` of the student's can carry on."""
        try:
            self._watchdog.running = False
            self._reserve = b""
            sys.setprofile(None)
            sys.setrecursionlimit(sys.getrecursionlimit() + 200)
            seen: dict[str, object] = {}
            if reason in ("time", "memory"):
                line = line or self._program.loop_around(self._watchdog.busy_lines())
            elif reason != "slow":
                frame: FrameType | None = sys._getframe()
                while frame and frame.f_code.co_filename != self._program.filename:
                    frame = frame.f_back
                line = line or (frame.f_lineno if frame else None)
                self._console.report(seen)
            if self._guard.attempt:
                seen["forbidden"] = self._guard.attempt
            seen["stopped"] = [reason, line]
            self._send(wire.dumps([*self._seen, seen]))
        finally:
            self._exit(0)
