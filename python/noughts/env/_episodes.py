"""What the two environments share: a game that starts again, its rewards and its picture."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from noughts._arguments import wrong_type
from noughts._bots import with_names
from noughts._core import Game, IllegalMoveError, check_ongoing
from noughts._pictures import to_text
from noughts._text import shown
from noughts.env._metadata import METADATA, RenderMode


class Episodes:
    render_mode: str | None

    def _set_up(self, game: Game, render_mode: RenderMode | None) -> None:
        check_ongoing(game)
        if render_mode is not None and render_mode not in METADATA["render_modes"]:
            raise ValueError(f"render_mode must be 'ansi' or 'human', not {shown(render_mode)}")
        self.render_mode = render_mode
        # The game's own players are never asked, and might not pickle.
        self._start = with_names(game, [each.name for each in game.players])
        self._game = self._start.copy()

    @property
    def game(self) -> Game:
        """A copy of the game as it stands."""
        return self._game.copy()

    def render(self) -> str | None:
        """The board as text, which the mode "human" prints instead."""
        if self.render_mode != "human":
            return to_text(self._game)
        print(to_text(self._game))
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _planes(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, self._start.observation().shape, np.int8)

    def _seat_to_move(self) -> int:
        return self._game.players.index(self._game.current_player)

    def _try_step(self, action: SupportsIndex | None) -> str | None:
        """Play `action`, or say why it is illegal."""
        if action is None:
            raise wrong_type("the action of an unfinished game", "an integer", action)
        try:
            self._game.step(action)
        except IllegalMoveError as why:
            if why.__traceback__ and why.__traceback__.tb_next:
                raise  # It came from inside a user's rule.
            return str(why)
        return None

    def _rewards(self) -> list[float]:
        winner = self._game.winner
        return [
            0.0 if winner is None else 1.0 if player is winner else -1.0
            for player in self._game.players
        ]
