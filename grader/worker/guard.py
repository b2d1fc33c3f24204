"""Names a forbidden action as it happens, and refuses it.

This audit hook guards against accidents on every platform. Code that sets out to evade it can;
on Linux the kernel's confinement stands behind it.
"""

from __future__ import annotations

import errno
import os
import sys

from grader.worker.policy import Policy, canonical, inside
from grader.worker.scratch import Scratch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_REFUSED = {
    **dict.fromkeys(("os.fork", "os.forkpty", "os.exec", "os.posix_spawn", "os.spawn"), "process"),
    **dict.fromkeys(("os.system", "os.startfile", "subprocess.Popen"), "process"),
    **dict.fromkeys(("_winapi.CreateProcess", "webbrowser.open"), "process"),
    **dict.fromkeys(("os.kill", "os.killpg", "resource.prlimit"), "signal"),
    **dict.fromkeys(("socket.connect", "socket.bind", "socket.sendto"), "network"),
    **dict.fromkeys(("socket.getaddrinfo", "socket.gethostbyname", "socket.sendmsg"), "network"),
    **dict.fromkeys(("os.link", "os.symlink"), "write"),
}
# For each event, the positions of the paths that it changes.
_CHANGES = {
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.truncate"), (0,)),
    **dict.fromkeys(("os.chmod", "os.chown", "os.utime", "shutil.rmtree"), (0,)),
    "os.rename": (0, 1),
}
_WATCHED = frozenset(
    ("open", "os.listdir", "os.scandir", "os.chdir", "socket.__new__", "sqlite3.connect")
).union(_REFUSED, _CHANGES)
_PROBED = ("/etc/", "/proc/", "/sys/", "/dev/", "/usr/")


class Guard:
    """`attempt` holds the first refused action as `[action, subject, line]`."""

    def __init__(self, policy: Policy, scratch: Scratch, filename: str) -> None:
        self.attempt: list[object] | None = None
        self._policy, self._scratch, self._filename = policy, scratch, filename
        self._folder = canonical(scratch.folder)

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in _WATCHED:
                self._inspect(event, arguments, sys._getframe(1))

        sys.addaudithook(hook)

    def _inspect(self, event: str, arguments: tuple[Any, ...], frame: FrameType) -> None:
        if event == "open":
            self._access(arguments[0], bool(arguments[2] & _WRITING), frame)
        elif event in _CHANGES:
            for position in _CHANGES[event]:
                self._access(arguments[position], True, frame)
        elif event in ("os.listdir", "os.scandir"):
            self._access(arguments[0] or ".", False, frame)
        elif event == "os.chdir":
            self._scratch.dirty = True
        elif event == "sqlite3.connect":
            if arguments[0] not in (":memory:", ""):
                self._access(arguments[0], True, frame)
        elif not _making_socket_pair(frame):
            self._refuse(_REFUSED.get(event, "network"), "", frame)

    def _access(self, target: Any, writing: bool, frame: FrameType) -> None:
        if isinstance(target, int) or (name := os.fsdecode(target)) == os.devnull:
            return
        path = canonical(name)
        if inside(path, self._folder):
            if writing:
                self._scratch.dirty = True
                self._scratch.written.add(os.path.abspath(name))
        elif writing or not self._policy.may_read(path):
            self._refuse("write" if writing else "read", name, frame)

    def _refuse(self, action: str, subject: str, origin: FrameType) -> None:
        # Libraries probe the system and cope with a refusal. That is not the student's attempt.
        probing = False
        frame: FrameType | None = origin
        while frame and frame.f_code.co_filename != self._filename:
            file = frame.f_code.co_filename
            probing |= "importlib._bootstrap" in file or file.endswith(("linecache.py", "uuid.py"))
            probing |= file.endswith("platform.py")
            probing |= action == "read" and subject.startswith(_PROBED) and "site-packages" in file
            frame = frame.f_back
        if not probing and self.attempt is None:
            self.attempt = [action, subject, frame.f_lineno if frame else None]
        raise PermissionError(errno.EACCES, "not allowed while grading", subject or None)


def _making_socket_pair(origin: FrameType) -> bool:
    """`asyncio` needs a pair of sockets that talk to each other."""
    callers = (origin, origin.f_back, origin.f_back and origin.f_back.f_back)
    return any(frame and frame.f_code.co_name.endswith("socketpair") for frame in callers)
