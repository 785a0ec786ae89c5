"""What `noughts check` shows in a terminal. The user's text is never read as markup."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

from noughts._text import printable
from noughts.testing._files.messages import Graded, Loaded

_VERDICT_STYLES = {"pass": "bold green", "over-limit": "bold yellow"}
_HIGHLIGHTS = {
    r"^  (expected|got|error|timeout|at|hint|right in|time|space|note) ": "bold",
    r"(?<=^  hint      ).*": "yellow",
    r"(?<=^  time      )O\S+|(?<=^  space     )O\S+": "bold cyan",
}
_BOARD_HIGHLIGHTS = {r"\[[\dXO ]+\]": "bold reverse", r"\([\dXO ]+\)": "bold magenta"}


class Display:
    """Reports go to standard output, unless JSON has it; progress and errors never do."""

    def __init__(self, *, reports: bool) -> None:
        self._reports = reports
        # Soft wrapping keeps a long input on one line, ready to be copied.
        self._errors = Console(stderr=True, soft_wrap=True)
        self._output = Console(soft_wrap=True) if reports else self._errors
        self._bar = Progress(
            BarColumn(bar_width=20),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            console=self._errors,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not self._errors.is_interactive,
        )
        self._shown_any = False

    @contextlib.contextmanager
    def progress(self) -> Iterator[Callable[[str, float], None]]:
        """Show a progress bar on a terminal, and yield the function that moves it."""
        task = self._bar.add_task("loading", total=1.0)
        self._bar.start()
        try:
            yield lambda text, done: self._bar.update(
                task, description=printable(text), completed=done
            )
        finally:
            self._hide_bar()

    def notes(self, loaded: Loaded) -> None:
        """Say what was skipped, supplied or not understood in the file."""
        lines = [Text.assemble(("note: ", "bold"), printable(note)) for note in loaded.notes]
        if lines:
            self._show(lines, self._output if loaded.solutions else self._errors)

    def report(self, result: Graded) -> None:
        """Show one solution's verdict and the reasons for it."""
        if self._reports:
            report = result.report
            verdict = (report._verdict, _VERDICT_STYLES.get(report._verdict, "bold red"))
            title = Text.assemble(
                (printable(report._name), "bold"), f" (line {result.line}): ", verdict
            )
            self._show([title, *map(_highlighted, report._body())], self._output)

    def total(self, results: list[Graded]) -> None:
        """Sum up a file that holds several solutions."""
        if self._reports and len(results) > 1:
            passed = sum(result.report.passed for result in results)
            self._output.print(Text(f"\n{passed} of {len(results)} solutions passed.", "bold"))

    def error(self, message: str) -> None:
        """Say why nothing could be graded."""
        self._errors.print(Text.assemble(("noughts check: ", "bold red"), printable(message)))

    def _show(self, lines: list[Text], console: Console) -> None:
        self._hide_bar()
        console.print(Text("\n").join([Text()] * self._shown_any + lines))
        self._shown_any = True
        self._bar.start()

    def _hide_bar(self) -> None:
        # Some versions of rich print a blank line when a disabled bar is stopped.
        if not self._bar.disable:
            self._bar.stop()


def _highlighted(line: str) -> Text:
    text = Text(line)
    is_board = line.startswith("    ")
    for pattern, style in (_BOARD_HIGHLIGHTS if is_board else _HIGHLIGHTS).items():
        text.highlight_regex(pattern, style)
    return text
