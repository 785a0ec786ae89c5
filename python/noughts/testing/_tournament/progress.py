"""The progress bar, in a terminal or a notebook. It is drawn between games, and then removed."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

_SECONDS_BETWEEN_DRAWS = 0.2
Draw = Callable[[int], object]


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[], None]]:
    """Give the function to call after each game."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    with (_in_notebook if hasattr(shell, "kernel") else _in_terminal)(total) as draw:
        played, drawn_at = count(1), time.monotonic()

        def advance() -> None:
            nonlocal drawn_at
            done = next(played)
            if time.monotonic() - drawn_at > _SECONDS_BETWEEN_DRAWS:
                draw(done)
                drawn_at = time.monotonic()

        yield advance


@contextmanager
def _in_notebook(total: int) -> Iterator[Draw]:
    def bar(done: int) -> dict[str, str]:
        words = f"{done} of {total} games"
        html = f'<progress value="{done}" max="{total}"></progress> {words}'
        return {"text/html": html, "text/plain": words}

    shown = sys.modules["IPython"].display.display(bar(0), raw=True, display_id=True)
    try:
        yield lambda done: shown.update(bar(done), raw=True)
    finally:
        shown.update({"text/plain": ""}, raw=True)


@contextmanager
def _in_terminal(total: int) -> Iterator[Draw]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    console = Console(stderr=True)
    # It has no thread of its own, as the guard takes the streams away while a bot thinks.
    with Progress(
        BarColumn(bar_width=20),
        TextColumn("{task.completed} of {task.total} games"),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not (console.file.isatty() and console.is_interactive),
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done, refresh=True)
