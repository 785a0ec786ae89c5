"""Starts a Python program so that it says when it waits for a line, on any operating system.

This file is run as a script. On Linux it stays, and forks a new game whenever it is sent `AGAIN`.
Elsewhere it starts a hundred times a check, so it imports next to nothing, and repeats the
terminal's signals.
"""

import builtins
import io
import os
import random
import sys
import time

WAITING = b"\x1b_noughts waits\x1b\\"
ENDED = b"\x1b_noughts ended %d\x1b\\"
AGAIN = b"\x1e"
RESTARTS = sys.platform == "linux"


class _Keyboard(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        sys.stdout.flush()
        sys.stderr.flush()
        os.write(1, WAITING)
        data = os.read(0, len(buffer))
        if data.startswith(AGAIN):
            os.write(_restart_pipe[1], data)
            os._exit(0)
        buffer[: len(data)] = data
        return len(data)


def _input(prompt: object = "") -> str:
    print(prompt, end="")
    if line := sys.stdin.readline():
        return line.removesuffix("\n")
    raise EOFError("EOF when reading a line")


def _system(command: str) -> int:
    """Stand in for the shell, which such programs use to clear the screen or to pause."""
    if command.lower().startswith("pause"):
        _input("Press any key to continue . . . ")
    elif command.strip().lower() in ("cls", "clear"):
        print()
    return 0


def _stand_in_for_ipython() -> None:
    """Many games import it only to clear the screen, which would take most of a check's time."""
    package, display = type(sys)("IPython"), type(sys)("IPython.display")
    vars(display).update(clear_output=lambda wait=False: print(), display=print)
    vars(package).update(display=display, get_ipython=lambda: None)
    sys.modules.update({"IPython": package, "IPython.display": display})


def _seed(seed: int) -> None:
    """Make every generator follow from `seed`, unless the program gives it a constant."""
    source, seed_with = random.Random(seed), random.Random.seed

    def reseed(self: random.Random, a: "int | None" = None, version: int = 2) -> None:
        is_constant = isinstance(a, int) and a < 10**9  # Anything larger is taken for the time.
        seed_with(self, a if is_constant else source.getrandbits(64))

    random.seed(seed)
    random.Random.seed = reseed  # type: ignore[method-assign, assignment]
    # `secrets` and numpy take their bytes from `_urandom`.
    vars(random).update(seed=vars(random)["_inst"].seed, _urandom=source.randbytes)


def _run(file: str) -> None:
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard()), encoding="utf-8")
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]  # As on a terminal.
    for name, stand_in in (("input", _input), ("raw_input", _input), ("xrange", range)):
        setattr(builtins, name, stand_in)
    os.system, time.sleep = _system, lambda _seconds: None  # type: ignore[assignment]
    _stand_in_for_ipython()
    sys.argv = [file]
    # Its imports may start from its own folder or from any above it, or be relative.
    outside, project = os.path.split(os.getcwd())
    folders = [project, *file.split(os.sep)[:-1]]
    roots = [os.path.join(outside, *folders[:depth]) for depth in range(len(folders), 0, -1)]
    sys.path[:] = [*roots, *sys.path[1:], outside]
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__, module.__package__ = file, ".".join(folders)
    with open(file, "rb") as source:
        text = source.read()
    try:
        exec(compile(text, file, "exec"), vars(module))
    except Exception as error:
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.stdout.flush()
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)


def _fork_games(seed: int) -> int:
    """Return in a new process for each game, with its seed."""
    assert sys.platform != "win32"
    os.set_blocking(_restart_pipe[0], False)
    while game := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(game, 0)[1])
        try:
            again = os.read(_restart_pipe[0], 4096)
        except BlockingIOError:
            os.write(1, ENDED % status)
            again = os.read(0, 4096)
        if AGAIN not in again:
            os._exit(0)
        seed = int(again.rpartition(AGAIN)[2])
    return seed


if __name__ == "__main__":
    _restart_pipe, _first_seed = os.pipe(), int(os.environ["NOUGHTS_SEED"])
    _seed(_fork_games(_first_seed) if sys.argv[2:] == ["--restarts"] else _first_seed)
    _launcher = sys.modules["__main__"]  # Kept alive while the program takes its name.
    _run(sys.argv[1])
