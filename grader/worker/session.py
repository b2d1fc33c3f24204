"""Answers the judge's requests: runs their scripts, and sends what each step showed."""

import gc
import os
import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NoReturn

from grader.script import wire
from grader.script.observations import Exit, Place, Stopped, StopReason
from grader.script.requests import Job, Request, Start
from grader.script.steps import Begin, Run, Step
from grader.script.values import Encoder
from grader.worker.definitions import LoadProgress
from grader.worker.libraries.clock import SleeplessClock
from grader.worker.needs import Connection, Limiter
from grader.worker.observer import Observer
from grader.worker.performer import Performer
from grader.worker.probes import probe_named
from grader.worker.probes.watcher import Watcher
from grader.worker.program import Program
from grader.worker.scratch import Scratch

_MAX_LOAD_PROBLEMS = 10


class Session:
    def __init__(
        self, job: Job, program: Program, scratch: Scratch, limiter: Limiter, judge: Connection
    ) -> None:
        self.program, self._limiter, self._judge = program, limiter, judge
        self.observer = Observer(program, scratch, job.output, self._stop)
        self._watchers: dict[str, Watcher] = {}
        self._budgeted = 0
        """How many more scripts share the check's budget."""
        self._script: Sequence[Step] = ()
        self._seen: list[wire.Fields] = []
        os._exit = self._exit_at_once
        limiter.start(self._stop)
        clock = SleeplessClock(job.seconds, self._stop)
        self._performer = Performer(program, self.observer, clock, limiter, judge)

    def answer_next(self) -> None:
        """Take one request, and send a reply for each of its scripts."""
        for _ in self.answering():
            pass

    def answering(self) -> Iterator[None]:
        """As `answer_next`, for a host that has to pause. It pauses between two scripts."""
        frame = self._judge.receive()
        gc.disable()  # Thousands of new lists, and no garbage among them.
        request, scripts = wire.read_request(frame)
        gc.enable()
        if request.start is not Start.NEXT:
            self._begin(request, scripts)
        are_tests, goes_on = request.start is Start.TESTS, request.start is Start.RESUME
        for index, script in enumerate(scripts):
            if index:
                yield
            if are_tests:
                self.observer.draws.seed(0)
            elif not goes_on:
                self._budgeted -= 1
                self._performer.clear()
            self._run(script)

    def allow_questions(self) -> None:
        """In the next step, of any kind, `input` waits for a `Type`: as at Python's prompt."""
        self.observer.console.connect("", self._performer.await_line)

    def _begin(self, request: Request, scripts: Sequence[Sequence[Step]]) -> None:
        self._performer.scope.encode = Encoder(request.views)
        self._watchers = {
            name: probe_named(name)(self.program, subjects) for name, subjects in request.probes
        }
        if request.start is not Start.RESUME:
            self._budgeted = sys.maxsize if request.budgeted is None else request.budgeted
            self._limiter.begin_check(request)
            self.observer.draws.seed(0)
        if request.start in (Start.DEFINITIONS, Start.TESTS):
            self._load(request, scripts)

    def _load(self, request: Request, scripts: Sequence[Sequence[Step]]) -> None:
        """Send the number of each statement as it begins, and then what went wrong."""
        problems: list[wire.Fields] = []

        def begin(index: int) -> None:
            self._performer.begin_case()
            self._judge.send(b"%d" % index)

        def failed(error: BaseException) -> None:
            problems.append({"raised": self.observer.raised(error)})

        progress = LoadProgress(request.skipped, begin, failed)
        self._script, self._seen = (), []
        self._performer.begin_case()
        if request.start is Start.TESTS:
            self._performer.collect_tests(dict(request.files), list(chain(*scripts)), progress)
            self._budgeted = -1  # Each test is a check, with a limit of its own.
        else:
            self._performer.load(progress)
        self._limiter.running = False
        self._judge.send(wire.dumps(problems[:_MAX_LOAD_PROBLEMS]))

    def _run(self, script: Sequence[Step]) -> None:
        take = self._take_watched if self._watchers else self._performer.take
        self._script, self._seen = script, []
        self._performer.begin_case(self._budgeted >= 0)
        for step in script:
            seen: wire.Fields = {}
            self._limiter.running = True
            take(step, seen)
            self._limiter.running = False
            self.observer.collect(seen)
            self._seen.append(seen)
        self._reply()

    def _take_watched(self, step: Step, seen: wire.Fields) -> None:
        for watcher in self._watchers.values():
            watcher.start()
        value = self._performer.take(step, seen)
        seen["probed"] = self._probed(value)

    def _probed(self, value: object) -> dict[str, object]:
        findings = {name: watcher.stop(value) for name, watcher in self._watchers.items()}
        return {name: found for name, found in findings.items() if found is not None}

    def _reply(self) -> None:
        frame = wire.dumps(self._seen)
        if len(frame) > wire.MAX_FRAME:
            self._seen = []
            self._stop(StopReason.OUTPUT)
        self._judge.send(frame)

    def _exit_at_once(self, status: int) -> NoReturn:
        """In place of `os._exit`, which is a way for a program to end and not for a function."""
        if len(self._seen) + 1 != len(self._script) or type(self._script[-1]) not in (Run, Begin):
            self._stop(StopReason.EXIT)
        self._limiter.running = False
        seen: wire.Fields = {"exit": Exit(int(status), self._place_now())}
        self._seen.append(seen)
        self.observer.collect(seen)
        self._reply()
        self._judge.halt()

    def _place_now(self) -> Place | None:
        return self.program.place_above(sys._getframe())

    def _stop(self, reason: StopReason, place: Place | None = None) -> NoReturn:
        try:
            self._limiter.running = False
            self.observer.make_room()
            sys.setprofile(None)
            sys.setrecursionlimit(sys.getrecursionlimit() + 200)
            seen: wire.Fields = {"probed": self._probed(None)} if self._watchers else {}
            if reason in (StopReason.TIME, StopReason.MEMORY):
                place = place or self._limiter.busy_loop()
            elif reason is not StopReason.SLOW:
                place = place or self._place_now()
                self.observer.console.report(seen)
            if self.observer.attempt:
                seen["forbidden"] = self.observer.attempt
            is_blameless = self._limiter.is_machines_fault(reason)
            seen["stopped"] = Stopped(StopReason.MACHINE if is_blameless else reason, place)
            self._judge.send(wire.LAST + wire.dumps([*self._seen, seen]))
        finally:
            self._judge.halt()
