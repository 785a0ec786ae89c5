"""`tournament`: every bot plays every other, and one that misbehaves loses only that game."""

from __future__ import annotations

import math
import operator
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import combinations
from typing import SupportsIndex

from noughts._arguments import check_seed, check_time_limit, wrong_type
from noughts._bots import Bot, with_names
from noughts._core import Game, check_ongoing
from noughts._text import shown
from noughts.testing._model.crash import Crash
from noughts.testing._tournament.entrant import Entrant, Seat, chance_restored
from noughts.testing._tournament.files import entrant_for
from noughts.testing._tournament.progress import progress_bar
from noughts.testing._tournament.standings import Standings

MOST_GAMES = 1_000_000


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
    names = _check_names(bots, len(game.players))
    rounds, total = _check_games(games, math.comb(len(names), len(game.players)))
    seconds, seed = check_time_limit(time_limit), check_seed(seed)
    played: list[Game] = []
    crashes: dict[int, Crash] = {}
    with ExitStack() as stack:
        if seed is not None:
            stack.enter_context(chance_restored())
        entrants = {name: entrant_for(name, bots[name], game, seed) for name in names}
        for entrant in entrants.values():
            stack.callback(entrant.close)
        advance = stack.enter_context(progress_bar(total))
        for number, line_up in _schedule(names, len(game.players), rounds):
            this = with_names(game, line_up)
            # By the names, so that a new entrant leaves the other pairs' games as they were.
            seats = [
                Seat(this.copy(), seat, seconds, seed, f"{number}/{line_up!a}/{seat}")
                for seat in range(len(line_up))
            ]
            if crash := _play(this, [entrants[name] for name in line_up], seats):
                crashes[len(played)] = crash
            played.append(this)
            advance()
    notes = [f"{name}: {note}" for name, each in entrants.items() for note in each.notes]
    return Standings(names, played, crashes, notes)


def _play(game: Game, entrants: Sequence[Entrant], seats: Sequence[Seat]) -> Crash | None:
    """Play to the end, or until the bot whose turn it is forfeits."""
    for entrant, seat in zip(entrants, seats, strict=True):
        entrant.sit(seat)
    while not game.is_over:
        answer = entrants[game.players.index(game.current_player)].choose(game)
        if isinstance(answer, Crash):
            return answer
        game.move(*answer)
    return None


def _schedule(names: list[str], seats: int, rounds: int) -> Iterator[tuple[int, tuple[str, ...]]]:
    for group in combinations(names, seats):
        for number in range(rounds):
            yield number, group[number % seats :] + group[: number % seats]


def _check_names(bots: object, seats: int) -> list[str]:
    if not isinstance(bots, Mapping):
        raise wrong_type("bots", "a dict from names to bots", bots)
    for name in bots:
        if not isinstance(name, str):
            raise wrong_type("a bot's name", "a str", name)
    if len(bots) < seats:
        raise ValueError(f"a game for {seats} needs at least {seats} bots, not {len(bots)}")
    return list(bots)


def _check_games(games: SupportsIndex, groups: int) -> tuple[int, int]:
    if not isinstance(games, SupportsIndex):
        raise wrong_type("games", "an integer", games)
    rounds = operator.index(games)
    if rounds < 1:
        raise ValueError(f"games must be at least 1, not {shown(games)}")
    if rounds * groups > MOST_GAMES:
        raise ValueError(f"a tournament has {MOST_GAMES:,} games at most: ask for fewer")
    return rounds, rounds * groups
