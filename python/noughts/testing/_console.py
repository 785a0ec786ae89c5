"""Keeps the user's code away from the screen and the keyboard."""

from __future__ import annotations

import builtins
import contextlib
import io
import os
import sys
import warnings
from collections.abc import Iterator
from typing import NoReturn

from noughts.testing._crash import InputRequested


def _refuse_input(*_arguments: object) -> NoReturn:
    raise InputRequested


class _NoKeyboard(io.StringIO):
    read = readline = readlines = __next__ = _refuse_input


@contextlib.contextmanager
def no_console() -> Iterator[None]:
    """Discard what is printed, and make any read raise `InputRequested`."""
    # Jupyter replaces `input` itself, so replacing `sys.stdin` is not enough.
    saved = sys.stdin, builtins.input
    with (
        open(os.devnull, "w", encoding="utf-8", errors="replace") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")
        sys.stdin, builtins.input = _NoKeyboard(), _refuse_input
        try:
            yield
        finally:
            sys.stdin, builtins.input = saved
