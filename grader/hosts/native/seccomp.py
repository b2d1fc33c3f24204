"""The seccomp allowlist, assembled as a classic BPF program."""

import errno
import os
import struct

from grader.hosts.native.syscalls import ALLOWED, CHECKED, IGNORED

# For each machine: its column in the tables of numbers, and its audit architecture.
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

_LOAD, _AND, _IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_IF_AT_LEAST = 0x35
_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_CLONE_THREAD, _CLONE_NAMESPACES = 0x10000, 0x7E020000
# Duplicating, flags and locks. Not F_SETOWN, which can aim a signal at another process.
_FCNTL = (0, 1, 2, 3, 4, 5, 6, 7, 1030)
_IOCTL = (0x5421, 0x5450, 0x5451)  # FIONBIO, FIONCLEX, FIOCLEX
_FICLONE = 0x40049409


def _op(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)


def _argument(index: int, high: bool = False) -> bytes:
    return _op(_LOAD, 16 + 8 * index + 4 * high)


def _refuse(code: int = errno.EPERM) -> bytes:
    return _op(_RETURN, _ERRNO | code)


def _when(value: int, block: bytes) -> bytes:
    return _op(_IF_EQUAL, value, 0, len(block) // 8) + block


def _require(index: int, value: int, mask: int = 0xFFFFFFFF, high: bool = False) -> bytes:
    return _argument(index, high) + _op(_AND, mask) + _op(_IF_EQUAL, value, 1) + _refuse()


def assemble(machine: str) -> bytes:
    column, architecture = MACHINES[machine]
    allow = _op(_RETURN, _ALLOW)

    def one_of(index: int, values: tuple[int, ...], otherwise: int) -> bytes:
        choices = b"".join(_when(value, allow) for value in values)
        return _argument(index) + choices + _refuse(otherwise)

    def no_truncating_read(index: int) -> bytes:
        # Before its third version, Landlock lets O_RDONLY | O_TRUNC empty a readable file.
        flags = _argument(index) + _op(_AND, 3 | os.O_TRUNC)
        return flags + _when(os.O_TRUNC, _refuse(errno.EACCES)) + allow

    checks = {
        "open": no_truncating_read(1),
        "openat": no_truncating_read(2),
        "clone": _require(0, _CLONE_THREAD, _CLONE_THREAD | _CLONE_NAMESPACES) + allow,
        "clone3": _refuse(errno.ENOSYS),  # Its flags cannot be seen; libc falls back to clone.
        "fcntl": one_of(1, _FCNTL, errno.EPERM),
        # With EXDEV, Python copies a file the plain way.
        "ioctl": _argument(1)
        + _when(_FICLONE, _refuse(errno.EXDEV))
        + one_of(1, _IOCTL, errno.ENOTTY),
        "copy_file_range": _refuse(errno.EXDEV),
        "prlimit64": _require(0, 0) + _require(2, 0) + _require(2, 0, high=True) + allow,
        # Streams only: a datagram socket can write to any address.
        "socketpair": _require(0, 1) + _require(1, 1, 0xF) + allow,
    }
    outcomes = {
        **{pair[column]: allow for pair in ALLOWED.values()},
        **{pair[column]: _refuse(0) for pair in IGNORED.values()},
        **{pair[column]: checks[name] for name, pair in CHECKED.items()},
    }
    refuse = _refuse()
    ranges = [(0, outcomes.get(0, refuse))]
    for number in range(1, max(filter(None, outcomes)) + 2):
        if (outcome := outcomes.get(number, refuse)) != ranges[-1][1]:
            ranges.append((number, outcome))
    opening = _op(_LOAD, 4) + _op(_IF_EQUAL, architecture, 1) + refuse + _op(_LOAD, 0)
    return opening + _search(ranges)


def _search(ranges: list[tuple[int, bytes]]) -> bytes:
    """A binary search: the kernel tries the filter on every call number as each worker starts."""
    if len(ranges) == 1:
        return ranges[0][1]
    middle = len(ranges) // 2
    lower, upper = _search(ranges[:middle]), _search(ranges[middle:])
    return _op(_IF_AT_LEAST, ranges[middle][0], len(lower) // 8) + lower + upper
