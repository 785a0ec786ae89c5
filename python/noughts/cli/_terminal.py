"""Reading and writing, whatever is at the other end: a terminal, a pipe, an old encoding."""

import codecs
import errno
import io
import os
import sys

from rich.console import Console
from rich.text import Text

from noughts._text import printable

BAD_USAGE = 2
_PIPE_WIDTH = 200


def refuse(command: str, why: object, code: int = BAD_USAGE) -> int:
    """Say on standard error why a command cannot go on, and give its exit code."""
    print(f"noughts {command}: {printable(str(why))}", file=sys.stderr)
    return code


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))


def open_console(*, stderr: bool = False) -> Console:
    """A console that writes no colour codes to a pipe or under NO_COLOR, and reads no markup."""
    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    is_styled = is_terminal and not os.environ.get("NO_COLOR")
    return _Console(
        stderr=stderr,
        force_terminal=is_terminal,
        color_system="auto" if is_styled else None,
        width=None if is_terminal else _PIPE_WIDTH,
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=True,
    )


class Terminal:
    def __init__(self) -> None:
        self._console = open_console()
        self._has_read = False
        self.is_interactive = sys.stdin is not None and sys.stdin.isatty()

    @property
    def width(self) -> int:
        return self._console.width

    def can_show(self, text: str) -> bool:
        try:
            text.encode(self._console.encoding)
        except UnicodeEncodeError:
            return False
        return True

    def say(self, text: str | Text = "", style: str = "") -> None:
        """One line. A str may hold users' text, so it is made harmless first."""
        self._console.print(Text(printable(text), style) if isinstance(text, str) else text)

    def ask(self, prompt: str) -> str:
        """One line of input; EOFError at the end of it."""
        if sys.stdin is None:
            raise EOFError
        prompt = printable(prompt)
        if self.is_interactive:
            self._prepare_input()
            return input(prompt)
        print(prompt, end="", flush=True)
        self._prepare_input()
        answer = input()
        # Nothing echoes piped input, and the transcript would be hard to follow without it.
        self.say(answer.strip()[:80])
        return answer

    def _prepare_input(self) -> None:
        if self._has_read or not isinstance(sys.stdin, io.TextIOWrapper):
            return
        self._has_read = True
        encoding = sys.stdin.encoding
        if not self.is_interactive and isinstance(sys.stdin.buffer, io.BufferedReader):
            start = sys.stdin.buffer.peek(3)
            if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                encoding = "utf-16"
            elif start.startswith(codecs.BOM_UTF8):
                encoding = "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)
