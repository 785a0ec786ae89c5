"""What `noughts solve` shows while it works, and when it is done."""

import time

from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from noughts import Game
from noughts._notation import Notation
from noughts._search import solve_and_report
from noughts.cli._screens import Screens
from noughts.cli._terminal import Terminal, open_console


def solve_and_show(game: Game, time_limit: float) -> None:
    terminal, notation = Terminal(), Notation()
    screens = Screens(game, notation, terminal)
    terminal.say(screens.rules(), "bold")
    screens.board()
    if game.is_over:
        result = f"{game.winner.piece} has won" if game.winner else "it is a draw"
        terminal.say(f"The game is already over: {result}.")
        return
    started = time.perf_counter()
    with _progress() as progress:
        task = progress.add_task(f"Searching, for up to {time_limit:g} s", total=1, positions=0)

        def report(positions: int) -> None:
            share = (time.perf_counter() - started) / time_limit
            progress.update(task, completed=share, positions=positions)

        winner, (row, col) = solve_and_report(game, time_limit, report)
    seconds = time.perf_counter() - started
    terminal.say(f"With perfect play: {f'{winner.piece} wins' if winner else 'a draw'}.", "bold")
    cell = f"{notation.name(row, col)} (row {row + 1}, column {col + 1})"
    terminal.say(f"A best move for {game.current_player.piece}: {cell}.")
    terminal.say(f"Solved in {seconds:.3f} s.", "dim")


def _progress() -> Progress:
    """The time used and the positions visited. Nobody can tell how much of a proof is left."""
    console = open_console(stderr=True)
    columns = (
        SpinnerColumn("line"),
        TextColumn("{task.description}"),
        BarColumn(12),
        TimeElapsedColumn(),
        TextColumn("{task.fields[positions]:,} positions"),
    )
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
