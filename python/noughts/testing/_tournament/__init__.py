"""`tournament`: every bot plays every other, and one that misbehaves loses only that game."""

import math
import operator
import os
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from itertools import combinations, product
from typing import SupportsIndex

from noughts._arguments import check_seed, check_time_limit, wrong_type
from noughts._bots import Bot, with_names
from noughts._core import Game, check_ongoing
from noughts._text import shown
from noughts.testing._model.crash import Crash
from noughts.testing._tournament.entrant import Terms, chance_restored, entrant_for
from noughts.testing._tournament.standings import Standings

MOST_GAMES = 1_000_000
_SECONDS_BETWEEN_DRAWS = 0.2


def tournament(
    game: Game,
    bots: Mapping[str, Bot | str | os.PathLike[str]],
    *,
    games: SupportsIndex = 10,
    time_limit: float = 1.0,
    seed: SupportsIndex | None = None,
) -> Standings:
    """Have each pair of `bots` play `games` games from `game`, with the seats alternating.

    `bots` maps each name to a `Player`, a function from a game to `(row, col)`, the path of a file
    that defines `choose_move(game)`, or "random", "easy", "medium" or "hard". A bot that raises,
    exits, moves illegally, tampers with its game or takes over `time_limit` seconds for a move
    forfeits that game. With more seats than two, each group of that many bots plays.
    """
    check_ongoing(game)
    seats = len(game.players)
    names = _check_names(bots, seats)
    groups = math.comb(len(names), seats)
    rounds = _check_games(games, groups)
    terms = Terms(check_time_limit(time_limit), check_seed(seed))
    played: list[Game] = []
    crashes: dict[int, Crash] = {}
    with ExitStack() as stack:
        if seed is not None:
            stack.enter_context(chance_restored())
        entrants = {name: entrant_for(name, bots[name], game, terms, stack) for name in names}
        draw, drawn_at = _progress_bar(rounds * groups, stack), time.monotonic()
        for group, number in product(combinations(names, seats), range(rounds)):
            line_up = group[number % seats :] + group[: number % seats]
            this = with_names(game, line_up)
            while not this.is_over:
                turn = this.players.index(this.current_player)
                # By the names, so that a new entrant leaves the other pairs' games as they were.
                answer = entrants[line_up[turn]].choose(this, f"{number}/{line_up!a}/{turn}")
                if isinstance(answer, Crash):
                    crashes[len(played)] = answer
                    break
                this.move(*answer)
            played.append(this)
            if time.monotonic() - drawn_at > _SECONDS_BETWEEN_DRAWS:
                draw(len(played))
                drawn_at = time.monotonic()
    notes = [f"{name}: {note}" for name, each in entrants.items() for note in each.notes]
    return Standings(names, played, crashes, notes)


def _check_names(bots: object, seats: int) -> list[str]:
    if not isinstance(bots, Mapping):
        raise wrong_type("bots", "a dict from names to bots", bots)
    for name in bots:
        if not isinstance(name, str):
            raise wrong_type("a bot's name", "a str", name)
    if len(bots) < seats:
        raise ValueError(f"a game for {seats} needs at least {seats} bots, not {len(bots)}")
    return list(bots)


def _check_games(games: SupportsIndex, groups: int) -> int:
    if not isinstance(games, SupportsIndex):
        raise wrong_type("games", "an integer", games)
    rounds = operator.index(games)
    if rounds < 1:
        raise ValueError(f"games must be at least 1, not {shown(games)}")
    if rounds * groups > MOST_GAMES:
        raise ValueError(f"a tournament has {MOST_GAMES:,} games at most: ask for fewer")
    return rounds


def _progress_bar(total: int, stack: ExitStack) -> Callable[[int], object]:
    """Show a bar, in a notebook or a terminal, until `stack` closes. Return what moves it."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):

        def bar(done: int) -> dict[str, str]:
            words = f"{done} of {total} games"
            html = f'<progress value="{done}" max="{total}"></progress> {words}'
            return {"text/html": html, "text/plain": words}

        output = ipython.display.display(bar(0), raw=True, display_id=True)
        stack.callback(output.update, {"text/plain": ""}, raw=True)
        return lambda done: output.update(bar(done), raw=True)

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    console = Console(stderr=True)
    # It has no thread of its own, as the guard takes the streams away while a bot thinks.
    progress = Progress(
        BarColumn(bar_width=20),
        TextColumn("{task.completed} of {task.total} games"),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not (console.file.isatty() and console.is_interactive),
    )
    task = stack.enter_context(progress).add_task("", total=total)
    return lambda done: progress.update(task, completed=done, refresh=True)
