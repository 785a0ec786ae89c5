"""The new games that have had no move, which give way to newer ones on a full server."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Unplayed:
    id: str
    created_at: float
    # Who made it. Addresses are not stored, so it is unknown for a game from an earlier run.
    address: str = ""
    was_opened: bool = False


class UnplayedGames:
    def __init__(self) -> None:
        self._by_id: dict[str, Unplayed] = {}
        # Each address's games, oldest first.
        self._by_address: dict[str, dict[str, Unplayed]] = {}

    def add(self, game: Unplayed) -> None:
        self._by_id[game.id] = game
        self._by_address.setdefault(game.address, {})[game.id] = game

    def mark_opened(self, game_id: str) -> None:
        if game := self._by_id.get(game_id):
            game.was_opened = True

    def discard(self, game_id: str) -> None:
        if game := self._by_id.pop(game_id, None):
            del self._by_address[game.address][game_id]
            if not self._by_address[game.address]:
                del self._by_address[game.address]

    def discard_older_than(self, moment: float) -> None:
        for game in [game for game in self._by_id.values() if game.created_at < moment]:
            self.discard(game.id)

    def least_missed(self, is_in_use: Callable[[str], bool]) -> Unplayed | None:
        """One that is not in use, from the address that has made the most."""
        for games in sorted(self._by_address.values(), key=len, reverse=True):
            never_opened = (game for game in games.values() if not game.was_opened)
            left = (game for game in games.values() if not is_in_use(game.id))
            if spare := next(never_opened, None) or next(left, None):
                return spare
        return None
