"""Everything about one table that outlives the server."""

from __future__ import annotations

import secrets
import time
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from noughts import Game, Player
from noughts._human import moves_since_a_person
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


class Seat(NamedTuple):
    """A player's place in one game. The computer has no link."""

    player: Player
    number: int
    label: str
    link: Link | None
    has_moved: bool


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
        return *self.past_winners, None if winner is None else self.seat_of(winner).number

    @property
    def is_unplayed(self) -> bool:
        return self.revision == 0

    @cached_property
    def board(self) -> dict[str, Any]:
        return game_state(self.game)

    @cached_property
    def seats(self) -> list[Seat]:
        """In the order of play."""
        players, moves = self.game.players, len(self.game.history)
        numbers = [(self.first_seat + place) % len(players) for place in range(len(players))]
        labels = _told_apart([players[numbers.index(number)].name for number in sorted(numbers)])
        links = {number: link for link in self.links for number in link.seats}
        return [
            Seat(player, number, labels[number], links.get(number), has_moved=place < moves)
            for place, (player, number) in enumerate(zip(players, numbers, strict=True))
        ]

    @property
    def labels(self) -> list[str]:
        """What to call each seat, by its number."""
        return [seat.label for seat in sorted(self.seats, key=lambda seat: seat.number)]

    def seat_of(self, player: Player) -> Seat:
        return next(seat for seat in self.seats if seat.player.piece == player.piece)

    def plays_alone(self, link: Link) -> bool:
        """Whether every person at the table plays through this link."""
        return [each for each in self.links if each.seats] == [link]

    def after_move(self, row: int, col: int) -> Record:
        game = self.game.copy()
        game.move(row, col)
        return self._with(game)

    def after_undo(self) -> Record:
        """Back to the last time that a person had the move."""
        game = self.game.copy()
        for _ in range(moves_since_a_person(game)):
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

    def _with(self, game: Game) -> Record:
        return replace(
            self,
            game=game,
            revision=self.revision + 1,
            changed_at=time.time(),
            want_rematch=frozenset(),
        )


def _told_apart(names: list[str]) -> list[str]:
    """Each name, with its seat's number if another seat has the same."""
    while len(uses := Counter(name.casefold() for name in names)) < len(names):
        names = [
            f"{name} {number}" if uses[name.casefold()] > 1 else name
            for number, name in enumerate(names, 1)
        ]
    return names
