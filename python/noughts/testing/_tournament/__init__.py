"""`tournament`: every bot plays every other, and one that misbehaves loses only that game."""

import math
import operator
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path
from typing import SupportsIndex

from noughts._arguments import check_seed, check_time_limit, native_seed, wrong_type
from noughts._bots import COMPUTERS, Bot, as_bot, with_names
from noughts._core import Game, check_ongoing
from noughts._players import AiPlayer
from noughts._text import shown
from noughts.testing._model.crash import Crash
from noughts.testing._running.engine import watching_searches
from noughts.testing._submission import Entry, scratch_folder
from noughts.testing._tournament.entrant import LocalEntrant, Terms, chance_restored
from noughts.testing._tournament.files import FileEntrant
from noughts.testing._tournament.openings import choose_openings
from noughts.testing._tournament.snapshot import packed
from noughts.testing._tournament.standings import Standings

MOST_GAMES = 1_000_000
_SECONDS_BETWEEN_DRAWS = 0.2
_MOST_KEPT_ALIVE = 8


def tournament(
    game: Game,
    bots: Mapping[str, Bot | str | os.PathLike[str]],
    *,
    games: SupportsIndex = 10,
    time_limit: float = 1.0,
    seed: SupportsIndex | None = None,
    openings: SupportsIndex = 0,
) -> Standings:
    """Have each pair of `bots` play `games` games from `game`, with the seats alternating.

    `bots` maps each name to a `Player`, a function from a game to its move, the path of a file
    that defines `choose_move(game)`, or "random", "easy", "medium" or "hard". A bot that raises,
    exits, moves illegally, tampers with its game or takes over `time_limit` seconds for a move
    forfeits that game, and a file that does not load is set aside. Each game starts with
    `openings` random moves. With more seats than two, each group of that many bots plays.

    >>> from noughts import Game
    >>> from noughts.testing import tournament
    >>> result = tournament(Game(), {"Ada": "hard", "Bo": "random"}, games=4, seed=1)
    >>> result.rows[0].name, result.rows[0].losses
    ('Ada', 0)
    """
    event = Tournament(game, bots, games, time_limit, seed, openings)
    event.play()
    return event.standings()


class Tournament:
    """Making one checks its arguments. If `play` is interrupted, the games so far still stand."""

    def __init__(
        self,
        game: Game,
        bots: Mapping[str, Bot | str | os.PathLike[str] | Entry],
        games: SupportsIndex,
        time_limit: float,
        seed: SupportsIndex | None,
        openings: SupportsIndex,
    ) -> None:
        check_ongoing(game)
        self._seats = seats = len(game.players)
        self._names = _check_names(bots, seats)
        self._rounds = _check_count("games", games, 1)
        if self._rounds * math.comb(len(bots), seats) > MOST_GAMES:
            raise ValueError(f"a tournament has {MOST_GAMES:,} games at most: ask for fewer")
        self._terms = Terms(check_time_limit(time_limit), check_seed(seed))
        self._bots = {name: _check_bot(name, bot) for name, bot in bots.items()}
        start = with_names(game, self._names[:seats])
        has_files = any(isinstance(bot, Entry | Path) for bot in self._bots.values())
        self._packed_game = packed(start) if has_files else b""
        # Every pair has the same openings, so that none is luckier than another.
        chance = random.Random(native_seed(self._terms.seed, "openings"))
        moves, count = _check_count("openings", openings, 0), math.ceil(self._rounds / seats)
        self._openings = choose_openings(start, moves, count, chance)
        self._entrants: dict[str, LocalEntrant | FileEntrant] = {}
        self._files: dict[str, FileEntrant] = {}
        self._set_aside: dict[str, Crash] = {}
        self._played: list[Game] = []
        self._crashes: dict[int, Crash] = {}

    def play(self) -> None:
        with ExitStack() as stack:
            if self._terms.seed is not None:
                stack.enter_context(chance_restored())
            stack.enter_context(watching_searches(follow_moves=False))
            scratch = stack.enter_context(scratch_folder())
            # The last to load are still alive when play starts, so they should be the first in it.
            for name in reversed(self._names):
                self._enter(name, scratch, stack)
            names = [name for name in self._names if name not in self._set_aside]
            total = self._rounds * math.comb(len(names), self._seats)
            draw, drawn_at = _progress_bar(total, stack), time.monotonic()
            for group in combinations(names, self._seats):
                self._end_processes(but=group)
                for number in range(self._rounds):
                    self._play_game(group, number)
                    if time.monotonic() - drawn_at > _SECONDS_BETWEEN_DRAWS:
                        draw(len(self._played))
                        drawn_at = time.monotonic()

    def standings(self) -> Standings:
        names = [name for name in self._names if name not in self._set_aside]
        set_aside = {name: self._set_aside[name] for name in self._names if name not in names}
        files = reversed(self._files.items())
        notes = [f"{name}: {note}" for name, each in files for note in each.notes]
        helped = {
            name
            for name, each in self._entrants.items()
            if each.uses_engine and type(self._bots[name]) is not AiPlayer
        }
        return Standings(names, self._played, self._crashes, set_aside, helped, notes)

    def _enter(self, name: str, scratch: Path, stack: ExitStack) -> None:
        bot = self._bots[name]
        if not isinstance(bot, Entry | Path):
            self._entrants[name] = LocalEntrant(bot, self._terms)
            return
        self._end_processes(but=list(self._files)[1 - self._seats :])
        entry, alone = (bot, True) if isinstance(bot, Entry) else (Entry(name, bot), False)
        folder = Path(tempfile.mkdtemp(dir=scratch))
        entrant = FileEntrant(entry, self._packed_game, self._terms, folder, alone)
        self._entrants[name] = self._files[name] = entrant
        stack.callback(entrant.close)
        if refusal := entrant.load():
            self._set_aside[name] = refusal

    def _end_processes(self, but: Sequence[str]) -> None:
        kept = [name for name, each in self._files.items() if each.must_stay][:_MOST_KEPT_ALIVE]
        for name in self._files.keys() - {*but, *kept}:
            self._files[name].close()

    def _play_game(self, group: tuple[str, ...], number: int) -> None:
        opening, first = divmod(number, self._seats)
        line_up = group[first:] + group[:first]
        game = with_names(self._openings[opening], line_up)
        while not game.is_over:
            turn = game.players.index(game.current_player)
            # By the names, so that a new entrant leaves the other pairs' games as they were.
            answer = self._entrants[line_up[turn]].choose(game, f"{number}/{line_up!a}/{turn}")
            if isinstance(answer, Crash):
                self._crashes[len(self._played)] = answer
                break
            game.move(*answer)
        self._played.append(game)


def _check_bot(name: str, bot: Bot | str | os.PathLike[str] | Entry) -> Bot | Entry | Path:
    if isinstance(bot, Entry):
        return bot
    if not isinstance(bot, str | os.PathLike) or bot in COMPUTERS:
        try:
            return as_bot(bot)
        except TypeError as why:
            raise TypeError(f"{shown(name)}: {why}") from None
    if not os.fspath(bot) or not os.path.exists(bot):
        raise ValueError(f"{os.fspath(bot)!r} is not a file, nor one of {', '.join(COMPUTERS)}")
    return Path(bot).absolute()


def _check_names(bots: object, seats: int) -> list[str]:
    if not isinstance(bots, Mapping):
        raise wrong_type("bots", "a dict from names to bots", bots)
    for name in bots:
        if not isinstance(name, str):
            raise wrong_type("a bot's name", "a str", name)
    if len(bots) < seats:
        raise ValueError(f"a game for {seats} needs at least {seats} bots, not {len(bots)}")
    return list(bots)


def _check_count(name: str, given: SupportsIndex, least: int) -> int:
    if not isinstance(given, SupportsIndex):
        raise wrong_type(name, "an integer", given)
    if operator.index(given) < least:
        raise ValueError(f"{name} must be at least {least}, not {shown(given)}")
    return operator.index(given)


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
