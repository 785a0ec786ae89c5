"""A game against a bot as a Gymnasium environment."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from noughts._arguments import wrong_type
from noughts._bots import Bot, Cell, Computer, as_bot, reseeded, seated
from noughts._core import Game, IllegalMoveError
from noughts._text import shown
from noughts.env._episodes import Episodes
from noughts.env._metadata import METADATA, RenderMode

Planes = NDArray[np.int8]


class GymnasiumEnv(Episodes, gymnasium.Env[Planes, SupportsIndex]):
    """What `gymnasium_env` returns."""

    metadata = METADATA

    def __init__(
        self,
        game: Game,
        opponent: Bot | Computer,
        seat: SupportsIndex,
        render_mode: RenderMode | None,
    ) -> None:
        self._set_up(game, render_mode)
        opponent = as_bot(opponent)
        if not isinstance(seat, SupportsIndex):
            raise wrong_type("seat", "an integer", seat)
        self._seat = operator.index(seat)
        if self._seat not in range(len(game.players)):
            raise ValueError(f"seat must be from 0 to {len(game.players) - 1}, not {shown(seat)}")
        self._given = opponent
        self._opponent = reseeded(opponent, None, "")
        self._seats: dict[int, Callable[[Game], Cell]] = {}
        self._is_running = False
        self.observation_space = self._planes()
        self.action_space = gymnasium.spaces.Discrete(game.action_count)

    def action_masks(self) -> Planes:
        """1 for each legal action, and 0 for the others."""
        return self._game.action_mask()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        """Start again. A seed repeats the choices of a RandomPlayer or an AiPlayer."""
        super().reset(seed=seed)
        if seed is not None:
            self._opponent, self._seats = reseeded(self._given, seed, ""), {}
        self._game, self._is_running = self._start.copy(), False
        self._let_the_opponent_move()
        self._is_running = True
        return self._game._observation_for(self._seat), {"action_mask": self.action_masks()}

    def step(self, action: SupportsIndex) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        """Play an action, and let the opponent answer."""
        if not self._is_running:
            raise gymnasium.error.ResetNeeded("no game is being played: call reset()")
        # The opponent may have ended the game in `reset`, which has no way to say so.
        refusal = None if self._game.is_over else self._try_step(action)
        # If the opponent fails, it is not the agent's turn, so no step may follow.
        self._is_running = False
        if not refusal:
            self._let_the_opponent_move()
        self._is_running = not (refusal or self._game.is_over)
        reward = -1.0 if refusal else self._rewards()[self._seat]
        info: dict[str, Any] = {"action_mask": self.action_masks()}
        if refusal:
            info["illegal_action"] = refusal
        return self._game._observation_for(self._seat), reward, not self._is_running, False, info

    def _let_the_opponent_move(self) -> None:
        game = self._game
        while not game.is_over and (seat := self._seat_to_move()) != self._seat:
            cell = self._seated(seat)(game)
            try:
                game.move(*cell)
            except IllegalMoveError as why:
                raise type(why)(f"the opponent chose an illegal move: {why}") from None
        if self.render_mode == "human":
            self.render()

    def _seated(self, seat: int) -> Callable[[Game], Cell]:
        if seat not in self._seats:
            self._seats[seat] = seated(self._opponent, self._start, seat)
        return self._seats[seat]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_seats": {}}
