"""A clean interpreter that forks one worker at a time.

It hands the judge the worker's pipes and never reads them itself. When the judge lets go of a
worker, or dies, it kills that worker and empties the scratch folder.
"""

import _socket
import contextlib
import gc
import os
import struct
import sys
import time
from ast import literal_eval

from grader.hosts.inside.serving import Home
from grader.hosts.native import folders
from grader.hosts.native.confinement import Confinement
from grader.hosts.native.machine import serve
from grader.script import wire
from grader.worker import scratch

assert sys.platform != "win32"

_PATIENCE_SECONDS = 1.0


def main() -> None:
    os.setsid()
    os.closerange(3, 4096)
    control = _socket.socket(fileno=os.dup(0))
    os.dup2(1, 0)
    confinement, folder = Confinement(), folders.create()  # While the judge is still importing.
    try:
        with open(control.fileno(), "rb", closefd=False) as lines:
            home = Home(folder, *literal_eval(lines.readline().decode()))
        confinement.allow(home.policy, folder)
        gc.freeze()
        while _lend_worker(home, confinement, control):
            scratch.empty(folder)
    finally:
        folders.remove(folder)
        os._exit(0)


def _lend_worker(home: Home, confinement: Confinement, control: _socket.socket) -> bool:
    """Returns whether the judge wants another. It sends `.` for that, and `?` to ask for an end."""
    from_judge, to_worker = os.pipe()
    from_worker, to_judge = os.pipe()
    pid = os.fork()
    if pid == 0:
        control.close()
        os.close(to_worker)
        os.close(from_worker)
        os.setpgid(0, 0)
        serve(home, confinement, from_judge, to_judge)
    status = None
    try:
        os.close(from_judge)
        os.close(to_judge)
        note = b"%d %s" % (pid, os.fsencode(home.folder))
        pipes = struct.pack("ii", to_worker, from_worker)
        control.sendmsg([note], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, pipes)])
        if (asked := control.recv(1)) == b"?":
            status = _exit_status(pid)
            control.sendall(wire.dumps(status))
            asked = control.recv(1)
        return asked == b"."
    finally:
        # Only now that the judge has answered: macOS loses a descriptor that is closed on its way.
        os.close(to_worker)
        os.close(from_worker)
        with contextlib.suppress(OSError):  # It had no group yet, or nothing is left in it.
            os.killpg(pid, 9)
        if status is None:
            os.kill(pid, 9)
            os.waitpid(pid, 0)


def _exit_status(pid: int) -> int | None:
    """None for a worker that lives on."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        ended, status = os.waitpid(pid, os.WNOHANG)
        if ended:
            return os.waitstatus_to_exitcode(status)
        time.sleep(0.002)
    return None
