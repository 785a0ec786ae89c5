"""Everything about one table that outlives the server."""

from __future__ import annotations

import secrets
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from noughts import Game, Move, Player
from noughts._variants import same_rules
from noughts._view import game_state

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
    """A game, its links and the results before it. A change makes a new record, which counts once
    it is stored."""

    game: Game
    links: tuple[Link, ...]
    # Seats are numbered as on the start screen. This one has the first piece and the first move.
    first_seat: int = 0
    # Counts the changes to `game`. A move names the one that it answers, so it cannot count twice.
    revision: int = 0
    changed_at: float = field(default_factory=time.time)
    id: str = field(default_factory=lambda: secrets.token_hex(_TOKEN_BYTES))
    want_rematch: frozenset[Link] = frozenset()
    # The seat that won each earlier game; None for a draw. The games themselves stay on disk.
    past_winners: tuple[int | None, ...] = ()

    @property
    def number(self) -> int:
        """Which game at this table it is, from 1."""
        return len(self.past_winners) + 1

    @property
    def winners(self) -> tuple[int | None, ...]:
        """The seat that won each finished game, this one included."""
        if not self.game.is_over:
            return self.past_winners
        winner = self.game.winner
        return *self.past_winners, None if winner is None else self.seat_of(winner)

    @property
    def is_unplayed(self) -> bool:
        return self.revision == 0

    @cached_property
    def board(self) -> dict[str, Any]:
        return game_state(self.game)

    @cached_property
    def labels(self) -> list[str]:
        """What to call each seat: its name, with the seat's number if another has that name."""
        labels = [player.name for player in sorted(self.game.players, key=self.seat_of)]
        while len(uses := Counter(label.casefold() for label in labels)) < len(labels):
            labels = [
                f"{label} {seat}" if uses[label.casefold()] > 1 else label
                for seat, label in enumerate(labels, 1)
            ]
        return labels

    def seat_of(self, player: Player) -> int:
        players = self.game.players
        return (players.index(player) + self.first_seat) % len(players)

    def link_of(self, player: Player) -> Link | None:
        """The link that moves for this player; None for the computer."""
        seat = self.seat_of(player)
        return next((link for link in self.links if seat in link.seats), None)

    def plays_alone(self, link: Link) -> bool:
        """Whether every person at the table plays through this link."""
        return [each for each in self.links if each.seats] == [link]

    def has_moved(self, link: Link) -> bool:
        """Whether the link has made a move in this game."""
        pieces = {player.piece for player in self.game.players if self.link_of(player) == link}
        return any(move.piece in pieces for move in self._first_round)

    def after_move(self, row: int, col: int) -> Record:
        game = self.game.copy()
        game.move(row, col)
        return self._with(game)

    def after_undo(self) -> Record:
        """Back to the last time that a person had the move."""
        game = self.game.copy()
        game.undo()
        while self.link_of(game.current_player) is None:
            game.undo()
        return self._with(game)

    def after_rematch(self) -> Record:
        """An empty board, where the pieces are passed round so that the next seat starts."""
        before = self.game.players
        players = [
            type(player)(player.name, previous.piece, **player._saved_options())
            for previous, player in zip(before, [*before[1:], before[0]], strict=True)
        ]
        return replace(
            self._with(same_rules(self.game, players)),
            first_seat=(self.first_seat + 1) % len(players),
            past_winners=self.winners,
        )

    @cached_property
    def _first_round(self) -> tuple[Move, ...]:
        return self.game.history[: len(self.game.players)]

    def _with(self, game: Game) -> Record:
        return replace(
            self,
            game=game,
            revision=self.revision + 1,
            changed_at=time.time(),
            want_rematch=frozenset(),
        )
