"""Runs scripts against one program, and reports what each step showed."""

import contextlib
import errno
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import Any, NoReturn

from grader.script import wire
from grader.script.observations import (
    Action,
    Asked,
    Exit,
    Forbidden,
    InTest,
    Place,
    Raised,
    Stopped,
    StopReason,
)
from grader.script.requests import Request, Start
from grader.script.steps import (
    Begin,
    Call,
    Collect,
    Edit,
    Evaluate,
    Execute,
    Run,
    Seed,
    Step,
    Test,
    Type,
    Write,
)
from grader.script.values import Unknown
from grader.script.values.objects import without_addresses
from grader.worker.cells import run_cells
from grader.worker.console import Console
from grader.worker.definitions import Definitions
from grader.worker.ending import Ending
from grader.worker.libraries.arrivals import Arrivals
from grader.worker.libraries.figures import Figures
from grader.worker.libraries.testing import TestRun, steady_hypothesis
from grader.worker.limits import Guard, Limits
from grader.worker.modules import Modules
from grader.worker.probes import PROBES, Watcher
from grader.worker.probes.draws import Draws
from grader.worker.program import Program
from grader.worker.scope import Scope
from grader.worker.scratch import Scratch

_MAX_MESSAGE = 2000
_MAX_LOAD_PROBLEMS = 10


class Session:
    """`send` takes a frame to the judge, `receive` waits for one, and `halt` ends the worker."""

    def __init__(
        self,
        program: Program,
        scratch: Scratch,
        guard: Guard,
        limits: Limits,
        output: int,
        send: Callable[[bytes], None],
        receive: Callable[[], bytes],
        halt: Callable[[], NoReturn],
    ) -> None:
        self._program, self._scratch, self._guard, self._limits = program, scratch, guard, limits
        self._send, self._receive, self._halt = send, receive, halt
        self._reserve = bytes(2 << 20)  # Given up when memory runs out, to be able to say so.
        self._console = Console(output, self._stop)
        self._definitions = Definitions(program, self._console)
        self._modules = Modules(program, self._definitions.load_module)
        self._ending, self._draws = Ending(), Draws(arrivals := Arrivals())
        arrivals.expect("hypothesis", steady_hypothesis)
        self._figures = Figures(arrivals, scratch.folder)
        self._scope = Scope(program)
        self._loaded: dict[str, Any] = {}
        self._script: Sequence[Step] = ()
        self._seen: list[wire.Fields] = []
        self._watchers: dict[str, Watcher] = {}
        os._exit = self._exit_at_once
        limits.start(self._stop)
        self._console.connect("")

    def answer(self, request: Request, scripts: Sequence[Sequence[Step]]) -> None:
        """Send a reply for each script."""
        if request.start is not Start.NEXT:
            self._begin(request)
        if request.start is Start.TESTS:
            return self._test(request, scripts)
        self._limits.suspect = request.hung_at
        for script in scripts:
            if request.start is not Start.RESUME:
                self._clear()
            self._run(script)
            self._limits.suspect = None
        return None

    def _begin(self, request: Request) -> None:
        self._scope.see_as(request)
        self._watchers = {
            name: PROBES[name](self._program, subjects) for name, subjects in request.probes
        }
        if request.start is not Start.RESUME:
            self._limits.begin_check(request)
            self._draws.seed(0)
        if request.start is Start.DEFINITIONS:
            with self._loading(request.skipped):
                self._definitions.load()

    def _test(self, request: Request, scripts: Sequence[Sequence[Step]]) -> None:
        """Collecting takes the place of loading: the tests import what they need."""
        program, files = self._program, dict(request.files)
        steps = [step for script in scripts for step in script]
        tests = [step for step in steps if isinstance(step, Test)]
        wanted = [name for step in steps if isinstance(step, Collect) for name in step.files]
        self._scratch.add(program.as_files() | files)
        self._modules.entry_is_a_module, self._figures.is_on = True, False
        self._modules.test_files = list(map(program.path_of, files))

        def timed() -> None:
            self._limits.case += 1
            self._limits.running = True

        def serve() -> None:
            self._modules.test_files = ()
            self._modules.load_those_named_in(files.values())
            loading.close()
            self._limits.begin_check(request)
            for script in scripts:
                self._draws.seed(0)
                self._run(script)

        with contextlib.ExitStack() as loading:
            loading.enter_context(self._loading(request.skipped))
            import_module("pytest")
            self._limits.running = False
            self._tests = TestRun(self._scratch.folder, list(files), timed)
            self._tests.run([*wanted, *dict.fromkeys(one.file for one in tests)], tests, serve)

    def _clear(self) -> None:
        if self._scratch.dirty:
            self._scratch.reset()
        if self._figures.open:
            self._figures.forget()
        self._scope = self._scope.emptied()

    @contextlib.contextmanager
    def _loading(self, skipped: Sequence[int]) -> Iterator[None]:
        """Send the number of each statement as it begins, and then what went wrong."""
        problems: list[wire.Fields] = []

        def begin(index: int) -> None:
            self._limits.case += 1
            self._send(wire.dumps(index))

        def failed(error: BaseException) -> None:
            problems.append(self._describe(error))

        self._script, self._seen = (), []
        self._clear()
        self._console.connect(None)
        sys.argv = [self._program.entry]
        self._modules.as_under_python = False
        self._limits.running = True
        with self._definitions.reporting(skipped, begin, failed):
            yield
        self._limits.running = False
        self._loaded = self._program.namespace
        self._console.flush()
        self._collect({})
        self._console.connect("")
        self._send(wire.dumps(problems[:_MAX_LOAD_PROBLEMS]))

    def _run(self, script: Sequence[Step]) -> None:
        console, limits = self._console, self._limits
        self._script, self._seen = script, []
        limits.case += 1
        for step in script:
            seen: wire.Fields = {}
            limits.running = True
            if self._watchers:
                self._take_watched(step, seen)
            else:
                self._take(step, seen)
            if sys.stdout is not console.stdout:
                console.flush()
            if self._draws.numpy:
                self._draws.note_numpy()
            limits.running = False
            if console.used or self._draws.runs or self._scratch.dirty or self._guard.attempt:
                self._collect(seen)
            self._seen.append(seen)
        self._reply()

    def _reply(self) -> None:
        frame = wire.dumps(self._seen)
        if len(frame) > wire.MAX_FRAME:
            self._seen = []
            self._stop(StopReason.OUTPUT)
        self._send(frame)

    def _take_watched(self, step: Step, seen: wire.Fields) -> None:
        for watcher in self._watchers.values():
            watcher.start()
        value = self._take(step, seen)
        seen["probed"] = self._probed(value)

    def _probed(self, value: object) -> dict[str, object]:
        findings = {name: watcher.stop(value) for name, watcher in self._watchers.items()}
        return {name: found for name, found in findings.items() if found is not None}

    def _take(self, step: Step, seen: wire.Fields) -> object:
        """Put what the step shows in `seen`, and give back its answer."""
        value = None
        try:
            value = (
                self._scope.call(step, seen) if type(step) is Call else self._perform(step, seen)
            )
            if value is not None:
                if not isinstance(value, Unknown):
                    self._scope.last = value
                seen["value"] = self._scope.encode(value)
        except SystemExit as exit:
            code = exit.code or 0
            seen["exit"] = Exit(
                int(code) if isinstance(code, int) else 1, self._program.place_of(exit)
            )
            if not isinstance(code, int):
                seen["err"] = f"{code}\n"
        except BaseException as error:
            seen.update(self._describe(error))
        if self._figures.open:
            self._note_figures(seen)
        if type(step) is Begin or (type(step) is Run and step.ends):
            self._ending.finish()
            self._limits.forget_frames()
            self._program.release(then=self._loaded)
        return value

    def _note_figures(self, seen: wire.Fields) -> None:
        try:
            if figures := self._figures.take(self._scope.encode):
                seen["figures"] = figures
        except Exception as error:  # matplotlib would have raised it while drawing.
            seen.setdefault("raised", self._describe(error)["raised"])

    def _perform(self, step: Step, seen: wire.Fields) -> object:
        match step:
            case Evaluate(source, into):
                if "gca(" in source or "gcf(" in source:
                    self._figures.reopen()
                return self._scope.evaluate(source, into)
            case Execute(source):
                self._scope.execute(source)
            case Seed(number):
                self._draws.seed(number)
            case Write(name, text):
                self._scratch.put(name, text.encode("utf-8", "surrogateescape"))
            case Edit(file, source, loads):
                self._edit(file, source, loads)
            case Run(typed):
                self._console.connect(typed)
                self._run_program(step, seen)
            case Begin():
                self._console.connect("", self._await_line)
                try:
                    self._run_program(Run(""), seen)
                finally:
                    self._console.stop_waiting()
            case Collect() | Test():
                return self._ask_pytest(step, seen)
        return None

    def _edit(self, file: str, source: str, loads: bool) -> None:
        self._program.edit(file, source)
        self._definitions.forget(file)
        if loads:
            self._console.connect(None)
            self._modules.as_under_python = False
            self._definitions.load_quickly()
            self._loaded = self._program.namespace
            self._console.connect("")

    def _ask_pytest(self, step: Collect | Test, seen: wire.Fields) -> object:
        tests = self._tests
        try:
            if isinstance(step, Collect):
                return tests.listing()
            tests.take(step)
            return None
        finally:
            if tests.is_interrupted:
                self._stop(StopReason.EXIT)
            if tests.failed_at:
                seen["in_test"] = InTest(tests.failed_at, tests.part)

    def _run_program(self, step: Run, seen: wire.Fields) -> None:
        self._ending.begin()
        sys.argv = [self._program.entry, *step.arguments]
        self._modules.as_under_python = True
        if self._program.entry not in self._program.cells:
            self._program.run(step.module)
        elif error := run_cells(self._program, step.module, self._console, self._figures):
            seen["passed_over"] = self._describe(error)["raised"]

    def _await_line(self, question: Asked) -> str | None:
        self._send(wire.dumps([{"asked": [question]}]))
        if not (frame := self._receive()):
            self._halt()
        ((step,),) = wire.read_request(frame)[1]
        assert isinstance(step, Type)
        return step.line

    def _collect(self, seen: wire.Fields) -> None:
        self._console.report(seen)
        if self._draws.runs:
            seen["draws"], self._draws.runs = self._draws.runs, []
        if self._scratch.written:
            if self._scratch.overfull():
                self._stop(StopReason.DISK)
            if files := self._scratch.take_written():
                seen["files"] = files
        if self._guard.attempt:
            seen["forbidden"], self._guard.attempt = self._guard.attempt, None

    def _describe(self, error: BaseException) -> wire.Fields:
        if isinstance(error, MemoryError):
            self._reserve = b""
            place = self._program.loop_around([self._program.place_of(error)])
            self._stop(StopReason.MEMORY, place)
        place = self._program.place_of(error)
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            self._stop(StopReason.DISK, place)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            self._stop(StopReason.DISK if self._scratch.overfull() else StopReason.MACHINE, place)
        if isinstance(error, PermissionError) and error.errno and not self._guard.attempt:
            self._guard.attempt = Forbidden(Action.SYSTEM, str(error.filename or ""), place)
        try:
            message = str(error)[:_MAX_MESSAGE].replace(self._scratch.folder + os.sep, "")
        except Exception:
            message = ""
        kinds = tuple(kind.__name__ for kind in type(error).__mro__[:-1])
        return {"raised": Raised(kinds, without_addresses(message), place)}

    def _exit_at_once(self, status: int) -> NoReturn:
        """In place of `os._exit`, which is a way for a program to end and not for a function."""
        if len(self._seen) + 1 != len(self._script) or type(self._script[-1]) not in (Run, Begin):
            self._stop(StopReason.EXIT)
        self._limits.running = False
        seen: wire.Fields = {"exit": Exit(int(status), self._place_now())}
        self._seen.append(seen)
        self._collect(seen)
        self._reply()
        self._halt()

    def _place_now(self) -> Place | None:
        return self._program.place_above(sys._getframe())

    def _stop(self, reason: StopReason, place: Place | None = None) -> NoReturn:
        """End this worker at once, so that no `except:` of the student's can carry on."""
        try:
            self._limits.running = False
            self._reserve = b""
            sys.setprofile(None)
            sys.setrecursionlimit(sys.getrecursionlimit() + 200)
            seen: wire.Fields = {"probed": self._probed(None)} if self._watchers else {}
            if reason in (StopReason.TIME, StopReason.MEMORY):
                place = place or self._program.loop_around(self._limits.busy_places())
            elif reason is not StopReason.SLOW:
                place = place or self._place_now()
                self._console.report(seen)
            if self._guard.attempt:
                seen["forbidden"] = self._guard.attempt
            blameless = self._limits.is_machines_fault(reason)
            seen["stopped"] = Stopped(StopReason.MACHINE if blameless else reason, place)
            self._send(wire.LAST + wire.dumps([*self._seen, seen]))
        finally:
            self._halt()
