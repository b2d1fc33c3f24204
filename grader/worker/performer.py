"""Loads a program, and makes it do what each kind of step asks."""

import contextlib
import random
import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from types import CodeType
from typing import Any

from grader.script import wire
from grader.script.observations import Asked, Exit, InTest, StopReason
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
from grader.script.values import Encoder, Unknown
from grader.worker.definitions import Definitions, LoadProgress
from grader.worker.libraries.authors_files import AuthorsFiles
from grader.worker.libraries.clock import SleeplessClock
from grader.worker.libraries.testing import TestRun
from grader.worker.modules import Modules
from grader.worker.needs import Connection, Limiter
from grader.worker.observer import Observer
from grader.worker.program import Program
from grader.worker.running import end_main, run_main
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
        self.scope = ScriptScope(program, Encoder())
        self._definitions = Definitions(program, observer.console)
        self._program, self._observer, self._console = program, observer, observer.console
        self._clock, self._limiter, self._judge = clock, limiter, judge
        self._modules = Modules(program, self._definitions.load_module)
        self._loaded: dict[str, Any] = {}
        self._dated: LoadProgress | None = None
        """How to load the program anew, where its top level may have read the clock."""
        self._console.connect("")

    def clear(self) -> None:
        """Leave nothing of the last script."""
        observer = self._observer
        if observer.scratch.dirty:
            observer.scratch.reset()
        if observer.figures.open or observer.figures.turtles:
            observer.figures.forget()
        self.scope, self._clock.moment = self.scope.emptied(), None
        self._limiter.free_garbage()

    def load(self, progress: LoadProgress) -> None:
        """The program's functions and classes."""
        self.clear()
        with self._loading(progress):
            self._limiter.running = True
            self._definitions.load()

    def collect_tests(
        self, files: dict[str, bytes], steps: Sequence[Step], progress: LoadProgress
    ) -> None:
        """Start pytest for these steps, in place of loading: the tests import what they need."""
        scratch, modules = self._observer.scratch, self._modules
        wanted = [step for step in steps if isinstance(step, Collect | Test)]
        scratch.add(self._program.as_files() | files)
        self._observer.figures.is_on, modules.entry_is_a_module = False, True
        self.clear()
        with self._loading(progress):
            self._limiter.running = True  # So that the judge hears of the time that this takes.
            import_module("pytest")
            self._limiter.running = False
            if wanted and wanted[0].today:
                self._clock.set(wanted[0].today)
            modules.test_files = list(map(self._program.path_of, files))
            self._tests = TestRun(AuthorsFiles(scratch.folder, files), self._time_collecting)
            self._tests.collect(wanted)
            modules.test_files = ()
            modules.load_those_named_in(files)

    def begin_case(self, shares_budget: bool = True) -> None:
        self._limiter.begin_case(shares_budget)
        self._clock.slept = 0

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
            end_main()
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

    def _time_collecting(self) -> None:
        self.begin_case()
        self._limiter.running = True

    @contextlib.contextmanager
    def _loading(self, progress: LoadProgress) -> Iterator[None]:
        """Meanwhile, the program's files are loaded without their main programs."""

        def begin(statement: int) -> None:
            if turtles := self._observer.figures.turtles:
                turtles.note_set_up()
            progress.begin(statement)

        self._loaded = {}
        self._unload((), as_under_python=False)
        self._clock.forget_readings()
        self._console.connect(None)
        self._definitions.progress = progress._replace(begin=begin)
        yield
        self._definitions.progress = LoadProgress()
        self._dated = LoadProgress(progress.skipped) if self._clock.may_have_been_read else None
        self._loaded = self._program.namespace
        self._console.flush()
        self._observer.collect({})
        self._console.connect("")

    def _set_clock(self, moment: str) -> None:
        """The program is started on that day, so what its top level takes from the clock follows.

        But once a script has used the program, a later day passes while it runs.
        """
        goes_on = self._clock.moment is not None and self.scope.has_used_program
        self._clock.set(moment)
        if self._dated and not goes_on:
            seeded = random.getstate()
            with self._loading(self._dated):
                self._definitions.load()
            random.setstate(seeded)

    def _edit(self, step: Edit) -> None:
        self._judge.send(wire.SPOILT)
        self._program.edit(step.file, step.source)
        if step.loads:
            with self._loading(LoadProgress()):
                self._definitions.load_quickly()

    def _ask_pytest(self, step: Collect | Test, seen: wire.Fields) -> object:
        tests = self._tests
        try:
            return tests.listing() if isinstance(step, Collect) else tests.take(step)
        finally:
            if tests.is_interrupted:
                self._console.stop(StopReason.EXIT)
            if tests.failed_at:
                seen["in_test"] = InTest(tests.failed_at, tests.part)

    def _unload(self, arguments: Sequence[str], as_under_python: bool) -> None:
        """For a new start of the program, with these arguments."""
        self._program.unload()
        if turtles := self._observer.figures.turtles:
            turtles.restart()
        self._limiter.free_garbage(is_unloaded=True)
        sys.argv = [self._program.entry, *arguments]
        self._modules.as_under_python = as_under_python

    def _run_program(self, step: Run, seen: wire.Fields) -> None:
        self._unload(step.arguments, as_under_python=True)
        if error := run_main(self._program, step.module, self._observer):
            seen["passed_over"] = self._observer.raised(error)
        if turtles := self._observer.figures.turtles:
            turtles.finish()

    def await_line(self, question: Asked) -> str | None:
        """The only place where a worker waits for the judge in the middle of a request."""
        turtles = self._observer.figures.turtles
        drawn = {"figures": turtles.drawing()} if turtles else {}
        self._judge.send(wire.dumps([{"asked": [question], **drawn}]))
        ((step,),) = wire.read_request(self._judge.receive())[1]
        assert isinstance(step, Type)
        return step.line
