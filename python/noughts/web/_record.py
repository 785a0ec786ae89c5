"""Everything about one game that outlives the server."""

from __future__ import annotations

import secrets
import time
from dataclasses import dataclass, field, replace
from typing import Literal

from noughts import Game, Player

Role = Literal["host", "friend", "watcher"]

_TOKEN_BYTES = 16


@dataclass(frozen=True)
class Link:
    """A way into a game. Whoever has the token plays these seats."""

    role: Role
    seats: tuple[int, ...] = ()
    token: str = field(default_factory=lambda: secrets.token_urlsafe(_TOKEN_BYTES), repr=False)


@dataclass(frozen=True)
class Record:
    """A game and its links. A change makes a new record, which counts once it is stored."""

    game: Game
    links: tuple[Link, ...]
    # Seats are numbered as on the start screen. This one has the first piece and the first move.
    first_seat: int = 0
    # Counts every change. A move names the revision that it answers, so it cannot count twice.
    revision: int = 0
    changed_at: float = field(default_factory=time.time)
    id: str = field(default_factory=lambda: secrets.token_hex(_TOKEN_BYTES))

    def link_of(self, player: Player) -> Link | None:
        """The link that moves for this player; None for the computer."""
        players = self.game.players
        seat = (players.index(player) + self.first_seat) % len(players)
        return next((link for link in self.links if seat in link.seats), None)

    def after_move(self, row: int, col: int) -> Record:
        game = self.game.copy()
        game.move(row, col)
        return self._with(game)

    def after_rematch(self) -> Record:
        """An empty board, where the pieces are passed round so that the next seat starts."""
        before, board = self.game.players, self.game.board
        players = [
            type(player)(player.name, previous.piece, **player._saved_options())
            for previous, player in zip(before, [*before[1:], before[0]], strict=True)
        ]
        game = Game((board.rows, board.cols), players, self.game.strategy)
        return replace(self._with(game), first_seat=(self.first_seat + 1) % len(players))

    def _with(self, game: Game) -> Record:
        return replace(self, game=game, revision=self.revision + 1, changed_at=time.time())
