"""The `noughts` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence

from noughts import __version__
from noughts._text import printable
from noughts.cli import _assignment, _check, _interview, _lessons, _match, _play, _serve, _solve

__all__ = ["main"]

_COMMANDS = {
    "play": _play,
    "check": _check,
    "interview": _interview,
    "assignment": _assignment,
    "match": _match,
    "solve": _solve,
    "serve": _serve,
    "lessons": _lessons,
}
_INTERRUPTED = 130
_OUTPUT_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit code."""
    _survive_any_output()
    parser = _parser()
    args = parser.parse_args(argv)
    if args.command is None:
        parser.print_help()
        return 0
    try:
        code: int = _COMMANDS[args.command].run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except OSError as why:
        # Python flushes standard output once more on exit, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a closed pipe as an invalid argument.
        is_windows_pipe = sys.platform == "win32" and why.errno == errno.EINVAL and not why.filename
        if isinstance(why, BrokenPipeError) or is_windows_pipe:
            return _OUTPUT_CLOSED
        print(f"noughts {args.command}: {printable(str(why))}", file=sys.stderr)
        return 1
    return code


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="noughts",
        description="Tic-tac-toe and its family: any board, k in a row, many players.",
    )
    parser.add_argument("--version", action="version", version=f"noughts {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands")
    for name, module in _COMMANDS.items():
        summary = (module.__doc__ or "").partition("\n")[0]
        # With abbreviations allowed, each new flag could break somebody's script.
        command = commands.add_parser(
            name,
            help=summary,
            description=summary,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(command)
    return parser


def _survive_any_output() -> None:
    sys.stdout = sys.stdout or io.StringIO()  # It is None when closed.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
