"""A Python process for the user's code to run in: `Worker` is our end, and `Channel` is its own."""

from __future__ import annotations

import base64
import contextlib
import faulthandler
import math
import os
import pickle
import queue
import re
import shutil
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from noughts.testing._model import limits
from noughts.testing._model.crash import Cause, Crash, Place, place_at
from noughts.testing._running.process import Child, LimitError, adopt_orphans, kill_descendants
from noughts.testing._running.scripts import forgive_game_loops
from noughts.testing._running.tracebacks import crash_from
from noughts.testing._submission import Submission

# The path is set before any import, so that no file in the current folder shadows a module.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import main; main()"
_REARM_SECONDS = 0.5
_LONGEST_WAIT = 86_400.0


class Worker:
    """Calls `serve` in a new process that runs in `folder`. Should we die, it deletes `scratch`."""

    def __init__(
        self,
        serve: Callable[[Channel, Submission], object],
        submission: Submission,
        folder: Path,
        scratch: Path,
    ) -> None:
        self._submission = submission
        self._last_words = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
        # NumPy's thread pool would eat into the memory, and random hashes would reorder sets.
        environment = {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
        environment |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
        self._child = Child(
            [sys.executable, "-B", "-c", _START, *_library_paths()],
            folder,
            environment=environment,
            megabytes=None,
            output_bytes=None,
            stderr=self._last_words,
        )
        self.send((serve, submission, scratch))

    def send(self, message: object) -> None:
        self._child.send(_encode(message))

    def receive(self, deadline: float = math.inf, cancelled: threading.Event | None = None) -> Any:
        """Wait for a message until `time.monotonic()` is at `deadline`.

        Raises `LimitError`, with the reason, if none will come.
        """
        while time.monotonic() < deadline and not (cancelled and cancelled.is_set()):
            if (line := self._child.read_line()) is None:
                continue
            try:
                message = _decode(line)
            except (ValueError, EOFError, pickle.UnpicklingError):
                raise LimitError(self._cause_of_death()) from None
            if isinstance(message, _Ended):
                raise LimitError(message.crash)
            return message
        raise LimitError(Crash("not finished, long past its time limit", cause=Cause.MACHINE))

    def close(self) -> None:
        """End the process, and all that it started."""
        self._child.kill()
        self._last_words.close()

    def _cause_of_death(self) -> Crash:
        """Read what `faulthandler` printed, which is all that a dying interpreter can tell."""
        self._last_words.seek(0)
        words = self._last_words.read(2**16).decode(errors="replace")
        # It escapes whatever is not ASCII, and lists the innermost frame first.
        sources = {
            source.file.encode("ascii", errors="backslashreplace").decode(): source
            for source in self._submission.sources
        }
        places: tuple[Place, ...] = ()
        for file, line, function in re.findall(r'File "(.*)", line (\d+) in (\S+)', words):
            if file in sources and not places:
                sources[file].remember()
                places = (place_at(sources[file].file, int(line), function),)
        if re.search(r"^Timeout \(", words, re.MULTILINE):
            return Crash("stuck inside a built-in: an endless loop?", places, Cause.TIME)
        fatal = re.search(r"(?:Fatal Python error|Windows fatal exception|\w+Error): .*", words)
        return Crash("Python ended abruptly" + (f" ({fatal[0]})" if fatal else ""), places)


class Channel:
    """Takes over the standard streams, so that not even `os.write` or a child can reach them."""

    def __init__(self) -> None:
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._last_words = os.dup(2)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        faulthandler.enable(self._last_words)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._turn = threading.Lock()
        self._patience = limits.CALL_WALL_SECONDS

    def send(self, message: object) -> None:
        with self._turn, contextlib.suppress(OSError):
            self._output.write(_encode(message))
            self._output.flush()

    def receive(self) -> Any:
        return _decode(self._lines.get())

    def allow(self, seconds: float) -> None:
        """Have the process end once a single call of a built-in has taken this long."""
        self._patience = min(seconds, _LONGEST_WAIT)
        self._rearm()

    def _rearm(self) -> None:
        faulthandler.dump_traceback_later(self._patience, file=self._last_words, exit=True)

    def _watch_for_starvation(self, sleep: Callable[[float], None] = time.sleep) -> None:
        """A loop inside a built-in starves every Python thread, but not the timer."""
        while True:
            self._rearm()
            sleep(_REARM_SECONDS)

    def _listen(self, scratch: Path) -> None:
        for line in self._input:
            self._lines.put(line)
        # The parent has been killed, so nobody else will clear up.
        kill_descendants(os.getpid())
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)


class _Ended:
    def __init__(self, error: BaseException) -> None:
        self.crash = crash_from(error)
        if not (self.crash.places or self.crash.ran_away):  # No line of the user's is to blame.
            message = f"the check itself failed: {self.crash.message}"
            self.crash = Crash(message, cause=Cause.MACHINE)


def main() -> None:
    """Be the worker, until the parent ends this process."""
    channel = Channel()
    serve, submission, scratch = _decode(channel._input.readline())
    adopt_orphans()
    forgive_game_loops()
    warnings.simplefilter("ignore")
    sys.argv = [str(submission.path)]
    for source in submission.sources:
        source.remember()
    threading.Thread(target=channel._watch_for_starvation, daemon=True).start()
    listener = threading.Thread(target=channel._listen, args=[scratch], daemon=True)
    listener.start()
    try:
        try:
            serve(channel, submission)
        except BaseException as error:
            channel.send(_Ended(error))
        listener.join()
    finally:
        kill_descendants(os.getpid())
        os._exit(1)  # The user's threads and `atexit` hooks must not keep anyone waiting.


def _encode(message: object) -> bytes:
    return base64.b64encode(pickle.dumps(message)) + b"\n"


def _decode(line: bytes) -> Any:
    return pickle.loads(base64.b64decode(line))


def _library_paths() -> Iterator[str]:
    for folder in map(os.path.abspath, sys.path):
        if folder != os.getcwd() or os.path.isdir(os.path.join(folder, "noughts", "testing")):
            yield folder
