"""A worker's process from the inside: its pipes, its timer and its end."""

import os
import sys
import threading
from ast import literal_eval
from os import _exit as exit_process  # A session replaces `_exit` and `sleep`.
from time import process_time, sleep
from typing import NoReturn

from grader.hosts.inside.machine import Machine, Tick
from grader.hosts.inside.serving import Home, Turns
from grader.hosts.native import OWN_FAULT
from grader.hosts.native.confinement import Confinement
from grader.script import wire
from grader.script.observations import StopReason
from grader.worker.scratch import MAX_FILE

if sys.platform == "win32":
    from grader.hosts.native.windows import peak_memory
else:
    import resource
    import signal


def serve(home: Home, confinement: Confinement, reading: int, writing: int) -> NoReturn:
    """Be one worker, on these pipes."""
    try:
        turns = Turns(home, _Process(confinement, reading, writing))
        while True:
            turns.take()
    finally:
        exit_process(OWN_FAULT)


def main() -> NoReturn:
    """The spawned worker: its pipes come in as stdin and stdout, and are moved aside."""
    reading, writing = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    folder, settings = map(literal_eval, sys.argv[1:])
    home, confinement = Home(folder, *settings), Confinement()
    confinement.allow(home.policy, folder)
    # A new interpreter takes a slow machine longer than many a program may.
    os.write(writing, wire.write_credit(process_time()) + b"\n")
    serve(home, confinement, reading, writing)


class _Process(Machine):
    """A forked or spawned worker."""

    def __init__(self, confinement: Confinement, reading: int, writing: int) -> None:
        super().__init__(reading, writing)
        self._confinement = confinement

    def confine(self, memory: int) -> bool:
        return self._confinement.apply(memory)

    def tick_every(self, seconds: float, tick: Tick) -> None:
        if sys.platform == "win32":
            watched = threading.get_ident()

            def watch() -> None:
                while True:
                    sleep(seconds)
                    tick(sys._current_frames().get(watched))

            threading.Thread(target=watch, daemon=True).start()
        else:
            signal.signal(signal.SIGPROF, lambda _, frame: tick(frame))
            signal.setitimer(signal.ITIMER_PROF, seconds, seconds)

    def peak_memory(self) -> int:
        if sys.platform == "win32":
            return peak_memory()
        else:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            return peak if sys.platform == "darwin" else peak * 1024

    def falls_short(self, reason: StopReason, memory: int) -> bool:
        if sys.platform == "win32" or reason not in (StopReason.DISK, StopReason.MEMORY):
            return False
        else:
            is_disk = reason is StopReason.DISK
            limit = resource.getrlimit(resource.RLIMIT_FSIZE if is_disk else resource.RLIMIT_AS)[0]
            return 0 <= limit < (MAX_FILE if is_disk else memory)
