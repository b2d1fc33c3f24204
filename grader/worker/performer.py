"""Loads a program, and makes it do what each kind of step asks."""

import contextlib
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from types import CodeType
from typing import Any

from grader.script import wire
from grader.script.observations import Asked, Exit, InTest, StopReason
from grader.script.requests import Request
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
    Today,
    Type,
    Write,
)
from grader.script.values import Unknown
from grader.worker.cells import run_cells
from grader.worker.definitions import Definitions, Progress
from grader.worker.ending import ExitHandlers
from grader.worker.libraries.clock import SleeplessClock
from grader.worker.libraries.testing import TestRun
from grader.worker.modules import Modules
from grader.worker.needs import Connection, Limiter
from grader.worker.observer import Observer
from grader.worker.program import Program
from grader.worker.scope import ScriptScope, compiled


class Performer:
    def __init__(
        self,
        program: Program,
        observer: Observer,
        clock: SleeplessClock,
        limiter: Limiter,
        judge: Connection,
    ) -> None:
        self.scope = ScriptScope(program)
        self.definitions = Definitions(program, observer.console)
        self._program, self._observer, self._console = program, observer, observer.console
        self._limiter, self._judge = limiter, judge
        self._modules, self._ending = Modules(program, self.definitions.load_module), ExitHandlers()
        self._loaded: dict[str, Any] = {}
        self._clock = clock
        self._dated: Progress | None = None
        """How to load the program anew, where its top level may have read the clock."""
        self._console.connect("")

    def clear(self) -> None:
        """Leave nothing of the last script."""
        observer = self._observer
        if observer.scratch.dirty:
            observer.scratch.reset()
        if observer.figures.open or observer.figures.turtles:
            observer.figures.forget()
        self.scope = self.scope.emptied()
        self._clock.set(None)
        self._limiter.free_garbage()

    @contextlib.contextmanager
    def loading(self, progress: Progress) -> Iterator[None]:
        """Meanwhile, the program's files are loaded without their main programs."""
        self._loaded = {}
        self.clear()
        with self._reloading(progress):
            yield

    @contextlib.contextmanager
    def _reloading(self, progress: Progress) -> Iterator[None]:
        def begin(statement: int) -> None:
            if turtles := self._observer.figures.turtles:
                turtles.note_set_up()
            progress.begin(statement)

        self._unload()
        self._clock.forget_readings()
        self._console.connect(None)
        sys.argv = [self._program.entry]
        self._modules.as_under_python = False
        with self.definitions.reporting(progress._replace(begin=begin)):
            yield
        self._dated = Progress(progress.skipped) if self._clock.may_have_been_read else None
        self._loaded = self._program.namespace
        self._console.flush()
        self._observer.collect({})
        self._console.connect("")

    def add_tests(self, request: Request) -> None:
        """From the next loading on, they are there, and may import the program."""
        self._observer.scratch.add(self._program.as_files() | dict(request.files))
        self._observer.figures.is_on, self._modules.entry_is_a_module = False, True

    def collect_tests(
        self,
        request: Request,
        steps: Sequence[Step],
        timed: Callable[[], None],
        then: Callable[[], None],
    ) -> None:
        """Start pytest for these steps. They can be taken for as long as `then` runs."""
        files = dict(request.files)
        tests = [step for step in steps if isinstance(step, Test)]
        wanted = [name for step in steps if isinstance(step, Collect) for name in step.files]

        def serve() -> None:
            self._modules.test_files = ()
            self._modules.load_those_named_in(files)
            then()

        self._modules.test_files = list(map(self._program.path_of, files))
        self._tests = TestRun(self._observer.scratch.folder, list(files), timed)
        self._tests.run([*wanted, *dict.fromkeys(test.file for test in tests)], tests, serve)

    def take(self, step: Step, seen: wire.Fields) -> object:
        """Put the step's answer, error or exit in `seen`, and give back its answer."""
        scope, observer, value = self.scope, self._observer, None
        try:
            value = scope.call(step, seen) if type(step) is Call else self._perform(step, seen)
            if value is not None:
                if not isinstance(value, Unknown):
                    scope.last = value
                seen["value"] = scope.encode(value)
        except SystemExit as exit:
            code, place = exit.code or 0, self._program.place_of(exit)
            seen["exit"] = Exit(int(code) if isinstance(code, int) else 1, place)
            if not isinstance(code, int):
                seen["err"] = f"{code}\n"
        except BaseException as error:
            seen["raised"] = observer.raised(error)
        if observer.figures.open or observer.figures.turtles:
            observer.collect_figures(seen, scope.encode)
        if type(step) is Begin or (type(step) is Run and step.ends):
            self._ending.finish()
            self._program.release(then=self._loaded)
        self._console.flush()
        if observer.draws.numpy:
            observer.draws.note_numpy()
        return value

    def _perform(self, step: Step, seen: wire.Fields) -> object:
        match step:
            case Evaluate(source, into):
                return self.scope.evaluate(self._prepared("eval", source), into)
            case Execute(source):
                exec(self._prepared("exec", source), self.scope)
            case Seed(number):
                self._observer.draws.seed(number)
            case Today(moment):
                self._set_clock(moment)
            case Write(name, text):
                self._observer.scratch.put(name, text.encode("utf-8", "surrogateescape"))
            case Edit():
                self._edit(step)
            case Run(typed):
                typist = self._program.typist
                self._console.connect(typed, (lambda _: typist()) if typist else None)
                self._run_program(step, seen)
            case Begin():
                self._judge.send(wire.SPOILT)
                self._console.connect("", self.await_line)
                try:
                    self._run_program(Run(""), seen)
                finally:
                    self._console.stop_waiting()
            case Collect() | Test():
                return self._ask_pytest(step, seen)
        return None

    def _prepared(self, mode: str, source: str) -> CodeType:
        code, names, imports = compiled(mode, source)
        if imports:  # It may go on to change the module.
            self._judge.send(wire.SPOILT)
        if "gca" in names or "gcf" in names:
            self._observer.figures.reopen()
        return code

    def _set_clock(self, moment: str) -> None:
        """A constant or a default value that the program took from the clock follows it."""
        self._clock.set(moment)
        if self._dated:
            seeded = random.getstate()
            with self._reloading(self._dated):
                self.definitions.load()
            random.setstate(seeded)

    def _edit(self, step: Edit) -> None:
        self._judge.send(wire.SPOILT)
        self._program.edit(step.file, step.source)
        if step.loads:
            self._restart_turtles()
            self._console.connect(None)
            self._modules.as_under_python = False
            self.definitions.load_quickly()
            self._dated = self._dated or Progress()
            self._loaded = self._program.namespace
            self._console.connect("")

    def _ask_pytest(self, step: Collect | Test, seen: wire.Fields) -> object:
        tests = self._tests
        try:
            return tests.listing() if isinstance(step, Collect) else tests.take(step)
        finally:
            if tests.is_interrupted:
                self._console.stop(StopReason.EXIT)
            if tests.failed_at:
                seen["in_test"] = InTest(tests.failed_at, tests.part)

    def _unload(self) -> None:
        self._program.unload()
        self._restart_turtles()
        self._limiter.free_garbage(is_unloaded=True)

    def _restart_turtles(self) -> None:
        if turtles := self._observer.figures.turtles:
            turtles.restart()

    def _run_program(self, step: Run, seen: wire.Fields) -> None:
        program, observer = self._program, self._observer
        self._unload()
        self._ending.begin()
        sys.argv = [program.entry, *step.arguments]
        self._modules.as_under_python = True
        if program.entry not in program.cells:
            program.run(step.module)
        elif error := run_cells(program, step.module, self._console, observer.figures):
            seen["passed_over"] = observer.raised(error)
        if observer.figures.turtles:
            observer.figures.turtles.finish()

    def await_line(self, question: Asked) -> str | None:
        """The only place where a worker waits for the judge in the middle of a request."""
        turtles = self._observer.figures.turtles
        drawn = {"figures": turtles.drawing()} if turtles else {}
        self._judge.send(wire.dumps([{"asked": [question], **drawn}]))
        ((step,),) = wire.read_request(self._judge.receive())[1]
        assert isinstance(step, Type)
        return step.line
