"""A game as a PettingZoo AEC environment."""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from noughts._core import Game
from noughts.env._episodes import Episodes
from noughts.env._metadata import PETTINGZOO_METADATA, RenderMode

Observation = dict[str, NDArray[np.int8]]


class PettingZooEnv(Episodes, AECEnv[str, Observation, SupportsIndex | None]):  # type: ignore[misc]
    """What `pettingzoo_env` returns."""

    metadata = PETTINGZOO_METADATA

    def __init__(self, game: Game, render_mode: RenderMode | None) -> None:
        self._set_up(game, render_mode)
        self._seats = {f"player_{seat}": seat for seat in range(len(game.players))}
        self._first = self._seat_to_move()
        self._actions = actions = game.action_count
        self.possible_agents = list(self._seats)
        self._action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self._observation_spaces = {
            agent: spaces.Dict(
                observation=self._planes(), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self._seats
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The space of what `observe` returns."""
        return self._observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """One action for each cell, or under gravity for each column."""
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start again. Nothing is left to chance, so the seed changes nothing."""
        self._game = self._start.copy()
        self.agents = agents = self.possible_agents[:]
        self.agent_selection = agents[self._first]
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in agents}

    def observe(self, agent: str) -> Observation:
        """The agent's "observation", with its own plane first, and its "action_mask"."""
        # As in PettingZoo's own games, the mask at the end still shows the cells that are open.
        is_due = agent == self.agent_selection
        return {
            "observation": self._game._observation_for(self._seats[agent]),
            "action_mask": self._game._placement_mask()
            if is_due
            else np.zeros(self._actions, np.int8),
        }

    def step(self, action: SupportsIndex | None) -> None:
        """Play an action for `agent_selection`, or None for an agent whose game is over."""
        if not self.agents:
            raise RuntimeError("the game is over and every agent has left: call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if refusal := self._try_step(action):
            self.infos[agent] = {"illegal_action": refusal}
            self._finish([-1.0 if each == agent else 0.0 for each in self.agents])
        else:
            self.agent_selection = self.agents[(self._seats[agent] + 1) % len(self.agents)]
            if self._game.is_over:
                self._finish(self._rewards())
        if self.render_mode == "human":
            self.render()

    def _finish(self, rewards: list[float]) -> None:
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, True)
