"""What `noughts solve` shows while it works, and when it is done."""

import time

from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from noughts import Game, solve
from noughts._notation import Notation
from noughts._pictures.wording import describe_rule
from noughts.cli._screens import Screens
from noughts.cli._terminal import Terminal, open_console


def solve_and_show(game: Game, time_limit: float) -> None:
    terminal, notation, board = Terminal(), Notation(), game.board
    terminal.say(f"{board.rows}x{board.cols} board. {describe_rule(game)}", "bold")
    Screens(game, notation, terminal).board()
    if game.is_over:
        result = f"{game.winner.piece} has won" if game.winner else "it is a draw"
        terminal.say(f"The game is already over: {result}.")
        return
    started = time.perf_counter()
    with _progress() as progress:
        progress.add_task(f"Searching, for up to {time_limit:g} s", total=None)
        winner, (row, col) = solve(game, time_limit=time_limit)
    seconds = time.perf_counter() - started
    terminal.say(f"With perfect play: {f'{winner.piece} wins' if winner else 'a draw'}.", "bold")
    cell = f"{notation.name(row, col)} (row {row + 1}, column {col + 1})"
    terminal.say(f"A best move for {game.current_player.piece}: {cell}.")
    terminal.say(f"Solved in {seconds:.3f} s.", "dim")


def _progress() -> Progress:
    """A spinner and a clock, which keep turning because the search releases the GIL."""
    console = open_console(stderr=True)
    columns = SpinnerColumn("line"), TextColumn("{task.description}"), TimeElapsedColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
