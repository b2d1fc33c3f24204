"""A clean interpreter that forks one worker at a time.

It hands the judge the worker's pipes and never reads them itself. When the judge lets go of a
worker, or dies, it kills that worker and empties the scratch folder.
"""

from __future__ import annotations

import _socket
import contextlib
import gc
import os
import struct
import sys

from grader.worker import scratch, wire
from grader.worker.serve import Home, serve

assert sys.platform != "win32"


def main() -> None:
    os.setsid()
    os.closerange(3, 4096)
    control = _socket.socket(fileno=os.dup(0))
    os.dup2(1, 0)
    # While the judge is still importing, do what needs no settings.
    with contextlib.suppress(ImportError):
        __import__("ctypes")
    compile("pass", "", "exec", 1 << 10)  # Builds the AST types once, not in each worker.
    settings = b""
    while not settings.endswith(b"\n"):
        if not (more := control.recv(1 << 16)):
            os._exit(0)
        settings += more
    folder = scratch.create()
    try:
        home = Home(folder, *wire.loads(settings))
        gc.freeze()
        while _lend_worker(home, control):
            scratch.empty(folder)
    finally:
        scratch.remove(folder)
        os._exit(0)


def _lend_worker(home: Home, control: _socket.socket) -> bool:
    """Returns whether the judge wants another."""
    from_judge, to_worker = os.pipe()
    from_worker, to_judge = os.pipe()
    pid = os.fork()
    if pid == 0:
        control.close()
        os.close(to_worker)
        os.close(from_worker)
        os.setpgid(0, 0)
        serve(home, from_judge, to_judge)
    try:
        pipes = struct.pack("ii", to_worker, from_worker)
        note = b"%d %s" % (pid, os.fsencode(home.folder))
        control.sendmsg([note], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, pipes)])
        for descriptor in (from_judge, to_worker, from_worker, to_judge):
            os.close(descriptor)
        return control.recv(1) == b"."
    finally:
        os.kill(pid, 9)
        try:
            os.killpg(pid, 9)
        except OSError:
            pass  # It had no group yet, or nothing is left in it.
        os.waitpid(pid, 0)
