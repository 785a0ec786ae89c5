"""The limit on a solution's memory, on each operating system."""

from __future__ import annotations

import contextlib
import re
import sys
import tracemalloc
from pathlib import Path

import psutil

from noughts.testing._model import limits


class MemoryMeter:
    """Tells whether this process has grown by more than the limit, however briefly."""

    def __enter__(self) -> MemoryMeter:
        self._allowed = limits.MEMORY_MEGABYTES * 2**20
        start = _resident_bytes()
        self._ceiling = (start or 0) + self._allowed
        if _peak_bytes() > self._ceiling:
            with contextlib.suppress(OSError):
                Path("/proc/self/clear_refs").write_text("5")  # Linux can forget its peak.
        # An earlier, higher peak would hide a new one. Tracing is exact, but slower.
        self._traces = start is None or _peak_bytes() > self._ceiling
        self._stops_tracing = self._traces and not tracemalloc.is_tracing()
        if self._traces:
            tracemalloc.start()
            tracemalloc.reset_peak()
            self._ceiling = tracemalloc.get_traced_memory()[0] + self._allowed
        return self

    def __exit__(self, *_error: object) -> None:
        if self._stops_tracing:
            tracemalloc.stop()

    def is_exceeded(self) -> bool:
        peak = tracemalloc.get_traced_memory()[1] if self._traces else _peak_bytes()
        return peak > self._ceiling


def cap_own_memory(thread_bytes: int) -> None:
    """On Linux, make the allocation that breaks the limit raise `MemoryError`, on its own line."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(OSError, ValueError):
            limit = _status_bytes("VmData") + limits.MEMORY_MEGABYTES * 2**20 + 2 * thread_bytes
            _, hard = resource.getrlimit(resource.RLIMIT_DATA)
            resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))


def _resident_bytes() -> int | None:
    try:
        return int(psutil.Process().memory_info().rss)
    except (psutil.Error, OSError):
        return None


def _peak_bytes() -> int:
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    else:
        import resource

        # Linux's `ru_maxrss` may be that of the process that started this one.
        with contextlib.suppress(OSError):
            return _status_bytes("VmHWM")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak if sys.platform == "darwin" else peak * 1024


def _status_bytes(field: str) -> int:
    found = re.search(rf"{field}:\s*(\d+)".encode(), Path("/proc/self/status").read_bytes())
    if found is None:
        raise OSError(f"this system does not report {field}")
    return int(found[1]) * 1024
