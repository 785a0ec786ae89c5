"""How much memory this process holds, on each operating system."""

from __future__ import annotations

import sys

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    class _MemoryCounters(ctypes.Structure):
        """Windows' PROCESS_MEMORY_COUNTERS."""

        _fields_ = (
            ("size", wintypes.DWORD),
            ("page_faults", wintypes.DWORD),
            ("peak_working_set", ctypes.c_size_t),
            ("working_set", ctypes.c_size_t),
            ("unused", ctypes.c_size_t * 6),
        )

    _kernel = ctypes.WinDLL("kernel32")

    def resident_bytes() -> int:
        """Return the memory in use."""
        counters = _MemoryCounters()
        this_process = wintypes.HANDLE(-1)
        _kernel.K32GetProcessMemoryInfo(
            this_process, ctypes.byref(counters), ctypes.sizeof(counters)
        )
        return int(counters.working_set)

    def cap_memory(extra_bytes: int) -> None:
        """Do nothing: Windows has no limit that a process can simply set on itself."""

else:
    import contextlib
    import resource

    def _linux_bytes(field: int) -> int:
        with open("/proc/self/statm", "rb") as pages:
            return int(pages.read().split()[field]) * resource.getpagesize()

    def resident_bytes() -> int:
        """Return the memory in use, or its peak where the system tells only that."""
        try:
            return _linux_bytes(1)
        except OSError:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            return peak if sys.platform == "darwin" else peak * 1024

    def cap_memory(extra_bytes: int) -> None:
        """Make one huge allocation raise `MemoryError`, where the system allows it."""
        with contextlib.suppress(OSError, ValueError):
            limit = _linux_bytes(0) + extra_bytes
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
