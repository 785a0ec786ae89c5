"""Turns what a program sends to a terminal into plain text."""

import re
from collections.abc import Callable
from typing import Any

_CONTROL = re.compile(r"[\x01-\x08\x0b-\x1f\x7f-\x9f]")
_ERASE_ALL = 2


def plain(text: str) -> str:
    """Drop colours and cursor movements, but keep what a cleared screen had shown."""
    # A cell that was never set prints as NUL, which Windows shows as a space.
    text = text.replace("\r\n", "\n").replace("\0", " ")
    text = text.replace("\ufe0f", "").replace("\u20e3", "")  # These make a digit an emoji.
    if not _CONTROL.search(text):
        return text
    import pyte  # It is slow to import, and most programs never need it.

    paper: Any = _Paper()
    pyte.Stream(paper, strict=False).feed(text)
    return "\n".join(paper.lines)


class _Paper:
    """Takes pyte's events as a printer would. A screen would lose each board to the next."""

    def __init__(self) -> None:
        self.lines = [""]
        self._is_at_margin = False

    def __getattr__(self, _event: str) -> Callable[..., None]:
        return lambda *_arguments, **_options: None

    def draw(self, text: str) -> None:
        self.lines[-1] = text if self._is_at_margin else self.lines[-1] + text
        self._is_at_margin = False

    def tab(self) -> None:
        self.draw("\t")

    def backspace(self) -> None:
        self.lines[-1] = self.lines[-1][:-1]

    def carriage_return(self) -> None:
        self._is_at_margin = True

    def linefeed(self) -> None:
        self.lines.append("")

    def reset(self, *_place: int, **_options: bool) -> None:
        if self.lines[-1]:
            self.linefeed()

    cursor_position = reset

    def erase_in_display(self, how: int = 0, *_others: int, **_options: bool) -> None:
        if how == _ERASE_ALL:
            self.reset()
