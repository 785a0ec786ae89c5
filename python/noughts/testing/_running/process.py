"""The one way to start another process, limit it, and end it with all that it started."""

from __future__ import annotations

import contextlib
import ctypes
import glob
import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import psutil

from noughts.testing._model import limits
from noughts.testing._model.crash import Cause, Crash, out_of_memory

OUTPUT_BYTES = 4 * 2**20
_POLL_SECONDS = 0.05
# What a runtime sets aside without using it, such as a JVM's stacks and code cache.
_RESERVED_MEGABYTES = 1024
_LINUX_SET_CHILD_SUBREAPER = 36
# The grader's other variables may hold secrets, or options that change how a compiler behaves.
_INHERITED = re.compile(
    "PATH|HOME|LANG|LC_ALL|LC_CTYPE|TMPDIR|TEMP|TMP|PYTHONHOME|JAVA_HOME|NODE_PATH"
    "|(DY)?LD_LIBRARY_PATH|SDKROOT|DEVELOPER_DIR"  # Where toolchains find their own parts.
    "|SYSTEMROOT|WINDIR|COMSPEC|PATHEXT|USERPROFILE"  # Windows cannot start a program without.
)

Stream = int | IO[bytes]


class LimitError(Exception):
    """A child went past a limit, and was ended. `crash` says which."""

    def __init__(self, crash: Crash) -> None:
        super().__init__(crash.message)
        self.crash = crash


class Child:
    """A running command. Use it in a `with`: leaving that ends it and its descendants.

    Limits are checked as its output is read; `None` lifts one. With descriptors of your own
    for `stdin` and `stdout`, such as a terminal's, call `check_limits` as you wait.
    """

    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        *,
        environment: Mapping[str, str] | None = None,
        seconds: float | None = None,
        megabytes: int | None = limits.MEMORY_MEGABYTES,
        output_bytes: int | None = OUTPUT_BYTES,
        stdin: Stream = subprocess.PIPE,
        stdout: Stream = subprocess.PIPE,
        stderr: Stream = subprocess.STDOUT,
    ) -> None:
        self._seconds, self._megabytes, self._output_left = seconds, megabytes, output_bytes
        self._started_at = self._checked_at = self._queue_read_at = time.monotonic()
        self._queued = 0.0
        self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._unread = b""
        self._is_killed = False
        inherited = {name: os.environ[name] for name in os.environ if _INHERITED.fullmatch(name)}
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            env={**inherited, **(environment or {})},
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            bufsize=0,
            start_new_session=True,
        )
        reserve = None if megabytes is None else (megabytes + _RESERVED_MEGABYTES) * 2**20
        self._job = _confine(self.process, reserve)
        if self.process.stdout:
            threading.Thread(target=self._collect, args=[self.process.stdout], daemon=True).start()

    def __enter__(self) -> Child:
        return self

    def __exit__(self, *_error: object) -> None:
        self.kill()

    def send(self, data: bytes) -> None:
        """Write to its input. If it has ended, the next read says so."""
        assert self.process.stdin
        unsent = memoryview(data)
        with contextlib.suppress(OSError, ValueError):
            while unsent:
                unsent = unsent[self.process.stdin.write(unsent) :]

    def read(self, seconds: float = _POLL_SECONDS) -> bytes | None:
        """Return some output, `b""` at its end, or `None` if none came in time."""
        self.check_limits()
        try:
            chunk = self._chunks.get(timeout=seconds)
        except queue.Empty:
            # A process that it started may be holding the pipe open.
            if self.process.poll() is not None:
                self.kill()
            return None
        if not chunk:
            self._chunks.put(chunk)
            self.check_limits()
        return chunk

    def read_line(self, seconds: float = _POLL_SECONDS) -> bytes | None:
        """As `read`, but a whole line with its ending."""
        while b"\n" not in self._unread:
            if not (chunk := self.read(seconds)):
                return chunk
            self._unread += chunk
        line, ending, self._unread = self._unread.partition(b"\n")
        return line + ending

    def check_limits(self) -> None:
        """End it and raise `LimitError` if it has gone past a limit."""
        now = time.monotonic()
        error = None
        if self._output_left is not None and self._output_left < 0:
            error = LimitError(Crash("prints without end", cause=Cause.TIME))
        elif self._seconds is not None and now - self._started_at > self._seconds:
            error = LimitError(Crash(f"not done after {self._seconds:g} s", cause=Cause.TIME))
        elif self._megabytes is not None and now - self._checked_at > _POLL_SECONDS:
            self._checked_at = now
            with contextlib.suppress(psutil.Error):
                if psutil.Process(self.process.pid).memory_info().rss > self._megabytes * 2**20:
                    error = LimitError(out_of_memory())
        if error:
            self.kill()
            raise error

    def processor_seconds(self) -> float:
        """Return the processor time that it and its descendants have used, or 0 if gone."""
        with contextlib.suppress(psutil.Error):
            program = psutil.Process(self.process.pid)
            family = (program, *program.children(recursive=True))
            return float(sum(sum(each.cpu_times()[:2]) for each in family))
        return 0.0

    def seconds_newly_queued(self) -> float:
        """Return how much longer it has waited for a busy processor than when last asked."""
        if time.monotonic() - self._queue_read_at < _POLL_SECONDS:
            return 0.0
        self._queue_read_at, before = time.monotonic(), self._queued
        threads = glob.glob(f"/proc/{self.process.pid}/task/*")
        self._queued = max([before, *map(seconds_queued, threads)])
        return self._queued - before

    def kill(self) -> None:
        """End it and everything that it started, and wait until it has gone."""
        if self._is_killed:
            return
        self._is_killed = True
        if self.process.poll() is None:
            kill_descendants(self.process.pid)
        if sys.platform == "win32":
            _kernel.TerminateJobObject(self._job, 1)
            _kernel.CloseHandle(self._job)
        else:
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()
        if self.process.stdin:
            self.process.stdin.close()

    def _collect(self, output: IO[bytes]) -> None:
        with contextlib.suppress(OSError), output:
            while chunk := output.read(2**16):
                self._chunks.put(chunk)
                if self._output_left is not None:
                    self._output_left -= len(chunk)
                    if self._output_left < 0:
                        break
        self._chunks.put(b"")


def run_tool(command: Sequence[str], folder: Path, seconds: float = 90) -> tuple[int, str]:
    """Run a compiler or the like to its end, and return its exit status and all that it said."""
    english = {"LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
    with Child(
        command,
        folder,
        environment=english,
        seconds=seconds,
        megabytes=2048,
        stdin=subprocess.DEVNULL,
    ) as tool:
        output = b""
        while (chunk := tool.read()) != b"":
            output += chunk or b""
        return tool.process.wait(), output.decode(errors="replace").replace("\r\n", "\n")


def seconds_queued(thread_folder: str) -> float:
    """Return how long a thread has waited for a processor. Only Linux tells."""
    try:
        return int(Path(thread_folder, "schedstat").read_bytes().split()[1]) / 1e9
    except (OSError, ValueError, IndexError):
        return 0.0


def kill_descendants(pid: int) -> None:
    """End the processes below `pid`, those that left its process group included."""
    with contextlib.suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                descendant.kill()


def adopt_orphans() -> None:
    """On Linux, keep a descendant below this process even after its own parent has ended."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError, AttributeError):
            ctypes.CDLL(None).prctl(_LINUX_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = ctypes.c_void_p
    _EXTENDED_LIMITS, _LIMIT_PROCESS_MEMORY, _KILL_ON_CLOSE = 9, 0x100, 0x2000

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, on 64-bit Windows."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("unused", ctypes.c_uint64 * 11),
            ("process_memory", ctypes.c_size_t),
            ("other_memory", ctypes.c_size_t * 3),
        )

    def _confine(process: subprocess.Popen[bytes], most_bytes: int | None) -> Any:
        """Put the process in a job, whose members all end when its handle is closed."""
        job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        flags = _KILL_ON_CLOSE | (_LIMIT_PROCESS_MEMORY if most_bytes else 0)
        job_limits = _JobLimits(flags=flags, process_memory=most_bytes or 0)
        size = ctypes.sizeof(job_limits)
        _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(job_limits), size)
        _kernel.AssignProcessToJobObject(job, ctypes.c_void_p(int(vars(process)["_handle"])))
        return job

else:

    def _confine(process: subprocess.Popen[bytes], most_bytes: int | None) -> Any:
        """On Linux, refuse an allocation so large that polling would see it too late."""
        if sys.platform == "linux":
            import resource

            # Not the address space, of which a JVM or V8 reserves gigabytes.
            with contextlib.suppress(OSError, ValueError):
                _, hard = resource.getrlimit(resource.RLIMIT_DATA)
                resource.prlimit(process.pid, resource.RLIMIT_DATA, (most_bytes or hard, hard))
                resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
