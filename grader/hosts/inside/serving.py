"""A worker's life on any host: take a job, be confined, open a session, and answer."""

import builtins
import os
import site
import sys
from collections.abc import Callable

from grader.hosts.inside.guard import Guard
from grader.hosts.inside.machine import Machine
from grader.hosts.inside.policy import Policy
from grader.hosts.inside.watchdog import Watchdog
from grader.script import wire
from grader.script.observations import StopReason
from grader.script.requests import Job
from grader.worker.probes import probe_named
from grader.worker.program import Program, Rewrite
from grader.worker.scratch import LIBRARIES, Scratch
from grader.worker.session import Session

_OWN_FRAMES = 30


class Home:
    """Prepares an interpreter for the workers of one scratch folder. It holds no submission."""

    def __init__(self, folder: str, libraries: list[str], protected: list[str]) -> None:
        self.folder = folder
        self.policy = Policy(libraries, protected)
        os.chdir(folder)
        os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), folder))
        caches = os.path.join(folder, LIBRARIES)
        os.environ.update(MPLBACKEND="agg", MPLCONFIGDIR=caches, MPL_IGNORE_SYSTEM_FONTS="1")
        sys.path[:] = [folder, *sys.path, *libraries]
        sys.dont_write_bytecode = True
        sys.setrecursionlimit(sys.getrecursionlimit() + _OWN_FRAMES)
        site.setquit()  # `-S` leaves out `exit` and `quit`.


class Turns:
    """Nothing is on the stack between two turns, so a host need not be able to wait."""

    def __init__(self, home: Home, machine: Machine) -> None:
        self.home, self._machine = home, machine
        self.session: Session | None = None

    def take(self, answer: Callable[[Session], None] = Session.answer_next) -> None:
        """Answer one frame: first the job, and then a request."""
        try:
            if self.session:
                answer(self.session)
            else:
                self.session = _open_session(self.home, self._machine)
        except MemoryError:
            self._machine.send(wire.write_stop(StopReason.MEMORY))
            self._machine.halt()


def _open_session(home: Home, machine: Machine) -> Session:
    """Takes one frame, the job. Sends two: whether it is confined, and any syntax error."""
    job = wire.read_job(machine.receive())
    rewrite = _rewrite_for(job)
    for name in job.probes:
        probe_named(name)  # Before the confinement, which closes the grader's files.
    machine.send(wire.dumps(machine.confine(job.memory)))
    program = Program(job, home.folder, rewrite)
    own_files = program.as_files() if program.may_read_itself() else {}
    scratch = Scratch(home.folder, own_files | dict(job.files))
    session = Session(job, program, scratch, Watchdog(job, program, machine), machine)
    Guard(home.policy, scratch, program, session.observer.note_attempt).install()
    machine.send(wire.dumps(program.syntax))
    return session


def _rewrite_for(job: Job) -> Rewrite | None:
    if not job.disturbance:
        return None
    # Only a reference needs it. It comes before the confinement, which closes the grader's files.
    from grader.worker.probes import disturbances

    disturber = disturbances.Switch(*job.disturbance)
    setattr(builtins, disturbances.HOOK, disturber.hook)
    return disturber.visit
