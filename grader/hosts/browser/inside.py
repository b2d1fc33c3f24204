"""The worker's side: it answers in short turns, and can show a run as it goes."""

import codecs
import sys
import time
from collections.abc import Iterator
from types import FrameType

from grader.hosts.inside import serving
from grader.hosts.inside.machine import Tick
from grader.hosts.wasm.inside.machine import WasmMachine
from grader.script import wire
from grader.worker.session import Session

_TURN_SECONDS = 0.005
"""The judge may not want the later cases, once it has seen one fail."""
_SHALLOW = 250
"""Chromium has room for 380 calls that go through a decorator, a property or an operator."""
_MORE, _LIVE = wire.NOTE + b"more", wire.NOTE + b"live"


class _PageMachine(WasmMachine):
    on_tick: Tick | None = None

    def tick_every(self, seconds: float, tick: Tick) -> None:
        def both(frame: FrameType | None) -> None:
            if self.on_tick:
                self.on_tick(frame)
            tick(frame)

        super().tick_every(seconds, both)


class _Show:
    """Tells the page what a program prints, where it is, and when it sleeps."""

    def __init__(self, session: Session, machine: _PageMachine) -> None:
        self._program, self._machine = session.program, machine
        decoder = codecs.getincrementaldecoder("utf-8")
        self._streams = {1: ("output", decoder("replace")), 2: ("error", decoder("replace"))}
        self._sleepless = time.sleep
        session.observer.console.echo, machine.on_tick = self._print, self._point
        time.sleep = self._sleep  # type: ignore[assignment]

    def _print(self, descriptor: int, data: bytes) -> None:
        stream, decoder = self._streams[descriptor]
        self._send(stream=stream, text=decoder.decode(data))

    def _point(self, frame: FrameType | None, sleep: float = 0) -> None:
        if place := self._program.place_above(frame):
            self._send(file=place.file or self._program.entry, line=place.line, sleep=sleep)

    def _sleep(self, seconds: float, /) -> None:
        if not (isinstance(seconds, int | float) and 0 < seconds < 1e9):
            return self._sleepless(seconds)
        return self._point(sys._getframe(), seconds)

    def _send(self, **event: object) -> None:
        self._machine.send(_LIVE + wire.dumps(event))


class PageTurns:
    def __init__(self, home: serving.Home) -> None:
        self._machine = _PageMachine()
        self._turns = serving.Turns(home, self._machine)
        self._answering: Iterator[None] | None = None

    def take(self, is_live: bool, is_shallow: bool) -> None:
        """Go on with a request, or take the next frame. It says so if there is more to do."""
        is_first = not self._turns.session
        if is_first and is_shallow:
            sys.setrecursionlimit(_SHALLOW)
        self._turns.take(lambda session: self._answer(session, is_live))
        if is_first and is_live and self._turns.session:
            _Show(self._turns.session, self._machine)

    def _answer(self, session: Session, is_live: bool) -> None:
        if is_live:
            session.allow_questions()
        answering, self._answering = self._answering or session.answering(), None
        end = time.process_time() + _TURN_SECONDS
        for _ in answering:
            if time.process_time() > end:
                self._answering = answering
                self._machine.send(_MORE)
                return
