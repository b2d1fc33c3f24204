"""What the kernel enforces: resource limits, and on Linux also Landlock and seccomp."""

import contextlib
import os
import sys
import threading
from collections.abc import Callable

from grader.hosts.inside.policy import Policy
from grader.worker.scratch import MAX_FILE

if sys.platform != "win32":
    import mmap
    import resource
if sys.platform == "linux":
    import struct

    from grader.hosts.native import seccomp

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_SET_PDEATHSIG, _SET_SECCOMP, _SET_NO_NEW_PRIVS = 1, 22, 38
_WRITE_FILE, _READ_FILE, _READ_DIR, _REFER, _TRUNCATE = 1 << 1, 1 << 2, 1 << 3, 1 << 13, 1 << 14
_REMOVE_AND_MAKE = 1 << 4 | 1 << 5 | 1 << 7 | 1 << 8  # Folders and regular files only.
_MAX_OPEN_FILES = 64
# A thread's stack is address space that it hardly uses. The watchdog holds what is used.
_THREAD_STACK, _ROOM_FOR_THREADS = 2 << 20, 2 << 30


class Confinement:
    """Prepared once in a clean interpreter, then applied by each worker to itself."""

    def __init__(self) -> None:
        self._ruleset = -1
        threading.stack_size(_THREAD_STACK)
        if sys.platform != "linux":
            return
        machine = os.uname().machine
        if machine not in seccomp.MACHINES or sys.maxsize < 1 << 32:
            return
        try:
            import ctypes  # Python can be built without it.
        except ImportError:
            return
        libc = ctypes.CDLL(None)
        self._syscall, self._prctl = libc.syscall, libc.prctl
        self._prctl.argtypes = (ctypes.c_int, ctypes.c_ulong, *[ctypes.c_void_p] * 3)
        self._filter = ctypes.create_string_buffer(program := seccomp.assemble(machine))
        self._filter_header = struct.pack("HP", len(program) // 8, ctypes.addressof(self._filter))
        if (version := self._syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1)) >= 1:
            self._handled = (1 << min(12 + version, 15)) - 1
            handled = struct.pack("Q", self._handled)
            self._ruleset = self._syscall(_CREATE_RULESET, handled, ctypes.c_size_t(8), 0)

    def apply(self, memory: int) -> bool:
        """Limit this process for good. Returns whether it is fully confined."""
        _limit_resources(memory)
        if self._ruleset < 0:
            return False
        self._prctl(_SET_PDEATHSIG, 9, None, None, None)
        failed = (
            self._prctl(_SET_NO_NEW_PRIVS, 1, None, None, None)
            or self._syscall(_RESTRICT_SELF, self._ruleset, 0)
            or self._prctl(_SET_SECCOMP, 2, self._filter_header, None, None)
        )
        os.close(self._ruleset)
        return not failed

    def allow(self, policy: Policy, scratch: str) -> None:
        """Open what workers may read, and the folder in which they may write."""
        if sys.platform != "linux" or self._ruleset < 0:
            return
        writing = _READ_FILE | _WRITE_FILE | _TRUNCATE
        rules = [
            # Import lists a folder before it reads from it.
            *((root, _READ_DIR) for root in policy.roots if os.path.isdir(root)),
            *((tree, _READ_FILE) for tree in policy.readable_trees()),
            (os.devnull, writing),
            (scratch, writing | _READ_DIR | _REMOVE_AND_MAKE | _REFER),
        ]
        for path, access in rules:
            try:
                descriptor = os.open(path, os.O_PATH)
            except OSError:
                continue
            rule = struct.pack("=Qi", access & self._handled, descriptor)
            self._syscall(_ADD_RULE, self._ruleset, 1, rule, 0)
            os.close(descriptor)


def _limit_resources(memory: int) -> None:
    if sys.platform != "win32":
        _limit(resource.RLIMIT_FSIZE, MAX_FILE)
        _limit(resource.RLIMIT_NOFILE, _MAX_OPEN_FILES)
        _limit(resource.RLIMIT_CORE, 0)
        if not _limit(resource.RLIMIT_AS, memory + _ROOM_FOR_THREADS):
            _limit(resource.RLIMIT_AS, memory)
            return
        # A limit cannot be raised later, so that room is taken up until a thread needs it.
        with contextlib.suppress(OSError):
            _before_each_thread(mmap.mmap(-1, _ROOM_FOR_THREADS, mmap.MAP_PRIVATE, prot=0).close)


def _limit(kind: int, most: int) -> bool:
    """It fails where the limit is lower already, and on macOS, where memory is only measured."""
    if sys.platform != "win32":
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))
            return True
    return False


def _before_each_thread(action: Callable[[], None]) -> None:
    start = threading.Thread.start

    def act_and_start(self: threading.Thread) -> None:
        action()
        start(self)

    threading.Thread.start = act_and_start  # type: ignore[method-assign]
