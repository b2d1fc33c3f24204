"""One worker's life: take a job, confine itself, then answer requests until it is ended.

Frames are lines. The job gets two: whether the worker is confined, and the syntax error or null.
A request is `[mode, skipped, watched, scripts]`: with mode "load" the definitions are loaded first,
and with "resume" the scripts go on in the variables of the last one.
"""

from __future__ import annotations

import _sitebuiltins
import builtins
import gc
import marshal
import os
import sys
import warnings
from os import _exit, write

from grader.worker import wire
from grader.worker.confinement import Confinement
from grader.worker.policy import Policy
from grader.worker.program import Program
from grader.worker.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_OWN_FRAMES = 30


class Home:
    """What all workers in one scratch folder share. It never holds a submission or an answer."""

    def __init__(self, folder: str, libraries: list[str], protected: list[str]) -> None:
        self.folder = folder
        self.policy = Policy(libraries, protected)
        self.confinement = Confinement(self.policy, folder)
        os.chdir(folder)
        os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), folder))
        sys.path[:] = [folder, *sys.path, *libraries]
        sys.dont_write_bytecode = True
        sys.setrecursionlimit(sys.getrecursionlimit() + _OWN_FRAMES)
        warnings.simplefilter("ignore")
        for name in ("exit", "quit"):  # `-S` leaves these out.
            setattr(builtins, name, _sitebuiltins.Quitter(name, "end-of-file"))


def serve(home: Home, reading: int, writing: int) -> NoReturn:
    def send(frame: bytes) -> None:
        frame += b"\n"
        while (written := write(writing, frame)) < len(frame):
            frame = frame[written:]

    try:
        requests = open(reading, "rb")
        job = wire.loads(requests.readline())
        send(wire.dumps(home.confinement.apply(job["memory"])))
        try:
            program = Program(job["source"], job["filename"], job["given"], home.folder)
        except SyntaxError as error:
            send(wire.dumps([type(error).__name__, error.msg, error.lineno, error.offset]))
        except (ValueError, RecursionError, MemoryError, OverflowError) as error:
            send(wire.dumps(["SyntaxError", str(error) or "too complex", None, None]))
        else:
            send(b"null")
            session = Session(job, program, home.folder, home.policy, send)
            while frame := requests.readline():
                _answer(session, frame)
    finally:
        _exit(0)


def _answer(session: Session, frame: bytes) -> None:
    gc.disable()  # Thousands of new lists, and no garbage among them.
    mode, skipped, watched, scripts = wire.loads(frame)
    try:
        pristine = marshal.loads(marshal.dumps(scripts))
    except ValueError:  # A value such as a date, for which only the slower way works.
        pristine = wire.loads(frame)[3]
    gc.freeze()
    gc.enable()
    resume = mode == "resume"
    if not resume:
        session.begin_check()
    if mode == "load":
        session.load(skipped)
    for script, original in zip(scripts, pristine, strict=True):
        session.run(script, original, resume, watched)


def main() -> NoReturn:
    """The spawned worker: its channel comes in as stdin and stdout, and is moved aside."""
    reading, writing = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    serve(Home(*wire.loads(sys.argv[1].encode())), reading, writing)
