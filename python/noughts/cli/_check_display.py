"""What `noughts check` shows in a terminal. The user's text is never read as markup."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

from noughts._text import printable
from noughts.cli._terminal import open_console
from noughts.testing._grading.serving import Loaded, Working
from noughts.testing._model.result import Graded, Result
from noughts.testing._render.gradebook import figure, notes_of, summary_of, table_of
from noughts.testing._render.table import table_lines
from noughts.testing._render.text import body_lines

_VERDICT_STYLES = {"pass": "bold green"} | dict.fromkeys(
    ("over-limit", "unmeasured", "undriven", "unchecked"), "bold yellow"
)
_HIGHLIGHTS = {
    r"^  passed ": "green",
    r"^  failed ": "bold red",
    r"^  not checked ": "yellow",
    r"^  (expected|got|error|timeout|at|hint|right in|time|space|note) ": "bold",
    r"(?<=^  hint      ).*": "yellow",
    r"(?<=^  time      )O\S+|(?<=^  space     )O\S+": "bold cyan",
}
_BOARD_HIGHLIGHTS = {r"\[[\dXO ]+\]": "bold reverse", r"\([\dXO ]+\)": "bold magenta"}


class Display:
    """Reports go to standard output, unless JSON has it; progress and errors never do."""

    def __init__(self, *, reports: bool) -> None:
        self._reports = reports
        self._errors = open_console(stderr=True)
        self._output = open_console() if reports else self._errors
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
    def following(self) -> Iterator[Callable[[Loaded | Working | Graded], None]]:
        """Yield the function that shows one submission's notes, progress and reports."""
        waiting: list[str] = []

        def show(message: Loaded | Working | Graded) -> None:
            if isinstance(message, Loaded):
                waiting.extend(name for name, *_ in message.solutions)
                self._notes(message)
            elif isinstance(message, Working):
                name = f"{waiting[0]}: " if waiting else ""
                move_bar(name + message.activity, message.share_done)
            else:
                del waiting[0]
                self._report(message)

        with self._progress("loading") as move_bar:
            yield show

    def finish(self, result: Result) -> None:
        """Sum up a submission that holds several solutions, or say why it holds none."""
        for remark in result.remarks:
            self._output.print(Text.assemble(("note: ", "bold"), printable(remark)))
        if result.error:
            self.error(result.error)
        elif self._reports and len(result.solutions) > 1:
            passed = sum(each.report.passed for each in result.solutions)
            summary = f"\n{passed} of {len(result.solutions)} solutions passed."
            self._output.print(Text(summary, "bold"))

    @contextlib.contextmanager
    def counting(self, total: int) -> Iterator[Callable[[Result], None]]:
        """Yield the function to call as each of `total` submissions is finished."""
        finished = itertools.count(1)

        def one_done(result: Result) -> None:
            done = next(finished)
            move_bar(f"{done} of {total}: {result.name}", done / total)

        with self._progress(f"0 of {total}") as move_bar:
            yield one_done

    def table(self, results: Sequence[Result]) -> None:
        """Show a line for each submission."""
        rows = table_of(results)
        cells = [[Text(printable(cell)) for cell in row.values()] for row in rows]
        for _, verdict, *_ in cells:
            verdict.stylize(_VERDICT_STYLES.get(verdict.plain, "bold red"))
        self._output.print(Text("\n").join(table_lines(list(rows[0]), cells)))
        self._output.print(Text(f"\n{summary_of(results)}", "bold"))

    def points(self, result: Result) -> None:
        """Give a single submission's points, if any were asked for."""
        points, maximum, _ = result.mark
        if result.scheme.points and points is not None:
            self._output.print(Text(f"\n{figure(points)} of {figure(maximum)} points.", "bold"))

    def error(self, message: str) -> None:
        """Say why nothing could be graded."""
        self._errors.print(Text.assemble(("noughts check: ", "bold red"), printable(message)))

    @contextlib.contextmanager
    def _progress(self, first: str) -> Iterator[Callable[[str, float], None]]:
        task = self._bar.add_task(first, total=1.0)
        self._bar.start()
        try:
            yield lambda text, done: self._bar.update(
                task, description=printable(text), completed=done
            )
        finally:
            self._hide_bar()

    def _notes(self, loaded: Loaded) -> None:
        notes = notes_of(loaded.result)
        lines = [Text.assemble(("note: ", "bold"), printable(note)) for note in notes]
        if lines:
            self._show(lines, self._output if loaded.solutions else self._errors)

    def _report(self, result: Graded) -> None:
        if self._reports:
            report = result.report
            verdict = (report.verdict, _VERDICT_STYLES.get(report.verdict, "bold red"))
            place = f" ({printable(result.where)})" if result.where else ""
            title = Text.assemble((printable(report.name), "bold"), f"{place}: ", verdict)
            self._show([title, *map(_highlighted, body_lines(report))], self._output)

    def _show(self, lines: list[Text], console: Console) -> None:
        self._hide_bar()
        if self._shown_any:
            console.print()
        console.print(Text("\n").join(lines))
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
