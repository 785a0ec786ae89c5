"""The limit on a solution's memory, on each operating system."""

import contextlib
import re
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from noughts.testing._model import limits


@contextlib.contextmanager
def memory_meter() -> Iterator[Callable[[], bool]]:
    """Give a test of whether this process has grown by more than the limit, however briefly."""
    allowed, start = limits.MEMORY_MEGABYTES * 2**20, 0
    with contextlib.suppress(psutil.Error, OSError):
        start = psutil.Process().memory_info().rss
        if _peak_bytes() > start + allowed:
            Path("/proc/self/clear_refs").write_text("5")  # Linux can forget its peak.
    if start and _peak_bytes() <= start + allowed:
        yield lambda: _peak_bytes() > start + allowed
        return
    # An earlier, higher peak would hide a new one. Tracing is exact, but slower.
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    tracemalloc.reset_peak()
    start = tracemalloc.get_traced_memory()[0]
    try:
        yield lambda: tracemalloc.get_traced_memory()[1] > start + allowed
    finally:
        if not was_tracing:
            tracemalloc.stop()


def cap_own_memory(thread_bytes: int) -> None:
    """On Linux, make the allocation that breaks the limit raise `MemoryError`, on its own line."""
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(OSError, ValueError):
            limit = _status_bytes("VmData") + limits.MEMORY_MEGABYTES * 2**20 + 2 * thread_bytes
            _, hard = resource.getrlimit(resource.RLIMIT_DATA)
            resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))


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
