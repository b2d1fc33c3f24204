"""Names a forbidden action as it happens, and refuses it.

This audit hook guards against accidents on every platform. Code that sets out to evade it can;
on Linux the kernel's confinement stands behind it.
"""

import errno
import os
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from grader.hosts.inside.policy import Policy
from grader.script.observations import Action, Forbidden
from grader.worker.program import Program
from grader.worker.scratch import Scratch, canonical, inside

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# On Windows the absolute name differs, and `logging` opens a file by that one.
_NULL_DEVICE = (os.devnull, os.path.abspath(os.devnull))
_EVENTS = {
    Action.PROCESS: (
        *("os.fork", "os.forkpty", "os.exec", "os.posix_spawn", "os.spawn", "os.system"),
        *("os.startfile", "subprocess.Popen", "_winapi.CreateProcess", "webbrowser.open"),
    ),
    Action.SIGNAL: ("os.kill", "os.killpg", "resource.prlimit"),
    Action.NETWORK: (
        *("socket.__new__", "socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg"),
        *("socket.getaddrinfo", "socket.gethostbyname"),
    ),
    Action.WRITE: ("os.link", "os.symlink"),
}
_REFUSED = {event: action for action, events in _EVENTS.items() for event in events}
# Python announces neither these calls, nor the semaphores that a pool of processes begins with.
_UNANNOUNCED = ("mkfifo", "mknod")
_PROCESS_LOCKS = "multiprocessing.synchronize"
# For each event, the positions of the paths that it changes.
_CHANGES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate"), (0,)),
    **dict.fromkeys(("os.chmod", "os.chown", "os.utime", "shutil.rmtree"), (0,)),
    "os.rename": (0, 1),
}
_WATCHED = frozenset(
    ("open", "os.listdir", "os.scandir", "os.chdir", "sqlite3.connect", "import")
).union(_REFUSED, _CHANGES)
_PROBED = ("/etc/", "/proc/", "/sys/", "/dev/", "/usr/")
_PROBERS = (
    "linecache.py",
    "uuid.py",
    "platform.py",
    "constants_ast.py",
    os.path.join("_pytest", "pathlib.py"),
)


class Guard:
    def __init__(
        self, policy: Policy, scratch: Scratch, program: Program, note: Callable[[Forbidden], None]
    ) -> None:
        self._policy, self._scratch, self._program, self._tell = policy, scratch, program, note
        self._folder = canonical(scratch.folder)

    def install(self) -> None:
        """For the rest of the worker's life."""

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in _WATCHED:
                self._inspect(event, arguments, sys._getframe(1))

        sys.addaudithook(hook)
        for name in _UNANNOUNCED:
            if sys.platform != "win32":
                setattr(os, name, self._refusal(Action.SYSTEM))

    def _refusal(self, action: Action) -> Callable[..., None]:
        return lambda *_, **__: self._refuse(action, "", sys._getframe(1))

    def _inspect(self, event: str, arguments: tuple[Any, ...], frame: FrameType) -> None:
        if event == "open":
            self._access(arguments[0], bool(arguments[2] & _WRITING), frame)
        elif event == "import":
            if arguments[0] == _PROCESS_LOCKS:
                self._note(Action.PROCESS, "", frame)
        elif event in _CHANGES:
            for position in _CHANGES[event]:
                self._access(arguments[position], True, frame)
        elif event in ("os.listdir", "os.scandir"):
            self._access(arguments[0] or ".", False, frame)
        elif event == "os.chdir":
            self._scratch.dirty = True
        elif event == "sqlite3.connect":
            if (path := _database_path(os.fsdecode(arguments[0]))) not in (":memory:", ""):
                self._access(path, True, frame)
        elif not _making_socket_pair(frame):
            self._refuse(_REFUSED[event], "", frame)

    def _access(self, target: Any, writing: bool, frame: FrameType) -> None:
        if isinstance(target, int) or (name := os.fsdecode(target)) in _NULL_DEVICE:
            return
        path = canonical(name)
        if inside(path, self._folder):
            if writing:
                self._scratch.dirty = True
                self._scratch.written.add(os.path.abspath(name))
        elif writing or not self._policy.may_read(path):
            self._refuse(Action.WRITE if writing else Action.READ, name, frame)

    def _refuse(self, action: Action, subject: str, origin: FrameType) -> None:
        self._note(action, subject, origin)
        raise PermissionError(errno.EACCES, "not allowed while grading", subject or None)

    def _note(self, action: Action, subject: str, origin: FrameType) -> None:
        """Libraries probe the system and cope with a refusal. That is not the student's attempt."""
        reads_system = action is Action.READ and subject.startswith(_PROBED)
        frame: FrameType | None = origin
        while frame and not self._program.owns(frame):
            file = frame.f_code.co_filename
            is_ours = str(frame.f_globals.get("__name__")).startswith("grader.")
            if "importlib._bootstrap" in file or file.endswith(_PROBERS):
                return
            if reads_system and "-packages" in file and not is_ours:
                return
            frame = frame.f_back
        self._tell(Forbidden(action, subject, self._program.place_above(frame)))


def _database_path(name: str) -> str:
    """From Python 3.13 on, `shelve` names its file as a URI."""
    if not name.startswith("file:"):
        return name
    from urllib.parse import unquote, urlsplit  # Heavy, and hardly a program gets here.

    path = unquote(urlsplit(name).path)
    return path.lstrip("/") if sys.platform == "win32" else path


def _making_socket_pair(origin: FrameType) -> bool:
    """`asyncio` needs a pair of sockets that talk to each other."""
    callers = (origin, origin.f_back, origin.f_back and origin.f_back.f_back)
    return any(frame and frame.f_code.co_name.endswith("socketpair") for frame in callers)
