"""Limits on Windows: a job object that the judge holds, with the worker inside."""

import ctypes
import sys

assert sys.platform == "win32"

_EXTENDED_LIMITS = 9
_ACTIVE_PROCESSES, _PROCESS_MEMORY, _KILL_ON_CLOSE = 0x8, 0x100, 0x2000
_QUERY_LIMIT_AND_END = 0x1000 | 0x0100 | 0x0001
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p


class _JobLimits(ctypes.Structure):
    _fields_ = (
        ("user_times", ctypes.c_int64 * 2),
        ("flags", ctypes.c_uint32),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", ctypes.c_uint32),
        ("affinity", ctypes.c_size_t),
        ("classes", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("other_memory", ctypes.c_size_t * 3),
    )


class _MemoryCounters(ctypes.Structure):
    _fields_ = (
        ("header", ctypes.c_uint32 * 2),
        ("peak_working_set", ctypes.c_size_t),
        ("others", ctypes.c_size_t * 7),
    )


class JobObject:
    """Windows ends the process when this handle closes, also if the judge is killed."""

    def __init__(self, pid: int, memory: int) -> None:
        self._job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        self._process = ctypes.c_void_p(_kernel.OpenProcess(_QUERY_LIMIT_AND_END, False, pid))
        flags = _ACTIVE_PROCESSES | _PROCESS_MEMORY | _KILL_ON_CLOSE
        limits = _JobLimits(flags=flags, processes=1, process_memory=memory)
        size = ctypes.sizeof(limits)
        _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
        _kernel.AssignProcessToJobObject(self._job, self._process)

    def close(self) -> None:
        _kernel.CloseHandle(self._process)
        _kernel.CloseHandle(self._job)


def peak_memory() -> int:
    """The most memory that this process has held, in bytes."""
    counters = _MemoryCounters()
    this_process = ctypes.c_void_p(-1)
    _kernel.K32GetProcessMemoryInfo(this_process, ctypes.byref(counters), ctypes.sizeof(counters))
    return int(counters.peak_working_set)
