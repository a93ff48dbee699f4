"""A Windows job object, which does what limits and a process group do elsewhere."""

import ctypes
import sys
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

assert sys.platform == "win32"

_ACCOUNTING, _EXTENDED_LIMITS = 1, 9
_JOB_TIME, _PROCESS_COUNT, _JOB_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 4, 8, 512, 1024, 8192
_MAY_JOIN_AND_RESUME = 0x0100 | 0x0001 | 0x0800
_ALL_THREADS, _MAY_ASK_THREAD = 4, 0x0800
_TICKS_A_SECOND = 10_000_000
_MAX_PROCESSES = 32

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p
_kernel.CreateToolhelp32Snapshot.restype = _kernel.OpenThread.restype = c_void_p


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("process_time", c_int64),
        ("job_time", c_int64),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("priority", c_uint32 * 2),
        ("transfers", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )


class _Thread(ctypes.Structure):
    """THREADENTRY32."""

    _fields_ = (
        ("size", c_uint32),
        ("usage", c_uint32),
        ("id", c_uint32),
        ("pid", c_uint32),
        ("rest", c_uint32 * 3),
    )


class Job:
    """Windows ends its processes when the handle closes, so also if this program dies."""

    def __init__(self, seconds: int, memory: int | None) -> None:
        self._handle = c_void_p(_kernel.CreateJobObjectW(None, None))
        self._pid = 0
        flags = _JOB_TIME | _PROCESS_COUNT | _NO_CRASH_DIALOG | _KILL_ON_CLOSE
        limits = _Limits(
            flags=flags | (_JOB_MEMORY if memory else 0),
            job_time=seconds * _TICKS_A_SECOND,
            processes=_MAX_PROCESSES,
            job_memory=memory or 0,
        )
        if not _kernel.SetInformationJobObject(
            self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        ):
            raise ctypes.WinError(ctypes.get_last_error())

    def adopt(self, pid: int) -> None:
        """The process starts suspended, so that it can start no other outside the job."""
        self._pid = pid
        process = c_void_p(_kernel.OpenProcess(_MAY_JOIN_AND_RESUME, False, pid))
        try:
            if not _kernel.AssignProcessToJobObject(self._handle, process):
                raise ctypes.WinError(ctypes.get_last_error())
            ctypes.WinDLL("ntdll").NtResumeProcess(process)
        finally:
            _kernel.CloseHandle(process)

    def seconds(self) -> float:
        totals = (c_int64 * 6)()  # user time and kernel time come first
        _kernel.QueryInformationJobObject(
            self._handle, _ACCOUNTING, totals, ctypes.sizeof(totals), None
        )
        return float(totals[0] + totals[1] or _ticks_of_threads(self._pid)) / _TICKS_A_SECOND

    def end(self) -> None:
        _kernel.TerminateJobObject(self._handle, 1)
        _kernel.CloseHandle(self._handle)


def _ticks_of_threads(pid: int) -> int:
    """Wine counts no time for a job, and gives the caller's own for any process."""
    snapshot = c_void_p(_kernel.CreateToolhelp32Snapshot(_ALL_THREADS, 0))
    entry, ticks = _Thread(size=ctypes.sizeof(_Thread)), 0
    is_found = _kernel.Thread32First(snapshot, ctypes.byref(entry))
    while is_found:
        if entry.pid == pid:
            thread = c_void_p(_kernel.OpenThread(_MAY_ASK_THREAD, False, entry.id))
            created, ended, kernel, user = (c_int64() for _ in range(4))
            _kernel.GetThreadTimes(thread, *map(ctypes.byref, (created, ended, kernel, user)))
            _kernel.CloseHandle(thread)
            ticks += kernel.value + user.value
        is_found = _kernel.Thread32Next(snapshot, ctypes.byref(entry))
    _kernel.CloseHandle(snapshot)
    return ticks
